"""The controls of rows, other than the box with chips."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QIcon, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QFrame, QPushButton, QSizePolicy, QToolButton, QWidget

from designer.gui.chrome import Chrome
from designer.gui.controls.binding.chips import chip_picture
from designer.gui.controls.binding.menus import Items, open_menu, shortened
from designer.gui.controls.binding.rows import attempt
from designer.gui.controls.widgets import STRETCH, ElidedLabel, label, menu_text, plain_tip, row

_OPENING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_MIDDLE = Qt.AlignmentFlag.AlignVCenter


class _Button(QPushButton):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _OPENING_KEYS:
            self.click()
        else:
            super().keyPressEvent(event)


class Picker(_Button):
    """Shows the present choice, and opens a menu of the others."""

    def __init__(self, chrome: Chrome) -> None:
        super().__init__()
        self.setProperty("kind", "picker")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._chrome = chrome
        self.shown = ""
        self._items: Items = list
        self._icon: QIcon | None = None
        self._quiet = False
        self._sample: str | None = None
        self.clicked.connect(lambda: open_menu(self, self._items))

    def present(
        self,
        text: str,
        items: Items,
        *,
        quiet: bool = False,
        icon: QIcon | None = None,
        sample: str | None = None,
    ) -> None:
        """With a `sample`, even an empty one, it is drawn as a chip."""
        self.shown, self._items, self._quiet, self._icon, self._sample = text, items, quiet, icon, sample
        self.setAccessibleDescription(text)
        self.setToolTip(plain_tip(text))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        area = self.rect().adjusted(8, 0, -22, 0)
        with QPainter(self) as painter:
            x, y = self.width() - 16, self.height() // 2 - 1
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(self._chrome.colour("muted"))
            painter.drawLine(x, y, x + 3, y + 3)
            painter.drawLine(x + 3, y + 3, x + 6, y)
            if self._sample is not None:
                chip = chip_picture(self, self._chrome, self.shown, self._sample, area.width() + 4)
                painter.drawPixmap(4, int(self.height() - chip.deviceIndependentSize().height()) // 2, chip)
                return
            if self._icon:
                self._icon.paint(painter, QRect(8, self.height() // 2 - 7, 14, 14))
                area.setLeft(28)
            painter.setPen(self._chrome.colour("muted" if self._quiet else "heading"))
            text = self.fontMetrics().elidedText(self.shown, Qt.TextElideMode.ElideRight, area.width())
            painter.drawText(area, _MIDDLE | Qt.TextFlag.TextSingleLine, text)


class Segments(QFrame):
    def __init__(self, _chrome: Chrome) -> None:
        super().__init__()
        self.setProperty("kind", "segments")
        self._line = row(margins=(2, 2, 2, 2), gap=0)
        self.setLayout(self._line)
        self.buttons: dict[Any, QToolButton] = {}
        self._choose: Callable[[Any], object] = str

    def present(self, titles: Mapping[Any, str], current: Any, choose: Callable[[Any], object]) -> None:
        self._choose = choose
        if list(titles) != list(self.buttons):
            for button in self.buttons.values():
                button.setParent(None)
                button.deleteLater()
            self.buttons = {value: QToolButton() for value in titles}
            for value, button in self.buttons.items():
                button.setCheckable(True)
                button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
                button.clicked.connect(lambda _=False, value=value: self._click(value))
                self._line.addWidget(button, len(titles[value]) + 4)
        for value, button in self.buttons.items():
            button.setText(menu_text(titles[value]))
            button.setChecked(value == current)

    def _click(self, value: Any) -> None:
        # It shows what the file holds, and not what was clicked.
        self.buttons[value].toggle()
        attempt(self, lambda: self._choose(value))


class Check(QCheckBox):
    def __init__(self, _chrome: Chrome) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setMinimumHeight(22)
        self._choose: Callable[[bool], object] = bool

    def present(self, text: str, on: bool, choose: Callable[[bool], object]) -> None:
        self._choose = choose
        self.setText(menu_text(text))
        self.setChecked(on)

    def nextCheckState(self) -> None:
        attempt(self, lambda: self._choose(not self.isChecked()))


class Command(QWidget):
    """A small button that opens a menu, or does something at once."""

    def __init__(self, _chrome: Chrome) -> None:
        super().__init__()
        self.button = _Button()
        self.button.setProperty("kind", "add")
        self.setLayout(row(self.button, STRETCH))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setFocusProxy(self.button)
        self._run: Callable[[], object] = list
        self.button.clicked.connect(lambda: attempt(self, self._run))

    def present(self, text: str, run: Callable[[], object]) -> None:
        self._run = run
        self.button.setText(menu_text(shortened(text, 34)))

    def present_menu(self, text: str, items: Items) -> None:
        self.present(text, lambda: open_menu(self.button, items))


class Fold(_Button):
    """The heading of rows that can be put away."""

    def __init__(self, chrome: Chrome) -> None:
        super().__init__()
        self.setProperty("kind", "fold")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setIconSize(QSize(12, 12))
        self._icons = {True: chrome.icon("fold-open"), False: chrome.icon("fold-closed")}
        self._flip: Callable[[], object] = list
        self.clicked.connect(lambda: attempt(self, self._flip))

    def present(self, text: str, is_open: bool, flip: Callable[[], object]) -> None:
        self._flip = flip
        self.setText(f" {menu_text(shortened(text, 26))}")
        self.setIcon(self._icons[is_open])


class Title(QWidget):
    def __init__(self, _chrome: Chrome) -> None:
        super().__init__()
        self.name, self.about = label(kind="title"), ElidedLabel(kind="muted")
        line = row(self.name, margins=(0, 2, 0, 4), gap=5)
        line.addWidget(self.about, 1)
        self.setLayout(line)

    def present(self, name: str, about: str) -> None:
        self.name.setText(shortened(name, 20))
        self.about.setText(f"· {about}" if about else "")
