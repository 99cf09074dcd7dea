"""A tool gets what the reader chose, where it belongs, and once."""

import pytest
from playwright.sync_api import expect

from tests.templates.hosting import sample

ORDER = {
    "id": 7,
    "name": "Order 7",
    "status": "open",
    "quantity": 2,
    "price": "12.50",
    "site": "https://shop.example",
    "shipping": {"address": {"state": "OR"}},
    "billing": {"address": {"state": "CA"}},
}
FIELDS = [{"path": f"order.{side}.address.state", "label": side} for side in ("shipping", "billing")]


def change(app, label, text):
    app.button(f"Change {label}").click()
    app(".editor input").fill(text)
    app.page.keyboard.press("Enter")


def test_a_nested_value_keeps_its_path_and_the_header_follows(open_app):
    fields = [*FIELDS, {"path": "order.status", "format": "status", "options": ["open", "on_hold"]}]
    app = open_app("detail", "mcp", mapping={"record": "order", "fields": fields}).send({"order": ORDER})
    app.answer("tool", {"content": []})
    change(app, "shipping", "WA")
    assert app.tool_calls(1) == [("update-record", {"id": 7, "shipping": {"address": {"state": "WA"}}})]
    app.button("Change Status").click()
    app(".editor select").select_option("On hold")
    app.button("Save").click()
    assert app.tool_calls(2)[1] == ("update-record", {"id": 7, "status": "on_hold"})
    expect(app("#status")).to_have_text("On hold")

    app("#edit").click()
    [(_, values)] = app.navigations(3)
    form = open_app("form", "mcp")
    form.bridge("sendToolInput", {"arguments": values})
    form.send(values).button("Save").click()
    sent = form.tool_calls(1)[0][1]
    assert [sent[side]["address"]["state"] for side in ("shipping", "billing")] == ["WA", "CA"]


@pytest.mark.parametrize(
    ("label", "typed", "told"),
    [
        ("Quantity", "1.5", "Enter a whole number."),
        ("Quantity", "-1", "Enter 0 or more."),
        ("Price", "", "Price is required."),
        ("Price", "100", "Enter 99 or less."),
        ("Site", "shop", "Enter a web address that starts with https://."),
    ],
)
def test_an_edit_in_place_is_checked_as_a_form_would(open_app, label, typed, told):
    app = open_app("detail", options={"rules": [{"name": "price", "required": True, "max": 99}]}).send(ORDER)
    change(app, label, typed)
    expect(app(".problem")).to_have_text(told)
    assert app.tool_calls(0) == []


def test_an_edit_sends_nothing_that_nobody_chose(open_app):
    app = open_app("form", "mcp")
    app.answer("tool", {"content": []})
    records = [sample("explorer")["data"][0], sample("grid")["data"][0]]
    for count, (record, title) in enumerate(zip(records, ["SO-2071", "Larkspur Labs"], strict=True), 1):
        app.bridge("sendToolInput", {"arguments": record})
        app.send(sample("form")).button("Save").click()
        expect(app("h1")).to_have_text(f"Edit {title}")
        assert app.tool_calls(count)[-1][1].items() <= record.items()


@pytest.mark.parametrize("protocol", ["mcp", "localbosses"])
def test_a_new_record_is_sent_once(open_app, protocol):
    app = open_app("form", protocol).send({"fields": [{"name": "name"}]})
    app.answer("tool", {"content": []})
    app("input").fill("Ada")
    for _ in range(2):
        app.button("Save").press("Enter")
        expect(app(".outcome")).not_to_be_empty()
    if protocol == "mcp":
        app.button("Start again").click()
        expect(app("input")).to_have_value("")
    app("input").fill("Bo")
    app.button("Save").click()
    assert [values["name"] for _, values in app.tool_calls(2)] == ["Ada", "Bo"]


def test_a_mapped_table_keeps_its_place_before_the_facts(open_app):
    fields = [{"path": "lines", "format": "table"}, {"path": "quantity"}]
    app = open_app("detail", mapping={"fields": fields}).send(ORDER | {"lines": [{"name": "Tea"}]})
    assert app.text().index("Tea") < app.text().index("Quantity")


def test_a_form_sends_a_value_back_under_its_wrapper(open_app):
    app = open_app("form", "mcp")
    app.bridge("sendToolInput", {"arguments": {"id": 5}})
    app.send({"id": 5, "properties": {"city": "Oslo"}})
    app.frame.get_by_label("City", exact=True).fill("Bergen")
    app.button("Save").click()
    assert app.tool_calls(1) == [("save-record", {"id": 5, "properties": {"city": "Bergen"}})]
