"""What goes into the application beyond what PyInstaller finds, and what stays out."""

import importlib.util
import re
import sys
import tomllib
from collections.abc import Iterable, Iterator
from pathlib import Path

from installers import BUILD, CHECKOUT
from installers.shrink import repacked_locale

# A row of PyInstaller's tables: the place, the source and the kind. A link's source is the place of its target.
Entry = tuple[str, str, str]
_PACKAGE = CHECKOUT / "designer"
# Imported by name.
_MODEL_CLIENTS = ["anthropic", "openai"]
# Only its copy of axe-core is used.
_AXE = "axe_playwright_python"
_QT_BINDINGS = ("OpenGL", "Positioning", "Qml", "Quick", "QuickWidgets")
EXCLUDED_MODULES = [
    _AXE,
    "playwright",
    "pytest",
    "_pytest",
    "setuptools",
    "pkg_resources",
    "tkinter",
    "readline",
    *(f"PySide6.Qt{name}" for name in _QT_BINDINGS),
]
_UNUSED = re.compile(
    r"""
    ^(playwright|greenlet|pyee)- | \.dist-info/(RECORD|sboms/)
    # These would check the system's libraries, which are not ours to ship.
    | ^lib\w+\.chk$
    # Our own menus are in English. The engine falls back on en-US for its few words.
    | ^PySide6/.*(\.qm|qtwebengine_locales/(?!en-US)[^/]+\.pak)$
    | ^PySide6/.*(qtwebengine_devtools_resources\.pak|\.debug\.(pak|bin))$
    | ^PySide6/.*plugins/(egldeviceintegrations|generic|position|printsupport|qmltooling)/
    | ^PySide6/.*plugins/.*(eglfs|linuxfb|minimal|vnc|vkkhrdisplay|qpdf|virtualkeyboard|qgtk3)
    # The libraries that only those plugins use.
    | Qt6?(Pdf|VirtualKeyboard|EglFS|EglFs|SerialPort)
    """,
    re.VERBOSE,
)
# Linux has the rest, and its graphics drivers work only with its own copies. These are Python's,
# and the small helpers for X11 that a desktop often lacks.
_SYSTEM_LIBRARIES = re.compile(
    r"lib(python|ssl|crypto|ffi|bz2|lzma|sqlite3|mpdec|xcb-(cursor|icccm|image|keysyms|render|render-util|util)\.)"
)


def modules() -> list[str]:
    """All of ours, since commands, panels, rules and adapters are found by looking in their folders."""
    files = (file.relative_to(CHECKOUT).with_suffix("") for file in _PACKAGE.rglob("*.py"))
    own = {".".join(file.parts).removesuffix(".__init__") for file in files}
    return [*sorted(own - {"designer.__main__"}), *_MODEL_CLIENTS]


def data_files() -> list[tuple[str, str]]:
    """Each source and its folder in the application. The source code goes too: caches are keyed by its hash."""
    own = (file for file in _PACKAGE.rglob("*") if file.is_file() and "__pycache__" not in file.parts)
    settings = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))
    folders = settings["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"]
    axe = importlib.util.find_spec(_AXE)
    assert axe and axe.origin
    return [
        *((str(file), str(file.parent.relative_to(CHECKOUT))) for file in own),
        *((str(CHECKOUT / source), place) for source, place in folders.items()),
        (axe.origin, _AXE),
        (str(Path(axe.origin).with_name("axe.min.js")), _AXE),
    ]


def chosen_files(found: Iterable[Entry]) -> Iterator[Entry]:
    for place, source, kind in found:
        if Path(place).match("babel/locale-data/*.dat"):
            yield place, str(repacked_locale(Path(source), BUILD / "locales")), kind
        elif _is_wanted(place, source, kind):
            yield place, source, kind


def _is_wanted(place: str, source: str, kind: str) -> bool:
    names = [place, source] if kind == "SYMLINK" else [place]
    if any(_UNUSED.search(Path(name).as_posix()) for name in names):
        return False
    is_systems = sys.platform == "linux" and kind == "BINARY" and source.startswith(("/lib", "/usr/lib"))
    return not is_systems or bool(_SYSTEM_LIBRARIES.match(place))
