"""Drives a real window, and looks into its panes."""

import json
from contextlib import contextmanager

from PySide6.QtCore import QMimeData, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QPushButton

from tests.support.needs import PATIENCE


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
        self.until(
            lambda: (
                self.board.ready and all(map(self._is_revealed, list(self.board.panes))) and self.board.ready
            )
        )

    def _is_revealed(self, key):
        """A pane is ready a moment before the page has put its new frame on show."""
        pane = self.board.panes.get(key)
        if pane is None or pane.stopped or not pane.ready:
            return bool(pane and pane.stopped)
        load = f"load={pane._shown.id}"
        return (self._in_proxy(pane, "return document.querySelector('iframe.shown')?.src") or "").endswith(
            load
        )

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
        find = "const app = document.querySelector('iframe.shown')?.contentWindow;"
        return self._in_proxy(pane, f"{find} if (!app?.document.body) return null; {code}")

    def _in_proxy(self, pane, code):
        frames = self.board.page.mainFrame().children()
        proxy = next((frame for frame in frames if QUrl(frame.url()).host() == pane.host), None)
        return self._run(proxy, code) if proxy else None

    def click_on_board(self, selector):
        """Waits for the element, since the board page hears of a change after Python does."""
        find = f"const found = document.querySelector({json.dumps(selector)});"
        self.until(lambda: self.on_board(f"{find} found?.click(); return !!found"))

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


def undo_all(driver):
    while driver.workspace.edits.history.done:
        driver.workspace.edits.undo()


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
