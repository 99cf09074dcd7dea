"""A banner that asks the user before an app opens a link, saves a file, uses a device or goes online."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QStandardPaths, QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog, QFrame, QPushButton

from designer.base.files import write_atomically
from designer.builder.built import size_text
from designer.gui.controls import dialogs
from designer.gui.controls.widgets import label, row
from designer.host.downloads import Download
from designer.host.events import ConsentRequest, NetworkWanted, Notification, OpenLink, SaveFiles
from designer.host.scene import Scene
from designer.host.traffic import Traffic
from designer.web.engine.console import shortened
from designer.web.preview.board import Board
from designer.web.preview.host_effects import ConsentPrompt

# An app that asks without end is refused beyond this.
_MAX_WAITING = 10


@dataclass
class _Question:
    text: str
    verb: str
    # Does the thing, and returns whether it was done.
    act: Callable[[], bool]
    # Every pane runs the same app, so one question may have several askers.
    askers: list[Callable[[bool], None]]


class Prompts(QFrame):
    # The declared domains that the user lets the app reach.
    network_allowed = Signal(object)

    def __init__(self, board: Board) -> None:
        super().__init__()
        self.setProperty("kind", "notice")
        self.setAccessibleName("The app asks")
        self._board = board
        self._waiting: dict[Hashable, _Question] = {}
        self._kept_offline: set[NetworkWanted] = set()
        self.text = label(wrap=True)
        self.allow, self.deny = QPushButton(), QPushButton("Don’t allow")
        self.allow.setProperty("kind", "primary")
        self.allow.clicked.connect(lambda: self._answer(True))
        self.deny.clicked.connect(lambda: self._answer(False))
        strip = row(self.allow, self.deny, margins=(16, 5, 8, 5))
        strip.insertWidget(0, self.text, 1)
        self.setLayout(strip)
        self.hide()
        board.attended = True
        board.asked.connect(self._ask)
        board.announced.connect(self._hear)

    def clear(self) -> None:
        """Refuses whatever is still open."""
        while self._waiting:
            self._answer(False)
        self._kept_offline.clear()

    def _ask(self, ask: ConsentPrompt) -> None:
        request, verb, act = self._wording(ask.request)
        self._add(ask.request, _Question(f"{ask.scene.cell.app} wants to {request}", verb, act, [ask.answer]))

    def _wording(self, request: ConsentRequest) -> tuple[str, str, Callable[[], bool]]:
        if isinstance(request, OpenLink):
            url = QUrl(request.url)
            # The host comes first and in ASCII, since a long or look-alike address can hide it.
            host = url.host(QUrl.ComponentFormattingOption.FullyEncoded)
            where = f"a page on {host}" if host else "your mail program"
            return f"open {where}: {shortened(request.url)}", "Open", lambda: QDesktopServices.openUrl(url)
        if isinstance(request, SaveFiles):
            names = (file.url or f"{file.name} ({size_text(len(file.content))})" for file in request.files)
            return f"save {shortened(', '.join(names))}", "Save…", lambda: all(map(self._save, request.files))
        return f"use {request.what}.", "Allow", lambda: True

    def _save(self, file: Download) -> bool:
        if file.url:
            return QDesktopServices.openUrl(QUrl(file.url))
        folder = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DownloadLocation)
        path, _ = QFileDialog.getSaveFileName(self, "Save the app’s file", str(Path(folder) / file.name))
        if path:
            with dialogs.or_tell(self, "The file was not saved"):
                write_atomically(Path(path), file.content)
                return True
        return False

    def _hear(self, notification: Notification, scene: Scene) -> None:
        if (
            not isinstance(notification, NetworkWanted)
            or notification in self._kept_offline
            or notification in self._waiting
        ):
            return
        domains = ", ".join(notification.domains)

        def answer(agreed: bool) -> None:
            entry = Traffic("user", "allowed" if agreed else "not allowed", f"reach {domains}")
            self._board.traffic.emit(entry, scene)
            if agreed:
                self.network_allowed.emit(notification.domains)
            else:
                self._kept_offline.add(notification)

        text = f"{scene.cell.app} wants to reach the domains that it declares: {domains}"
        self._add(notification, _Question(text, "Allow", lambda: True, [answer]))

    def _add(self, subject: Hashable, question: _Question) -> None:
        if subject in self._waiting:
            self._waiting[subject].askers += question.askers
        elif len(self._waiting) < _MAX_WAITING:
            self._waiting[subject] = question
            self._show_first()
        else:
            question.askers[0](False)

    def _answer(self, agreed: bool) -> None:
        if not self._waiting:
            return
        question = self._waiting.pop(next(iter(self._waiting)))
        self._show_first()
        done = agreed and question.act()
        for answer in question.askers:
            answer(done)

    def _show_first(self) -> None:
        if question := next(iter(self._waiting.values()), None):
            self.text.setText(question.text)
            self.allow.setText(question.verb)
        self.setVisible(question is not None)
