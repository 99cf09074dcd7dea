import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.templates.hosting import ANY_SHAPE, payload, sample

LOS_ANGELES = {"timeZone": "America/Los_Angeles", "locale": "en-US"}


def agenda(app):
    return app(".day:visible").evaluate_all(
        "days => days.map((day) => [...day.querySelectorAll('h2, .event-title')].map((one) => one.textContent))"
    )


@pytest.mark.parametrize("protocol", ["localbosses", "mcp"])
@pytest.mark.parametrize(
    ("template", "name", "id_"),
    [("pipeline", "Store pilot", "deal_2046"), ("calendar", "Product demo", "evt_303")],
)
def test_an_item_opens_its_detail_by_pointer_and_keyboard(open_app, protocol, template, name, id_):
    app = open_app(template, protocol).send(sample(template))
    app.button(name).click()
    app.button(name).press("Enter")
    assert app.navigations(2) == [("detail", {"id": id_})] * 2


def test_stages_have_counts_and_totals_and_a_funnel(open_app):
    deals = [{"title": f"d{n}", "amount": "10.5"} for n in range(8)]
    mixed = [{"name": "e", "value": 5, "currency": "eur"}, {"name": "u", "value": 0}]
    data = {
        "pipeline": [{"title": "Lead", "deals": deals}, {"name": "Won", "items": mixed}, {"name": "Lost"}]
    }
    app = open_app("pipeline").send(data)
    expect(app(".stage-head")).to_have_text(["Lead8$84", "Won2€5 + $0", "Lost0"])
    app.button("Show 2 more").press("Enter")
    expect(app.button("d6")).to_be_focused()

    app.button("Funnel").press("Enter")
    app.send(data)
    expect(app(".step").nth(1)).to_contain_text("25% of previous")
    app(".step").nth(1).click()
    expect(app("section.stage").nth(1).get_by_role("button").first).to_be_focused()


def test_a_flat_list_is_grouped_by_a_mapped_field(open_app):
    mapping = {
        "records": "rows[]",
        "group": "rows[].p.phase",
        "item_title": "rows[].p.n",
        "item_value": "rows[].c",
    }
    mapping["fields"] = [{"path": "rows[].c", "format": "money", "currency": "GBP", "minor_units": True}]
    app = open_app(
        "pipeline", mapping=mapping, options={"stage_order": ["New", "In review"]}, files=ANY_SHAPE
    )
    phases = ["done", "in_review", None, "done"]
    app.send({"rows": [{"p": {"phase": phase, "n": "x"}, "c": 250} for phase in phases]})
    expect(app(".stage-head")).to_have_text(["New0", "In review1£2.50", "Done2£5", "No stage1£2.50"])


def test_events_fall_on_the_hosts_local_day(open_app):
    events = [
        {"title": "Undated"},
        {"title": "Evening", "start": "2026-03-11T01:00:00Z"},
        {"name": "Epoch", "date": 1773500400},
        {"title": "Morning", "date": "2026-03-10", "startTime": "9:00"},
        {"title": "Whole day", "date": "2026-03-10"},
    ]
    app = open_app("calendar", "mcp", context=LOS_ANGELES).send(events)
    assert agenda(app) == [
        ["Tuesday, March 10, 2026", "Whole day", "Morning", "Evening"],
        ["Saturday, March 14, 2026", "Epoch"],
        ["No date", "Undated"],
    ]
    expect(app(".when")).to_have_text(["All day", "9:00 AM", "6:00 PM", "8:00 AM", "—"])
    app.send({"appointments": [{"title": "Now", "date": datetime.now(UTC).isoformat()}, *events]})
    expect(app("[aria-current=date]")).to_contain_text(re.compile("Today.*Now"))
    app.send([{"date": "2001-01-01"}, {"date": "2999-01-01"}])
    expect(app(".day").nth(1)).to_contain_text("TodayNothing is scheduled")


def test_nested_start_times_through_a_mapping(open_app):
    data = payload("gcal-events")
    data["items"].append({"summary": "Leave", "start": {"date": "2025-06-09"}, "end": {"date": "2025-06-11"}})
    mapping = {"records": "items[]", "item_title": "summary"}
    mapping |= {"item_date": "start.dateTime|start.date", "item_end": "end.dateTime|end.date"}
    app = open_app("calendar", "mcp", context=LOS_ANGELES, mapping=mapping).send(data)
    assert agenda(app)[0][:3] == ["Monday, June 2, 2025", "[Meeting Buffer]", "Meeting with Integration"]
    expect(app(".when").first).to_have_text("3:20 PM to 3:30 PM")
    expect(app.button("Leave").first).to_contain_text("All day to Jun 10")


def test_the_month_is_walked_by_pointer_and_keyboard_and_yields_to_the_agenda(open_app):
    events = [{"title": "Trip", "start": "2021-03-30", "end": "2021-04-01"}]
    app = open_app("calendar", "mcp", context={"locale": "en-GB"}).send(events)
    app.button("Month").first.click()
    expect(app("th").first).to_have_text("Mon")
    expect(app("td .badge")).to_have_count(3)
    app("td").filter(has_text="31").click()
    app.page.keyboard.press("ArrowRight")
    expect(app("[aria-selected=true]")).to_be_focused()
    app.send(events)
    expect(app(".month h2")).to_have_text("April 2021")
    assert agenda(app)[0][1:] == ["Trip"]
    app.button("Next month").press("Enter")
    expect(app("[data-option=free_day]")).to_be_visible()
    app.resize(280)
    expect(app(".month")).to_be_hidden()
    assert "30 March 2021" in agenda(app)[0][0]


def test_a_long_agenda_comes_in_pages(open_app):
    app = open_app("calendar").send([{"title": f"e{n}", "date": 1.7e9 + n * 4e4} for n in range(60)])
    app.button("Show 10 more").press("Enter")
    expect(app.button("e50")).to_be_focused()
    expect(app(".event:visible")).to_have_count(60)
