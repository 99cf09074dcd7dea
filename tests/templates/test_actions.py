"""Each action's message, in both protocols, by pointer and by keyboard."""

import pytest
from playwright.sync_api import expect

from tests.templates.hosting import EACH_WAY, by_keyboard, by_pointer, sample

ACTIONS = [
    {"label": "Purge", "tool": "purge", "args": {"all": True}, "confirm": "Purge everything?"},
    {"label": "Explain", "message": "Explain this"},
    {"label": "Manual", "link": "https://docs.example/manual"},
    {"label": "Script", "link": "javascript:void 0"},
]
PRESSES = [by_pointer, by_keyboard]
ROW = "Orchard & Vale"


def chat(text):
    return ["message", {"role": "user", "content": [{"type": "text", "text": text}]}]


def open_with_actions(open_app, protocol):
    return open_app("grid", protocol, options={"actions": ACTIONS}).send(sample("grid"))


def test_actions_over_mcp_apps(open_app):
    app = open_with_actions(open_app, "mcp")
    app.answer("tool", {"content": [], "structuredContent": sample("grid")})
    refresh = ["tool", {"name": "list-records", "arguments": {"period": "30d"}}]
    steps = [
        (["Refresh"], [refresh]),
        (
            [ROW],
            [chat('Open the detail app: call the tool "show-detail" with the arguments {"id":"cus_1003"}')],
        ),
        (["Explain"], [chat("Explain this")]),
        (["Script", "Manual"], [["link", {"url": "https://docs.example/manual"}]]),
        (
            ["Purge", "Cancel", "Purge", "Purge"],
            [["tool", {"name": "purge", "arguments": {"all": True}}], refresh],
        ),
    ]
    expected = []
    for press in PRESSES:
        for names, requests in steps:
            for name in names:
                press(app.button(name).last)
                if name == "Cancel":
                    expect(app("dialog")).to_have_count(0)
            expected += requests
            assert app.requests(len(expected)) == expected
            app.expect_state("data")


def test_actions_over_localbosses(open_app):
    app = open_with_actions(open_app, "localbosses")
    for press in PRESSES:
        for name in ["Refresh", ROW, "Purge", "Purge"]:
            press(app.button(name).last)
        expect(app("dialog")).to_have_count(0)
        expect(app("#notice")).to_have_text("Sent")
    once = [
        ["refresh", {}],
        ["navigate", {"app": "detail", "params": {"id": "cus_1003"}}],
        ["tool_call", {"tool": "purge", "args": {"all": True}}],
    ]
    assert app.requests(6) == once * 2
    app.button("Explain").click()
    expect(app("#notice")).to_have_text("Ask in the chat: Explain this")
    app.button("Manual").click()
    expect(app("#notice")).to_contain_text("https://docs.example/manual")


@pytest.mark.parametrize(("protocol", "press"), EACH_WAY)
def test_a_metric_opens_its_records(open_app, protocol, press):
    app = open_app("dashboard", protocol).send(sample("dashboard"))
    assert app.button("Open deals").count() == 0
    press(app.send({"metrics": {"openDeals": 86}}).button("Open deals"))
    assert app.navigations(1) == [("grid", {"metric": "openDeals"})]


def test_a_refusal_is_never_called_a_success(open_app):
    app = open_with_actions(open_app, "mcp")
    for reply, words in [({"isError": True}, "did not take"), ("throw", "Refused by policy")]:
        app.answer("message", reply)
        app.button("Explain").click()
        expect(app("#notice")).to_contain_text(words)


def test_a_late_refresh_does_not_replace_newer_data(open_app):
    app = open_app("grid", "mcp").send(sample("grid"))
    app.button("Refresh").click()
    app.requests(1)
    app.expect_state("updating")
    app.send([{"name": "Newer"}])
    app.page.evaluate("release({content: [], structuredContent: {items: [{name: 'Stale'}]}})")
    app.settle()
    assert app.rows() == [["Newer"]]


def test_a_link_opens_itself_and_the_rest_of_the_row_opens_the_detail(open_app):
    app = open_app("grid", "mcp").send(sample("grid"))
    app.frame.get_by_role("link").first.click()
    app(".badge").first.click()
    link, detail = app.requests(2)
    assert link == ["link", {"url": "mailto:billing@larkspur.example"}]
    assert detail[1]["content"][0]["text"].endswith('{"id":"cus_1001"}')


def test_no_target_means_no_buttons(open_app):
    for template, option in [("grid", "detail_app"), ("dashboard", "drilldown_app")]:
        app = open_app(template, options={option: ""}).send(sample(template))
        app.expect_state("data")
        expect(app("#content button")).to_have_count(0)


def test_show_more_moves_the_focus_and_new_data_keeps_the_place(open_app):
    app = open_app("grid").send(sample("grid", "many-rows"))
    expect(app("tbody tr")).to_have_count(100)
    expect(app("#subtitle")).to_have_text("1–120 of 1,284 records")
    app.button("Show 20 more").press("Enter")
    expect(app("tbody button").nth(100)).to_be_focused()
    app.frame.evaluate("scrollTo(0, 3000)")
    app.send(sample("grid", "many-rows"))
    expect(app("tbody tr")).to_have_count(120)
    assert app.frame.evaluate("scrollY") == 3000


def test_the_chart_is_read_by_pointer_and_keyboard(open_app):
    app = open_app("dashboard").send(sample("dashboard"))
    assert app(".y-axis span").all_text_contents() == ["$80K", "$60K", "$40K", "$20K", "$0"]
    expect(app(".chart .sr-only")).to_contain_text("Lowest $38,200.00, highest $71,200.00")
    cursor = app.frame.get_by_role("slider")
    cursor.press("Home")
    cursor.press("ArrowRight")
    expect(cursor).to_have_attribute("aria-valuetext", "Oct 26, 2026: $44,900.00")
    cursor.hover()
    expect(app(".tooltip")).to_be_visible()
    expect(app(".tooltip")).to_contain_text("$47,800.00")


def test_a_link_is_filled_from_the_record_or_says_what_it_lacks(open_app):
    actions = [
        {"label": "Lacking", "link": "https://crm.example/{nothing}"},
        {"label": "Visit", "link": "https://crm.example/{id}?by={owner.name}"},
    ]
    record = {"id": "a/1", "name": "Mill", "owner": {"name": "R & D"}}
    app = open_app("detail", "mcp", options={"actions": actions}).send({"data": record})
    app("[data-key='action Lacking']").click()
    expect(app("body")).to_contain_text("This link needs nothing")
    app("[data-key='action Visit']").click()
    assert app.requests(1) == [["link", {"url": "https://crm.example/a%2F1?by=R%20%26%20D"}]]
