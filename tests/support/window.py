"""Drives a real window, and looks into its panes."""

import json
import os
from contextlib import contextmanager

from PySide6.QtCore import QMimeData, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QPushButton

PATIENCE = int(os.environ.get("TEST_PATIENCE_MS", 90_000))


class Driver:
    def __init__(self, window, qtbot):
        self.window, self.workspace, self.board, self._qtbot = (
            window,
            window.workspace,
            window.workspace.board,
            qtbot,
        )
        self.board_errors = []
        self.board.traffic.connect(lambda entry, scene: scene or self.board_errors.append(entry.text))
        self.settle()

    def until(self, condition):
        self._qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE)

    def settle(self):
        self.until(lambda: self.board.ready)

    def view(self, **changes):
        self.workspace.set_view(**changes)
        self.settle()

    def _run(self, target, code):
        answers = []
        target.runJavaScript(f"JSON.stringify((() => {{ {code} }})())", 0, answers.append)
        # A frame that is swapped out meanwhile never answers.
        self._qtbot.waitUntil(
            lambda: bool(answers) or not getattr(target, "isValid", lambda: True)(), timeout=PATIENCE
        )
        return json.loads(answers[0]) if answers and answers[0] else None

    def on_board(self, code):
        return self._run(self.board.page, code)

    def in_pane(self, code, key=None):
        """Runs code in the window of the app that the pane shows, which it knows as `app`."""
        pane = self.board.panes[key or next(iter(self.board.panes))]
        proxies = [
            frame for frame in self.board.page.mainFrame().children() if QUrl(frame.url()).host() == pane.host
        ]
        find = "const app = document.querySelector('iframe.shown')?.contentWindow;"
        return (
            self._run(proxies[0], f"{find} if (!app?.document.body) return null; {code}") if proxies else None
        )

    def text(self, key=None):
        return self.in_pane("return app.document.body.innerText", key) or ""

    def until_text(self, text):
        self.until(lambda: self.board.panes and all(text in self.text(key) for key in list(self.board.panes)))

    def notes(self):
        return self.on_board(
            "return [...document.querySelectorAll('.note')].map((note) => note.innerText).join('|')"
        )

    def mark(self):
        """Leaves a mark that only a reload of the frame removes."""
        self.in_pane("app.mark = true")

    def marked(self):
        return self.in_pane("return app.mark === true")

    def problem(self):
        return self.window.board_area.problem_text.text()


def press(driver, key):
    driver.window.activateWindow()
    driver.until(driver.window.isActiveWindow)
    QTest.keySequence(driver.window.sidebar.apps, key)
    driver.settle()


def answer_dialog(driver, button, typed=None):
    """Fills in the next dialog once it opens, and returns a list that then holds its text."""
    seen, timer = [], QTimer(driver.window, interval=10)

    def answer():
        dialog = QApplication.activeModalWidget()
        buttons = [one for one in dialog.findChildren(QPushButton) if one.text() == button] if dialog else []
        if buttons:
            timer.stop()
            if typed is not None:
                dialog.findChild(QLineEdit).setText(str(typed))
            buttons[0].click()
            seen.append("\n".join(label.text() for label in dialog.findChildren(QLabel)))
            if dialog.isVisible():
                dialog.reject()

    timer.timeout.connect(answer)
    timer.start()
    return seen


@contextmanager
def answering(driver, agrees):
    """Answers every question that opens meanwhile, with `agrees(text)`. Yields a list of their texts."""
    seen, timer = [], QTimer(driver.window, interval=10)

    def answer():
        if dialog := QApplication.activeModalWidget():
            seen.append("\n".join(label.text() for label in dialog.findChildren(QLabel)))
            dialog.go.click() if agrees(seen[-1]) else dialog.reject()

    timer.timeout.connect(answer)
    timer.start()
    try:
        yield seen
    finally:
        timer.stop()


def drop(driver, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    keys, button = Qt.KeyboardModifier.NoModifier, Qt.MouseButton.LeftButton
    # Sent to the native window, over the board, so that Qt chooses the widget as it does for a real drag.
    view = driver.board.view
    place = view.mapTo(driver.window, view.rect().center()).toPointF()
    for kind in (QDragEnterEvent, QDragMoveEvent, QDropEvent):
        QApplication.sendEvent(
            driver.window.windowHandle(), kind(place, Qt.DropAction.CopyAction, data, button, keys)
        )
