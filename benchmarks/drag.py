"""One step of a colour drag, to four painted panes."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.projects import table_project, write_site
from benchmarks.results import Result
from benchmarks.sizes import BOARD, PAGE_COLOUR, SHOWN_WIDTHS
from designer.web.engine.startup import start_application

_DRAGS, _STEPS = 5, 10
_PATCH = (
    "{}.forEach((frame) => frame.contentDocument.documentElement.style.setProperty('--bg-primary', '{}'))"
)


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
    board, theme = window.workspace.board, window.workspace.content.theme
    assert theme

    def drag_to(colour: str) -> None:
        window.workspace.edits.preview(set_token(theme, "dark", "bg-primary", colour))

    def patch_bare(colour: str) -> None:
        bare.view.page().runJavaScript(_PATCH.format("[...document.querySelectorAll('iframe')]", colour))

    def patch_ours(colour: str) -> None:
        for proxy in board.page.mainFrame().children():
            proxy.runJavaScript(
                _PATCH.format("[document.querySelector('.shown')]", colour), 0, lambda _: None
            )

    times: dict[object, list[float]] = {drag_to: [], patch_ours: [], patch_bare: []}
    # By turns, so that all meet the same load.
    for drag in range(_DRAGS):
        for kind, (where, act) in enumerate([(panes, drag_to), (panes, patch_ours), (bare, patch_bare)]):
            rest(1)
            colours = (f"#{kind}{drag}{step:02x}40" for step in range(_STEPS))
            times[act] += [where.time_until(colour, partial(act, colour)) for colour in colours]
        # An empty value takes the patch away.
        patch_ours("")
    dispose(window)
    ours, same_frames, bare_view = map(median, times.values())
    yield Result("One step of a colour drag, against a patch in the same frames", ours, same_frames, 1.5)
    yield Result("The same, against a patch in a bare view", ours, bare_view, 1.5)
