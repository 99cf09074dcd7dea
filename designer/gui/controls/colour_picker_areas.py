"""The parts of the colour picker that are dragged: the field of shades, and the hue and alpha strips."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QBrush,
    QColor,
    QImage,
    QKeyEvent,
    QLinearGradient,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QPixmap,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractSlider, QSizePolicy, QWidget

from designer.theme.colour import Colour
from designer.theme.needs import Need

_HANDLE = 7
_ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}


def checkerboard() -> QBrush:
    tile = QPixmap(8, 8)
    tile.fill(QColor("white"))
    with QPainter(tile) as painter:
        for corner in (0, 4):
            painter.fillRect(corner, corner, 4, 4, QColor("#c4c7cc"))
    return QBrush(tile)


def _draw_handle(widget: QWidget, painter: QPainter, centre: QPointF) -> None:
    painter.setBrush(Qt.BrushStyle.NoBrush)
    outer = widget.palette().accent().color() if widget.hasFocus() else QColor(0, 0, 0, 170)
    for pen in (QPen(outer, 4.5 if widget.hasFocus() else 3.5), QPen(QColor("white"), 2)):
        painter.setPen(pen)
        painter.drawEllipse(centre, _HANDLE - 2, _HANDLE - 2)


class ShadeField(QWidget):
    """Saturation across and brightness up, for one hue. A line bounds what passes, and the rest is hatched."""

    moved = Signal()
    released = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.hue = self.saturation = self.brightness = 0.0
        self.alpha = 1.0
        self.needs: Sequence[Need] = ()
        self._drawn: tuple[object, QImage] | None = None
        self.setAccessibleName("Saturation and brightness")
        self.setAccessibleDescription("The arrow keys move the colour; with Shift, in longer steps")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setFixedHeight(148)

    def _area(self) -> QRectF:
        return QRectF(self.rect()).adjusted(1, 1, -1, -1)

    def _move_to(self, saturation: float, brightness: float) -> None:
        self.saturation, self.brightness = (min(max(part, 0), 1) for part in (saturation, brightness))
        self.moved.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        area = self._area()
        at = event.position() - area.topLeft()
        self._move_to(at.x() / area.width(), 1 - at.y() / area.height())

    def mouseReleaseEvent(self, _event: QMouseEvent) -> None:
        self.released.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not (arrow := _ARROWS.get(Qt.Key(event.key()))):
            super().keyPressEvent(event)
            return
        step = 0.1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 0.01
        self._move_to(self.saturation + arrow[0] * step, self.brightness + arrow[1] * step)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ARROWS and not event.isAutoRepeat():
            self.released.emit()

    def paintEvent(self, _event: QPaintEvent) -> None:
        area, outline = self._area(), QPainterPath()
        key = (self.hue, self.alpha, tuple(self.needs), area.width())
        if not self._drawn or self._drawn[0] != key:
            self._drawn = key, self._picture(round(area.width()), round(area.height()))
        outline.addRoundedRect(area, 6, 6)
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            painter.translate(area.topLeft())
            painter.fillPath(outline.translated(-area.topLeft()), QBrush(self._drawn[1]))
            x, y = self.saturation * area.width(), (1 - self.brightness) * area.height()
            inset = _HANDLE - 1
            x, y = min(max(x, inset), area.width() - inset), min(max(y, inset), area.height() - inset)
            _draw_handle(self, painter, QPointF(x, y))

    def _picture(self, width: int, height: int) -> QImage:
        # Imported here to keep it out of the window's launch.
        import numpy as np

        pure = QColor.fromHsvF(self.hue, 1, 1)
        saturation = np.linspace(0, 1, width, dtype=np.float32)[None, :]
        brightness = np.linspace(1, 0, height, dtype=np.float32)[:, None]
        parts: list[Any] = [
            brightness * (255 - saturation * (255 - part)) for part in (pure.red(), pure.green(), pure.blue())
        ]
        passing = np.ones((height, width), dtype=bool)
        every_shade = Colour(parts[0], parts[1], parts[2], self.alpha)
        for need in self.needs:
            front, back = (seen.luminance + 0.05 for seen in need.seen(every_shade))
            passing &= np.maximum(front / back, back / front) >= need.required
        pixels = np.stack(parts, axis=-1)
        rows, columns = np.indices(passing.shape)
        for stripe, towards in enumerate((0, 255)):
            hatch = ~passing & ((rows + columns) % 8 == stripe)
            pixels[hatch] += (towards - pixels[hatch]) * 0.2
        edge = np.zeros_like(passing)
        edge[1:] |= passing[1:] != passing[:-1]
        edge[:, 1:] |= passing[:, 1:] != passing[:, :-1]
        pixels[1:][edge[:-1]] *= 0.45
        pixels[edge] = 255
        data = pixels.clip(0, 255).astype(np.uint8).tobytes()
        return QImage(data, width, height, width * 3, QImage.Format.Format_RGB888).copy()


class Strip(QAbstractSlider):
    """A slider over a gradient."""

    released = Signal()

    def __init__(self, name: str, maximum: int) -> None:
        super().__init__()
        self.stops: Sequence[QColor] = ()
        self.setAccessibleName(name)
        self.setOrientation(Qt.Orientation.Horizontal)
        self.setMaximum(maximum)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(2 * _HANDLE + 4)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.setValue(round((event.position().x() - _HANDLE) / (self.width() - 2 * _HANDLE) * self.maximum()))

    def mouseReleaseEvent(self, _event: QMouseEvent) -> None:
        self.released.emit()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if not event.isAutoRepeat():
            self.released.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def paintEvent(self, _event: QPaintEvent) -> None:
        track, outline = QRectF(self.rect()).adjusted(1, 3, -1, -3), QPainterPath()
        outline.addRoundedRect(track, track.height() / 2, track.height() / 2)
        gradient = QLinearGradient(_HANDLE, 0, self.width() - _HANDLE, 0)
        gradient.setStops([(at / (len(self.stops) - 1), stop) for at, stop in enumerate(self.stops)])
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillPath(outline, checkerboard())
            painter.fillPath(outline, gradient)
            x = _HANDLE + self.value() / self.maximum() * (self.width() - 2 * _HANDLE)
            _draw_handle(self, painter, QPointF(x, self.height() / 2))
