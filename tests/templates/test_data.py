"""Formats, dates, mappings and untrusted or odd data."""

import json

import jsonschema
import pytest
from playwright.sync_api import expect

from tests.templates.hosting import ANY_SHAPE, payload

MARKUP = "</script><!-- <img src=x class=planted> $& {{ x }} \"quoted\" 'too' \\"


def test_markup_in_data_stays_text(open_app):
    item = dict.fromkeys(["title", "description", "date", "status"], MARKUP)
    chart = {"title": MARKUP, "points": [{"label": MARKUP, "value": 1}]}
    cases = {
        "dashboard": ({"title": MARKUP, "metrics": {MARKUP: MARKUP}, "chart": chart, "recent": [item]}, 8),
        "grid": ({"title": MARKUP, "data": [{"name": MARKUP, "status": MARKUP, MARKUP: MARKUP}]}, 5),
    }
    for template, (data, places) in cases.items():
        app = open_app(template).send(data)
        assert app("main").text_content().count(MARKUP) >= places
        expect(app(".planted")).to_have_count(0)


def test_only_web_and_mail_addresses_become_links(open_app):
    fields = [{"path": "name"}, {"path": "site", "format": "link"}]
    sites = ["javascript:void(0)", "data:text/html,hi", "https://ok.example/"]
    app = open_app("grid", mapping={"fields": fields}).send([{"name": "A", "site": site} for site in sites])
    assert app("a").evaluate_all("links => links.map((link) => link.href)") == ["https://ok.example/"]


@pytest.mark.parametrize("zone", ["America/Los_Angeles", "Pacific/Kiritimati"])
def test_a_date_without_a_zone_is_the_same_day_everywhere(zone, open_app):
    dates = ["2026-03-10", "2026-03-10T18:00:00", None, 1773190800, 1773190800000, "2026-02-31", "soon"]
    app = open_app("dashboard", "mcp", context={"timeZone": zone, "locale": "en-US"})
    app.send({"metrics": {}, "recent": [{"title": "Event", "date": date} for date in dates]})
    instant = "Mar 10, 2026, 6:00 PM" if "Angeles" in zone else "Mar 11, 2026, 3:00 PM"
    expect(app(".activity li")).to_have_count(len(dates))
    expect(app(".activity-date")).to_have_text(
        ["Mar 10, 2026", "Mar 10, 2026, 6:00 PM", instant, instant, "2026-02-31", "soon"]
    )


def test_formats_are_guessed_from_names(open_app):
    values = {
        "totalAmount": 1234.5,
        "revenue_growth_pct": 12.4,
        "price_id": 123456,
        "win_rate": 0.34,
        "seats": 0,
    }
    app = open_app("dashboard").send({"metrics": values | {"gone": None}})
    expect(app(".figure")).to_have_text(["$1,234.50", "12.4%", "123456", "34%", "0", "—"])
    app = open_app("grid").send([values])
    assert app.headers() == ["Total amount", "Revenue growth", "Win rate", "Seats"]
    assert app.rows() == [["$1,234.50", "12.4%", "34%", "0"]]


def test_columns_come_from_all_rows_and_nested_values_read_well(open_app):
    first = {"id": 1, "first_name": "Ada", "last_name": "King", "owner": {"id": 4, "name": "Bo"}}
    app = open_app("grid").send({"contacts": [first, {"first_name": "Cy", "tags": ["a", "b"], "vip": False}]})
    assert app.headers() == ["Name", "Owner", "Tags", "Vip"]
    assert app.rows() == [["Ada King", "Bo", "—", "—"], ["Cy", "—", "a, b", "No"]]


def test_status_colours_can_be_chosen(open_app):
    app = open_app("grid", options={"status_colors": {"On fire": "accent"}})
    app.send([{"name": "A", "status": status} for status in ["on_fire", "paid", "not_paid", "inactive"]])
    tones = app(".badge").evaluate_all("badges => badges.map((badge) => badge.dataset.tone)")
    assert tones == ["accent", "success", "neutral", "neutral"]


def test_a_grid_mapping(open_app):
    node = "data.search.edges[].node"
    money = {"format": "money", "currency": f"{node}.unit", "minor_units": True}
    fields = [
        {"path": f"{node}.who.mail", "label": "Buyer", "format": "email"},
        {"path": f"{node}.due", "label": "Due", **money},
        {"path": "made", "format": "date"},
        {"path": f"{node}.tags[].word", "label": "Tags"},
    ]
    mapping = {"records": node, "id": f"{node}.ref", "title": "data.name", "fields": fields}
    first = {"ref": "r1", "who": {"mail": "a@b.example"}, "due": 1999, "unit": "eur", "made": 1773144000}
    second = {"due": 1999, "unit": "jpy", "tags": [{"word": "x"}, {"word": "y"}]}
    app = open_app("grid", mapping=mapping, files=ANY_SHAPE)
    app.send({"data": {"name": "Orders", "search": {"edges": [{"node": first}, {"node": second}]}}})
    expect(app("h1")).to_have_text("Orders")
    assert app.headers() == ["Buyer", "Due", "Made", "Tags"]
    assert app.rows() == [["a@b.example", "€19.99", "Mar 10, 2026", "—"], ["—", "¥1,999", "—", "x, y"]]
    app.button("a@b.example").click()
    assert app.requests(1)[0][1]["params"] == {"id": "r1"}
    app.send({"data": {"search": {"edges": []}}}).expect_state("empty")
    expect(app.send({"data": 1})("#error")).to_contain_text(node)


