"""Draws the window's logo in each system's format for icons."""

from pathlib import Path

from PIL import Image
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from installers import CHECKOUT

LOGO = CHECKOUT / "designer" / "gui" / "icons" / "logo.svg"
_SIZE = 1024
# Icons in the Dock leave this much room around them.
_MACOS_MARGIN = 100


def _drawn(margin: int) -> Image.Image:
    picture = QImage(_SIZE, _SIZE, QImage.Format.Format_RGBA8888)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        QSvgRenderer(str(LOGO)).render(
            painter, QRectF(margin, margin, _SIZE - 2 * margin, _SIZE - 2 * margin)
        )
    return Image.frombytes("RGBA", (_SIZE, _SIZE), bytes(picture.constBits()))


def write_icons(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    _drawn(0).save(folder / "icon.ico")
    _drawn(_MACOS_MARGIN).save(folder / "icon.icns")
