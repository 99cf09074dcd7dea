"""The board's page, a pane's proxy page, and the scripts that run in them."""

from functools import cache
from pathlib import Path

from PySide6.QtCore import QFile, QIODevice
from PySide6.QtWebEngineCore import QWebEngineScript

from designer.base.files import read_text
from designer.builder.scripts import bundle_script
from designer.web.engine.scheme import HTML, Response
from designer.web.engine.startup import SCHEME

BOARD_HOST = "board"
BOARD_URL = f"{SCHEME}://{BOARD_HOST}/"
PROXY_PATH = "/.pane"
_PAGES = Path(__file__).parents[1] / "pages"


@cache
def board_page() -> Response:
    channel = QFile(":/qtwebchannel/qwebchannel.js")
    channel.open(QIODevice.OpenModeFlag.ReadOnly)
    scripts = [channel.readAll().toStdString(), bundle_script(_PAGES / "board" / "main.js", _PAGES).text]
    html = read_text(_PAGES / "board" / "board.html")
    html += "".join(f"<style>{read_text(sheet)}</style>" for sheet in sorted(_PAGES.glob("board/*.css")))
    html += "".join(f"<script>{script}</script>" for script in scripts)
    policy = f"default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; frame-src {SCHEME}:"
    return Response(html.encode(), HTML, policy)


@cache
def proxy_page() -> Response:
    policy = "default-src 'none'; style-src 'unsafe-inline'; frame-src 'self'; form-action 'none'"
    return Response(read_text(_PAGES / "pane" / "proxy.html").encode(), HTML, policy)


@cache
def probe_script(name: str) -> str:
    return bundle_script(_PAGES / "probes" / f"{name}.js", _PAGES).text


@cache
def frame_scripts() -> list[QWebEngineScript]:
    """They run in every frame: the pane's in a world that the app cannot see, the stand-in in the app's."""
    world = QWebEngineScript.ScriptWorldId
    return [_frame_script("pane", world.ApplicationWorld), _frame_script("stand_in", world.MainWorld)]


def _frame_script(folder: str, world: QWebEngineScript.ScriptWorldId) -> QWebEngineScript:
    script = QWebEngineScript()
    script.setName(folder)
    script.setSourceCode(bundle_script(_PAGES / folder / "main.js", _PAGES).text)
    script.setWorldId(world)
    script.setInjectionPoint(QWebEngineScript.InjectionPoint.DocumentCreation)
    script.setRunsOnSubFrames(True)
    return script