def test_paths_choose_join_skip_and_turn_columns_into_rows(open_app):
    fields = [
        {"path": "first + last|nick"},
        {"path": '["a|b"]', "format": "words"},
        {"path": "x", "hidden": True},
    ]
    app = open_app("grid", mapping={"records": "people", "fields": fields}, files=ANY_SHAPE)
    columns = {"first": ["Ada", None], "last": ["King"], "nick": ["-", "Bo"], "a|b": ["on_hold"], "x": [1, 2]}
    assert app.send({"people": columns}).rows() == [["Ada King", "On hold"], ["Bo", "—"]]
    assert app("th [data-field]").first.get_attribute("data-field") == "first + last|nick"
    sheet = {"records": "[1:]", "fields": [{"path": "[0]", "label": "Town"}, {"path": "[1:][1]"}]}
    app = open_app("grid", mapping=sheet, files=ANY_SHAPE)
    assert app.send({"items": [["Town", "People"], ["Ely", 20000]]}).rows() == [["Ely", "20,000"]]


def test_a_dashboard_mapping(open_app):
    mapping = {
        "fields": [{"path": "stats.net", "label": "Net", "format": "money", "currency": "GBP"}],
        "chart": "days[]",
        "chart_label": "days[].on",
        "chart_value": "days[].n",
        "recent": "log[]",
        "recent_title": "log[].what",
    }
    app = open_app("dashboard", mapping=mapping, files=ANY_SHAPE)
    app.send({"stats": {"net": 950}, "days": [{"on": "Mon", "n": 3}], "log": [{"what": "Shipped"}]})
    expect(app(".metric")).to_have_text("Net£950")
    expect(app(".cursor")).to_have_attribute("aria-valuetext", "Mon: 3")
    expect(app(".activity")).to_have_text("Shipped")


def test_a_wrapped_array_fits_a_mapping_and_a_schema_for_the_bare_one(open_app):
    schema = {"type": "array", "items": {"required": ["n"]}}
    app = open_app("grid", mapping={"fields": [{"path": "[].n"}]}, files={"schema.json": json.dumps(schema)})
    for data in [[{"n": "A"}], {"items": [{"n": "B"}]}]:
        app.send(data).expect_state("data")
    assert app.rows() == [["B"]]
    expect(app.send({"items": [{"m": 1}]})("#error-cause")).to_contain_text("[0]: expected “n”")


def test_the_validator_agrees_with_jsonschema(open_app):
    rules = [
        {"type": "integer", "minimum": 1, "maximum": 2},
        {"type": ["string", "null"]},
        {"enum": [1, {"a": 1, "b": [2]}]},
        {"const": None},
        {"minItems": 1, "maxItems": 2, "prefixItems": [{"type": "string"}], "items": {"type": "number"}},
        {"required": ["a"], "properties": {"a": True}, "additionalProperties": False},
        {"anyOf": [{"type": "boolean"}, {"$ref": "#/$defs/list"}]},
        {"allOf": [{"minimum": 0}, {"type": "number"}], "unheardOf": 1},
    ]
    values = [None, True, 0, 1, 1.5, 3, "", [], ["a", 1], [1], {}, {"a": 1}, {"b": [2], "a": 1}]
    schema = {
        "properties": {f"k{n}": rule for n, rule in enumerate(rules)},
        "$defs": {"list": {"type": "array"}},
    }
    cases = [{"metrics": {"a": 1}, key: value} for key in schema["properties"] for value in values]
    script = "window.seen = []; addEventListener('message', () => seen.push(document.body.dataset.state))"
    app = open_app("dashboard", files={"schema.json": json.dumps(schema), "app.js": script})
    app.page.evaluate("cases => cases.forEach((data) => post({type: 'mcp_app_data', data}))", cases)
    app.settle()
    validator = jsonschema.Draft202012Validator(schema)
    assert app.frame.evaluate("seen")[:-1] == ["data" if validator.is_valid(c) else "error" for c in cases]


def test_metrics_count_up_to_their_value(open_app):
    script = """window.shown = new Set();
    new MutationObserver(() => shown.add(document.querySelector(".figure")?.textContent))
      .observe(document.body, {childList: true, subtree: true});"""
    app = open_app("dashboard", motion=True, files={"app.js": script}).send({"metrics": {"seats": 9000}})
    app.until("shown.size > 2 && !document.getAnimations().length")
    expect(app(".figure")).to_have_text("9,000")


@pytest.mark.parametrize(
    ("name", "headers"),
    [
        ("hubspot-contacts", ["Email", "Created", "Updated", "Archived"]),
        ("github-issues", ["Title", "Number", "User", "State", "Created", "Updated"]),
    ],
)
def test_ordinary_api_lists_need_no_mapping(name, headers, open_app):
    data = payload(name)
    assert open_app("grid").send(data).headers() == headers
