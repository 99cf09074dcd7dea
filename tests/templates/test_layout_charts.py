"""Metrics and charts in a layout."""

import pytest
from playwright.sync_api import expect

from tests.templates.layouts import stack

SALES = {
    "total": 248400.5,
    "sales": [
        {"region": "North", "amount": 100, "currency": "EUR", "day": "2026-03-02"},
        {"region": "North", "amount": 20, "currency": "EUR", "day": "2026-03-01"},
        {"region": "North", "amount": 5000, "currency": "JPY", "day": "2026-03-01"},
        {"region": "South", "amount": 7, "currency": "EUR", "day": "2026-03-03"},
    ],
}


def chart(kind, x="region", y="{{ row.amount }}", **keys):
    return {"type": "chart", "kind": kind, "rows": "data.sales", "x": f"{{{{ row.{x} }}}}", "y": y, **keys}


def described(app):
    return app(".chart > .sr-only").all_text_contents()


def test_a_metric_shows_its_format_and_is_shortened_only_when_asked(open_layout):
    metric = {"type": "metric", "label": "Sales", "value": "{{ data.total | money(currency='EUR') }}"}
    action = {"tool": "open", "args": {"total": "{{ data.total }}"}}
    short = metric | {"compact": True, "change": -2.5, "on_click": [action]}
    app = open_layout(stack(metric, short, metric | {"value": "{{ data.none }}"})).send(SALES)
    assert app(".figure").all_text_contents() == ["€248,400.50", "€248.4K", "—"]
    expect(app(".change")).to_have_text("down 2.5%")
    app("button.metric").press("Enter")
    assert app.tool_calls(1) == [("open", {"total": 248400.5})]


@pytest.mark.parametrize("kind", ["auto", "line", "column", "bar", "donut"])
def test_currencies_are_never_added(kind, open_layout):
    app = open_layout(stack(chart(kind), chart(kind, y="{{ row.amount | money }}"))).send(SALES)
    figures = [text.partition(". ")[2] for text in described(app)]
    assert figures == ["North: €120.00. South: €7.00.", "North: ¥5,000."] * 2


def test_days_are_in_order_and_the_same_in_every_zone(open_layout):
    layout = stack(chart("line", "day | date", "{{ row.amount | number }}"))
    app = open_layout(layout, context={"timeZone": "America/Los_Angeles"}).send(SALES)
    assert described(app) == ["A chart of line type. Mar 1, 2026: 5,020. Mar 2, 2026: 100. Mar 3, 2026: 7."]


def test_two_charts_filter_apart_and_keep_the_focus(open_layout):
    opening = [{"tool": "list", "args": {"filter": "{{ filter }}"}}]
    one = chart("bar", y="{{ row.amount | number }}", on_open=opening)
    app = open_layout(stack(one, one)).send(SALES)
    app(".cursor").first.press("Enter")
    expect(app(".cursor").first).to_be_focused()
    assert app(".ui-chart").evaluate_all("all => all.map((one) => one.querySelectorAll('.chip').length)") == [
        1,
        0,
    ]
    app.button("Show records").click()
    assert app.tool_calls(1) == [("list", {"filter": {"region": "North"}})]


def test_a_kind_from_the_data_can_be_any(open_layout):
    app = open_layout(stack(chart("{{ data.kind }}", y="{{ row.amount | number }}")))
    for kind, marks in {"pie": ".disc", "column": ".columns", "bar": ".bars"}.items():
        expect(app.send(SALES | {"kind": kind})(marks)).to_have_count(1)


def test_only_the_kinds_that_are_named_are_shipped(open_layout):
    line, donut = (open_layout(stack(chart(kind))).html for kind in ("line", "donut"))
    assert ("gridline" in line, "A50,50" in line, "bar-row" in line) == (True, False, False)
    assert ("gridline" in donut, "A50,50" in donut) == (False, True)


def test_calendars_pipelines_and_timelines_on_one_page_keep_their_own_state(open_layout):
    common = {"rows": "data.sales", "title": "{{ row.region }}", "page_size": 1}
    calendar = {"type": "calendar", "start": "{{ row.day }}", **common}
    pipeline = {"type": "pipeline", "stage": "{{ row.region }}", "value": "{{ row.amount }}", **common}
    timeline = {"type": "timeline", "date": "{{ row.day }}", **common}
    app = open_layout(stack(calendar, calendar, pipeline, pipeline, timeline, timeline)).send(SALES)
    app.resize(800)
    app.button("Month").first.click()
    app.button("Funnel").first.click()
    app(".ui-timeline .more button").first.click()
    assert [app(marks).count() for marks in (".month", ".funnel", ".board", ".days li.event")] == [1, 1, 1, 3]
    assert app(".summary b").all_text_contents() == ["€127 + ¥5,000"] * 2


def test_an_all_day_event_is_on_its_own_day_in_every_zone(open_layout):
    event = {"name": "Offsite", "from": "2026-03-02T00:00:00Z", "to": "2026-03-03T00:00:00Z", "allDay": True}
    calendar = {"type": "calendar", "rows": "data.events", "title": "{{ row.name }}"}
    calendar |= {"start": "{{ row.from }}", "end": "{{ row.to }}"}
    calendar["on_click"] = [{"tool": "open", "args": {"name": "{{ row.name }}"}}]
    app = open_layout(stack(calendar), context={"timeZone": "America/Los_Angeles"}).send({"events": [event]})
    assert app(".day h2").all_text_contents() == ["Monday, March 2, 2026"]
    app.button("Offsite").click()
    assert app.tool_calls(1) == [("open", {"name": "Offsite"})]


def test_bars_in_a_narrow_cell_keep_their_axis_readable(open_layout):
    rows = [{"region": "Wholesale", "amount": 131_600}, {"region": "Web shop", "amount": 42_500}]
    bars = chart("bar", rows=rows, y="{{ row.amount | money }}")
    app = open_layout(stack(bars | {"width": 270})).send(SALES)
    labels = app("#content .x-axis span")
    expect(labels.last).to_have_text("$150K")
    assert labels.evaluate_all("all => all.filter((one) => one.scrollWidth > one.clientWidth).length") == 0
