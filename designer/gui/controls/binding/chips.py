"""Draws a binding as a chip, with its sample value."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPixmap
from PySide6.QtWidgets import QWidget

from designer.gui.chrome import Chrome

_HEIGHT, _PADDING, _MAX_SAMPLE, _MIN_SAMPLE = 18, 5, 84, 24


def chip_picture(owner: QWidget, chrome: Chrome, name: str, sample: str, room: int) -> QPixmap:
    font = owner.font()
    font.setPixelSize(12)
    metrics, elide = QFontMetrics(font), Qt.TextElideMode.ElideRight
    room -= 2 * _PADDING + 2
    name = metrics.elidedText(name, elide, room)
    start = metrics.horizontalAdvance(name) + _PADDING
    left = min(room - start, _MAX_SAMPLE)
    sample = metrics.elidedText(sample, elide, left) if left >= _MIN_SAMPLE else ""
    width = start + _PADDING + (metrics.horizontalAdvance(sample) + _PADDING) * bool(sample) + 2
    density = owner.devicePixelRatioF()
    picture = QPixmap(round(width * density), round(_HEIGHT * density))
    picture.setDevicePixelRatio(density)
    picture.fill(Qt.GlobalColor.transparent)
    fill = chrome.colour("code_keyword")
    fill.setAlphaF(0.18)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(fill)
        painter.drawRoundedRect(QRectF(1, 0, width - 2, _HEIGHT), 4, 4)
        painter.setFont(font)
        for text, role, x in ((name, "code_keyword", 1), (sample, "text", start + 1)):
            painter.setPen(chrome.colour(role))
            painter.drawText(QRectF(x + _PADDING, 0, width, _HEIGHT), Qt.AlignmentFlag.AlignVCenter, text)
    return picture
