"""One step of a colour drag, to four painted panes."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.projects import table_project, write_site
from benchmarks.results import Result
from benchmarks.sizes import BOARD, PAGE_COLOUR, SHOWN_WIDTHS
from designer.web.startup import start_application

_DRAGS, _STEPS = 5, 10
_PATCH = "for (let at = 0; at < 4; at++) frames[at].document.documentElement.style.setProperty('--bg-primary', '{}')"


def measure(scratch: Path) -> Iterator[Result]:
    table_project(project := scratch / "project")
    write_site(project, scratch / "site")
    start_application(headless=True)
    from benchmarks.pixels import bare_panes, rest, wait
    from benchmarks.window import open_and_wait
    from designer.gui.launch import dispose
    from designer.theme.edits import set_token

    window, panes = open_and_wait(project, background=False)
    bare = bare_panes(scratch / "site", BOARD, SHOWN_WIDTHS)
    wait(lambda: bare.painted(PAGE_COLOUR))
    theme = window.workspace.content.theme
    assert theme

    def drag_to(colour: str) -> None:
        window.workspace.edits.preview(set_token(theme, "dark", "bg-primary", colour))

    def patch(colour: str) -> None:
        bare.view.page().runJavaScript(_PATCH.format(colour))

    steps: list[float] = []
    patches: list[float] = []
    # By turns, so that both meet the same load.
    for drag in range(_DRAGS):
        colours = [f"#1{drag}{step:02x}40" for step in range(_STEPS)]
        for times, where, act in ((steps, panes, drag_to), (patches, bare, patch)):
            rest(1)
            times += [where.time_until(colour, partial(act, colour)) for colour in colours]
    dispose(window)
    yield Result("One step of a colour drag", median(steps), median(patches), 1.5)
