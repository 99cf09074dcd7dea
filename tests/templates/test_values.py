"""Figures and times have the right value, in apps that are made from the data with no edits."""

import json
import os
import re
import subprocess
import tomllib
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from designer.host.fallback import fallback_text
from designer.infer.new_app import new_app_files
from designer.infer.sample import parse_sample
from designer.project.load import load_project
from designer.project.scaffold import create_project
from tests.support import needs
from tests.templates.hosting import ANY_SHAPE

LOS_ANGELES, TOKYO = "America/Los_Angeles", "Asia/Tokyo"
SALES = [
    {"region": "West", "amount": 100, "currency": "USD"},
    {"region": "West", "amount": 50000, "currency": "JPY"},
    {"region": "East", "amount": 20, "currency": "usd"},
]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    root = tmp_path_factory.mktemp("values") / "project"
    create_project(root)
    return load_project(root)


@pytest.fixture
def added(open_app, project):
    """The app that `add` makes of the data, showing it."""

    def add(template, data, zone="UTC"):
        files = new_app_files(project, "new", parse_sample(json.dumps(data)), template)
        files = {path.name: text for path, text in files.items()}
        settings = tomllib.loads(files["app.toml"])
        settings = {key: settings.get(key, {}) for key in ("options", "mapping")}
        context = {"timeZone": zone, "locale": "en-US"}
        schema = {"schema.json": files["schema.json"]}
        return open_app(template, "mcp", context=context, files=schema, **settings).send(data)

    return add


def texts(app, selector):
    return [" ".join(text.split()) for text in app(selector).all_text_contents()]


def formatted(open_app, cases, zone="UTC", template="grid"):
    script = """App.onRender((data) => {
      window.texts = data.cases.map(([value, style]) => App.format(value, style));
    });"""
    context = {"timeZone": zone, "locale": "en-US"}
    app = open_app(template, "mcp", context=context, files={"app.js": script, **ANY_SHAPE})
    app.send({"data": [{"name": "a"}], "cases": cases})
    return [" ".join(text.split()) for text in app.frame.evaluate("texts")]


def agenda(app):
    days = app(".agenda .day").evaluate_all(
        "days => days.map((day) => [...day.querySelectorAll('h2, .when')].map((one) => one.textContent))"
    )
    return [[" ".join(text.split()) for text in day] for day in days if len(day) > 1]


def test_rounding_keeps_the_meaning(open_app):
    percent, money = {"format": "percent"}, {"format": "money"}
    cases = [
        (99.995, percent, "99.995%"),
        (0.99995, percent | {"fraction": True}, "99.995%"),
        (100 - 1 / 216, percent, "99.995%"),
        (100 / 3, percent, "33.33%"),
        (1 / 3000, percent, "0.000333%"),
        (0.125, {}, "0.125"),
        (1.08734, {}, "1.08734"),
        (0.1 + 0.2, {}, "0.3"),
        (1 - 1 / 300000, {}, "0.999997"),
        (3.459, money, "$3.459"),
        (1234.5678, money, "$1,234.57"),
        (1999, money | {"minor_units": True}, "$19.99"),
        (0.00012345, money | {"currency": "USDT"}, "0.00012345 USDT"),
        (999_999, {"compactFrom": 1000}, "999.9K"),
        (99.995, percent | {"compactFrom": 1}, "99.995%"),
        (2.5, {"decimals": 2}, "2.50"),
        ("1234567890123456789", {"format": "number"}, "1,234,567,890,123,456,789"),
        (1234567890123456789, {"format": "text"}, "≈1.23456789012346e+18"),
    ]
    assert formatted(open_app, [case[:2] for case in cases]) == [case[2] for case in cases]


def test_add_names_a_number_that_a_host_would_round():
    (note,) = parse_sample('[{"id": 1234567890123456789, "n": 9007199254740991}]').notes
    assert note.startswith('"id" holds 1234567890123456789')


def test_a_number_in_a_text_result_keeps_its_digits(added):
    data = [{"name": "a", "views": 1234567890123456789}, {"name": "b", "views": 2}]
    assert added("grid", data).rows() == [["a", "1,234,567,890,123,456,789"], ["b", "2"]]


