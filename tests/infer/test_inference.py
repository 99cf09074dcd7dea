"""responses.json holds made-up responses in the styles that APIs use."""

import json
import tomllib
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from designer.base.errors import DesignerError
from designer.infer import new_app_files, parse_sample, read_sample
from designer.infer.shape import Shape
from designer.infer.suggest import closest_template
from designer.project.load import load_project
from designer.project.schema import Schema, violations
from designer.project.templates import template_names
from tests.support.needs import reference_data

RESPONSES = json.loads(Path(__file__).with_name("responses.json").read_text(encoding="utf-8"))


@pytest.fixture
def infer(project_dir):
    project = load_project(project_dir)

    def files_of(sample, template=None, **more):
        if not hasattr(sample, "text"):
            sample = parse_sample(sample if isinstance(sample, str) else json.dumps(sample))
        # test_compose.py has the data that gets a layout instead.
        template = template or closest_template(sample, Shape(sample.data, sample.units))
        files = {
            path.name: text for path, text in new_app_files(project, "x", sample, template, **more).items()
        }
        schema = Schema(Path("schema.json"), files["schema.json"], json.loads(files["schema.json"]))
        data = json.loads(files["default.json"])
        return tomllib.loads(files["app.toml"]) | {"schema": schema, "data": data}

    return files_of


def labels(app):
    return [field["label"] for field in app["mapping"]["fields"]]


def field(app, label):
    return next(one for one in app["mapping"]["fields"] if one["label"] == label)


@pytest.mark.parametrize(
    ("name", "template", "slots"),
    [
        ("tracker", "grid", {"records": "issues", "total": "total"}),
        ("shop-orders", "grid", {"records": "orders"}),
        ("payments", "grid", {"records": "payments"}),
        ("json-api", "grid", {"records": "data"}),
        ("odata", "grid", {"records": "value", "id": "ProductID"}),
        ("geojson", "grid", {"records": "features"}),
        ("search-hits", "grid", {"records": "hits.hits", "total": "hits.total.value"}),
        ("sheet-values", "grid", {"records": "values[1:]"}),
        ("keyed-by-id", "grid", {"records": "accounts", "id": "key"}),
        ("workspace-pages", "grid", {"records": "results"}),
        ("chat-history", "timeline", {"item_title": "text", "item_date": "ts"}),
        ("commits", "timeline", {"item_title": "commit.message", "item_actor": "commit.author.name"}),
        ("audit-log", "timeline", {"item_title": "action", "item_actor": "actor.email"}),
        ("bookings", "calendar", {"item_date": "start_time", "item_end": "end_time"}),
        ("deals", "pipeline", {"group": "stage", "item_value": "value"}),
        ("cluster", "pipeline", {"group": "status.phase", "item_title": "metadata.name"}),
        ("weather-columns", "analytics", {"chart": "hourly", "chart_label": "time"}),
        ("weather-forecast", "analytics", {"chart": "list", "chart_label": "dt"}),
        ("columns-and-rows", "analytics", {"chart_label": "[0]", "chart_value": "rows[][1]"}),
        ("keyed-by-date", "analytics", {"chart_label": "key"}),
        ("price-pairs", "analytics", {"chart_value": "prices[][1]"}),
        ("summary", "dashboard", {"chart": "daily"}),
        ("profile", "detail", {"record": "data.user", "item_title": "first_name + last_name"}),
        ("order", "detail", {"item_title": "number", "item_status": "status"}),
    ],
)
def test_the_records_are_found_and_a_template_suggested(infer, name, template, slots):
    app = infer(RESPONSES[name])
    assert app["template"] == template
    assert slots.items() <= app["mapping"].items()
    assert violations(app["schema"], RESPONSES[name]) == []
    assert violations(app["schema"], {"something": "else"}) != []


def test_people_get_names_and_statuses_rather_than_ids_and_links(infer):
    assert labels(infer(RESPONSES["tracker"])) == [
        "Summary",
        "Key",
        "Status",
        "Priority",
        "Assignee",
        "Created",
    ]
    assert labels(infer(RESPONSES["sheet-values"])) == ["Company", "Contact email", "Status"]


def test_boxed_cells_take_the_headings_beside_the_rows(infer):
    cells = [("Japan", "25"), ("France", "12"), ("Brazil", "8")]
    app = infer(
        {
            "dimensionHeaders": [{"name": "country"}],
            "metricHeaders": [{"name": "activeUsers"}],
            "rows": [{"dimensionValues": [{"value": a}], "metricValues": [{"value": b}]} for a, b in cells],
        }
    )
    assert app["options"]["chart_title"] == "Active users by country"
    assert app["mapping"]["chart_label"] == "dimensionValues[0].value"


