"""A conversation with a model that has the project's tools. The app that it picks comes on the board."""

import json
from concurrent.futures import Future
from functools import partial
from threading import Thread
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal

from designer.base.errors import DesignerError
from designer.gui.controls.dialogs import confirm, or_tell
from designer.gui.controls.widgets import clipped, sentence
from designer.gui.model.view import Place, Visit
from designer.gui.panels.host.transcript import Transcript
from designer.gui.shell import Shell
from designer.project.app_files import fixture_files
from designer.project.results import error_result

if TYPE_CHECKING:
    from designer.evals.tools import ProjectTools
    from designer.evals.turns import Turn
    from designer.models.messages import Json, ToolCall

URL_SETTING, NAME_SETTING = "model/url", "model/name"
# An app that writes whenever it loads would otherwise keep the model busy for ever.
_MAX_APP_TURNS = 5


class Talk(QObject):
    changed = Signal()
    # From the model's thread, with work for this one.
    _needed = Signal(object)

    def __init__(self, shell: Shell, transcript: Transcript) -> None:
        super().__init__(shell.window)
        self._shell, self._workspace, self._transcript = shell, shell.workspace, transcript
        self.turns: list[Turn] = []
        self.status = ""
        self.uses_live_data = self.can_save = False
        self._running: Turn | None = None
        self._waiting: list[tuple[str, str]] = []
        self._app_turns = 0
        self._app_on_show = self._workspace.view.app
        self._workspace.view_changed.connect(self._follow_app)
        self._needed.connect(self._do)
        transcript.app_wrote.connect(self._hear_app)
        transcript.cleared.connect(self._forget)
        self._workspace.closing.connect(self._abandon)
        self._workspace.live_tools.changed.connect(lambda: self.use_live_data(False))

    @property
    def model_name(self) -> str:
        return self._shell.preferences.text(NAME_SETTING)

    @property
    def is_busy(self) -> bool:
        return self._running is not None

    def use_live_data(self, wanted: bool) -> None:
        self.uses_live_data = wanted
        self.changed.emit()

    def send(self, prompt: str) -> None:
        self._app_turns = 0
        self._transcript.add("You", prompt)
        self._start(prompt)

    def stop(self) -> None:
        self._abandon()
        self._report("Stopped.")

    def save_case(self) -> None:
        from designer.evals.cases import CASES_FILE, case_of, with_cases

        root = self._workspace.content.project.root
        with or_tell(self._shell.window, root=root):
            text = with_cases(root / CASES_FILE, root, [case_of(self.turns[-1], self.turns[:-1])])
            if self._workspace.edits.apply("Save a case", {root / CASES_FILE: text}):
                self.can_save = False
                self._report(f"Saved in {CASES_FILE}.")

    def _start(self, prompt: str) -> None:
        from designer.evals.tools import ProjectTools
        from designer.evals.turns import Turn

        try:
            tools = ProjectTools(self._workspace.content.project, self._workspace.view.host)
        except DesignerError as error:
            self._report(sentence(error.problem, self._workspace.content.project.root))
            return
        shown = self._workspace.view.app or ""
        turn = self._running = Turn(prompt, self._transcript.contexts.get(shown, ""))
        self._report(f"Asking {self.model_name}…")
        asked = (self._shell.preferences.text(URL_SETTING), self.model_name, tools, turn, list(self.turns))
        # A daemon, so that a slow model does not hold up quitting.
        Thread(target=self._converse, args=asked, daemon=True).start()

    def _converse(
        self, url: str, name: str, tools: "ProjectTools", turn: "Turn", history: "list[Turn]"
    ) -> None:
        from designer.evals.turns import play_turn
        from designer.models.client import Model

        def call_tool(call: "ToolCall") -> "Json":
            started: Future[Future[Json] | None] = Future()
            if self._running is turn:
                self._needed.emit(lambda: started.set_result(self._call_live(turn, call)))
            live = started.result() if self._running is turn else None
            if self._running is not turn:
                raise DesignerError("stopped")
            try:
                result = live.result() if live else tools.sample_result(call)
            except DesignerError as error:
                result = error_result(str(error).partition("\n")[0])
            self._needed.emit(partial(self._show_call, turn, tools, call, result))
            return result

        failure = "The model's answer could not be read."
        try:
            play_turn(Model(url, name), tools, turn, history, call_tool)
            failure = ""
        except DesignerError as error:
            failure = sentence(error.problem)
        finally:
            if self._running is turn:
                self._needed.emit(partial(self._finish, turn, tools, failure))

    def _do(self, work: Any) -> None:
        work()

    def _call_live(self, turn: "Turn", call: "ToolCall") -> "Future[Json] | None":
        """None where the sample data is to answer."""
        live = self._workspace.live_tools
        connection, tool = live.connection, live.tools.get(call.tool)
        if not (self._running is turn and self.uses_live_data and connection and tool and tool.is_for_model):
            return None
        about = f"The model is about to call {_written(call)[:600]}. The call is real, and may change data."
        if tool.read_only or confirm(self._shell.window, "Call this tool?", about, "Call it"):
            return connection.call(call.tool, call.arguments)
        declined: Future[Json] = Future()
        declined.set_result(error_result("The user declined the call."))
        return declined

    def _show_call(self, turn: "Turn", tools: "ProjectTools", call: "ToolCall", result: "Json") -> None:
        if self._running is turn:
            self._transcript.add(self.model_name, f"Called {_written(call)}")
            self._show_app(tools, call, result)
            self._workspace.board.set_look(chat={"prompt": turn.prompt, "answer": ""})

    def _show_app(self, tools: "ProjectTools", call: "ToolCall", result: "Json") -> None:
        if (served := tools.apps.get(call.tool)) is None:
            return
        view, source, app = self._workspace.view, self._workspace.content.app or served.app, served.app
        fixture = next((file.name for file in fixture_files(tools.project, app)), None)
        here = Place(source.name, source.title, view.fixture, view.state)
        with or_tell(self._shell.window, "The result cannot be shown"):
            visit = Visit(here, Place(app.name, app.title, fixture, "data"), tools.fixture_of(call, result))
            self._workspace.set_view(app=app.name, fixture=fixture, state="data", trail=(visit,))

    def _finish(self, turn: "Turn", tools: "ProjectTools", failure: str) -> None:
        if self._running is not turn:
            return
        self._running, self.can_save = None, not failure
        if failure:
            self._waiting.clear()
            self._report(failure)
            return
        self.turns.append(turn)
        words, fault = self._take_app_data(turn, tools)
        if words:
            self._transcript.add(self.model_name, words)
        self._workspace.board.set_look(chat={"prompt": turn.prompt, "answer": clipped(words)})
        self._report(fault or f"Called {', then '.join(map(_written, turn.calls)) or 'no tool'}.")
        if self._waiting:
            self._hear_app(*self._waiting.pop())

    def _take_app_data(self, turn: "Turn", tools: "ProjectTools") -> tuple[str, str]:
        """In LocalBosses an app shows what the model wrote. Returns the answer's words, and any fault."""
        from designer.project.results import BLOCK_START, app_data

        words, has_block, _ = turn.answer.partition(BLOCK_START)
        call = next((one for one in reversed(turn.calls) if one.tool in tools.apps), None)
        if not (tools.uses_app_data and call):
            return turn.answer, ""
        if not has_block:
            return words, "The answer has no APP_DATA block, so LocalBosses would show no data."
        try:
            data = app_data(turn.answer, tools.project.root)
        except DesignerError as error:
            return words, f"The APP_DATA block does not parse: {error.problem.cause}"
        self._show_app(tools, call, tools.apps[call.tool].result_of(data))
        return words.strip(), ""

    def _hear_app(self, app: str, text: str) -> None:
        """Only in a conversation that the designer has begun, and has before their eyes."""
        if not self.model_name or not (self._workspace.view.mode == "chat" or self._transcript.watched):
            return
        if self.is_busy:
            self._waiting = [(app, text)]
        elif self._app_turns >= _MAX_APP_TURNS:
            self._report(f"Apps wrote {_MAX_APP_TURNS} times in a row. Type a prompt to go on.")
        elif self.turns:
            self._app_turns += 1
            self._start(text)

    def _follow_app(self) -> None:
        """The last prompt does not belong above an app that the designer has turned to."""
        if self._app_on_show != self._workspace.view.app:
            self._app_on_show = self._workspace.view.app
            if self.turns:
                self._workspace.board.set_look(chat=None)

    def _abandon(self) -> None:
        self._running = None
        self._waiting.clear()

    def _forget(self) -> None:
        self._abandon()
        self.turns, self.can_save = [], False
        self._workspace.board.set_look(chat=None)
        self._report("")

    def _report(self, status: str) -> None:
        self.status = status
        self.changed.emit()


def _written(call: "ToolCall") -> str:
    return f"{call.tool} {json.dumps(call.arguments, ensure_ascii=False)}".removesuffix(" {}")
