"""Our colours as Qt draws them."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap

from designer.theme.colour import Colour


def to_qcolor(colour: Colour) -> QColor:
    red, green, blue = (round(channel) for channel in colour.channels)
    return QColor(red, green, blue, round(colour.alpha * 255))


def swatch_icon(colour: Colour) -> QIcon:
    picture = QPixmap(32, 32)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor("gray"))
        painter.setBrush(to_qcolor(colour))
        painter.drawRoundedRect(1, 1, 30, 30, 8, 8)
    return QIcon(picture)
