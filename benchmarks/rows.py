"""The explorer with a hundred times the rows: as it is exported, and in our window."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.projects import table, table_project, write_site
from benchmarks.results import Result
from benchmarks.sizes import BOARD
from designer.web.engine.startup import start_application

_PAINTED = "#204010"
_MANY, _FEW, _REPEATS = 10_000, 100, 7
# A host that holds the data already, and loads the app into a new frame.
_HOST = """
const tables = %s;
function show(rows) {
  const frame = Object.assign(document.createElement("iframe"), { src: "app.html", width: 800, height: 1150 });
  frame.onload = () => frame.contentWindow.postMessage({ type: "mcp_app_data", data: tables[rows] }, "*");
  document.body.replaceChildren(frame);
}"""


def _compare(work: str, time: Callable[[int], float]) -> Result:
    many, few = zip(*((time(_MANY), time(_FEW)) for _ in range(_REPEATS)), strict=True)
    return Result(f"{work}, {_MANY:,} rows against {_FEW}", median(many), median(few), 2)


def measure(scratch: Path) -> Iterator[Result]:
    app = table_project(project := scratch / "project", template="explorer")
    (app / "style.css").write_text(f"body:has(tbody td) {{ background: {_PAINTED} }}", encoding="utf-8")
    (app / "fixtures/default.json").write_text("{}", encoding="utf-8")
    write_site(project, site := scratch / "site")
    tables = json.dumps({rows: table(rows) for rows in (_MANY, _FEW)})
    (site / "index.html").write_text(
        f"<body style='margin: 0'><script>{_HOST % tables}</script>", encoding="utf-8"
    )

    start_application(headless=True)
    from benchmarks.pixels import bare_panes, board_panes, rest, wait
    from benchmarks.window import open_and_wait
    from designer.gui.launch import dispose

    bare = bare_panes(site, BOARD, [400], y=4)
    run = bare.view.page().runJavaScript

    def time_exported(rows: int) -> float:
        run("document.body.replaceChildren()")
        wait(lambda: not bare.painted(_PAINTED))
        rest(0.5)
        return bare.time_until(_PAINTED, partial(run, f"show({rows})"))

    yield _compare("Exported explorer", time_exported)
    run("document.body.replaceChildren()")

    window, _ = open_and_wait(project, background=False)
    show = window.workspace.set_view
    show(mode="single", width=800)
    rest(2)
    pane = board_panes(window.workspace.board.view)

    def time_in_window(rows: int) -> float:
        """The fixture is new each time, so reading it counts."""
        show(fixture="default")
        name = f"rows-{len(window.workspace.content.fixture_names)}"
        (app / f"fixtures/{name}.json").write_text(json.dumps(table(rows)), encoding="utf-8")
        rest(2)
        return pane.time_until(_PAINTED, partial(show, fixture=name))

    yield _compare("Explorer in the window", time_in_window)
    dispose(window)
