"""The grid's filter, the detail and the timeline."""

import pytest
from playwright.sync_api import expect

from tests.templates.hosting import ANY_SHAPE, EACH_WAY, payload, sample

each_way = pytest.mark.parametrize(("protocol", "press"), EACH_WAY)


def facts(app):
    return dict(zip(app("dt").all_text_contents(), app("dd").all_text_contents(), strict=True))


@each_way
def test_the_grid_shows_its_filter_and_lifts_it(protocol, press, open_app):
    app = open_app("grid", protocol)
    app.answer("tool", {"content": [], "structuredContent": sample("grid")})
    if protocol == "mcp":
        app.bridge("sendToolInput", {"arguments": {"metric": "trials", "filter": {"status": "trial"}}})
    app.send(sample("grid") | ({} if protocol == "mcp" else {"filter": {"status": "trial"}}))
    assert [row[0] for row in app.rows()] == ["Tidewell Freight", "Kestrel Works"]
    expect(app("#subtitle")).to_have_text("2 of 8 records")
    press(app.button("Remove the filter Status: Trial"))
    assert len(app.rows()) == 8
    if protocol == "mcp":
        assert app.tool_calls(1) == [("list-records", {})]


def test_other_input_filters_only_when_it_is_a_records_value(open_app):
    app = open_app("grid", "mcp")
    for arguments, rows, chips in [
        ({"status": "active"}, 3, ["Status: Active"]),
        ({"status": "all", "name": "lark"}, 8, []),
        ({"metric": "openDeals"}, 8, []),
        ({"filter": {"series": "Direct"}}, 8, []),
    ]:
        app.bridge("sendToolInput", {"arguments": arguments})
        assert len(app.send(sample("grid")).rows()) == rows
        assert app(".chip").all_text_contents() == chips


@each_way
def test_a_detail_is_edited_in_place_or_in_the_form(protocol, press, open_app):
    app = open_app("detail", protocol).send(sample("detail"))
    app.answer("tool", {"content": []})
    press(app.button("Change Seats"))
    app.page.keyboard.type("130")
    app.send(sample("detail"))
    press(app.button("Save"))
    assert app.tool_calls(1) == [("update-record", {"id": "cus_1001", "seats": 130})]
    expect(app("#notice")).to_have_text("Saved" if protocol == "mcp" else "Sent")
    assert facts(app)["Seats"] == ("130" if protocol == "mcp" else "120")
    expect(app.button("Change Seats")).to_be_focused()

    press(app("#edit"))
    [(target, values)] = app.navigations(2)
    assert target == "form"
    assert values.items() >= {"id": "cus_1001", "name": "Larkspur Labs", "autoRenew": True}.items()


def test_an_edit_that_fails_stays_open_and_escape_drops_it(open_app):
    app = open_app("detail", "mcp").send(sample("detail"))
    app.answer("tool", {"isError": True, "content": [{"type": "text", "text": "That address is taken"}]})
    app.button("Change Email").click()
    for typed, told in [
        ("nonsense", "Enter an email address, such as name@example.com."),
        ("a@b.example", "That address is taken"),
    ]:
        app(".editor input").fill(typed)
        app.page.keyboard.press("Enter")
        expect(app(".problem")).to_have_text(told)
    app.page.keyboard.press("Escape")
    assert facts(app)["Email"] == "billing@larkspur.example"


def test_a_saved_value_shows_on_its_own_record_only(open_app):
    app = open_app("detail", "mcp").send({"id": 1, "name": "Ada"})
    app.button("Change Name").click()
    app(".editor input").fill("Ada King")
    app.button("Save").click()
    app.requests(1)
    app.page.evaluate("release({content: []})")
    expect(app("#notice")).to_have_text("Saved")
    assert app("h1, dd").all_text_contents() == ["Ada King"] * 2

    app.send({"id": 1, "name": "Ada", "seats": 1}).button("Change Seats").click()
    app(".editor input").fill("5")
    app.button("Save").click()
    app.requests(2)
    app.send({"id": 2, "name": "Bo", "seats": 2})
    app.page.evaluate("release({content: []})")
    app.settle()
    app.bridge("sendHostContextChange", {"locale": "en-GB"})
    assert facts(app) == {"Seats": "2"}


