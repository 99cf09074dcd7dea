"""What the window remembers between runs. Nothing of a design is kept here."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings, QStandardPaths

from designer.base.limits import MAX_WIDTH, MIN_WIDTH
from designer.gui.model.view import MODES, ZOOMS, View
from designer.theme.model import SCHEMES

_MAX_RECENT = 10


class Preferences:
    def __init__(self, folder: Path | None = None) -> None:
        folder = folder or Path(
            QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppDataLocation)
        )
        self.folder = folder
        # A real folder, so that edits to the starter last even if it is never saved elsewhere.
        self.starter = (folder / "Starter").resolve()
        self._settings = QSettings(str(folder / "window.ini"), QSettings.Format.IniFormat)

    def text(self, key: str, default: str = "") -> str:
        return str(self._settings.value(key, default))

    def blob(self, key: str) -> QByteArray:
        value = self._settings.value(key)
        return value if isinstance(value, QByteArray) else QByteArray()

    def set(self, key: str, value: str | QByteArray) -> None:
        self._settings.setValue(key, value)

    def sync(self) -> None:
        self._settings.sync()

    @property
    def recent(self) -> list[Path]:
        return [Path(line) for line in self.text("recent").split("\n") if line]

    def remember(self, path: Path) -> None:
        paths = [path, *(other for other in self.recent if other != path)]
        self.set("recent", "\n".join(map(str, paths[:_MAX_RECENT])))

    def load_view(self) -> View:
        width = self.text("view/width")
        return View(
            scheme=next((scheme for scheme in SCHEMES if scheme == self.text("view/scheme")), View.scheme),
            mode=next((mode for mode in MODES if mode == self.text("view/mode")), View.mode),
            zoom=next((zoom for zoom in ZOOMS if str(zoom) == self.text("view/zoom")), None),
            width=min(max(int(width), MIN_WIDTH), MAX_WIDTH) if width.isdecimal() else View.width,
        )

    def save_view(self, view: View) -> None:
        for field in ("app", "scheme", "mode", "zoom", "width"):
            self.set(f"view/{field}", str(getattr(view, field)))
