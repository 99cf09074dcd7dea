"""A colour picker with hex, OKLCH and alpha, which shows the range that passes; and a swatch that opens one."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPoint, QRectF, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QColor, QHideEvent, QKeyEvent, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QFrame, QLineEdit, QPushButton, QWidget

from designer.gui.controls.colour_picker_areas import ShadeField, Strip, checkerboard
from designer.gui.controls.inputs import NumberBox
from designer.gui.controls.swatches import to_qcolor
from designer.gui.controls.widgets import STRETCH, ElidedLabel, column, label, named, row, set_kind
from designer.theme.colour import BLACK, Colour, typed_colour
from designer.theme.nearest import nearest_meeting
from designer.theme.needs import Need
from designer.theme.oklch import Oklch, to_oklch

_STYLE = """
QFrame[kind="picker"] { background: palette(window); border: 1px solid palette(highlight); border-radius: 8px; }
QDoubleSpinBox, QLineEdit { padding: 3px 4px; }
QPushButton { padding: 3px 8px; }
"""


def _number_box(name: str, maximum: float, decimals: int, step: float, suffix: str = "") -> NumberBox:
    box = named(NumberBox(0, maximum, step=step, decimals=decimals, suffix=suffix), name)
    box.setToolTip(name)
    box.setFixedWidth(60)
    return box


class ColourPicker(QFrame):
    """`moved` gives each colour on the way. `done` gives the last, once for a drag, a held key or an entry."""

    moved = Signal(object)
    done = Signal(object)

    def __init__(self, colour: Colour = BLACK, needs: Sequence[Need] = ()) -> None:
        super().__init__()
        self.colour = colour
        self._unfinished = False
        self.field, self.hue, self.opacity = ShadeField(), Strip("Hue", 359), Strip("Alpha", 100)
        self.hue.stops = [QColor.fromHsvF(sixth % 6 / 6, 1, 1) for sixth in range(7)]
        self.hex = named(QLineEdit(), "Hex or CSS colour")
        self.alpha = _number_box("Alpha in percent", 100, 0, 1, "%")
        self.oklch = (
            _number_box("OKLCH lightness", 100, 1, 1, "%"),
            _number_box("OKLCH chroma", 0.4, 3, 0.005),
            _number_box("OKLCH hue", 360, 1, 1, "°"),
        )
        self.ratio, self.verdict, self.against = label(kind="title"), label(), ElidedLabel(kind="muted")
        self.mend = named(QPushButton("Nearest"), "Use the nearest colour that passes")
        self.mend.setToolTip(self.mend.accessibleName())
        self.mend.setAutoDefault(False)
        self.ratio.setMinimumHeight(26)
        captions = label("Hex", "muted"), label("OKLCH", "muted")
        for caption in captions:
            caption.setFixedWidth(44)
        self.setProperty("kind", "picker")
        self.setAccessibleName("Colour picker")
        self.setStyleSheet(_STYLE)
        self.setFixedWidth(264)
        self.setLayout(
            column(
                *(self.field, self.hue, self.opacity),
                row(captions[0], self.hex, self.alpha, gap=6),
                row(captions[1], *self.oklch, gap=6),
                column(row(self.ratio, self.verdict, STRETCH, self.mend), self.against, gap=0),
                margins=(10, 10, 10, 10),
                gap=6,
            )
        )
        self.setFocusProxy(self.field)
        self._connect()
        self.set_colour(colour, needs)

    def _connect(self) -> None:
        self.field.moved.connect(self._dragged)
        for strip in (self.hue, self.opacity):
            strip.valueChanged.connect(self._dragged)
        for area in (self.field, self.hue, self.opacity):
            area.released.connect(self.finish)
        self.hex.editingFinished.connect(self._typed)
        self.alpha.valueChanged.connect(lambda percent: self.choose(self.colour.with_alpha(percent / 100)))
        for box in self.oklch:
            box.valueChanged.connect(self._oklch_changed)
        self.mend.clicked.connect(self._mend)

    def set_colour(self, colour: Colour, needs: Sequence[Need] | None = None) -> None:
        """Shows a colour, and signals nothing."""
        self.colour = colour
        if needs is not None:
            self.field.needs = needs
        self._show_areas()
        self._show_numbers()
        self._show_oklch()

    def choose(self, colour: Colour) -> None:
        """As if the user had entered it."""
        self._move(colour)
        self.set_colour(colour)
        self.finish()

    def finish(self) -> None:
        if self._unfinished:
            self._unfinished = False
            self.done.emit(self.colour)

    def _move(self, colour: Colour) -> None:
        if colour != self.colour:
            self.colour, self._unfinished = colour, True
            self.moved.emit(colour)

    def _dragged(self) -> None:
        field, alpha = self.field, self.colour.alpha
        if self.sender() is self.opacity:
            colour = self.colour.with_alpha(self.opacity.value() / 100)
        else:
            field.hue = self.hue.value() / 360 if self.sender() is self.hue else field.hue
            shade = QColor.fromHsvF(field.hue, field.saturation, field.brightness)
            colour = Colour(shade.red(), shade.green(), shade.blue(), alpha)
        self._move(colour)
        self._show_numbers()
        self._show_oklch()

    def _typed(self) -> None:
        text = self.hex.text().strip()
        typed = typed_colour(text) if text != self.colour.hex else None
        self.choose(
            typed.with_alpha(self.colour.alpha) if typed and typed.alpha == 1 else typed or self.colour
        )

    def _oklch_changed(self) -> None:
        # The boxes keep what was entered: read back from whole channels, the hue would wander.
        lightness, chroma, hue = (box.value() for box in self.oklch)
        self._move(Oklch(lightness / 100, chroma, hue).colour(self.colour.alpha))
        self._show_areas()
        self._show_numbers()
        self.finish()

    def _mend(self) -> None:
        if found := nearest_meeting(self.colour, self.field.needs):
            self.field.setFocus()
            self.choose(found)
        else:
            self.against.setText("No one colour passes on all of its surfaces")

    def _show_areas(self) -> None:
        shade, field = to_qcolor(self.colour), self.field
        # A grey has no hue, and black no saturation, so the handles stay where they are.
        field.hue = shade.hsvHueF() if shade.hsvHueF() >= 0 else field.hue
        field.saturation = shade.hsvSaturationF() if shade.value() else field.saturation
        field.brightness = shade.valueF()
        with QSignalBlocker(self.hue):
            self.hue.setValue(round(field.hue * 360))

    def _show_oklch(self) -> None:
        lightness, chroma, hue = to_oklch(self.colour)
        for box, value in zip(
            self.oklch, (lightness * 100, chroma, hue if chroma > 1e-4 else 0), strict=True
        ):
            with QSignalBlocker(box):
                box.setValue(value)

    def _show_numbers(self) -> None:
        colour = self.colour
        self.hex.setText(colour.hex)
        with QSignalBlocker(self.alpha), QSignalBlocker(self.opacity):
            self.alpha.setValue(colour.alpha * 100)
            self.opacity.setValue(round(colour.alpha * 100))
        self.field.alpha = colour.alpha
        self.opacity.stops = [to_qcolor(colour.with_alpha(alpha)) for alpha in (0, 1)]
        worst = min(self.field.needs, key=lambda need: need.ratio(colour) / need.required, default=None)
        passes = worst is None or worst.ratio(colour) >= worst.required
        for part in (self.ratio, self.verdict, self.against):
            part.setVisible(worst is not None)
        self.mend.setVisible(not passes)
        if worst:
            self.ratio.setText(f"{worst.ratio(colour):.2f} : 1")
            self.verdict.setText(f"{'Passes' if passes else 'Needs'} {worst.required:g}")
            set_kind(self.verdict, "muted" if passes else "mistake")
            self.against.setText(worst.label)
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.isWindow() and event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.close()
        else:
            super().keyPressEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self.finish()
        super().hideEvent(event)


class SwatchButton(QAbstractButton):
    """Shows a colour, and opens a picker on it. `needs` is asked each time that the picker opens."""

    moved = Signal(object)
    done = Signal(object)

    def __init__(
        self, name: str, colour: Colour = BLACK, needs: Callable[[], Sequence[Need]] = tuple
    ) -> None:
        super().__init__()
        self.needs = needs
        self.picker: ColourPicker | None = None
        self.setAccessibleName(name)
        self.setFixedSize(24, 24)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.set_colour(colour)
        self.clicked.connect(self.open_picker)

    def set_colour(self, colour: Colour) -> None:
        self.colour = colour
        self.setAccessibleDescription(colour.hex_with_alpha)
        self.update()

    def open_picker(self) -> ColourPicker:
        if self.picker is None:
            self.picker = ColourPicker()
            self.picker.setParent(self, Qt.WindowType.Popup)
            self.picker.moved.connect(self.set_colour)
            self.picker.moved.connect(self.moved)
            self.picker.done.connect(self.done)
        self.picker.set_colour(self.colour, self.needs())
        self.picker.adjustSize()
        self.picker.move(_beside(self, self.picker))
        self.picker.show()
        self.picker.setFocus()
        return self.picker

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.paint_swatch(painter, QRectF(self.rect()))

    def paint_swatch(self, painter: QPainter, area: QRectF) -> None:
        outline = QPainterPath()
        outline.addRoundedRect(area.adjusted(3.5, 3.5, -3.5, -3.5), 4, 4)
        if self.colour.alpha < 1:
            painter.fillPath(outline, checkerboard())
        painter.fillPath(outline, to_qcolor(self.colour))
        painter.strokePath(outline, QPen(QColor(128, 128, 128, 200), 1))
        if self.hasFocus():
            painter.setPen(QPen(self.palette().accent().color(), 1.5))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 6, 6)


def _beside(anchor: QWidget, popup: QWidget) -> QPoint:
    """Under the anchor, or over it where the screen ends."""
    screen, corner = anchor.screen().availableGeometry(), anchor.mapToGlobal(QPoint(0, anchor.height() + 2))
    if corner.y() + popup.height() > screen.bottom():
        corner.setY(max(corner.y() - anchor.height() - popup.height() - 4, screen.top()))
    return QPoint(max(min(corner.x(), screen.right() - popup.width()), screen.left()), corner.y())
