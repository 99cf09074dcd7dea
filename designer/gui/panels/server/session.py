"""The state of the Server window: the connection, the chosen tool, and each tool's last call."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from designer.base.errors import DesignerError
from designer.base.parsing import pretty_json
from designer.live.connection import Connection, ServerInfo
from designer.live.relay import Relay, fixture_of
from designer.live.target import Target
from designer.live.tools import Json, ServerApp, Tool, embedded_app
from designer.project.fixtures import Fixture
from designer.web.forwarding import GuiThreadDispatcher

T = TypeVar("T")
# Longer than the SDK takes to end a server that will not stop.
_CLOSING_SECONDS = 8
_worker = ThreadPoolExecutor(1, "server-results")


@dataclass(frozen=True, eq=False)
class Call:
    relay: Relay
    fixture: Fixture
    # The whole result, to be read.
    text: str
    # The app that came in the result, as with MCP-UI, or why it cannot be shown.
    app: ServerApp | None = None
    refusal: str = ""


def _call_of(connection: Connection, arguments: Json, answer: Future[Json]) -> Call:
    relay = Relay(connection, arguments, answer.result())
    call = Call(relay, fixture_of(relay), pretty_json(relay.result))
    try:
        return replace(call, app=embedded_app(relay.result))
    except DesignerError as error:
        return replace(call, refusal=str(error))


class LiveSession(QObject):
    changed = Signal()
    _told = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.dispatcher = GuiThreadDispatcher(self)
        self.connection: Connection | None = None
        self.server_info: ServerInfo | None = None
        self.tool: Tool | None = None
        self.failure = ""
        # What the user should know about signing in.
        self.notice = ""
        self._url = ""
        self._told.connect(self._take_notice)
        # The last connection, which still knows what its server printed.
        self.last: Connection | None = None
        # For tools with no hints: whether the designer let each be called on this connection.
        self.consents: dict[str, bool] = {}
        self._closing: list[Connection] = []
        self._calls: dict[str, Call] = {}
        self._running: dict[str, Future[Json]] = {}
        self._apps: dict[str, ServerApp] = {}

    @property
    def connected(self) -> bool:
        return bool(self.connection and self.connection.opened.done() and self.server_info)

    @property
    def call(self) -> Call | None:
        return self._calls.get(self.tool.name) if self.tool else None

    @property
    def calling(self) -> bool:
        return bool(self.tool and self.tool.name in self._running)

    @property
    def app(self) -> ServerApp | None:
        if self.tool and self.tool.resource_uri:
            return self._apps.get(self.tool.resource_uri)
        return self.call.app if self.call else None

    @property
    def has_own_app(self) -> bool:
        return bool(self.tool and (self.tool.resource_uri or self.app))

    def open(self, target: Target, timeout: float, on_success: Callable[[], object]) -> None:
        self.close()
        connection = self.connection = self.last = Connection(target, timeout, self._told.emit)
        self._url = target.url
        self.server_info, self.tool, self.failure, self._calls, self._apps = None, None, "", {}, {}
        self.consents = {}
        self.dispatcher.when_done(connection.opened, partial(self._opened, connection, on_success))
        self.dispatcher.when_done(connection.ended, partial(self._ended, connection))
        self.changed.emit()

    def close(self) -> None:
        """The results stay, so that they can still be saved."""
        if self.connection:
            self.connection.close()
            self._closing = [*(one for one in self._closing if not one.ended.done()), self.connection]
        self.connection, self._running, self.notice = None, {}, ""
        self.changed.emit()

    def finish(self) -> None:
        """Waits until no server's process is left."""
        self.close()
        wait([connection.ended for connection in self._closing], _CLOSING_SECONDS)

    def sign_out(self) -> None:
        from designer.live.sign_in import sign_out

        def done(outcome: Future[bool]) -> None:
            self.notice = "" if outcome.exception() else "Signed out."
            self.fail(str(outcome.exception() or ""))

        self.close()
        self.in_background(partial(sign_out, self._url), done)

    def _take_notice(self, text: str) -> None:
        if self.connection:
            self.notice = text
            self.changed.emit()

    def fail(self, text: str) -> None:
        self.failure = text[:1].upper() + text[1:]
        self.changed.emit()

    def choose(self, name: str) -> None:
        self.tool = (
            next(tool for tool in self.server_info.tools if tool.name == name) if self.server_info else None
        )
        if not self.app:
            self._read_app()
        self.changed.emit()

    def start_call(self, arguments: Json) -> None:
        if not (self.connection and self.tool):
            return
        # The app opens afresh, and may ask again for what it was refused.
        self.consents = {name: True for name, agreed in self.consents.items() if agreed}
        # The server's app may have been rebuilt meanwhile.
        self._read_app()
        answer = self._running[self.tool.name] = self.connection.call(self.tool.name, arguments)
        read = partial(_call_of, self.connection, self.tool.completed(arguments), answer)
        take = partial(self._answered, self.tool.name, answer)
        self.dispatcher.when_done(answer, lambda _: self.in_background(read, take))
        self.failure = ""
        self.changed.emit()

    def in_background(self, work: Callable[[], T], use: Callable[[Future[T]], object]) -> Future[T]:
        """For work that grows with a result, which may hold megabytes. `use` runs on the GUI thread."""
        future = _worker.submit(work)
        self.dispatcher.when_done(future, use)
        return future

    def _read_app(self) -> None:
        if self.connection and self.tool and (uri := self.tool.resource_uri):
            self.dispatcher.when_done(
                self.connection.read_app(uri), partial(self._app_read, self.connection, uri)
            )

    def _opened(
        self, connection: Connection, on_success: Callable[[], object], done: Future[ServerInfo]
    ) -> None:
        if connection is self.connection and not done.exception():
            self.server_info = done.result()
            if tools := self.server_info.tools:
                self.choose(next((tool for tool in tools if tool.resource_uri), tools[0]).name)
            on_success()
            self.changed.emit()

    def _ended(self, connection: Connection, _done: object) -> None:
        if connection is self.connection:
            self.close()
            self.fail(str(connection.ended.result() or ""))

    def _app_read(self, connection: Connection, uri: str, done: Future[ServerApp]) -> None:
        if connection is self.connection:
            if error := done.exception():
                self.fail(str(error))
            else:
                self._apps[uri] = done.result()
                self.changed.emit()

    def _answered(self, tool: str, answer: Future[Json], done: Future[Call]) -> None:
        if self._running.get(tool) is answer:
            del self._running[tool]
            try:
                self._calls[tool] = done.result()
                if done.result().refusal:
                    self.fail(done.result().refusal)
            except DesignerError as error:
                self.fail(str(error))
            self.changed.emit()
