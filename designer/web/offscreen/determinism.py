"""Makes the headless engine draw the same on every run: its default fonts, its clock and its dice."""

import sys
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

from PySide6.QtGui import QFontDatabase
from PySide6.QtWebEngineCore import QWebEnginePage, QWebEngineScript, QWebEngineSettings

from designer.base.files import read_text

FIXED_NOW = datetime(2026, 12, 22, 12, tzinfo=UTC)
_SCRIPTS = Path(__file__).parents[1] / "pages" / "pane"
# What Chrome uses on Windows, or else a font with the same metrics. Qt's own choice depends on the desktop.
_TIMES = ("Liberation Serif", "Times New Roman", "Tinos", "Nimbus Roman")
_FONTS = {
    QWebEngineSettings.FontFamily.StandardFont: _TIMES,
    QWebEngineSettings.FontFamily.SerifFont: _TIMES,
    QWebEngineSettings.FontFamily.SansSerifFont: ("Liberation Sans", "Arial", "Arimo", "Nimbus Sans"),
    QWebEngineSettings.FontFamily.FixedFont: ("Liberation Mono", "Courier New", "Cousine", "Nimbus Mono PS"),
}


@cache
def _say_unpinned() -> None:
    if sys.platform == "linux":
        fonts, advice = "the Liberation fonts", "On Debian or Ubuntu: sudo apt-get install fonts-liberation"
    else:
        fonts, advice = "some standard fonts", "Install Arial, Times New Roman and Courier New."
    print(
        f"mcp-designer: {fonts} are missing, so text may be wider here than on other machines. {advice}",
        file=sys.stderr,
    )


def make_deterministic(page: QWebEnginePage, now: datetime | None) -> None:
    for role, families in _FONTS.items():
        if family := next(filter(QFontDatabase.hasFamily, families), None):
            page.settings().setFontFamily(role, family)
        else:
            _say_unpinned()
    sources = [read_text(_SCRIPTS / name) for name in ("open_shadows.js", "timers.js")]
    if now:
        sources.append(
            f"{{const FIXED_NOW = {round(now.timestamp() * 1000)};\n{read_text(_SCRIPTS / 'clock.js')}}}"
        )
    for source in sources:
        script = QWebEngineScript()
        script.setSourceCode(source)
        script.setWorldId(QWebEngineScript.ScriptWorldId.MainWorld)
        script.setInjectionPoint(QWebEngineScript.InjectionPoint.DocumentCreation)
        script.setRunsOnSubFrames(True)
        page.scripts().insert(script)