def test_a_detail_groups_what_it_finds(open_app):
    app = open_app("detail").send(sample("detail", "invoice"))
    assert app("#content h2").all_text_contents() == [
        "Amounts",
        "Details",
        "Dates",
        "Billing address",
        "Lines",
    ]
    assert app.rows()[0] == ["Scale plan, 60 seats", "60", "€96.00", "€5,760.00"]
    expect(app("#status")).to_have_text("Overdue")
    app.send({"id": 5, "properties": {"firstname": "Ada", "lastname": "King", "phone": None, "visits": 0}})
    expect(app("h1")).to_have_text("Ada King")
    assert facts(app) == {"Phone": "—", "Visits": "0"}


def test_a_mapped_invoice_shows_its_cents_epochs_and_lines(open_app):
    invoice = payload("stripe-invoice")
    cents = {"format": "money", "minor_units": True}
    lines = {
        "path": "lines.data",
        "format": "table",
        "fields": [{"path": "quantity"}, {"path": "amount", **cents}],
    }
    fields = [
        {"path": "bill.total", **cents},
        {"path": "due_date", "format": "date", "group": "Dates"},
        lines,
    ]
    app = open_app("detail", mapping={"record": "bill", "fields": fields}, files=ANY_SHAPE).send(
        {"bill": invoice}
    )
    assert facts(app) == {"Total": "$10.00", "Due date": "Feb 13, 2009"}
    assert app.rows() == [["1", "$10.00"]]


@pytest.mark.parametrize(
    ("style", "stored", "shown", "typed", "sent"),
    [
        ({"format": "money", "minor_units": True}, 1000, "10", "19.99", 1999),
        ({"format": "money", "minor_units": True, "currency": "JPY"}, 1000, "1000", "1200", 1200),
        ({"format": "percent", "fraction": True}, 0.07, "7", "12.4", 0.124),
        # 23:30 in Los Angeles, moved across the start of summer time.
        ({"format": "date"}, 1772436600, "2026-03-01", "2026-03-10", 1773210600),
    ],
)
def test_a_value_is_typed_as_shown_and_sent_as_stored(open_app, style, stored, shown, typed, sent):
    mapping = {"fields": [{"path": "due", **style}]}
    app = open_app("detail", "mcp", context={"timeZone": "America/Los_Angeles"}, mapping=mapping)
    app.send({"id": 1, "name": "Bill", "due": stored}).button("Change Due").click()
    expect(app(".editor input")).to_have_value(shown)
    app(".editor input").fill(typed)
    app.button("Save").click()
    assert app.tool_calls(1) == [("update-record", {"id": 1, "due": sent})]


def test_a_message_that_is_the_title_is_shown_once(open_app):
    app = open_app("timeline", mapping={"item_title": "message"}, files=ANY_SHAPE)
    app.send([{"message": "Disk full", "date": "2026-03-10"}])
    expect(app("#content").get_by_text("Disk full")).to_have_count(1)


def test_the_timeline_groups_by_the_hosts_day(open_app):
    dates = [None, "2026-03-10", "2026-03-10T18:00:00", 1773190800, "2026-03-11T09:00:00Z", "soon"]
    dates += ["Wed, 11 Mar 2026 02:00:00 GMT"]
    app = open_app("timeline", "mcp", context={"timeZone": "America/Los_Angeles", "locale": "en-US"})
    app.send({"events": [{"title": f"E{n}", "timestamp": date} for n, date in enumerate(dates)]})
    days = app("section").evaluate_all(
        "days => days.map((day) => [...day.querySelectorAll('h2, .event-title')].map((one) => one.textContent))"
    )
    assert days == [
        ["Wednesday, March 11, 2026", "E4"],
        ["Tuesday, March 10, 2026", "E6", "E2", "E3", "E1"],
        ["No date", "E0", "E5"],
    ]
    assert "soon" in app.text()


@each_way
def test_the_timeline_shows_more_and_opens_an_event(protocol, press, open_app):
    app = open_app("timeline", protocol, options={"detail_app": "detail", "page_size": 2, "order": "oldest"})
    app.send([{"id": n, "title": f"Step {n}", "date": f"2026-03-1{n}"} for n in (3, 1, 2)])
    press(app.button("Show 1 more"))
    expect(app.button("Step 3")).to_be_focused()
    press(app.button("Step 3"))
    assert app.navigations(1) == [("detail", {"id": 3})]


def test_rows_that_open_nothing_do_not_listen_for_clicks(open_app):
    """The keyboard rule takes a listener for a control, which Tab must then reach."""
    app = open_app("grid", "mcp", options={"detail_app": ""})
    app.frame.evaluate(
        """() => {
          window.listening = [];
          HTMLTableRowElement.prototype.addEventListener = (type) => listening.push(type);
        }"""
    )
    assert len(app.send(sample("grid")).rows()) == 8
    assert app.frame.evaluate("listening") == []
