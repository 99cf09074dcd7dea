"""Serves the board and the panes from a private URL scheme, and refuses everything else."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from PySide6.QtCore import QBuffer, QByteArray, QObject, QUrl
from PySide6.QtNetwork import QNetworkReply
from PySide6.QtWebEngineCore import (
    QWebEngineUrlRequestInfo,
    QWebEngineUrlRequestInterceptor,
    QWebEngineUrlRequestJob,
    QWebEngineUrlSchemeHandler,
)
from shiboken6 import isValid

from designer.web.engine.network import header_of
from designer.web.engine.startup import SCHEME

HTML = "text/html;charset=utf-8"


@dataclass(frozen=True)
class Response:
    content: bytes
    content_type: str
    policy: str


@dataclass(frozen=True)
class Pending:
    """A response that is made from a reply, once that has finished."""

    reply: QNetworkReply
    finish: Callable[[QNetworkReply], Response | None]


def as_file(reply: QNetworkReply, policy: str = "default-src 'none'") -> Response | None:
    if reply.error() != QNetworkReply.NetworkError.NoError:
        return None
    return Response(bytes(reply.readAll().data()), header_of(reply, "content-type"), policy)


# Both take the URL and the host name of whoever asks, and a server the headers too.
# A gate gives the address to load in its place.
Server = Callable[[QUrl, str, Mapping[str, str]], Response | Pending | QUrl | None]
Gate = Callable[[QUrl, str], QUrl | None]


class SchemeHandler(QWebEngineUrlSchemeHandler):
    def __init__(self, respond: Server, parent: QObject) -> None:
        super().__init__(parent)
        self._respond = respond

    def requestStarted(self, job: QWebEngineUrlRequestJob) -> None:
        initiator = job.initiator()
        headers = {
            name.toStdString().lower(): text.toStdString() for name, text in job.requestHeaders().items()
        }
        response = self._respond(job.requestUrl(), initiator.host() or initiator.toString(), headers)
        if isinstance(response, Pending):
            # It goes, and so is aborted, when the engine drops the job.
            response.reply.setParent(job)
            response.reply.finished.connect(partial(_pass_on, job, response))
        elif isinstance(response, QUrl):
            job.redirect(response)
        else:
            _answer(job, response)


def _pass_on(job: QWebEngineUrlRequestJob, pending: Pending) -> None:
    if isValid(job):
        _answer(job, pending.finish(pending.reply))


def _answer(job: QWebEngineUrlRequestJob, response: Response | None) -> None:
    if response is None:
        job.fail(QWebEngineUrlRequestJob.Error.UrlNotFound)
        return
    headers = {"Content-Security-Policy": response.policy, "Cache-Control": "no-store"}
    # PySide6 6.12 drops a header in silence unless its value is a list.
    listed: Any = {QByteArray(name.encode()): [QByteArray(text.encode())] for name, text in headers.items()}
    job.setAdditionalResponseHeaders(listed)
    body = QBuffer(job)
    body.setData(response.content)
    job.reply(response.content_type.encode(), body)


class NoNetwork(QWebEngineUrlRequestInterceptor):
    """A second wall behind the content security policy. The engine itself never goes out."""

    def __init__(self, gate: Gate, parent: QObject) -> None:
        super().__init__(parent)
        self._gate = gate

    def interceptRequest(self, info: QWebEngineUrlRequestInfo) -> None:
        if info.requestUrl().scheme() in (SCHEME, "data", "blob"):
            return
        relayed = self._gate(info.requestUrl(), info.initiator().host())
        if relayed is not None and info.requestMethod().toStdString() == "GET":
            info.redirect(relayed)
        else:
            info.block(True)
