"""Times the preview of a 25-row grid at four widths, from a save or a launch to the painted pixels."""

import itertools
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from designer.web.startup import start_application

if TYPE_CHECKING:
    from designer.gui.window import MainWindow

SAVES, LAUNCHES = 15, 5
# A point on each pane's top edge, which is the page's own background.
PROBES = """JSON.stringify([...document.querySelectorAll('.frame')].map((frame) => {
  const box = frame.getBoundingClientRect();
  return [Math.round(box.x + box.width / 2), Math.round(box.y + 3)];
}))"""


def make_project(folder: Path) -> Path:
    from designer.project.scaffold import add_app, create_project

    create_project(folder, empty=True)
    app = add_app(folder, "grid")
    rows = json.loads((app / "fixtures/many-rows.json").read_bytes())["data"][:25]
    (app / "fixtures/default.json").write_text(json.dumps({"data": rows}))
    return app


def wait(condition: Callable[[], object]) -> None:
    from PySide6.QtCore import QEventLoop, QTimer

    loop, timer = QEventLoop(), QTimer(interval=4)
    timer.timeout.connect(lambda: loop.quit() if condition() else None)
    timer.start()
    loop.exec()


def open_and_wait(folder: Path) -> tuple["MainWindow", Callable[[str], bool]]:
    """The window once it is ready, and a test of whether all of its panes are painted in a colour."""
    start_application(headless=True)
    from PySide6.QtCore import QRect

    from designer.gui.launch import open_window
    from designer.gui.preferences import Preferences
    from designer.project.load import load_project

    window = open_window(load_project(folder), Preferences(folder.parent / "preferences"))
    window.resize(1280, 800)
    board, answers = window.workspace.board, list[str]()
    wait(lambda: board.ready)
    board.page.runJavaScript(PROBES, 0, answers.append)
    wait(lambda: answers)
    points = json.loads(answers[0])

    def painted(colour: str) -> bool:
        strip = board.view.grab(QRect(0, points[0][1], board.view.width(), 1)).toImage()
        return all(strip.pixelColor(x, 0).name() == colour for x, _ in points)

    return window, painted


def time_saves(app: Path) -> dict[str, float]:
    from designer.gui.launch import dispose

    folder = app.parent.parent
    window, painted = open_and_wait(folder)
    tokens = (folder / "theme/dark.tokens.json").read_text(encoding="utf-8")
    edits: dict[str, tuple[Path, Callable[[str], str]]] = {
        "Save of a token": (
            folder / "theme/dark.tokens.json",
            lambda colour: tokens.replace("#1a1d23", colour, 1),
        ),
        "Save of a style": (app / "style.css", lambda colour: f"html, body {{ background: {colour} }}"),
        "Save of a script": (app / "app.js", lambda colour: f"document.body.style.background = '{colour}'"),
    }
    colours = (f"#10{number:02x}40" for number in itertools.count())
    medians = {}
    for name, (file, text) in edits.items():
        times = []
        for colour in itertools.islice(colours, SAVES):
            calm = time.perf_counter() + 1
            wait(lambda calm=calm: time.perf_counter() > calm)  # type: ignore[misc]
            start = time.perf_counter()
            file.write_text(text(colour), encoding="utf-8")
            wait(lambda colour=colour: painted(colour))  # type: ignore[misc]
            times.append(time.perf_counter() - start)
        medians[name] = statistics.median(times)
    dispose(window)
    return medians


def time_launch(folder: Path) -> float:
    start = time.perf_counter()
    with subprocess.Popen([sys.executable, __file__, str(folder)], stdout=subprocess.PIPE) as child:
        assert child.stdout and child.stdout.readline()
        return time.perf_counter() - start


def launch_once(folder: Path) -> None:
    import designer.cli.main  # noqa: F401  A real launch pays for the command line too.

    window, painted = open_and_wait(folder)
    wait(lambda: painted("#1a1d23"))
    print("painted", flush=True)
    from designer.gui.launch import dispose

    dispose(window)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve() / "project"
        app = make_project(folder)
        medians = {"Launch": statistics.median(time_launch(folder) for _ in range(LAUNCHES))} | time_saves(
            app
        )
    for name, seconds in medians.items():
        print(f"{name:<20}{seconds * 1000:>6.0f} ms")


if __name__ == "__main__":
    launch_once(Path(sys.argv[1])) if sys.argv[1:] else main()