@pytest.mark.parametrize("template", ["analytics", "dashboard"])
def test_currencies_are_charted_apart(added, template):
    app = added(template, SALES)
    assert texts(app, ".chart .sr-only") == [
        "A chart of bar type. West: $100.00. East: $20.00.",
        "A chart of bar type. West: ¥50,000.",
    ]
    if template == "analytics":
        assert texts(app, ".figure") == ["$120", "¥50,000"]


@pytest.mark.parametrize(("more", "totals"), [({}, ["$120", "¥50,000"]), ({"floor": 1}, ["120", "50,000"])])
def test_currencies_stay_apart_whatever_the_figure_is_called(added, more, totals):
    rows = [{"region": one["region"], "takings": one["amount"], "currency": one["currency"]} for one in SALES]
    assert texts(added("analytics", [row | more for row in rows]), ".figure") == totals


def test_a_donut_adds_up_one_currency(open_app):
    points = [{"label": row["region"], "value": row["amount"], "currency": row["currency"]} for row in SALES]
    app = open_app("analytics").send({"chart": {"type": "donut", "points": points}})
    assert texts(app, ".hole") == ["$120Total", "¥50,000Total"]


def test_a_currency_beside_the_list_is_that_of_its_rows(added):
    data = {"currency": "EUR", "orders": [{"name": "a", "amount": 1.5}, {"name": "b", "amount": 2}]}
    assert added("grid", data).rows() == [["a", "€1.50"], ["b", "€2.00"]]


def test_the_text_fallback_keeps_the_currency_of_a_long_record():
    record = {"amount": 50000, **dict.fromkeys("abcdefghij", 1), "currency": "JPY"}
    assert fallback_text("Sales", [record]).endswith("currency: JPY")


def test_a_relative_time_counts_the_readers_days():
    script = """import { formatRelative } from "./app_templates/shared/js/format/relative.js";
      const now = Date.parse("2027-01-01T02:00:00Z");
      const values = ["2026-12-31T23:00:00Z", "2027-01-01", "2026-12-31", "2026-06-30", "soon"];
      console.log(JSON.stringify(values.map((value) => formatRelative(value, now))));"""
    page = "globalThis.document = {getElementById: () => ({textContent: '{}'})};"
    bundle = subprocess.run(
        [needs.node_modules() / ".bin" / "esbuild", "--bundle"],
        input=script,
        cwd=needs.ROOT,
        capture_output=True,
        check=True,
        encoding="utf-8",
    ).stdout
    done = subprocess.run(
        ["node"],
        input=page + bundle,
        env=os.environ | {"TZ": LOS_ANGELES, "LC_ALL": "en_US"},
        capture_output=True,
        check=True,
        encoding="utf-8",
    )
    assert json.loads(done.stdout) == ["3 hours ago", "tomorrow", "today", "6 months ago", None]


def test_a_deals_value_is_money_in_its_detail_too(open_app):
    app = open_app("detail").send({"id": "d", "name": "Team plan", "company": "Studio", "value": 9600})
    assert "$9,600" in app.text()


@pytest.mark.parametrize(
    ("zone", "ending"),
    [(LOS_ANGELES, "T00:00:00Z"), (LOS_ANGELES, " 00:00:00+09"), ("Pacific/Honolulu", "T07:00:00Z")],
)
def test_a_bucket_has_one_label_in_every_zone(added, zone, ending):
    rows = [{"month": f"2026-0{month}-01{ending}", "orders": month} for month in (7, 8, 9)]
    (text,) = texts(added("analytics", rows, zone), ".chart .sr-only")
    assert text.endswith("Jul 2026: 7. Aug 2026: 8. Sep 2026: 9.")


def test_dates_of_every_shape_are_the_same_instant(open_app):
    shapes = [
        {"dateTime": "2027-01-01T02:00:00.0000000", "timeZone": "UTC"},
        {"dateTime": "2027-01-01T03:00:00.0000000", "timeZone": "W. Europe Standard Time"},
        {"dateTime": "2027-01-01T11:00:00", "timeZone": "Tokyo Standard Time"},
        {"dateTime": "2027-01-01T02:00:00Z", "timeZone": TOKYO},
        {"date": "2026-12-31 21:00:00.000000", "timezone": "America/New_York"},
        "2027-01-01 02:00:00+00",
        "2027-01-01 07:30:00.123456+0530",
        "2027-01-01 02:00:00 UTC",
        "2027-01-01T03:00+01:00[Europe/Paris]",
    ]
    unknown = {"dateTime": "2027-01-01T02:00:00", "timeZone": "Customized"}
    cases = [[shape, {"format": "datetime"}] for shape in [*shapes, unknown]]
    assert formatted(open_app, cases, LOS_ANGELES, "timeline") == [
        *["Dec 31, 2026, 6:00 PM"] * len(shapes),
        "Jan 1, 2027, 2:00 AM (Customized)",
    ]


