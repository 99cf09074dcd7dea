"""Works a layout on the canvas with the real pointer and keys."""

import json

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

LEFT, NO_KEYS = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


class Canvas:
    def __init__(self, driver):
        self.driver, self.editor, self.until = driver, driver.workspace.layout, driver.until
        self.handle = driver.window.windowHandle()
        driver.window.activateWindow()
        self.until(driver.window.isActiveWindow)
        self.until(lambda: self.count(".canvas:not([hidden])"))

    def count(self, marks, key=None):
        return self.driver.in_pane(f"return document.querySelectorAll('{marks}').length", key)

    def shows(self, address):
        found = f"app.document.querySelector('[data-node=\"{address}\"]')"
        return self.driver.in_pane(f"return !!{found}?.checkVisibility()")

    def saved(self):
        return json.loads(self.editor.file.read_text(encoding="utf-8"))

    def _place(self, found, across, down):
        """In the window, of something in the first pane."""
        driver = self.driver
        driver.settle()
        self.until(lambda: driver.in_pane(f"return !!{found}"))
        x, y = driver.in_pane(
            f"""app.document.getAnimations().forEach((one) => one.cancel());
            const box = {found}.getBoundingClientRect();
            return [box.left + box.width * {across}, box.top + box.height * {down}]"""
        )
        box = driver.on_board(
            "return document.querySelector('.pane:not([hidden]) .window').getBoundingClientRect()"
        )
        scale = driver.workspace.scale
        return driver.board.view.mapTo(
            driver.window, QPoint(round(box["x"] + x * scale), round(box["y"] + y * scale))
        )

    def at(self, address, across=0.3, down=0.5):
        return self._place(f"app.document.querySelector('[data-node=\"{address}\"]')", across, down)

    def at_mark(self, mark):
        return self._place(f"document.querySelector('{mark}')", 0.5, 0.5)

    def hover(self, place):
        """The engine finds the frame under the pointer from its last paint, so an early event can miss."""

        def arrived():
            for nudge in (1, 0):
                QTest.mouseMove(self.handle, place + QPoint(nudge, 0))
            return self.count(".canvas:hover")

        self.until(arrived)

    def click(self, address, keys=NO_KEYS, button=LEFT):
        self.hover(place := self.at(address))
        QTest.mouseClick(self.handle, button, keys, place)
        self.until(
            lambda: address in self.editor.selection and self.count(".chosen") == len(self.editor.selection)
        )

    def drag(self, start, end, until):
        """Leaves the button down, once the marks `until` show."""
        self.hover(start)
        QTest.mousePress(self.handle, LEFT, NO_KEYS, start)
        for place in ((start + end) / 2, end):
            QTest.mouseMove(self.handle, place)
        self.until(lambda: self.count(until))

    def release(self, place):
        QTest.mouseRelease(self.handle, LEFT, NO_KEYS, place)

    def press(self, keys):
        QTest.keySequence(self.handle, QKeySequence(keys))

    def type(self, text):
        QTest.keyClicks(QApplication.focusWidget(), text)

    def drop(self, mime, place):
        for kind in (QDragEnterEvent, QDragMoveEvent, QDropEvent):
            QApplication.sendEvent(
                self.handle, kind(place.toPointF(), Qt.DropAction.CopyAction, mime, LEFT, NO_KEYS)
            )
