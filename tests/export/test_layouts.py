"""What the hand-off, the server, drift, stress and renaming make of a layout."""

import json

import pytest

from designer.export.handoff import handoff_files
from designer.infer.stress import stress_files
from designer.live.drift import drift_of
from designer.live.output_schema import fitted
from designer.live.served_app import load_served_app
from designer.live.tools import Tool, result_text
from designer.project.app_edits import rename_app
from designer.project.edits import write_files
from designer.project.load import load_project
from designer.project.scaffold import add_app

BOOK = {
    "tool": "book-hotel",
    "args": {"id": "{{ hotel.id }}", "nights": 2, "guest": "{{ state.guest }}"},
    "into": "booking",
}
CARD = [
    {"type": "image", "src": "{{ hotel.photo }}"},
    {"type": "text", "text": "{{ hotel.name }} for {{ hotel.price | money }} in {{ input.city }}"},
    {"type": "button", "label": "Book", "on_click": [BOOK, {"message": "Booked {{ state.booking.code }}"}]},
    {"type": "button", "label": "More", "on_click": [{"app": "grid", "args": {"id": "{{ hotel.id }}"}}]},
]
LAYOUT = {
    "state": {"guest": ""},
    "root": {"type": "card", "repeat": {"in": "data.hotels", "as": "hotel"}, "children": CARD},
}
UNREAD = {f"extra{number}": number for number in range(10)}
HOTELS = [{**UNREAD, "id": "h1", "photo": "hotel1.jpg", "name": "Casa do Rio", "price": 120}]


def add_layout(project_dir, layout=LAYOUT, data=None):
    folder = add_app(project_dir, "hotels", "layout")
    (folder / "layout.json").write_text(json.dumps(layout))
    (folder / "fixtures/default.json").write_text(json.dumps(data or {"hotels": HOTELS}))
    return load_project(project_dir)


@pytest.fixture
def project(project_dir):
    return add_layout(project_dir)


def test_the_hand_off_lists_what_the_layout_reads_and_calls(project):
    files = handoff_files(project)
    manifest = json.loads(files["mcp-apps.json"])
    app = next(app for app in manifest["apps"] if app["name"] == "hotels")
    assert (app["calls"], list(app["tool"]["inputSchema"]["properties"])) == (["book-hotel"], ["city"])
    book = next(tool for tool in manifest["appOnlyTools"] if tool["name"] == "book-hotel")
    assert book["inputSchema"]["properties"] == {
        "id": {"type": "string"},
        "nights": {"type": "number"},
        "guest": {},
    }
    hotel = json.loads(files[app["schema"]])["properties"]["hotels"]["items"]["properties"]
    assert {name: one["type"][0] for name, one in hotel.items()} == {
        "id": "string",
        "photo": "string",
        "name": "string",
        "price": "number",
    }
    spec = files["SPEC.md"]
    assert "| `hotels[].price` | number or null |" in spec
    assert next(line for line in spec.splitlines() if line.startswith("| Calls `book-hotel`")).endswith(
        "| `code` |"
    )
    assert "| Opens `grid` |" in spec and "`tokens/`" in spec


def test_the_text_has_what_the_layout_shows_and_no_picture_address(project):
    text = result_text(load_served_app(project, project.app("hotels"), set()).default_result)
    assert "id: h1; name: Casa do Rio; price: 120" in text and "hotel1.jpg" not in text


def test_drift_names_each_field_that_is_read_and_not_sent(project):
    renamed = [{"id": "h1", "photo": "a.jpg", "name": "Casa", "prices": 120}]
    tool = Tool({"name": "show-hotels", "inputSchema": {"properties": {"town": {}}}})
    drifts = drift_of(project, project.app("hotels"), tool, {"hotels": renamed})
    errors = {drift.field: drift.message for drift in drifts if drift.severity == "error"}
    assert errors.keys() == {"hotels[].price", "input.city"}
    assert errors["hotels[].price"].endswith("Is it prices now?")


def test_a_bare_list_is_served_and_has_not_drifted(project_dir):
    layout = {"root": {"type": "text", "repeat": {"in": "data", "as": "hotel"}, "text": "{{ hotel.name }}"}}
    project = add_layout(project_dir, layout, HOTELS)
    served = load_served_app(project, project.app("hotels"), set())
    assert fitted(served.tool, served.default_result)["structuredContent"] == {"items": HOTELS}
    drifts = drift_of(project, served.app, Tool({"name": "show-hotels"}), {"items": HOTELS})
    assert {drift.severity for drift in drifts} <= {"note"}


def test_stress_strains_the_text_and_keeps_the_pictures(project):
    made = {
        path.stem: json.loads(text) for path, text in stress_files(project, project.app("hotels")).items()
    }
    (hotel,) = made["stress-long-text"]["hotels"]
    assert (hotel["photo"], len(hotel["name"]) > 60) == ("hotel1.jpg", True)
    assert len(made["stress-many-rows"]["hotels"]) == 1000


def test_a_layouts_link_follows_a_renamed_app(project):
    write_files(rename_app(project, project.app("grid"), "rooms"), project.root)
    project = load_project(project.root)
    assert load_served_app(project, project.app("hotels"), set()).opens == ("rooms",)
