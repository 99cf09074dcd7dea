"""Builds the application, refuses one that is too large, and packs it for this system."""

import os
import platform
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

from designer import __version__
from installers import BUILD, DIST, FOLDER, ICONS, NAME
from installers.icons import LOGO, write_icons
from installers.shrink import strip_symbols

_MAX_MB = 500


def _run(*command: str | Path) -> None:
    subprocess.run(command, check=True)


def _freeze() -> Path:
    out = BUILD / "application"
    places = ("--distpath", out, "--workpath", BUILD / "work")
    options = ("--noconfirm", "--log-level=WARN")
    _run(sys.executable, "-m", "PyInstaller", *options, *places, FOLDER / "application.spec")
    return out / (f"{NAME}.app" if sys.platform == "darwin" else "mcp-app-designer")


def _megabytes(folder: Path) -> float:
    return sum(path.lstat().st_size for path in folder.rglob("*") if not path.is_dir()) / 1e6


def _linux_archive(application: Path, stem: str) -> Path:
    shutil.copy(FOLDER / "linux" / "install", application)
    shutil.copy(FOLDER / "linux" / "file-type.xml", application / "_internal")
    shutil.copy(LOGO, application / "_internal")
    with tarfile.open(file := DIST / f"{stem}.tar.gz", "w:gz", compresslevel=6) as archive:
        archive.add(application, application.name, filter=_without_owner)
    return file


def _without_owner(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    entry.uid, entry.gid, entry.uname, entry.gname = 0, 0, "", ""
    return entry


def _disk_image(application: Path, stem: str) -> Path:
    shutil.rmtree(volume := BUILD / "volume", ignore_errors=True)
    # ditto keeps the links and the signature.
    _run("ditto", application, volume / application.name)
    (volume / "Applications").symlink_to("/Applications")
    file = DIST / f"{stem}.dmg"
    _run("hdiutil", "create", "-ov", "-format", "UDZO", "-volname", NAME, "-srcfolder", volume, file)
    return file


def _windows_installer(application: Path, stem: str) -> Path:
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "Inno Setup 6")
    if not (compiler := shutil.which("iscc") or shutil.which("iscc", path=usual)):
        sys.exit(f"The application is in {application}. To make its installer, install Inno Setup 6.")
    values = (f"/DVersion={__version__}", f"/DApplication={application}", f"/DIcon={ICONS / 'icon.ico'}")
    _run(compiler, "/Q", *values, f"/O{DIST}", f"/F{stem}", FOLDER / "windows" / "installer.iss")
    return DIST / f"{stem}.exe"


_SYSTEMS = {
    "linux": ("linux", _linux_archive),
    "darwin": ("macos", _disk_image),
    "win32": ("windows", _windows_installer),
}


def main() -> None:
    system, pack = _SYSTEMS[sys.platform]
    write_icons(ICONS)
    application = _freeze()
    if system == "linux":
        strip_symbols(application)
    if (size := _megabytes(application)) >= _MAX_MB:
        sys.exit(f"{application} takes {size:.0f} MB, and must stay under {_MAX_MB}.")
    DIST.mkdir(exist_ok=True)
    file = pack(application, f"mcp-app-designer-{__version__}-{system}-{platform.machine().lower()}")
    print(f"{file}: {file.stat().st_size / 1e6:.0f} MB, and {size:.0f} MB unpacked")


if __name__ == "__main__":
    main()
