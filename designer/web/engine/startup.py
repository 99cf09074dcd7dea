"""Starts Qt and its web engine. All of this must happen before the first widget exists."""

import builtins
import os
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from designer.base.errors import DesignerError
from designer.web.engine.system_libraries import require_libraries

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

SCHEME = "designer"
_FLAGS = [
    # The CSP does not cover WebRTC, preconnect or DNS prefetch. With no names and no UDP they go nowhere.
    '--host-resolver-rules="MAP * ~NOTFOUND"',
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--no-proxy-server",
    "--log-level=3",
    # The engine would let hundreds of replaced frames pile up before it collected them.
    "--js-flags=--expose-gc-as=mcpDesignerCollect",
]
# Partial repaints leave a few edge pixels different from run to run.
_HEADLESS_FLAGS = ["--disable-partial-raster"]
# Mesa draws WebGL without a graphics card. Everything else is still drawn as it is with no GPU.
_SOFTWARE_WEBGL = [
    "--ignore-gpu-blocklist",
    "--use-gl=angle",
    "--use-angle=gl-egl",
    "--disable-gpu-compositing",
    "--disable-gpu-rasterization",
    "--disable-accelerated-2d-canvas",
]
_GRAPHICS_CHATTER = re.compile(
    r"QRhi|RHI|OpenGL|[Vv]ulkan|GLX|EGL|GBM"
    r"|GPU|Sandboxing disabled|propagateSizeHints|XDG_RUNTIME_DIR|D-?Bus|UTF-8 locale"
    r"|use-gl=angle|Mesa software|ignore-gpu-blocklist|Populating font family aliases"
)


def start_application(*, headless: bool) -> "QApplication":
    platform = "offscreen" if headless else os.environ.get("QT_QPA_PLATFORM", "")
    on_linux_screen = sys.platform == "linux" and not platform
    if on_linux_screen and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        raise DesignerError("there is no display to open a window on. The commands in --help need none")
    require_libraries(window=on_linux_screen or platform == "xcb")
    _set_environment(offscreen=platform == "offscreen")

    _import_pyside()
    from PySide6.QtCore import QCoreApplication, Qt, qInstallMessageHandler
    from PySide6.QtWebEngineCore import QWebEngineUrlScheme
    from PySide6.QtWidgets import QApplication

    from designer.web.engine.application import Application

    if isinstance(running := QApplication.instance(), QApplication):
        return running
    qInstallMessageHandler(_print_unless_chatter)
    scheme = QWebEngineUrlScheme(SCHEME.encode())
    scheme.setSyntax(QWebEngineUrlScheme.Syntax.Host)
    flag = QWebEngineUrlScheme.Flag
    scheme.setFlags(flag.SecureScheme | flag.CorsEnabled | flag.FetchApiAllowed)
    QWebEngineUrlScheme.registerScheme(scheme)
    QCoreApplication.setAttribute(Qt.ApplicationAttribute.AA_ShareOpenGLContexts)
    application = Application(["mcp-designer"])
    application.setOrganizationName("mcp-app-designer")
    application.setApplicationName("mcp-app-designer")
    return application


def _import_pyside() -> None:
    """PySide6 6.12 reads the source of every module imported after it, to look for `__feature__`. We use none."""
    import PySide6  # noqa: F401

    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)


def _has_mesa() -> bool:
    needed = ("libEGL_mesa.so.0", "dri/swrast_dri.so")
    return sys.platform == "linux" and all(
        any(Path("/usr/lib").glob(f"*-linux-gnu/{name}")) for name in needed
    )


def _set_environment(*, offscreen: bool) -> None:
    own = os.environ.get("QTWEBENGINE_CHROMIUM_FLAGS", "")
    flags = _FLAGS
    if offscreen:
        has_webgl = "--disable-gpu" not in own.split() and _has_mesa()
        flags = [*_FLAGS, *_HEADLESS_FLAGS, *(_SOFTWARE_WEBGL if has_webgl else ["--disable-gpu"])]
        if has_webgl:
            os.environ.update(EGL_PLATFORM="surfaceless", LIBGL_ALWAYS_SOFTWARE="1")
    os.environ["QTWEBENGINE_CHROMIUM_FLAGS"] = " ".join(
        [own, *(flag for flag in flags if flag not in own)]
    ).strip()
    if offscreen:
        os.environ.update(QT_QPA_PLATFORM="offscreen", QT_QUICK_BACKEND="software")
        if sys.platform == "win32":
            # Offscreen, Qt does not ask Windows for its fonts. It reads one folder.
            os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["SYSTEMROOT"], "Fonts")))
        # A picture of a 280 px pane is 280 px wide on every desktop.
        for scale in ("QT_SCALE_FACTOR", "QT_SCREEN_SCALE_FACTORS", "QT_FONT_DPI"):
            os.environ.pop(scale, None)
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        # Chromium refuses to start its own sandbox as root.
        os.environ["QTWEBENGINE_DISABLE_SANDBOX"] = "1"


def _print_unless_chatter(kind: object, _context: object, message: str) -> None:
    if "Fatal" in str(kind) or not _GRAPHICS_CHATTER.search(message):
        print(message, file=sys.stderr)
