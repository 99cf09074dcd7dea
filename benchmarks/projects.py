"""The projects that are measured, and the page on which a baseline shows the same apps."""

import json
import random
from pathlib import Path
from typing import Any

from benchmarks.sizes import WIDTHS, ZOOM
from designer.builder.build import build_app
from designer.project.load import load_project
from designer.project.scaffold import add_app, create_project


def table(rows: int, seed: int = 0) -> dict[str, Any]:
    pick = random.Random(seed)
    records = [
        {
            "id": f"cus_{number}",
            "name": f"Company {pick.randrange(10**5)}",
            "status": pick.choice(["active", "pending", "overdue"]),
            "email": f"team{number}@example.com",
            "revenue": pick.randrange(10**5),
            "createdAt": f"2026-{pick.randint(1, 12):02}-{pick.randint(1, 28):02}",
        }
        for number in range(rows)
    ]
    return {"title": "Customers", "data": records}


def table_project(folder: Path, apps: int = 1, template: str = "grid", rows: int = 25) -> Path:
    """Returns the first app's folder. Each app has one fixture."""
    create_project(folder, empty=True)
    made = [add_app(folder, f"table-{number:03}", template) for number in range(apps)]
    for app in made:
        for sample in (app / "fixtures").iterdir():
            sample.unlink()
        (app / "fixtures/default.json").write_text(json.dumps(table(rows)), encoding="utf-8")
    return made[0]


def plain_project(folder: Path, html: str) -> Path:
    """Returns the page, which has a fixture beside it."""
    folder.mkdir()
    (folder / "table.json").write_text(json.dumps(table(25)), encoding="utf-8")
    (page := folder / "table.html").write_text(html, encoding="utf-8")
    return page


def write_site(project_folder: Path, site: Path) -> str:
    """The first app as app.html, and index.html, which shows it in four frames and feeds them."""
    project = load_project(project_folder)
    html = build_app(project, project.apps[0]).html
    site.mkdir()
    (site / "app.html").write_text(html, encoding="utf-8")
    frames = "".join(f'<iframe src="app.html" width={width} height=1150></iframe>' for width in WIDTHS)
    (site / "index.html").write_text(
        f"""<!doctype html><style>
        body {{ margin: 0; width: max-content; transform: scale({ZOOM}); transform-origin: 0 0 }}
        html {{ overflow: hidden }} iframe {{ border: 0 }}</style>
        <script>document.addEventListener("load", ({{ target }}) => target.contentWindow?.postMessage(
          {{ type: "mcp_app_data", data: {json.dumps(table(25))} }}, "*"), true)</script>{frames}""",
        encoding="utf-8",
    )
    return html
