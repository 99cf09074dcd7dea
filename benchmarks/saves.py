"""From a save, or a step of a colour drag, to four painted panes."""

import itertools
import json
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.processes import NODE, timed
from benchmarks.projects import table, table_project, write_site
from benchmarks.results import Result
from benchmarks.sizes import BOARD, PAGE_COLOUR, SHOWN_WIDTHS
from designer.web.startup import start_application

_REPEATS = 11
_colours = (f"#10{number % 256:02x}40" for number in itertools.count())
# A fixture holds no colour, so these rules paint the page by the status of the first row.
_BY_STATUS = {"active": ("success", "#204010"), "overdue": ("danger", "#402010")}
_STATUS_RULES = "".join(
    f"body:has(tbody tr:first-child [data-tone={tone}]) {{ background: {colour} }}"
    for tone, colour in _BY_STATUS.values()
)


def measure(scratch: Path) -> Iterator[Result]:
    app, project = table_project(scratch / "project"), scratch / "project"
    write_site(project, scratch / "site")
    write_site(project, scratch / "served")
    vite = median(json.loads(timed(["node", NODE / "vite_saves.mjs", scratch / "served", _REPEATS])[1]))

    start_application(headless=True)
    from benchmarks.pixels import bare_panes, rest, wait
    from benchmarks.window import open_and_wait
    from designer.gui.launch import dispose
    from designer.theme.edits import set_token

    window, panes = open_and_wait(project)

    def time_saves(file: Path, versions: Iterator[tuple[str, str]]) -> float:
        times = []
        for colour, text in itertools.islice(versions, _REPEATS):
            rest(0.7)
            times.append(panes.time_until(colour, partial(file.write_text, text, encoding="utf-8")))
        return median(times)

    def coloured(text: Callable[[str], str]) -> Iterator[tuple[str, str]]:
        return ((colour, text(colour)) for colour in _colours)

    def fixtures() -> Iterator[tuple[str, str]]:
        for status in itertools.cycle(_BY_STATUS):
            data = table(25)
            data["data"][0]["status"] = status
            yield _BY_STATUS[status][1], json.dumps(data)

    theme, edits, steps = window.workspace.content.theme, window.workspace.edits, []

    def drag_to(colour: str) -> None:
        assert theme
        edits.preview(set_token(theme, "dark", "bg-primary", colour))

    for colour in itertools.islice(_colours, _REPEATS * 3):
        steps.append(panes.time_until(colour, partial(drag_to, colour)))
    edits.preview({})

    tokens = project / "theme/dark.tokens.json"
    original = tokens.read_text(encoding="utf-8")
    yield Result(
        "Save of a token",
        time_saves(tokens, coloured(lambda new: original.replace(PAGE_COLOUR, new, 1))),
        vite,
        1 / 4,
    )
    yield Result(
        "Save of a style",
        time_saves(app / "style.css", coloured("body {{ background: {} }}".format)),
        vite,
        1 / 4,
    )
    (app / "style.css").write_text(_STATUS_RULES, encoding="utf-8")
    yield Result("Save of a fixture", time_saves(app / "fixtures/default.json", fixtures()), vite, 1 / 4)
    (app / "style.css").unlink()
    markup = coloured(
        '<div style="position: fixed; inset: 0 0 auto; height: 12px; background: {}"></div>'.format
    )
    yield Result("Save of markup", time_saves(app / "app.html.j2", markup), vite, 1 / 1.5)
    (app / "app.html.j2").write_text("", encoding="utf-8")
    script = coloured("document.body.style.background = '{}'".format)
    yield Result("Save of a script", time_saves(app / "app.js", script), vite, 1 / 1.5)
    dispose(window)

    bare = bare_panes(scratch / "site", BOARD, SHOWN_WIDTHS)
    wait(lambda: bare.painted(PAGE_COLOUR))
    rest(2)
    patch = "for (let at = 0; at < 4; at++) frames[at].document.documentElement.style.setProperty('--bg-primary', '{}')"
    patches = [
        bare.time_until(colour, partial(bare.view.page().runJavaScript, patch.format(colour)))
        for colour in itertools.islice(_colours, _REPEATS * 3)
    ]
    yield Result("One step of a colour drag", median(steps), median(patches), 1.5)