def test_every_windows_zone_names_a_real_one(open_app):
    source = (needs.ROOT / "app_templates/shared/js/format/windows-zones.js").read_text(encoding="utf-8")
    entries = ",".join(re.findall(r'"(.+)"', source[source.index("{") : source.index("};")])).split(",")
    names = [f"{entry.split(':')[0]} Standard Time" for entry in entries if entry]
    cases = [[{"dateTime": "2027-01-01T12:00", "timeZone": name}, {"format": "datetime"}] for name in names]
    assert len(cases) > 80
    assert [text for text in formatted(open_app, cases, template="timeline") if "(" in text] == []


@pytest.mark.parametrize("template", ["calendar", "detail", "grid"])
def test_outlook_events_are_in_the_readers_zone(added, template):
    start, end = (
        {"dateTime": f"2021-01-01T0{n}:00:00.0000000", "timeZone": "Romance Standard Time"} for n in (3, 4)
    )
    app = added(template, {"value": [{"subject": "Call", "start": start, "end": end}]}, LOS_ANGELES)
    assert re.search(r"(?s)Dec(ember)? 31, 2020.*6:00\sPM", app.text())


@pytest.mark.parametrize("zone", [LOS_ANGELES, TOKYO])
def test_an_all_day_event_is_on_its_own_day_everywhere(added, zone):
    events = [
        {"allDay": True, "start": "2021-01-01T00:00:00Z", "end": "2021-01-02T00:00:00Z"},
        {"isAllDay": True, "start": "2021-01-01T00:00:00+13:00", "end": "2021-01-02T00:00:00+13:00"},
        {"all_day": True, "start": "2021-01-01 00:00:00+00", "end": "2021-01-01 23:59:59+00"},
        {"all_day": 1, "start": "2020-12-31T23:00:00Z", "end": "2021-01-01T23:00:00Z"},
        {"allDay": True, "start": "2021-01-01T08:00:00Z", "end": "2021-01-02T07:59:59Z"},
    ]
    app = added("calendar", [{"title": f"e{n}", **event} for n, event in enumerate(events)], zone)
    assert agenda(app) == [["Friday, January 1, 2021", *["All day"] * 5]]
    app.button("Month").first.click()
    expect(app("td:has(.badge) b")).to_have_text(["1"])


@pytest.mark.parametrize(
    "event",
    [
        {"start": "2021-03-01T22:00:00Z", "end": "2021-03-02T06:00:00Z"},
        {"day": "2021-03-01", "start_time": "22:00", "end_time": "6:00"},
    ],
)
def test_an_overnight_event_keeps_its_end(added, event):
    assert agenda(added("calendar", {"shifts": [{"title": "Night", **event}]})) == [
        ["Monday, March 1, 2021", "10:00 PM to Mar 2, 6:00 AM"],
        ["Tuesday, March 2, 2021", "Mar 1, 10:00 PM to 6:00 AM"],
    ]


@pytest.mark.parametrize("days", [2, 30])
def test_today_shows_an_event_that_is_under_way(open_app, days):
    start, end = (str((datetime.now(UTC) + timedelta(days=n)).date()) for n in (-days, days))
    app = open_app("calendar").send([{"title": "Fair", "start": start, "end": end}, {"date": "2999-01-01"}])
    expect(app("[aria-current=date]")).to_contain_text("Fair")
    assert "Nothing is scheduled" not in app.text()


def test_the_hour_that_comes_twice_is_in_order(added):
    times = [datetime(2021, 11, 7, hour, minute, tzinfo=UTC) for hour, minute in [(8, 45), (9, 15)]]
    events = [{"title": "e", "date": time.isoformat()} for time in times]
    assert texts(added("timeline", events, LOS_ANGELES), "time") == ["1:15 AM PST", "1:45 AM PDT"]
