"""The only way out to the network. The engine resolves no names, so Qt fetches what the user has allowed."""

from collections.abc import Callable, Mapping
from functools import cached_property

from PySide6.QtCore import QObject, QUrl
from PySide6.QtNetwork import QNetworkAccessManager, QNetworkReply, QNetworkRequest

from designer.base.limits import MAX_FILE_BYTES
from designer.web.engine.startup import SCHEME

# Each outside origin gets a host name under this, so that relative addresses in its files still work.
_RELAY_SUFFIX = ".outside"
RELAY_SOURCE = f"{SCHEME}://*{_RELAY_SUFFIX}"
_SILENCE_MS = 30_000


def address_of(url: QUrl) -> str:
    return url.toEncoded().toStdString()


def status_of(reply: QNetworkReply) -> int:
    """0 for as long as no server has answered."""
    return int(reply.attribute(QNetworkRequest.Attribute.HttpStatusCodeAttribute) or 0)


def header_of(reply: QNetworkReply, name: str) -> str:
    return bytes(reply.rawHeader(name).data()).decode("latin-1")


class Network(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._origins: list[QUrl] = []

    @cached_property
    def _manager(self) -> QNetworkAccessManager:
        return QNetworkAccessManager(self)

    def relay_url(self, url: QUrl) -> QUrl:
        """Where the engine can ask for `url` without leaving our scheme."""
        if (origin := QUrl(f"{url.scheme()}://{url.authority()}")) not in self._origins:
            self._origins.append(origin)
        return moved(url, QUrl(f"{SCHEME}://n{self._origins.index(origin)}{_RELAY_SUFFIX}"))

    def real_url(self, relayed: QUrl) -> QUrl | None:
        by_host = {f"n{number}{_RELAY_SUFFIX}": origin for number, origin in enumerate(self._origins)}
        origin = by_host.get(relayed.host())
        return None if origin is None else moved(relayed, origin)

    def send(
        self,
        url: QUrl,
        may_follow: Callable[[QUrl], bool],
        method: str = "GET",
        headers: Mapping[str, str] | None = None,
        body: bytes = b"",
    ) -> QNetworkReply:
        """Without cookies. The reply is deleted once it has finished."""
        request, attribute = QNetworkRequest(url), QNetworkRequest.Attribute
        request.setTransferTimeout(_SILENCE_MS)
        request.setAttribute(
            attribute.RedirectPolicyAttribute, QNetworkRequest.RedirectPolicy.UserVerifiedRedirectPolicy
        )
        for cookies in (attribute.CookieLoadControlAttribute, attribute.CookieSaveControlAttribute):
            request.setAttribute(cookies, QNetworkRequest.LoadControl.Manual)
        for name, value in (headers or {}).items():
            request.setRawHeader(name.encode(), value.encode("latin-1", errors="replace"))
        manager = self._manager
        reply = (
            manager.get(request)
            if method == "GET"
            else manager.sendCustomRequest(request, method.encode(), body)
        )
        reply.redirected.connect(lambda to: reply.redirectAllowed.emit() if may_follow(to) else reply.abort())
        reply.downloadProgress.connect(lambda done, _total: reply.abort() if done > MAX_FILE_BYTES else None)
        reply.finished.connect(reply.deleteLater)
        return reply


def moved(url: QUrl, origin: QUrl) -> QUrl:
    result = QUrl(url)
    result.setScheme(origin.scheme())
    result.setAuthority(origin.authority())
    return result
