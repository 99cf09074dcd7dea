"""Names the Linux libraries that Qt needs and lacks. Without this Qt aborts before Python can speak.

Run as a module, it prints the missing Debian packages for the set-up scripts.
"""

import ctypes
import sys
from pathlib import Path

from designer.base.errors import DesignerError

_ENGINE = {
    "libasound.so.2": "libasound2",
    "libdbus-1.so.3": "libdbus-1-3",
    "libEGL.so.1": "libegl1",
    "libfontconfig.so.1": "libfontconfig1",
    "libgbm.so.1": "libgbm1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgssapi_krb5.so.2": "libgssapi-krb5-2",
    "libnss3.so": "libnss3",
    "libudev.so.1": "libudev1",
    "libxcb-dri3.so.0": "libxcb-dri3-0",
    "libXcomposite.so.1": "libxcomposite1",
    "libXdamage.so.1": "libxdamage1",
    "libXfixes.so.3": "libxfixes3",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libxkbfile.so.1": "libxkbfile1",
    "libXrandr.so.2": "libxrandr2",
    "libXtst.so.6": "libxtst6",
}
_WINDOW = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-util.so.1": "libxcb-util1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
# With Liberation alone, the default font is its monospaced one, and signs such as ★ are missing.
_FONT_PACKAGES = ["fonts-dejavu-core", "fonts-liberation"]


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _has_font() -> bool:
    fontconfig = Path("/etc/fonts/fonts.conf")
    return not fontconfig.exists() or any(Path("/usr/share/fonts").rglob("*.[ot]t[fc]"))


def missing_packages(*, window: bool) -> list[str]:
    if sys.platform != "linux":
        return []
    wanted = _ENGINE | (_WINDOW if window else {})
    missing = [package for library, package in wanted.items() if not _loads(library)]
    return missing + _FONT_PACKAGES * ("libfontconfig1" in missing or not _has_font())


def require_libraries(*, window: bool) -> None:
    if missing := missing_packages(window=window):
        raise DesignerError(
            "system libraries that Qt needs are missing. On Debian or Ubuntu, install them with:\n"
            f"  sudo apt-get install {' '.join(missing)}"
            + "\nFrom Ubuntu 24.04 on, libasound2 is called libasound2t64."
            * ("libasound2" in missing)
        )


if __name__ == "__main__":
    # A check runs with any font, but measures as Chrome on Windows would only with these.
    _pinned = sys.platform != "linux" or any(Path("/usr/share/fonts").rglob("LiberationSerif*"))
    print(" ".join(missing_packages(window="--headless" not in sys.argv) + _FONT_PACKAGES * (not _pinned)))
