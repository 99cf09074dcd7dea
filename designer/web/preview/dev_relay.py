"""Stands between a pane and its development server, so that the app keeps the pane's origin and can be inspected."""

import json
from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, QUrl, QUrlQuery
from PySide6.QtNetwork import QNetworkReply

from designer.host.domains import covering
from designer.host.traffic import Traffic
from designer.web.engine.network import Network, address_of, header_of, moved, status_of
from designer.web.engine.scheme import Pending, Response

if TYPE_CHECKING:
    from designer.web.preview.mount import Mount


class DevRelay(QObject):
    def __init__(self, mount: "Mount", origin: str, network: Network) -> None:
        super().__init__(mount)
        self._mount, self._network, self._pane = mount, network, QUrl(origin)
        self._server = QUrl(mount.scene.app.dev_origin)

    def covers(self, url: QUrl) -> bool:
        return bool(covering([address_of(self._server)], address_of(url)))

    def on_server(self, url: QUrl) -> QUrl | None:
        """The real address behind one of the pane's or the server's; None for any other."""
        return moved(url, self._server) if url.host() == self._pane.host() or self.covers(url) else None

    def in_pane(self, url: QUrl) -> QUrl:
        return moved(url, self._pane)

    def load(self, url: QUrl, headers: Mapping[str, str], policy: str, *, is_page: bool) -> Pending:
        real = moved(url, self._server)
        if is_page:
            self._mount.load_log.forget()
            self._mount.fetches.abort_all()
            query = QUrlQuery(real)
            query.removeAllQueryItems("load")
            real.setQuery(query)
        # Vite sends a style sheet as CSS or as a module, by what the browser accepts.
        accept = {"accept": headers.get("accept", "*/*")}
        return Pending(
            self._network.send(real, self.covers, headers=accept), partial(self._take, url.path(), policy)
        )

    def _take(self, path: str, policy: str, reply: QNetworkReply) -> Response | None:
        if reply.error() != QNetworkReply.NetworkError.NoError:
            self._mount.load_log.add_request(f"{path} ({status_of(reply) or 'no answer'})", "unserved")
            self._mount.changed.emit()
            return None
        content, kind = bytes(reply.readAll().data()), header_of(reply, "content-type")
        if "javascript" in kind:
            is_library = "/@" in path or "/node_modules/" in path
            self._mount.session.read_source(content.decode(errors="replace"), is_library=is_library)
        return Response(
            content, kind if "charset" in kind or "text/" not in kind else f"{kind};charset=utf-8", policy
        )

    def open_socket(self, event: dict[str, Any], send: Callable[..., None], end: Callable[..., None]) -> Any:
        """For hot reload. None if it is not to the server; bundlers aim at the page's own host, or at 0.0.0.0."""
        from PySide6.QtWebSockets import QWebSocket, QWebSocketHandshakeOptions

        url = QUrl(event["url"])
        own_hosts = (self._pane.host(), self._server.host(), "0.0.0.0")
        if url.host() not in own_hosts or url.port() not in (-1, self._server.port()):
            return None
        real = moved(url, self._server)
        real.setScheme(self._server.scheme().replace("http", "ws"))
        socket, options = QWebSocket(address_of(self._server), parent=self), QWebSocketHandshakeOptions()
        options.setSubprotocols(
            [one for one in dict(event["headers"]).get("protocols", "").split(",") if one]
        )
        socket.connected.connect(lambda: send(status=101, headers={"protocol": socket.subprotocol()}))
        socket.textMessageReceived.connect(partial(self._hear, send))
        socket.errorOccurred.connect(lambda _error: end(failed=True))
        socket.disconnected.connect(end)
        socket.open(real, options)
        return socket

    def _hear(self, send: Callable[..., None], text: str) -> None:
        send(text=text)
        # What the old code threw says nothing about the new.
        if self._mount.ready and '"update"' in text[:40]:
            self._mount.traffic.emit(Traffic("host", "hot reload", json.dumps(text[:400])))
            self._mount.load_log.forget()
            self._mount.advance()
