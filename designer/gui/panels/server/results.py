"""What came of a call: the app, the result, the drift and the logs, and what can be made of them."""

import operator
from collections import deque
from concurrent.futures import Future
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QComboBox, QPlainTextEdit, QPushButton, QWidget

from designer.base.errors import DesignerError
from designer.gui.chrome import monospace
from designer.gui.controls.tabs import Tabs
from designer.gui.controls.widgets import ElidedLabel, clipped, column, label, named, row
from designer.gui.panels.server import saving
from designer.gui.panels.server.drift_view import Comparison, DriftView, comparison
from designer.gui.panels.server.new_apps import add_from_tool
from designer.gui.panels.server.preview import Preview
from designer.gui.panels.server.session import LiveSession
from designer.gui.shell import Shell
from designer.host.traffic import Traffic
from designer.live.drift import bound_tool
from designer.project.model import App

_MAX_MESSAGES = 300
_LOG_INTERVAL = 500


def _reader(name: str) -> QPlainTextEdit:
    box = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), name)
    box.setFont(monospace())
    return box


def _fill(box: QPlainTextEdit, text: str) -> None:
    """An unchanged text keeps its scroll position and selection."""
    if box.toPlainText() != (text := clipped(text)):
        box.setPlainText(text)


class Results(QWidget):
    def __init__(self, shell: Shell, session: LiveSession) -> None:
        super().__init__()
        self._shell, self._session = shell, session
        # The app that the user chose for each tool; "" is the server's own.
        self._chosen: dict[str, str] = {}
        self._messages: deque[str] = deque(maxlen=_MAX_MESSAGES)
        self._compared: tuple[object, ...] = ()
        self._comparison: Future[Comparison] | None = None
        self.preview = Preview(shell, session)
        self.result, self.drift, self.log = _reader("Result"), DriftView(shell.chrome), _reader("Log")
        self.log.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.apps = named(QComboBox(minimumContentsLength=14), "Show in")
        self.apps.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.tabs = Tabs()
        pages = {"App": self.preview, "Result": self.result, "Drift": self.drift, "Log": self.log}
        for order, (title, page) in enumerate(pages.items()):
            self.tabs.add(title, lambda page=page: page, order)  # type: ignore[misc]
            self.tabs.page(title)
        self.tabs.choose("App")
        self.outcome = ElidedLabel(kind="muted")
        self.save_app, self.save = QPushButton("Save app"), QPushButton("Save as sample data…")
        self.new_app = QPushButton("New app…")
        foot = row(
            label("Show in", "muted"),
            self.apps,
            self.save_app,
            self.save,
            self.new_app,
            margins=(12, 2, 12, 10),
        )
        foot.insertWidget(2, self.outcome, 1)
        self.setLayout(column(self.tabs, foot, gap=0))

        self.apps.activated.connect(lambda: self._choose(self.apps.currentData()))
        self.save.clicked.connect(
            lambda: self.outcome.setText(saving.save_fixture(self, shell, session, self._app))
        )
        self.save_app.clicked.connect(lambda: self.outcome.setText(saving.save_app(shell, session)))
        self.new_app.clicked.connect(self._add_app)
        self.preview.board.traffic.connect(self._note)
        self._log_timer = QTimer(self, interval=_LOG_INTERVAL)
        self._log_timer.timeout.connect(self._show_log)
        self._log_timer.start()

    @property
    def _app(self) -> App | None:
        return self._shell.workspace.content.project.find(self.apps.currentData())

    def follow_view(self) -> None:
        """The main window's scheme and host hold here too."""
        if self.isVisible():
            self.preview.show_app(self._app)

    def follow(self) -> None:
        session, project = self._session, self._shell.workspace.content.project
        self._list_apps()
        self.follow_view()
        _fill(self.result, session.call.text if session.call else "No result yet.")
        self.save.setEnabled(bool(session.call and project.apps))
        self.save_app.setVisible(bool(session.app) and not self._app)
        self.new_app.setEnabled(bool(session.tool) and not project.plain)
        self._compare()

    def _list_apps(self) -> None:
        tool, project = self._session.tool, self._shell.workspace.content.project
        choices = {"": "The server's app" if self._session.has_own_app else "No app"}
        choices |= {app.name: app.name for app in project.apps}
        if [self.apps.itemText(at) for at in range(self.apps.count())] != list(choices.values()):
            self.apps.clear()
            for name, text in choices.items():
                self.apps.addItem(text, name)
        usual = self._bound() if tool and not self._session.has_own_app else None
        chosen = self._chosen.get(tool.name if tool else "", usual.name if usual else "")
        self.apps.setCurrentIndex(max(self.apps.findData(chosen), 0))
        self.apps.setEnabled(tool is not None)

    def _bound(self) -> App | None:
        tool, project = self._session.tool, self._shell.workspace.content.project
        try:
            return next((app for app in project.apps if tool and bound_tool(project, app) == tool.name), None)
        except DesignerError:
            return None

    def _choose(self, name: str) -> None:
        if self._session.tool:
            self._chosen[self._session.tool.name] = name
            self.follow()

    def _add_app(self) -> None:
        if name := add_from_tool(self, self._shell, self._session):
            self.outcome.setText(f"Added {name}")
            self._choose(name)

    def _compare(self) -> None:
        session = self._session
        subject = (
            self._shell.workspace.content.project,
            self._app or self._bound(),
            session.tool,
            session.call,
        )
        # By identity: a project that was read again may be equal and have another schema.
        if self._compared and all(map(operator.is_, subject, self._compared)):
            return
        if self._comparison:
            self._comparison.cancel()
        self._compared = subject
        self._comparison = session.in_background(partial(comparison, *subject), self._show_drift)

    def _show_drift(self, done: Future[Comparison]) -> None:
        if done is self._comparison:
            summary, found = done.result()
            self.drift.show_drift(summary, found)
            count = sum(one.severity != "note" for one in found)
            self.tabs.tabs["Drift"].setText(f"Drift {count}" if count else "Drift")

    def _note(self, traffic: Traffic, _scene: object) -> None:
        if self._session.last:
            line = self._session.last.mask.text(f"{traffic.source:<7} {traffic.title}  {traffic.gist}")
            self._messages.append(line)

    def _show_log(self) -> None:
        if self.log.isVisible():
            printed = self._session.last.printed() if self._session.last else ""
            messages = (
                "\n  ".join(["Between the app and the host:", *self._messages]) if self._messages else ""
            )
            _fill(self.log, f"{printed}\n\n{messages}".strip() or "Nothing yet.")
