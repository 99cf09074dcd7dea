"""The window's own colours, type and icons, light and dark. They are not the previewed app's."""

import sys
from pathlib import Path
from string import Template

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontDatabase, QGuiApplication, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from designer.base.files import read_text

APPEARANCES = ("system", "dark", "light")
_FOLDER = Path(__file__).parent
# Each role in dark, then in light.
_COLOURS = {
    "board": ("#111214", "#e9ebef"),
    "panel": ("#202226", "#fafbfc"),
    "sunken": ("#16181b", "#eceef2"),
    "raised": ("#2a2d32", "#f2f3f6"),
    "selected": ("#3a3d44", "#dcdfe6"),
    "chosen": ("#3a3d44", "#ffffff"),
    "border": ("#32353b", "#d9dce2"),
    "outline": ("#50545c", "#b4b9c2"),
    "heading": ("#ffffff", "#14161a"),
    "text": ("#dfe0e2", "#2b2e35"),
    "muted": ("#a9acb3", "#565b66"),
    "disabled": ("#6a6e76", "#a0a4ad"),
    "accent": ("#ff6d5a", "#cf3a26"),
    "accent_hover": ("#ff8574", "#b42e1c"),
    "on_accent": ("#1a1d23", "#ffffff"),
    "error": ("#f8a0a0", "#a81f1f"),
    "error_fill": ("#40262a", "#fbe3e3"),
    "warning": ("#fbbd55", "#7d4b00"),
    "warning_fill": ("#3f321c", "#fcefd4"),
    "success": ("#74cfa5", "#11633d"),
    "code_keyword": ("#d2a8ff", "#7434c4"),
    "code_name": ("#8cc4ff", "#0b5bb5"),
    "code_number": ("#ffb77d", "#8f4300"),
    "success_fill": ("#20372f", "#dcf2e6"),
}
_PALETTE = {
    "panel": (QPalette.ColorRole.Window, QPalette.ColorRole.Base),
    "raised": (QPalette.ColorRole.Button, QPalette.ColorRole.AlternateBase, QPalette.ColorRole.ToolTipBase),
    "text": (QPalette.ColorRole.WindowText, QPalette.ColorRole.Text, QPalette.ColorRole.ButtonText),
    "heading": (QPalette.ColorRole.HighlightedText, QPalette.ColorRole.ToolTipText),
    "selected": (QPalette.ColorRole.Highlight,),
    "muted": (QPalette.ColorRole.PlaceholderText,),
    "accent": (QPalette.ColorRole.Accent, QPalette.ColorRole.Link),
}


def monospace(pixels: int = 12) -> QFont:
    font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
    font.setPixelSize(pixels)
    return font


class Chrome(QObject):
    changed = Signal()

    def __init__(self, appearance: str) -> None:
        super().__init__()
        self.colours: dict[str, str] = {}
        QApplication.setStyle("Fusion")
        font = QApplication.font()
        if sys.platform == "linux":
            font.setFamilies(["Inter", font.family()])
        font.setPixelSize(13)
        QApplication.setFont(font)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply)
        self.set_appearance(appearance)

    def set_appearance(self, appearance: str) -> None:
        self.appearance = appearance if appearance in APPEARANCES else "system"
        forced = {"dark": Qt.ColorScheme.Dark, "light": Qt.ColorScheme.Light}
        # The title bar follows this hint, where the platform lets it.
        QGuiApplication.styleHints().setColorScheme(forced.get(self.appearance, Qt.ColorScheme.Unknown))
        self._apply()

    def _apply(self) -> None:
        system_is_light = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Light
        light = self.appearance == "light" or (self.appearance == "system" and system_is_light)
        colours = {role: pair[light] for role, pair in _COLOURS.items()}
        if colours == self.colours:
            return
        self.colours = colours
        palette = QPalette(self.colour("panel"))
        for name, roles in _PALETTE.items():
            for role in roles:
                palette.setColor(role, self.colour(name))
        for role in _PALETTE["text"]:
            palette.setColor(QPalette.ColorGroup.Disabled, role, self.colour("disabled"))
        QApplication.setPalette(palette)
        self.changed.emit()

    def style_sheet(self, more: str = "") -> str:
        sheet = Template(read_text(_FOLDER / "chrome.qss") + more)
        return sheet.substitute(self.colours, icons=(_FOLDER / "icons").as_posix())

    def colour(self, role: str) -> QColor:
        return QColor(self.colours[role])

    def icon(self, name: str, role: str = "muted", size: int = 16) -> QIcon:
        drawing, icon = read_text(_FOLDER / "icons" / f"{name}.svg"), QIcon()
        for mode, tint in ((QIcon.Mode.Normal, role), (QIcon.Mode.Disabled, "disabled")):
            renderer = QSvgRenderer(drawing.replace("currentColor", self.colours[tint]).encode())
            for density in (1, 2):
                pixmap = QPixmap(size * density, size * density)
                pixmap.fill(Qt.GlobalColor.transparent)
                with QPainter(pixmap) as painter:
                    renderer.render(painter)
                icon.addPixmap(pixmap, mode)
        return icon
