"""A layout with ten times the cards, and a change of state in it: script, style and layout, in Chromium."""

import json
from collections.abc import Iterator
from pathlib import Path
from shutil import which
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.results import Result
from designer.builder.build import build_app
from designer.project.load import load_project
from designer.project.scaffold import add_app, create_project
from designer.project.templates import LAYOUT_FILE, LAYOUT_TEMPLATE

_MANY, _FEW, _REPEATS = 1000, 100, 9
_CARD = [
    {"type": "image", "alt": ""},
    {"type": "text", "text": "{{ item.name }}", "style": "heading"},
    {"type": "badge", "text": "Chosen", "when": "state.picked == item.id"},
    {
        "type": "button",
        "label": "{{ item.price | money }}",
        "on_click": [{"set": "picked", "to": "{{ item.id }}"}],
    },
]
_REPEAT = {"in": "data.rows", "key": "item.id"}
_LAYOUT = {"root": {"type": "grid", "children": [{"type": "card", "repeat": _REPEAT, "children": _CARD}]}}
_TIME = """(count) => {
  const rows = Array.from({ length: count }, (_, id) => ({ id, name: `Hotel ${id}`, price: 90 + id }));
  const time = (work) => {
    const start = performance.now();
    work();
    document.body.offsetHeight;
    return performance.now() - start;
  };
  const data = { type: "mcp_app_data", data: { rows } };
  const drawing = time(() => dispatchEvent(new MessageEvent("message", { data, source: window })));
  const button = document.querySelectorAll(".ui-button")[count / 2];
  const change = time(() => button.click());
  if (!button.parentNode.querySelector(".badge")) throw new Error("The state did not change");
  return [drawing, change];
}"""


def measure(scratch: Path) -> Iterator[Result]:
    create_project(root := scratch / "project", empty=True)
    (add_app(root, "cards", LAYOUT_TEMPLATE) / LAYOUT_FILE).write_text(json.dumps(_LAYOUT), encoding="utf-8")
    project = load_project(root)
    (file := scratch / "cards.html").write_text(
        build_app(project, project.app("cards")).html, encoding="utf-8"
    )
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=which("chromium")).new_page()

        def time(count: int) -> list[float]:
            page.goto(file.as_uri())
            return list(page.evaluate(_TIME, count))

        runs = [(*time(_MANY), time(_FEW)[0]) for _ in range(_REPEATS)]
    many, change, few = map(median, zip(*runs, strict=True))
    yield Result(f"A layout, {_MANY:,} cards against {_FEW}", many, few, 10)
    yield Result("A change of state in it, against its first drawing", change, many, 0.1)