@pytest.mark.parametrize(
    ("row", "shown"),
    [
        ({"billing_details": {"email": "ap@N.example", "name": "Firm N"}}, ["Billing details"]),
        ({"name": "#100N", "number": "N"}, ["Name"]),
        ({"name": "Song N", "track_number": "N", "duration_ms": "N.5"}, ["Name", "Duration (ms)"]),
        ({"name": "Page N", "Due": {"date": {"start": "2026-04-0N"}}}, ["Name", "Due"]),
    ],
)
def test_the_first_columns_and_their_labels(infer, row, shown):
    rows = ",".join(json.dumps(row | {"price": "N.25"}).replace("N", digit) for digit in "123")
    found = labels(infer(f"[{rows}]", "grid"))
    assert [label for label in found if not label.endswith(("email", "Price"))] == shown


def test_charts_take_the_first_series_and_amounts_of_one_kind(infer):
    days = [1772000000000 + day * 86400000 for day in range(5)]
    pairs = {"prices": [[day, 1.5] for day in days], "volumes": [[day, 123456789.25] for day in days]}
    assert infer(pairs)["mapping"]["chart"] == "prices"
    app = infer("Month,Revenue,Costs,Fee\nJan,40,31,9\nFeb,43,32,9\nMar,46,33,9")
    assert app["options"]["chart_title"] == "Revenue and costs"


def test_an_orders_total_is_not_the_count_of_its_lines(infer):
    order = {"id": 7, "status": "paid", "total": 120, "items": [{"name": "Lamp", "price": 120}]}
    assert infer(order, "grid")["mapping"]["total"] != "total"


def test_a_form_for_a_record_asks_only_what_people_change(infer):
    record = {"id": 1, "url": "https://api.x.example/1", "created_at": "2026-01-01", "body": "Steps"}
    asked = infer(record | {"title": "Crash", "due": "2026-02-01"}, "form")["options"]["fields"]
    assert [(one["name"], one["type"]) for one in asked] == [
        ("title", "text"),
        ("due", "date"),
        ("body", "textarea"),
    ]


def test_a_dashboard_of_sales_charts_and_lists_them(infer):
    assert {"chart", "recent"} <= infer(RESPONSES["shop-orders"], "dashboard")["mapping"].keys()


def test_records_are_found_inside_groups_that_are_only_ids(infer):
    groups = [{"GroupId": n, "Hosts": [{"State": "running", "Type": f"size {n}"}]} for n in range(3)]
    app = infer({"Groups": groups})
    assert (app["mapping"]["records"], labels(app)) == ("Groups[].Hosts[]", ["Type", "State"])


def test_series_that_each_hold_their_points_are_a_chart(infer):
    result = [{"metric": {"job": job}, "values": [[1773000000 + n, "4"] for n in range(3)]} for job in "ab"]
    app = infer({"data": {"result": result}})
    assert app["template"] == "analytics"
    assert app["mapping"] == {"chart": "data.result", "chart_series": "metric.job"}


def test_formats_follow_meaning(infer):
    rows = [
        {
            "name": name,
            "totalAmount": 12.5 * n,
            "revenue_growth_pct": n * 3.5,
            "price_id": 70 + n,
            "win_rate": n / 4,
        }
        for n, name in enumerate("abc", 1)
    ]
    fields = {one["path"]: one for one in infer(rows, "grid")["mapping"]["fields"]}
    assert fields["totalAmount"]["format"] == "money"
    assert (fields["revenue_growth_pct"]["format"], "fraction" in fields["revenue_growth_pct"]) == (
        "percent",
        False,
    )
    assert fields["win_rate"]["fraction"] is True
    assert "price_id" not in fields


def test_an_amount_that_is_sent_as_text_gets_a_column_and_stays_as_written(infer):
    rows = [{key: f"{key} {n}" for key in ("name", *"abcdef")} | {"price": f"${n}.50"} for n in range(4)]
    app = infer(rows)
    assert (field(app, "Price")["format"], app["data"]) == ("text", rows)


def test_a_key_with_an_invisible_joiner_or_space_is_a_field(infer):
    keys = ["پیش\u200cفروش", "Prix\u00a0HT"]
    assert labels(infer([{key: f"{key} {n}" for key in keys} for n in range(3)], "grid")) == keys


def test_whole_amounts_are_cents_only_where_something_says_so(infer):
    paid = field(infer(RESPONSES["payments"]), "Amount")
    assert (paid["minor_units"], paid["currency"]) == (True, "amount_money.currency")
    assert field(infer(RESPONSES["search-hits"]), "Price")["minor_units"] is True
    assert "minor_units" not in field(infer(RESPONSES["deals"]), "Value")


def test_the_schema_takes_missing_and_null_fields_but_not_another_type(infer):
    schema = infer(RESPONSES["tracker"])["schema"]
    assert violations(schema, {"issues": [{}, {"fields": None}, {"fields": {"summary": None}}]}) == []
    (fault,) = violations(schema, {"issues": [{"fields": {"summary": 5}}]})
    assert (fault.keys, fault.message) == (
        ("issues", 0, "fields", "summary"),
        "expected text or null, but got 5",
    )
    assert violations(schema, {"total": 3})[0].message == '"issues" is missing'


