"""One launch, of `ours` on a project or of a `bare` view on a site.

Prints a line when the first pane is painted, another when all are, and then its memory.
"""

import gc
import os
import sys
from pathlib import Path


def _tell_painted() -> None:
    print("painted", flush=True)


def _ours(folder: Path) -> object:
    """Takes the steps of `mcp-designer FOLDER`, but with preferences of its own."""
    from designer.cli.start import is_only_a_path

    assert is_only_a_path([str(folder)])
    gc.disable()
    from designer.web.engine.startup import start_application

    start_application(headless=True)
    from benchmarks.window import open_and_wait

    return open_and_wait(folder, background=False, at_first_pane=_tell_painted)


def _bare(folder: Path) -> object:
    """Imports nothing of the designer's, but starts the engine the same way."""
    os.environ.update(QT_QPA_PLATFORM="offscreen", QT_QUICK_BACKEND="software", QT_LOGGING_RULES="*=false")
    os.environ.update(QTWEBENGINE_DISABLE_SANDBOX="1")
    from PySide6.QtWidgets import QApplication

    from benchmarks.pixels import bare_panes, wait
    from benchmarks.sizes import BOARD, PAGE_COLOUR, SHOWN_WIDTHS

    application = QApplication([])
    panes = bare_panes(folder, BOARD, SHOWN_WIDTHS)
    wait(lambda: panes.painted(PAGE_COLOUR))
    _tell_painted()
    return application, panes


def main(kind: str, folder: Path) -> None:
    # Or ours, being offscreen, would also start the software WebGL that only checks use.
    os.environ["QTWEBENGINE_CHROMIUM_FLAGS"] = "--disable-gpu --log-level=3"
    kept = {"ours": _ours, "bare": _bare}[kind](folder)
    _tell_painted()
    from benchmarks.pixels import rest
    from benchmarks.processes import megabytes

    rest(1.5)
    print(megabytes() if kept else 0, flush=True)
    os._exit(0)


main(sys.argv[1], Path(sys.argv[2]))
