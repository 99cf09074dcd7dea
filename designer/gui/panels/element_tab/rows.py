"""One property in the Element tab: its name, its token and a control."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QLabel, QMenu, QPushButton, QSizePolicy, QWidget

from designer.gui.controls.colour_picker import SwatchButton
from designer.gui.controls.inputs import NumberBox
from designer.gui.controls.swatches import swatch_icon
from designer.gui.controls.widgets import named, plain_tip, row
from designer.styling.element import Value
from designer.theme.colour import Colour
from designer.theme.model import Token
from designer.theme.needs import Need

_PIXELS_A_STEP = 4
_TOKEN_WIDTH = 126


def _number_box(name: str) -> NumberBox:
    box = NumberBox(100, 900, step=100) if name == "Weight" else NumberBox(-200, 9999, suffix=" px")
    box.setAlignment(Qt.AlignmentFlag.AlignRight)
    box.setFixedSize(60, 24)
    box.setStyleSheet("padding: 0 4px")
    return named(box, name)


class _Scrubber(QLabel):
    """A caption that is dragged sideways to change the number beside it."""

    dragged = Signal(int)
    released = Signal()

    def __init__(self, text: str) -> None:
        super().__init__(text, textFormat=Qt.TextFormat.PlainText)
        self._from = 0.0

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._from = event.position().x()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if steps := int((event.position().x() - self._from) / _PIXELS_A_STEP):
            self._from += steps * _PIXELS_A_STEP
            self.dragged.emit(steps)

    def mouseReleaseEvent(self, _event: QMouseEvent) -> None:
        self.released.emit()


class PropertyRow(QWidget):
    moved = Signal(object)
    # A value, or a Token.
    done = Signal(object)

    def __init__(self, title: str, *, colour: bool, needs: Callable[[], Sequence[Need]] = tuple) -> None:
        super().__init__()
        self._tokens: Sequence[Token] = ()
        self._scrubbing = False
        self.caption = _Scrubber(title)
        self.caption.setMinimumWidth(68)
        self.token = named(QPushButton(), f"Token of {title.lower()}")
        self.token.setProperty("kind", "token")
        self.token.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.token.clicked.connect(self._offer_tokens)
        self.control: SwatchButton | NumberBox
        if colour:
            self.control = SwatchButton(title, needs=needs)
            self.control.moved.connect(self.moved)
            self.control.done.connect(self.done)
        else:
            self.control = _number_box(title)
            self.control.valueChanged.connect(
                lambda value: (self.moved if self._scrubbing else self.done).emit(value)
            )
            self.caption.setCursor(Qt.CursorShape.SizeHorCursor)
            self.caption.setToolTip("Drag sideways to change it")
            self.caption.dragged.connect(self._scrub)
            self.caption.released.connect(self._end_scrub)
        layout = row(self.caption, self.control, gap=4)
        layout.insertWidget(1, self.token, 1)
        self.setLayout(layout)

    def show_value(
        self, value: Value, note: str, tokens: Sequence[Token] = (), *, editable: bool = True
    ) -> None:
        self._tokens = tokens
        shown = self.token.fontMetrics().elidedText(note, Qt.TextElideMode.ElideMiddle, _TOKEN_WIDTH)
        self.token.setText(shown.replace("&", "&&"))
        self.token.setToolTip(
            plain_tip(f"{note}\nChoose another token for this kind of element" if tokens else note)
        )
        self.token.setEnabled(bool(tokens))
        self.control.setEnabled(editable)
        if isinstance(self.control, SwatchButton) and isinstance(value, Colour):
            self.control.set_colour(value)
        elif isinstance(self.control, NumberBox) and isinstance(value, float) and not self._scrubbing:
            with QSignalBlocker(self.control):
                self.control.setValue(value)

    def _scrub(self, steps: int) -> None:
        if isinstance(self.control, NumberBox) and self.control.isEnabled():
            self._scrubbing = True
            self.control.setValue(max(self.control.value() + steps * self.control.singleStep(), 0))

    def _end_scrub(self) -> None:
        if self._scrubbing and isinstance(self.control, NumberBox):
            self._scrubbing = False
            self.done.emit(self.control.value())

    def _offer_tokens(self) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.setStyleSheet("QMenu { menu-scrollable: 1; }")
        for token in self._tokens:
            entry = menu.addAction(f"--{token.name}\t{'' if token.colour else token.css}".replace("&", "&&"))
            entry.triggered.connect(lambda _=False, token=token: self.done.emit(token))
            if token.colour:
                entry.setIcon(swatch_icon(token.colour))
        menu.popup(self.token.mapToGlobal(self.token.rect().bottomLeft()))
