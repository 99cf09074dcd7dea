"""An app's requests beyond its own file: chat routes, and the domains that its resource declares.

A custom scheme can give no status code and cannot stream, so the page's stand-in hands over its `fetch`
calls, and their replies travel by the bridge.
"""

import base64
import json
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any
from urllib.parse import quote, unquote

from PySide6.QtCore import QObject, QTimer, QUrl
from PySide6.QtNetwork import QNetworkReply

from designer.host.conversation import HttpReply, chat_route
from designer.host.domains import covering
from designer.host.events import NetworkWanted
from designer.host.sandbox import allowed_domains
from designer.host.traffic import Traffic
from designer.web.engine.network import address_of, header_of, status_of
from designer.web.preview.dev_relay import DevRelay
from designer.web.preview.host_effects import BoardServices

if TYPE_CHECKING:
    from designer.web.preview.mount import Mount

DETOUR = "/.outside"
_FETCH_KEYS = ("connectDomains",)
_FILE_KEYS = ("resourceDomains", "fontDomains", "frameDomains", *_FETCH_KEYS)
_ALLOW_ORIGIN = "access-control-allow-origin"
_NO_CORS = "{} sends no Access-Control-Allow-Origin header, so a browser lets no other origin read it."


class Fetches(QObject):
    def __init__(self, mount: "Mount", origin: str, services: BoardServices) -> None:
        super().__init__(mount)
        self._mount, self._origin, self._services = mount, origin, services
        # What ends each open fetch, by its number.
        self._open: dict[int, Callable[[], object]] = {}
        self._sockets: dict[int, Any] = {}
        self.dev = DevRelay(mount, origin, services.network) if mount.scene.app.dev_origin else None

    def _declared(self, url: QUrl, *keys: str) -> list[str]:
        return covering(allowed_domains(self._mount.scene, *keys), address_of(url))

    def _reaches(self, url: QUrl, keys: tuple[str, ...] = _FILE_KEYS) -> bool:
        """Whether `url` is declared, and the user has agreed to it. Typing a server's address is both."""
        if self.dev and self.dev.covers(url):
            return True
        allowed = any(map(self._mount.scene.setting.allows, self._declared(url, *keys)))
        return allowed and url.scheme() in ("http", "https")

    def _refuse(self, url: QUrl, keys: tuple[str, ...]) -> None:
        """Names a request that goes nowhere, and asks for consent where that is all it lacks."""
        scene, covered = self._mount.scene, self._declared(url, *keys)
        if self._mount.load_log.add_request(address_of(url), "declared" if covered else "blocked"):
            self._mount.changed.emit()
        if covered and not any(map(scene.setting.allows, covered)):
            declared = [domain for key in _FILE_KEYS for domain in scene.resource.csp.get(key, ())]
            domains = declared if set(covered) & set(declared) else [*declared, *covered]
            self._services.announce(NetworkWanted(tuple(dict.fromkeys(domains))), scene)

    def relay_url(self, url: QUrl) -> QUrl | None:
        """For a request that the policy has let through."""
        if self.dev and self.dev.covers(url):
            return self.dev.in_pane(url)
        if self._reaches(url):
            # Qt 6.12 lets an interceptor send a CORS request only to the asker's own origin, so it goes by that.
            relayed = address_of(self._services.network.relay_url(url))
            return QUrl(f"{self._origin}{DETOUR}?{quote(relayed, safe='')}")
        if self._declared(url, *_FILE_KEYS):
            self._refuse(url, _FILE_KEYS)
        return None

    def after_detour(self, url: QUrl) -> QUrl | None:
        onward = QUrl(unquote(address_of(url).partition("?")[2]))
        return None if self._services.network.real_url(onward) is None else onward

    def load_file(self, url: QUrl) -> QNetworkReply | None:
        if not self._reaches(url):
            return None
        self._mount.traffic.emit(Traffic("app", "GET file", json.dumps(address_of(url).partition("?")[0])))
        return self._services.network.send(url, self._reaches)

    def start(self, event: dict[str, Any]) -> None:
        mount, number, url = self._mount, event["id"], QUrl(event["url"])
        body, address = base64.b64decode(event["body"]), address_of(url)
        conversation, server = mount.session.conversation, mount.scene.setting.chat_server
        route = chat_route(event["method"], address) if conversation else None
        self._open[number] = lambda: None
        # Headers and queries may hold secrets, so the log has neither.
        logged = body.decode(errors="replace") if route else json.dumps(address.partition("?")[0])
        mount.traffic.emit(Traffic("app", f"{event['method']} {route or 'fetch'}", logged))
        if self.dev and event["method"] == "SOCKET":
            self._open_socket(self.dev, event)
        elif self.dev and url.path() == mount.scene.app.polling_route:
            self._play(number, url.path(), HttpReply(200, "application/json", (mount.poll(url.path()),)))
        elif self.dev and (own := self.dev.on_server(url)) is not None:
            self._relay(event, own, body, chat=False)
        elif route and server:
            self._relay(event, QUrl(server.rstrip("/") + route), body, chat=True)
        elif route and conversation:
            was_waiting = conversation.waiting
            self._play(number, route, conversation.reply(route, logged))
            if was_waiting:
                mount.advance()
        elif self._reaches(url, _FETCH_KEYS):
            self._relay(event, url, body, chat=False)
        else:
            self._refuse(url, _FETCH_KEYS)
            self._end(number, failed=True)

    def _open_socket(self, dev: DevRelay, event: dict[str, Any]) -> None:
        number = event["id"]
        if socket := dev.open_socket(event, partial(self._send, number), partial(self._end, number)):
            self._sockets[number], self._open[number] = socket, socket.abort
        else:
            self._refuse(QUrl(event["url"]), ())
            self._end(number, failed=True)

    def send_text(self, number: int, text: str) -> None:
        if number in self._open and number in self._sockets:
            self._sockets[number].sendTextMessage(text)

    def abort(self, number: int) -> None:
        if stop := self._open.pop(number, None):
            stop()

    def abort_all(self) -> None:
        for number in list(self._open):
            self.abort(number)

    def _send(self, number: int, **part: Any) -> None:
        if number in self._open:
            self._mount.command("fetched", id=number, part=part)

    def _chunk(self, number: int, content: bytes) -> None:
        self._send(number, chunk=base64.b64encode(content).decode())

    def _end(self, number: int, *, failed: bool = False) -> None:
        self._send(number, end=True, failed=failed)
        self._open.pop(number, None)

    def _play(self, number: int, route: str, reply: HttpReply) -> None:
        level: Any = "warning" if reply.status >= 400 else "info"
        self._mount.traffic.emit(Traffic("host", f"{reply.status} for {route}", "".join(reply.chunks), level))
        self._send(number, status=reply.status, headers={"content-type": reply.content_type})
        self._play_from(number, reply, 0)

    def _play_from(self, number: int, reply: HttpReply, index: int) -> None:
        if number not in self._open:
            return
        self._chunk(number, reply.chunks[index].encode(errors="backslashreplace"))
        if index + 1 < len(reply.chunks):
            QTimer.singleShot(reply.pace, self, partial(self._play_from, number, reply, index + 1))
        elif not reply.stays_open:
            self._end(number)

    def _relay(self, event: dict[str, Any], url: QUrl, body: bytes, *, chat: bool) -> None:
        def may_follow(to: QUrl) -> bool:
            return to.host() == url.host() if chat else self._reaches(to, _FETCH_KEYS)

        headers = dict(event["headers"]) | {"origin": self._origin}
        reply = self._services.network.send(url, may_follow, event["method"], headers, body)
        self._open[event["id"]] = reply.abort
        release = self._mount.effects.hold()
        begun = False

        def pass_on() -> None:
            nonlocal begun
            if not begun and status_of(reply) and event["id"] in self._open:
                begun = True
                self._begin(event["id"], reply, chat=chat)
                if "event-stream" in header_of(reply, "content-type"):
                    release()
            if begun and reply.isOpen() and reply.bytesAvailable():
                self._chunk(event["id"], bytes(reply.readAll().data()))

        def finish() -> None:
            # Qt counts a status such as 404 among its errors, from number 201 up.
            if failed := 0 < reply.error().value < QNetworkReply.NetworkError.ContentAccessDenied.value:
                self._warn(event["id"], f"{url.authority()}: {reply.errorString()}")
            else:
                pass_on()
            self._end(event["id"], failed=failed or not begun)
            release()

        reply.setParent(self)
        reply.readyRead.connect(pass_on)
        reply.finished.connect(finish)

    def _begin(self, number: int, reply: QNetworkReply, *, chat: bool) -> None:
        self._mount.traffic.emit(Traffic("host", f"{status_of(reply)} from {reply.url().host()}", ""))
        if not header_of(reply, _ALLOW_ORIGIN) and not (self.dev and self.dev.covers(reply.url())):
            self._warn(number, _NO_CORS.format(reply.url().host()))
            # A chat page may be deployed on its server's own origin. An app in a host never is.
            if not chat:
                self._end(number, failed=True)
        self._send(
            number, status=status_of(reply), headers={"content-type": header_of(reply, "content-type")}
        )

    def _warn(self, number: int, text: str) -> None:
        if number in self._open:
            self._mount.traffic.emit(Traffic("console", "network", text, "warning"))
