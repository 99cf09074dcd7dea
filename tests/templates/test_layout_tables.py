"""Tables and facts in a layout."""

from playwright.sync_api import expect

from tests.templates.layouts import stack, text
from tests.templates.test_tables import CUT, ORDERS

COLUMNS = [
    {"label": "Customer", "value": "{{ row.customer.name }}"},
    {"label": "Status", "value": "{{ row.status }}", "format": "status"},
    {"label": "Tags", "value": "{{ row.tags }}"},
    {"label": "Total", "value": "{{ (row.total * 3) | money }}"},
    {"label": "Placed", "value": "{{ row.created_at | date }}"},
]
NAMES = [order["customer"]["name"] for order in ORDERS]


def table(**keys):
    return {"type": "table", "rows": "{{ data.orders }}", "columns": COLUMNS, **keys}


def names(app, at=0):
    return app(".ui-table").nth(at).locator("td.lead .value").all_text_contents()


def test_two_tables_page_apart_and_keep_the_focus(open_layout):
    app = open_layout(stack(table(page_size=3), table(page_size=3))).send({"orders": ORDERS})
    app("[aria-label='Next page']").first.press("Enter")
    assert (names(app, 0), names(app, 1)) == (NAMES[3:], NAMES[:3])
    expect(app("[aria-label='Next page']").first).to_be_focused()


def test_every_value_is_whole_at_every_width_and_in_half_of_it(open_layout):
    halves = {"type": "row", "children": [table(), table()]}
    app = open_layout(stack(table(), halves)).send({"orders": ORDERS})
    assert {"Awaiting customer payment", "$3,607.50", "Dec 2, 2026"} <= set(app.rows()[0])
    for width in (280, 400, 560, 600, 760, 800):
        app.resize(width)
        assert app("td :is(.value, .badge)").evaluate_all(CUT) == [], width
        assert app(".table-card").evaluate_all("all => all.every(one => one.scrollWidth <= one.clientWidth)")


def test_sorting_goes_by_the_value_under_the_format(open_layout):
    rows = [{"n": 1200, "at": "2020-01-01"}, {"n": -5, "at": "2024-06-01"}, {"n": 90.5, "at": "2011-02-01"}]
    values = ["{{ row.n | money }}", "{{ row.n | number }} kg", "{{ row.n | money | default('') }}"]
    values += ["{{ row.at | date }}", "{{ row.at | relative }}"]
    columns = [{"label": "N", "value": "{{ row.n }}"}, *({"label": "X", "value": one} for one in values)]
    app = open_layout(stack(table(columns=columns, sort=True))).send({"orders": rows})
    for at in range(1, 6):
        app(".sort").nth(at).click()
        assert names(app) == (["-5", "90.5", "1200"] if at < 4 else ["90.5", "1200", "-5"])


def test_search_filters_and_actions_on_ticked_rows(open_layout):
    export = {"label": "Export", "on_click": [{"tool": "export", "args": {"ids": "{{ ids }}"}}]}
    node = table(search=True, filters=True, bulk_actions=[export], row_id="{{ row.order_id }}")
    node |= {"bind": "ticked", "count_in": "found"}
    layout = stack(text("{{ state.ticked | length }}/{{ state.found }}"), node)
    app = open_layout(layout).send({"orders": ORDERS})
    app("th .tick").check()
    app("[type=search]").press_sequentially("Dec 2")
    assert names(app) == NAMES[:1]
    expect(app(".ui-text")).to_have_text("4/1")
    app.button("Export").click()
    expect(app("dialog")).to_contain_text("Export? 4 selected, 3 hidden by the search or filter.")
    app("dialog .primary").click()
    assert app.tool_calls(1) == [("export", {"ids": [10480, 10481, 10482, 10483]})]
    app("[type=search]").fill("")
    app.frame.get_by_label("Filter by Status").select_option("Paid")
    assert names(app.send({"orders": ORDERS})) == NAMES[2:3]


def test_a_row_runs_its_actions_directly_or_from_its_drawer(open_layout):
    opens = [{"tool": "open", "args": {"id": "{{ row.order_id }}"}}]
    columns = [*COLUMNS[:2], {"label": "Email", "value": "{{ row.customer.email }}", "expanded": True}]
    layout = stack(table(on_click=opens), table(on_click=opens, columns=columns, expand=True))
    app = open_layout(layout).send({"orders": ORDERS})
    app("td.lead button").nth(1).press("Enter")
    app("td.lead button").nth(6).press("Enter")
    expect(app(".drawer")).to_contain_text("ana.accounts@northwind.example")
    app.button("Open").click()
    assert app.tool_calls(2) == [("open", {"id": 10481}), ("open", {"id": 10482})]


def test_facts_in_a_repeat_read_their_own_row(open_layout):
    items = [*COLUMNS[::3], {"label": "Paid", "value": "Yes", "when": "row.status == 'paid'"}]
    facts = {"type": "facts", "repeat": {"in": "data.orders[1:3]", "as": "row"}, "items": items}
    app = open_layout(stack(facts)).send({"orders": ORDERS})
    assert app("dd").all_text_contents() == ["Bo Li", "$7,215.00", "Ana Ruiz", "$10,822.50", "Yes"]


def test_a_fact_is_checked_sent_as_stored_and_then_shown_everywhere(open_layout):
    value = "{{ data.lines[0].cents | money(minor_units=true) }}"
    save = [{"tool": "save", "args": {"cents": "{{ value }}"}}]
    facts = {"type": "facts", "items": [{"label": "Price", "value": value, "min": 100, "on_change": save}]}
    app = open_layout(stack(text(value + " for {{ data.lines | length }}"), facts))
    app.send({"lines": [{"cents": 1250}]}).answer("tool", {"content": []})
    app.button("Change Price").click()
    app(".editor input").fill("0.5")
    app(".editor input").press("Enter")
    expect(app(".problem")).to_have_text("Enter 1 or more.")
    app(".editor input").fill("19.99")
    app(".editor input").press("Enter")
    assert app.tool_calls(1) == [("save", {"cents": 1999})]
    expect(app(".ui-text")).to_have_text("$19.99 for 1")
    expect(app.button("Change Price")).to_be_focused()
