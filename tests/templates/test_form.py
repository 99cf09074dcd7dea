import pytest
from playwright.sync_api import expect

from tests.templates.hosting import EACH_WAY, sample


def box(app, name):
    return app(f"[name={name}]")


def problems(app):
    return [text for text in app(".problem").all_text_contents() if text]


@pytest.mark.parametrize(("protocol", "press"), EACH_WAY)
def test_a_wizard_checks_each_step_and_sends_typed_values(protocol, press, open_app):
    app = open_app("form", protocol, context={"timeZone": "UTC"}).send(sample("form", "wizard"))
    app.answer("tool", {"content": []})
    press(app.frame.get_by_label("Audit log"))
    box(app, "budget").fill("0")
    for _ in range(2):
        press(app.button("Next"))
    assert problems(app) == ["Company is required."]
    expect(box(app, "company")).to_be_focused()
    app.page.keyboard.type("Kestrel Works")
    assert problems(app) == []
    app.send(sample("form", "wizard"))
    press(app.button("Back"))
    expect(app.frame.get_by_label("Audit log")).to_be_checked()
    for _ in range(2):
        press(app.button("Next"))
    box(app, "email").fill("office@kestrel.example")
    box(app, "callAt").fill("2026-03-10T18:00")
    press(box(app, "terms"))
    press(app.button("Save"))
    values = {"plan": "team", "extras": ["audit_log"], "seats": 25, "budget": 0, "company": "Kestrel Works"}
    values |= {"email": "office@kestrel.example", "callAt": "2026-03-10T18:00:00.000Z", "terms": True}
    assert app.tool_calls(1) == [("save-record", values)]
    expect(app(".outcome")).to_have_text("Saved" if protocol == "mcp" else "Sent")


def test_errors_are_words_and_a_refusal_keeps_the_answers(open_app):
    app = open_app("form", "mcp").send(sample("form"))
    for name, text in {"name": " ", "email": "nonsense", "seats": "1.5"}.items():
        box(app, name).fill(text)
    app.page.keyboard.press("Enter")
    told = [
        "Company is required.",
        "Enter an email address, such as name@example.com.",
        "Enter a whole number.",
    ]
    assert problems(app) == told
    for name, text in {"name": "A", "email": "a@b.example", "seats": "2"}.items():
        box(app, name).fill(text)
    for _ in range(2):
        app.page.keyboard.press("Enter")
    assert len(app.tool_calls(1)) == 1
    app.page.evaluate("release({isError: true, content: [{type: 'text', text: 'That name is taken'}]})")
    expect(app(".outcome")).to_have_text("That name is taken")
    expect(box(app, "name")).to_have_value("A")


def test_a_form_fills_itself_from_its_input_its_values_or_a_record(open_app):
    record = sample("grid")["data"][0]
    app = open_app("form", "mcp")
    app.answer("tool", {"content": []})
    for count, (arguments, data) in enumerate(
        [(record, sample("form")), ({}, sample("form") | {"values": record}), ({}, record)], 1
    ):
        app.bridge("sendToolInput", {"arguments": arguments})
        app.send(data)
        expect(app("h1")).to_have_text("Edit Larkspur Labs")
        app.button("Save").click()
        sent = app.tool_calls(count)[-1][1]
        assert [sent[key] for key in ("id", "email", "status")] == ["cus_1001", record["email"], "active"]
    assert sent == record


def test_fields_come_from_a_tools_input_schema(open_app):
    properties = {
        "size": {"$ref": "#/$defs/size"},
        "count": {"anyOf": [{"type": "integer", "maximum": 9}, {"type": "null"}], "title": "How many"},
        "ports": {"type": "array", "items": {"type": "integer"}},
        "extra": {"type": "object"},
        "at": {"type": "string", "format": "date-time"},
        "loud": {"type": "boolean"},
    }
    schema = {"type": "object", "properties": properties, "required": ["size", "loud"]}
    schema["$defs"] = {"size": {"enum": [1, 2]}}
    app = open_app("form", "mcp", context={"timeZone": "America/Los_Angeles"}).send({"inputSchema": schema})
    box(app, "size").select_option("2")
    for name, text in {"count": "10", "ports": "80, 443", "extra": "{", "at": "2026-03-10T18:00"}.items():
        box(app, name).fill(text)
    app.button("Save").click()
    assert problems(app) == ["Enter 9 or less.", "Enter valid JSON."]
    app.frame.get_by_label("How many").fill("3")
    box(app, "extra").fill('{"a": 1}')
    app.button("Save").click()
    values = {"size": 2, "count": 3, "ports": [80, 443], "extra": {"a": 1}, "loud": False}
    assert app.tool_calls(1) == [("save-record", values | {"at": "2026-03-11T01:00:00.000Z"})]


def test_what_the_reader_left_alone_is_saved_as_it_came(open_app):
    choices = [{"value": "a"}, {"value": "b"}]
    fields = [{"name": "names", "type": "list"}, {"name": "owner"}]
    fields += [
        {"name": kind, "type": kind, "options": choices} for kind in ("select", "radio", "multiselect")
    ]
    values = {"names": ["King, Ada", 7], "owner": {"id": 4, "name": "Bo"}}
    values |= {"select": "retired", "radio": "retired", "multiselect": ["a", "retired"]}
    app = open_app("form").send({"fields": fields, "values": values})
    app.button("Save").click()
    assert app.tool_calls(1) == [("save-record", values)]


def test_a_pattern_is_read_as_a_schema_means_it(open_app):
    patterns = {"slug": "^[a-z0-9_-]+$", "note": "urgent", "broken": "("}
    fields = [{"name": name, "pattern": pattern} for name, pattern in patterns.items()]
    app = open_app("form").send({"fields": fields, "values": dict.fromkeys(patterns, "Not urgent!")})
    app.button("Save").click()
    assert problems(app) == ["Slug is not in the expected format."]
