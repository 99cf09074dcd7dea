"""The live result in the server's own app or in one of the project's. The app's calls go to the server."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from designer.base.errors import DesignerError
from designer.base.limits import MAX_WIDTH, MIN_WIDTH
from designer.builder.build import build_app
from designer.gui.controls.widgets import column
from designer.gui.panels.server.session import LiveSession
from designer.gui.panels.server.tools import may_call
from designer.gui.prompts import Prompts
from designer.gui.shell import Shell
from designer.host.preset import MCP_APPS, load_preset
from designer.host.resource import resource_of
from designer.host.scene import Cell, Scene
from designer.host.setting import Setting
from designer.live.connection import NoAnswerError
from designer.live.names import safe_name
from designer.live.relay import stage_app
from designer.live.tools import Json, Tool, tool_named
from designer.project.model import DEFAULT_HOST, App
from designer.web.preview.board import Board, Note, Slot

_START_WIDTH = 600


class Preview(QWidget):
    def __init__(self, shell: Shell, session: LiveSession) -> None:
        super().__init__()
        self._workspace, self._chrome, self._session = shell.workspace, shell.chrome, session
        self._width = _START_WIDTH
        self._network: frozenset[str] = frozenset()
        # One of the project's; None for the server's own.
        self._app: App | None = None
        self._call: object = None
        self._server: object = None
        # While a question is open: the app's calls of tools with no hints, which wait for it to close.
        self._waiting: list[Callable[[], None]] | None = None
        self.board = Board()
        self.board.responder = self._respond
        self.board.view.setAccessibleName("Live app")
        self.board.view.setAcceptDrops(False)
        prompts = self._prompts = Prompts(self.board)
        layout = column(prompts, gap=0)
        layout.addWidget(self.board.view, 1)
        self.setLayout(layout)
        self._annotate_soon = QTimer(self, singleShot=True, interval=100)
        self._annotate_soon.timeout.connect(self._annotate)
        self.board.changed.connect(self._annotate_soon.start)
        self.board.page_event.connect(self._follow_page)
        prompts.network_allowed.connect(self._allow_network)
        shell.chrome.changed.connect(self._paint)
        self._paint()

    def dispose(self) -> None:
        self._annotate_soon.stop()
        self._chrome.changed.disconnect(self._paint)
        self.board.close()

    def show_app(self, app: App | None) -> None:
        self._app, scene, placeholder = app, None, self._placeholder(app)
        try:
            scene = self._scene(app)
        except DesignerError as error:
            placeholder = error.problem.describe(self._workspace.content.project.root)
        # Each call opens the app afresh, as in a host.
        if self._call is not self._session.call:
            self._call = self._session.call
            self._prompts.clear()
            self.board.show([])
        if self._server is not self._session.last:
            self._server, self._network = self._session.last, frozenset()
        self.board.set_look(placeholder=placeholder)
        self.board.show([Slot("live", scene)] if scene else [])

    def _placeholder(self, app: App | None) -> str:
        session = self._session
        if not session.server_info:
            return "Connecting…" if session.connection else "Connect to a server to try its tools and apps."
        if not session.tool:
            return "This server has no tools."
        if app or session.has_own_app:
            return "Calling…" if session.calling else "Call the tool to see its app."
        return "This tool has no app.\nChoose one of yours below, or make one with New app."

    def _scene(self, app: App | None) -> Scene | None:
        session, content = self._session, self._workspace.content
        if not (session.server_info and session.tool and session.call):
            return None
        if app:
            built = replace(build_app(content.project, app), tool=session.tool.name)
            listed = {tool.name: tool.listed for tool in session.server_info.tools}
            resource = replace(resource_of(content.project, app), tool=session.tool.listed, tools=listed)
        elif session.app:
            built, resource = stage_app(
                safe_name(session.tool.name), session.server_info, session.tool, session.app
            )
        else:
            return None
        preset = content.preset if app or MCP_APPS in content.preset.protocols else load_preset(DEFAULT_HOST)
        fixture = session.call.fixture
        cell = Cell(built.name, fixture.name, "data", self._width, self._workspace.view.scheme)
        return Scene(cell, built, preset, fixture, fixture, resource, setting=Setting(network=self._network))

    def _respond(self, _scene: Scene, method: str, params: Json, reply: Callable[..., None]) -> None:
        # A question cannot be asked from inside the engine's own signal.
        QTimer.singleShot(0, self, partial(self._forward, method, params, reply))

    def _forward(self, method: str, params: Json, reply: Callable[..., None]) -> None:
        session, call = self._session, self._session.call
        if not (session.connected and session.server_info and call):
            reply(None, error="The server is not connected")
            return
        tool = tool_named(session.server_info.tools, params.get("name"))
        consent = session.consents.get(tool.name)
        if method == "tools/call" and (tool.destructive or tool.unhinted) and not consent:
            if self._waiting is not None and tool.unhinted:
                self._waiting.append(partial(self._forward, method, params, reply))
                return
            # An app that calls in a loop gets one question at a time.
            if self._waiting is not None or consent is False or not self._ask(tool):
                reply(None, error="The user declined the call")
                return
        answer = call.relay.forward(method, params)
        session.dispatcher.reply_with(answer, reply)
        session.dispatcher.when_done(answer, partial(self._note_answer, tool))

    def _ask(self, tool: Tool) -> bool:
        self._waiting = []
        agreed = may_call(self, tool, "The app is", self._session.consents)
        for retry in self._waiting:
            QTimer.singleShot(0, self, retry)
        self._waiting = None
        return agreed

    def _note_answer(self, tool: Tool, done: Future[Json]) -> None:
        error = done.exception()
        if self._session.connected and error and not (tool.polls and isinstance(error, NoAnswerError)):
            self._session.fail(str(error))

    def _allow_network(self, domains: tuple[str, ...]) -> None:
        self._network |= set(domains)
        self.show_app(self._app)

    def _follow_page(self, event: dict[str, Any]) -> None:
        if event["type"] == "width":
            self._width = event["width"]
            self.show_app(self._app)

    def _annotate(self) -> None:
        faults = {key: pane.observation().handshake_fault for key, pane in self.board.panes.items()}
        self.board.annotate({key: [Note("error", fault)] for key, fault in faults.items() if fault})

    def _paint(self) -> None:
        board, chrome = self.board, self._chrome
        board.page.setBackgroundColor(chrome.colour("board"))
        board.set_look(
            **{key: self._workspace.board.look[key] for key in ("colours", "font")},
            mode="single",
            zoom=None,
            widths=self._workspace.content.project.widths,
            widthRange=(MIN_WIDTH, MAX_WIDTH),
        )
