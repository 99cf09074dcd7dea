"""Installs what `scripts/bundle` left in dist/, as a user would, and removes it afterwards."""

import os
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import pytest

from designer import __version__
from installers import COMMAND, DIST, NAME

_KEPT_VARIABLES = (
    *("DISPLAY", "XAUTHORITY", "HOME", "TMPDIR"),
    *("SYSTEMROOT", "SYSTEMDRIVE", "WINDIR", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TEMP", "TMP"),
)


@dataclass(frozen=True)
class Installed:
    folder: Path
    command: Path
    # With nothing on the PATH.
    environment: dict[str, str]
    # Followed by a file, it does what a double-click does.
    opener: list[str]

    def run(self, *arguments: object, warning: str = "") -> str:
        command = [str(self.command), *map(str, arguments)]
        done = subprocess.run(command, env=self.environment, capture_output=True, encoding="utf-8")
        assert (done.returncode, done.stderr.strip()) == (0, warning), done.stdout
        return done.stdout


def _run(*command: str | Path, env: dict[str, str] | None = None) -> None:
    subprocess.run(command, env=env, check=True)


def _linux(file: Path, home: Path, environment: dict[str, str]) -> Iterator[Installed]:
    environment["HOME"] = str(home)
    with_tools = environment | {"PATH": os.defpath}
    _run("tar", "-xf", file, "-C", home)
    folder = home / "mcp-app-designer"
    _run(folder / "install", env=with_tools)
    yield Installed(folder, home / ".local/bin" / COMMAND, environment, ["/usr/bin/gio", "open"])
    _run(folder / "install", "--remove", env=with_tools)
    assert not any((home / ".local/bin").iterdir())


def _macos(file: Path, home: Path, environment: dict[str, str]) -> Iterator[Installed]:
    folder, volume = home / f"{NAME}.app", home / "volume"
    _run("hdiutil", "attach", "-nobrowse", "-mountpoint", volume, file)
    _run("ditto", volume / folder.name, folder)
    _run("hdiutil", "detach", volume)
    _run("codesign", "--verify", "--deep", folder)
    # The system does not choose an application in a temporary folder by itself.
    opener = ["/usr/bin/open", "-a", str(folder)]
    yield Installed(folder, folder / "Contents/MacOS" / COMMAND, environment, opener)


def _windows(file: Path, home: Path, environment: dict[str, str]) -> Iterator[Installed]:
    folder, quiet = home / NAME, ("/VERYSILENT", "/SUPPRESSMSGBOXES")
    _run(file, *quiet, f"/DIR={folder}")
    yield Installed(
        folder, folder / f"{COMMAND}.exe", environment, [os.environ["COMSPEC"], "/c", "start", ""]
    )
    _run(folder / "unins000.exe", *quiet)


@pytest.fixture(scope="session")
def installed(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Installed]:
    suffix, install = {"linux": ("tar.gz", _linux), "darwin": ("dmg", _macos), "win32": ("exe", _windows)}[
        sys.platform
    ]
    [file] = DIST.glob(f"mcp-app-designer-{__version__}-*.{suffix}")
    environment = {name: os.environ[name] for name in _KEPT_VARIABLES if name in os.environ}
    environment["PATH"] = str(tmp_path_factory.mktemp("nothing"))
    environment["MCP_DESIGNER_CACHE"] = str(tmp_path_factory.mktemp("cache"))
    environment["PYTHON_KEYRING_BACKEND"] = "keyring.backends.null.Keyring"
    yield from install(file, tmp_path_factory.mktemp("my home").resolve(), environment)
