"""From a save to four painted panes."""

import itertools
import json
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.processes import NODE, timed
from benchmarks.projects import plain_project, table, table_project, write_site
from benchmarks.results import Result
from benchmarks.sizes import PAGE_COLOUR
from designer.web.engine.startup import start_application

_REPEATS = 11
_colours = (f"#10{number % 256:02x}40" for number in itertools.count())
_BAND = '<div style="position: fixed; inset: 0 0 auto; height: 12px; background: {}"></div>'
_PAINTER = "<script>document.body.style.background = '{}'</script>"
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

    def compare(
        work: str, file: Path, versions: Iterator[tuple[str, str]], target: float, first_target: float = 0
    ) -> Iterator[Result]:
        """Vite is timed anew for each, since the machine's speed drifts."""
        times = []
        for colour, text in itertools.islice(versions, _REPEATS):
            rest(0.7)
            times.append(panes.times_until(colour, partial(file.write_text, text, encoding="utf-8")))
        wait(lambda: window.workspace.board.ready)
        rest(0.5)
        window.workspace.checks.pause()
        (site / "app.html").write_bytes(served)
        vite = median(json.loads(timed(["node", NODE / "vite_saves.mjs", site, _REPEATS])[1]))
        if first_target:
            yield Result(
                f"Save of {work}, to the pane in view", median(one[0] for one in times), vite, first_target
            )
        yield Result(f"Save of {work}", median(map(max, times)), vite, target)

    style, fixture, markup = app / "style.css", app / "fixtures/default.json", app / "app.html.j2"
    yield from compare("a token", tokens, _coloured(lambda new: original.replace(PAGE_COLOUR, new, 1)), 0.25)
    yield from compare("a style", style, _coloured("body {{ background: {} }}".format), 0.25)
    style.write_text(_STATUS_RULES, encoding="utf-8")
    yield from compare("a fixture, with one row changed", fixture, _fixtures(itertools.repeat(0)), 0.25)
    yield from compare("a fixture, with every row changed", fixture, _fixtures(itertools.count(1)), 0.25)
    style.unlink()
    yield from compare("markup", markup, _coloured(_BAND.format), 0.67)
    markup.write_text("", encoding="utf-8")
    scripts = _coloured("document.body.style.background = '{}'".format)
    yield from compare("a script", app / "app.js", scripts, 0.67, 0.4)
    dispose(window)

    # The file that Vite serves, with the edit that Vite is given, but in a script so that it cannot be patched in.
    page = plain_project(scratch / "plain", served.decode())
    window, panes = open_and_wait(page)
    pages = _coloured(lambda new: served.decode().replace("</body>", _PAINTER.format(new) + "</body>"))
    yield from compare("plain HTML", page, pages, 0.67, 0.4)
    dispose(window)
