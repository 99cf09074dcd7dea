"""One property in the Element tab: its name, its token and a control."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QLocale, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QIcon, QMouseEvent, QPixmap, QWheelEvent
from PySide6.QtWidgets import QDoubleSpinBox, QLabel, QMenu, QPushButton, QSizePolicy, QWidget

from designer.gui.colour_picker import SwatchButton
from designer.gui.row_list import to_qcolor
from designer.gui.widgets import named, plain_tip, row
from designer.styling.element import Value
from designer.theme.colour import Colour
from designer.theme.model import Token
from designer.theme.needs import Need

_PIXELS_A_STEP = 4
_TOKEN_WIDTH = 126


class _NumberBox(QDoubleSpinBox):
    def __init__(self, name: str, *, weight: bool) -> None:
        super().__init__(decimals=2, suffix="" if weight else " px")
        self.setKeyboardTracking(False)
        self.setLocale(QLocale.c())
        self.setRange(*((100, 900) if weight else (-200, 9999)))
        self.setSingleStep(100 if weight else 1)
        self.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setFixedSize(60, 24)
        self.setStyleSheet("padding: 0 4px")
        named(self, name)

    def textFromValue(self, value: float) -> str:
        return f"{value:g}"

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling the tab must not restyle the app."""
        event.ignore()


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
        self.control: SwatchButton | _NumberBox
        if colour:
            self.control = SwatchButton(title, needs=needs)
            self.control.moved.connect(self.moved)
            self.control.done.connect(self.done)
        else:
            self.control = _NumberBox(title, weight=title == "Weight")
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
        elif isinstance(self.control, _NumberBox) and isinstance(value, float) and not self._scrubbing:
            with QSignalBlocker(self.control):
                self.control.setValue(value)

    def _scrub(self, steps: int) -> None:
        if isinstance(self.control, _NumberBox) and self.control.isEnabled():
            self._scrubbing = True
            self.control.setValue(max(self.control.value() + steps * self.control.singleStep(), 0))

    def _end_scrub(self) -> None:
        if self._scrubbing and isinstance(self.control, _NumberBox):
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
                swatch = QPixmap(14, 14)
                swatch.fill(to_qcolor(token.colour))
                entry.setIcon(QIcon(swatch))
        menu.popup(self.token.mapToGlobal(self.token.rect().bottomLeft()))
