"""The Server window. It stays open beside the main one, so an app can be edited against live data."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent, QKeySequence, QShortcut, QTextCursor
from PySide6.QtWidgets import QMainWindow, QPlainTextEdit, QSplitter

from designer.gui.chrome import monospace
from designer.gui.controls.widgets import ElidedLabel, column, frame, label, named
from designer.gui.panels.server.connect_bar import ConnectBar
from designer.gui.panels.server.results import Results
from designer.gui.panels.server.session import LiveSession
from designer.gui.panels.server.tools import CallForm, ToolList
from designer.gui.shell import Shell

_MAX_FAILURE_LINES = 5
_MAX_CAUSE = 600


class ServerWindow(QMainWindow):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell.window, Qt.WindowType.Window)
        self.setWindowTitle("Live server")
        session = self.session = LiveSession(self)
        self.bar, self.tools = ConnectBar(shell, session), ToolList(session, shell.chrome)
        self.form, self.results = CallForm(session), Results(shell, session)
        self._cause = label(wrap=True)
        self.failure = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), "What the server printed")
        self._problem = frame(column(self._cause, self.failure, margins=(16, 8, 16, 8), gap=2), "problem")
        self.failure.setProperty("kind", "failure")
        self.failure.setFont(monospace())
        self._status = ElidedLabel()
        self.statusBar().addWidget(self._status, 1)

        parts = QSplitter(childrenCollapsible=False, handleWidth=1)
        for part, least in ((self.tools, 190), (self.form, 220), (self.results, 520)):
            part.setMinimumWidth(least)
            parts.addWidget(part)
        parts.setStretchFactor(2, 1)
        parts.setSizes([220, 270, 720])
        layout = column(self.bar, self._problem, gap=0)
        layout.addWidget(frame(column(parts), "row"), 1)
        self.setCentralWidget(frame(layout))
        self.resize(shell.window.size().boundedTo(QSize(1500, 950)) * 0.95)
        for keys, run in (("Ctrl+W", self.close), ("Ctrl+Return", self.form.go.click)):
            QShortcut(QKeySequence(keys), self).activated.connect(run)

        workspace = shell.workspace
        self._live_tools = workspace.live_tools
        session.changed.connect(self._share_tools)
        session.changed.connect(self._follow)
        workspace.reread_done.connect(self._follow)
        workspace.view_changed.connect(self.results.follow_view)
        workspace.opened.connect(self._change_project)
        workspace.closing.connect(self._dispose)

    def present(self) -> None:
        self.show()
        self.raise_()
        self.activateWindow()
        self.bar.offer_stored()
        self.bar.address.setFocus()
        self._follow()

    def closeEvent(self, event: QCloseEvent) -> None:
        """No server runs unseen."""
        self.session.close()
        self.results.preview.board.show([])
        super().closeEvent(event)

    def _share_tools(self) -> None:
        info = self.session.server_info if self.session.connected else None
        self._live_tools.offer(self.session.connection if info else None, list(info.tools) if info else [])

    def _follow(self) -> None:
        if not self.isVisible():
            return
        session, server_info = self.session, self.session.server_info
        self._show_failure(session.failure)
        status = "Connecting…" if session.connection else "Not connected"
        if session.connection and server_info:
            status = f"Connected to {server_info.name} {server_info.version}"
            if session.connection.printed_rubbish:
                status += ". It prints text on stdout, which a stricter host may not take: see Log"
        self._status.setText(status)
        self.results.follow()

    def _show_failure(self, text: str) -> None:
        cause, _, printed = text.partition("\n")
        self._cause.setText(cause[:_MAX_CAUSE])
        self._problem.setVisible(bool(text))
        self.failure.setVisible(bool(printed))
        if self.failure.toPlainText() != printed:
            lines = min(printed.count("\n") + 1, _MAX_FAILURE_LINES)
            self.failure.setFixedHeight(lines * self.failure.fontMetrics().lineSpacing() + 12)
            self.failure.setPlainText(printed)
            # A server's last words say the most.
            self.failure.moveCursor(QTextCursor.MoveOperation.End)

    def _change_project(self) -> None:
        """A consent was for the folder before."""
        self.session.close()
        self.bar.clear()
        self.bar.offer_stored()

    def _dispose(self) -> None:
        self.close()
        self.session.blockSignals(True)
        self.session.finish()
        self.results.preview.dispose()
