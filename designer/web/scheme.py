"""Serves the board and the panes from a private URL scheme, and refuses everything else."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QBuffer, QByteArray, QObject, QUrl
from PySide6.QtWebEngineCore import (
    QWebEngineUrlRequestInfo,
    QWebEngineUrlRequestInterceptor,
    QWebEngineUrlRequestJob,
    QWebEngineUrlSchemeHandler,
)

from designer.web.startup import SCHEME

HTML = "text/html;charset=utf-8"


@dataclass(frozen=True)
class Response:
    content: bytes
    content_type: str
    policy: str


# Takes the URL and the host name of whoever asks.
Responder = Callable[[QUrl, str], Response | None]


class SchemeHandler(QWebEngineUrlSchemeHandler):
    def __init__(self, respond: Responder, parent: QObject) -> None:
        super().__init__(parent)
        self._respond = respond

    def requestStarted(self, job: QWebEngineUrlRequestJob) -> None:
        initiator = job.initiator()
        response = self._respond(job.requestUrl(), initiator.host() or initiator.toString())
        if response is None:
            job.fail(QWebEngineUrlRequestJob.Error.UrlNotFound)
            return
        headers = {"Content-Security-Policy": response.policy, "Cache-Control": "no-store"}
        # PySide6 6.12 drops a header in silence unless its value is a list.
        listed: Any = {
            QByteArray(name.encode()): [QByteArray(text.encode())] for name, text in headers.items()
        }
        job.setAdditionalResponseHeaders(listed)
        body = QBuffer(job)
        body.setData(response.content)
        job.reply(response.content_type.encode(), body)


class NoNetwork(QWebEngineUrlRequestInterceptor):
    """A second wall behind the content security policy."""

    def interceptRequest(self, info: QWebEngineUrlRequestInfo) -> None:
        if info.requestUrl().scheme() not in (SCHEME, "data"):
            info.block(True)
