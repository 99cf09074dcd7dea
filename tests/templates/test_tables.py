"""Tables hide nothing, and find what was asked for."""

import pytest
from playwright.sync_api import expect

from designer.infer.columns import choose_columns
from designer.infer.fields import fields_of
from tests.templates.hosting import ANY_SHAPE

STATUSES = ["awaiting_customer_payment", "awaiting_customer_approval", "paid", "unpaid"]
ORDERS = [
    {
        "order_id": 10480 + n,
        "customer": {"name": name, "email": f"{name.split()[0].lower()}.accounts@northwind.example"},
        "status": STATUSES[n],
        "tags": ["gift", "vip", "fragile", "oversize", "express", "insured"],
        "total": 1202.5 * (n + 1),
        "currency": "USD",
        "created_at": f"2026-12-{day}T12:00:00Z",
    }
    for n, (name, day) in enumerate(
        [("Margarethe Oyelaran-Whitcombe", "02"), ("Bo Li", "12"), ("Ana Ruiz", "20"), ("田中太郎", "22")]
    )
]
CUT = """values => values.filter((one) => !one.offsetWidth || one.scrollWidth > one.clientWidth + 1
  || one.getBoundingClientRect().right > innerWidth).map((one) => one.textContent)"""


def inferred(rows):
    return {"fields": [one.entry() for one in choose_columns(fields_of(rows))]}


def found(app):
    return [row[0] for row in app.rows()]


@pytest.mark.parametrize("template", ["grid", "explorer"])
@pytest.mark.parametrize("mapped", [True, False])
def test_every_value_is_whole_at_every_width(open_app, template, mapped):
    settings = {"mapping": inferred(ORDERS), "files": ANY_SHAPE} if mapped else {}
    app = open_app(template, **settings).send(ORDERS)
    assert "Awaiting customer payment" in app.rows()[0]
    if mapped:
        assert {"10480", "$1,202.50", "Dec 2, 2026"} <= set(app.rows()[0])
    for width in (280, 400, 560, 600, 760, 800):
        app.resize(width)
        assert app("td :is(.value, .badge)").evaluate_all(CUT) == [], width


def test_html_is_read_as_text_and_lists_are_whole(open_app):
    note = (
        '<p>Gift wrap &amp; <strong>leave at door</strong></p><img src="https://app.test/x"><p>1 &lt; 2</p>'
    )
    rows = [{"name": "A", "note": note, "tags": ORDERS[0]["tags"]}]
    for settings in ({}, {"mapping": inferred(rows)}):
        [row] = open_app("grid", **settings).send(rows).rows()
        assert "Gift wrap & leave at door\n1 < 2" in row
        assert "gift, vip, fragile, oversize, express, insured" in row


@pytest.mark.parametrize("text", ["</script> <b>x</b>", "<!-- <b>x</b>", "ends with </p>", "List<b> a < b"])
def test_text_that_only_looks_like_html_is_shown_as_it_is(open_app, text):
    rows = [{"name": text}]
    for settings in ({}, {"mapping": inferred(rows)}):
        assert open_app("grid", **settings).send(rows).rows() == [[text]]


def test_a_long_text_opens_when_it_is_chosen(open_app):
    app = open_app("grid").send([{"name": "A", "note": "Many words. " * 80}])
    note = app(".shortened")
    assert note.evaluate("one => one.scrollHeight > one.clientHeight")
    note.click()
    assert note.evaluate("one => one.scrollHeight === one.clientHeight")


def test_a_search_matches_words_and_phrases(open_app):
    app = open_app("explorer", mapping=inferred(ORDERS), files=ANY_SHAPE).send(ORDERS)
    names = found(app)
    for query, rows in {
        "paid": [2],
        "Dec 2": [0],
        "2 dec": [0],
        "Dec 2, 2026": [0],
        "Dec 3": [],
        "awaiting bo": [1],
        '"customer approval"': [1],
        '"approval customer"': [],
        "太郎": [3],
        "10483": [3],
        "(*[\\": [],
    }.items():
        app("[type=search]").fill(query)
        assert found(app) == [names[row] for row in rows], query


def test_filters_by_status_and_day_outlast_new_data(open_app):
    app = open_app("explorer", "mcp", context={"timeZone": "Pacific/Auckland"}).send(ORDERS)
    names = found(app)
    app("[type=date]").first.fill("2026-12-13")
    app("[type=date]").last.fill("2026-12-21")
    assert found(app) == names[1:3]
    app.frame.get_by_label("Filter by Status").select_option("Paid")
    assert found(app.send(ORDERS)) == names[2:3]


def test_an_action_on_hidden_rows_says_so_first(open_app):
    app = open_app("explorer").send(ORDERS)
    app("th .tick").check()
    app("[type=search]").fill("unpaid")
    app.button("Export").click()
    expect(app("dialog")).to_contain_text("Export? 4 selected, 3 hidden by the search or filter.")
