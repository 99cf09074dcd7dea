"""The components' icons, which are those that layouts use, for the window."""

from functools import lru_cache

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgRenderer

from designer.layout.catalogue import icons

_SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><path d="{}" fill="none" stroke="{}" '
    'stroke-width="1.3" stroke-linecap="round" stroke-linejoin="round"/></svg>'
)


@lru_cache(maxsize=256)
def _renderer(name: str, colour: str) -> QSvgRenderer:
    return QSvgRenderer(_SVG.format(icons().get(name, ""), colour).encode())


def paint_icon(painter: QPainter, name: str, colour: str, x: float, y: float, size: float) -> None:
    """Around the point."""
    _renderer(name, colour).render(painter, QRectF(x - size / 2, y - size / 2, size, size))