def test_every_wrapping_of_the_same_data_gives_the_same_mapping(infer):
    data = RESPONSES["shop-orders"]
    text = json.dumps(data, indent=1)
    result = {"content": [{"type": "text", "text": text}]}
    reply = f"Here they are.\n```\n<!--APP_DATA:{text}:END_APP_DATA-->\n```"
    assert infer(result)["mapping"] == infer(reply)["mapping"] == infer(data)["mapping"]
    assert infer(reply)["data"] == data


def test_data_in_a_templates_own_shape_needs_no_mapping(infer):
    app = infer({"metrics": {"deals": 3, "revenue": {"value": 9, "change": 2}}})
    assert (app["template"], "mapping" in app) == ("dashboard", False)


def test_a_schema_gives_a_form_or_made_up_records(infer):
    parts = {
        "email": {"type": "string", "format": "email"},
        "seats": {"type": "integer", "minimum": 2, "maximum": 9},
    }
    arguments = {"type": "object", "properties": parts, "required": ["email"]}
    form = infer({"name": "invite", "inputSchema": arguments})
    assert (form["template"], form["options"]["submit_tool"]) == ("form", "invite")
    assert form["data"] == {"inputSchema": arguments}

    item = {"properties": parts | {"status": {"enum": ["new", "paid"]}, "parent": {"$ref": "#/$defs/item"}}}
    listing = infer({"type": "array", "items": {"$ref": "#/$defs/item"}, "$defs": {"item": item}})
    assert listing["template"] == "grid"
    assert {row["status"] for row in listing["data"]} == {"new", "paid"}
    assert all(2 <= row["seats"] <= 9 and "@" in row["email"] for row in listing["data"])


@pytest.mark.parametrize(
    ("text", "template", "cause"),
    [
        ("{}", None, "no data to make an app from"),
        ('{"content": [{"type": "text", "text": "Hello"}]}', None, "only text"),
        ('{"content": [], "isError": true}', None, "is an error"),
        ('<!--APP_DATA:{"a": 1', None, "cut short"),
        ('{"name": "A", "city": "B"}', "chat", "The detail template suits it better"),
    ],
)
def test_what_cannot_be_an_app_is_named(infer, text, template, cause):
    with pytest.raises(DesignerError, match=cause):
        infer(text, template)


def test_the_reference_payloads(infer):
    apps = {file.stem: infer(read_sample(file)) for file in reference_data("payloads").glob("*.json")}
    invoice = apps["stripe-invoice"]
    assert (field(invoice, "Total")["minor_units"], field(invoice, "Due date")["format"]) == (True, "date")
    assert apps["gcal-events"]["mapping"]["item_date"] == "start.dateTime|start.date"
    assert apps["vega-unemployment"]["mapping"]["chart_series"] == "series"
    assert labels(apps["hubspot-contacts"]) == ["Email", "Created", "Updated"]
    assert labels(apps["github-issues"])[:3] == ["Title", "Number", "State"]
    assert field(apps["graphql-braintree-transactions"], "Amount")["currency"] == "amount.currencyCode"


WORDS = "id name data items amount currency date status value start stage rows columns node metrics type"
WORDS += " properties $ref minimum enum first_name last_name win_rate a.b 2026-01-01"
KEYS = st.sampled_from([*WORDS.split(), "", "\ud800"])
SCALARS = st.sampled_from(
    [None, True, 0, -1, 0.5, 10**400, 1773133200, "", "usd", "2026-01-01", "object", "array", "#"]
)
JSON = st.recursive(
    SCALARS, lambda inner: st.lists(inner, max_size=4) | st.dictionaries(KEYS, inner, max_size=5)
)


PLAIN_KEYS = st.sampled_from(["id", "name", "amount", "date", "status", "value", "stage", "win_rate", "a.b"])
RECORDS = st.lists(
    st.dictionaries(
        PLAIN_KEYS, st.sampled_from([True, -1, 0.5, 1773133200, "usd", "2026-01-01"]), min_size=1
    ),
    min_size=1,
    max_size=4,
)


@settings(suppress_health_check=list(HealthCheck), max_examples=60)
@given(RECORDS, st.sampled_from([None, "items", "orders"]), st.sampled_from([None, "grid", "explorer"]))
def test_any_list_of_records_gives_an_app_that_takes_it(infer, records, key, template):
    data = {key: records} if key else records
    app = infer(data, template)
    assert (app["data"], violations(app["schema"], data)) == (data, [])
    assert template in (None, app["template"])


def test_any_json_gives_an_app_that_takes_it_or_a_plain_refusal(infer):
    made = []

    @settings(suppress_health_check=list(HealthCheck))
    @given(
        st.dictionaries(KEYS, JSON, min_size=1, max_size=5) | JSON,
        st.none() | st.sampled_from(template_names()),
    )
    def attempt(data, template):
        try:
            app = infer(data, template)
        except DesignerError:
            made.append(False)
        else:
            made.append(True)
            assert violations(app["schema"], app["data"]) == []

    attempt()
    assert sum(made) > len(made) / 4
