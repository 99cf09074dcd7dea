"""From a save to four painted panes."""

import itertools
import json
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.processes import NODE, timed
from benchmarks.projects import table, table_project, write_site
from benchmarks.results import Result
from benchmarks.sizes import PAGE_COLOUR
from designer.web.engine.startup import start_application

_REPEATS = 11
_colours = (f"#10{number % 256:02x}40" for number in itertools.count())
_BAND = '<div style="position: fixed; inset: 0 0 auto; height: 12px; background: {}"></div>'
# A fixture holds no colour, so these rules paint the page by the status of the first row.
_BY_STATUS = {"active": ("success", "#204010"), "overdue": ("danger", "#402010")}
_STATUS_RULES = "".join(
    f"body:has(tbody tr:first-child [data-tone={tone}]) {{ background: {colour} }}"
    for tone, colour in _BY_STATUS.values()
)


def _coloured(text: Callable[[str], str]) -> Iterator[tuple[str, str]]:
    return ((colour, text(colour)) for colour in _colours)


def _fixtures(seeds: Iterator[int]) -> Iterator[tuple[str, str]]:
    for seed, status in zip(seeds, itertools.cycle(_BY_STATUS), strict=False):
        data = table(25, seed)
        data["data"][0]["status"] = status
        yield _BY_STATUS[status][1], json.dumps(data)


def measure(scratch: Path) -> Iterator[Result]:
    app, project = table_project(scratch / "project"), scratch / "project"
    start_application(headless=True)
    from benchmarks.pixels import rest, wait
    from benchmarks.window import open_and_wait
    from designer.gui.launch import dispose

    window, panes = open_and_wait(project)
    tokens = project / "theme/dark.tokens.json"
    original = tokens.read_text(encoding="utf-8")
    write_site(project, site := scratch / "site")
    served = (site / "app.html").read_bytes()

    def compare(work: str, file: Path, versions: Iterator[tuple[str, str]], speed_up: float) -> Result:
        """Vite is timed anew for each, since the machine's speed drifts."""
        times = []
        for colour, text in itertools.islice(versions, _REPEATS):
            rest(0.7)
            times.append(panes.time_until(colour, partial(file.write_text, text, encoding="utf-8")))
        wait(lambda: window.workspace.board.ready)
        rest(0.5)
        window.workspace.checks.pause()
        (site / "app.html").write_bytes(served)
        vite = json.loads(timed(["node", NODE / "vite_saves.mjs", site, _REPEATS])[1])
        return Result(f"Save of {work}", median(times), median(vite), 1 / speed_up)

    style, fixture, markup = app / "style.css", app / "fixtures/default.json", app / "app.html.j2"
    yield compare("a token", tokens, _coloured(lambda new: original.replace(PAGE_COLOUR, new, 1)), 4)
    yield compare("a style", style, _coloured("body {{ background: {} }}".format), 4)
    style.write_text(_STATUS_RULES, encoding="utf-8")
    yield compare("a fixture, with one row changed", fixture, _fixtures(itertools.repeat(0)), 4)
    yield compare("a fixture, with every row changed", fixture, _fixtures(itertools.count(1)), 4)
    style.unlink()
    yield compare("markup", markup, _coloured(_BAND.format), 1.5)
    markup.write_text("", encoding="utf-8")
    yield compare("a script", app / "app.js", _coloured("document.body.style.background = '{}'".format), 1.5)
    dispose(window)
