"""Where the packaged application starts. `designer.base.own_program` writes the commands that lead here."""

import importlib
import locale
import os
import sys
from contextlib import suppress
from pathlib import Path

from designer.base.own_program import CALL_OPTION


def _restore_environment() -> None:
    """The programs that we start, such as a server or an editor, must not load our libraries."""
    # Our own processes then set themselves up afresh.
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
    if sys.platform == "linux":
        for name in ("LD_LIBRARY_PATH", "QT_PLUGIN_PATH", "QML2_IMPORT_PATH"):
            os.environ.pop(name, None)
        if before := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = before
    elif sys.platform == "darwin":
        # The Finder's PATH lacks the folders where node, npx and uv are installed.
        usual = ["/opt/homebrew/bin", "/usr/local/bin", str(Path.home() / ".local/bin")]
        os.environ["PATH"] = ":".join(dict.fromkeys([*os.get_exec_path(), *usual]))


def _use_utf8() -> None:
    """As Python itself does when no locale is set, which is usual under a host or in CI. Qt complains otherwise."""
    if sys.platform == "linux" and locale.setlocale(locale.LC_CTYPE) == "C":
        with suppress(locale.Error):
            os.environ["LC_CTYPE"] = locale.setlocale(locale.LC_CTYPE, "C.UTF-8")


def main() -> None:
    _restore_environment()
    _use_utf8()
    if sys.argv[1:2] == [CALL_OPTION]:
        module, _, function = sys.argv[2].partition(":")
        del sys.argv[1:3]
        getattr(importlib.import_module(module), function)()
        return
    # On Windows, the program for the window has no console.
    if sys.stderr is None:
        sys.stdout = sys.stderr = Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115
        if len(sys.argv) == 2:
            sys.argv[1:1] = ["open", "--from-desktop"]
    from designer.cli.main import main as run_command

    run_command()


if __name__ == "__main__":
    main()
