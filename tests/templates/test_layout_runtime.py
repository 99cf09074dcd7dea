"""Layouts under the official AppBridge."""

import json
from functools import reduce

import pytest
from playwright.sync_api import expect

from designer.layout.catalogue import components
from tests.templates.hosting import EACH_WAY, by_keyboard, by_pointer
from tests.templates.layouts import HOTELS, button, example, stack, text

EACH_HOTEL = {"in": "data.hotels", "as": "hotel", "key": "hotel.id"}


@pytest.mark.parametrize(("protocol", "press"), EACH_WAY)
def test_a_card_books_its_own_hotel(open_layout, protocol, press):
    app = open_layout(example("hotels"), protocol)
    expect(app("#loading .ui-card")).to_have_count(3)
    app.send(HOTELS)
    assert app(".badge").all_text_contents() == ["Free cancellation"]
    press(app.button("Book for €101.00"))
    assert app.tool_calls(1) == [("book-hotel", {"id": "h1"})]
    press(app.button("Next"))
    app.until("document.querySelector('.strip').scrollLeft > 200")
    app.send({"title": "None", "hotels": []}).expect_state("empty")


@pytest.mark.parametrize("press", [by_pointer, by_keyboard])
def test_controls_fill_in_a_form(open_layout, press):
    app = open_layout(example("controls")).send(HOTELS)
    label = app.frame.get_by_label
    press(app.button("Submit"))
    label("Name").fill("Ana")
    label("Room").select_option("Double")
    for control in (label("16:00"), label("Parking"), label("Breakfast"), app.button("The Tide House")):
        press(control)
    press(app.button("Increase"))
    label("Budget").press("ArrowRight")
    expect(app.button("The Tide House")).to_contain_text("€303.00")
    press(app.button("Directions"))
    press(app.button("Got it"))
    app.frame.get_by_role("tab", name="Details").press("ArrowRight")
    expect(app.frame.get_by_text("Pay at the hotel.")).to_be_visible()
    expect(label("Name")).to_be_hidden()
    press(app.frame.get_by_role("tab", name="Details"))
    label("Name").press("Enter")
    chosen = {"name": "Ana", "room": 2, "arrival": "16:00", "extras": ["Parking"], "breakfast": True}
    assert app.tool_calls(1) == [("book", chosen | {"picked": "h1", "nights": 3, "budget": 41})]


def test_actions_stop_at_one_that_fails_or_is_declined(open_layout):
    steps = [
        {"confirm": "Sure?"},
        {"tool": "t", "into": "reply"},
        {"append": "log", "value": "{{ state.reply.n }}"},
    ]
    app = open_layout(stack(button("Go", *steps), text("{{ state.log }}", id="title"))).send(HOTELS)
    for answer in ("Cancel", "Confirm"):
        app.button("Go").click()
        app.button(answer).click()
    assert len(app.requests(1)) == 1
    expect(app.button("Go")).to_have_attribute("aria-busy", "true")
    app.page.evaluate("release({isError: true, content: [{type: 'text', text: 'Sold out'}]})")
    expect(app("#notice")).to_have_text("Sold out")
    app.answer("tool", {"content": [], "structuredContent": {"n": 5}})
    app.button("Go").click()
    app.button("Confirm").click()
    expect(app("#title")).to_have_text("5")


def test_context_display_mode_and_other_apps(open_layout):
    steps = [{"context": {"n": 1}}, {"app": "detail", "args": {"id": 2}}, {"display_mode": "fullscreen"}]
    app = open_layout(stack(button("Go", *steps), fullscreen=text("Large"))).send(HOTELS)
    app.button("Go").click()
    expect(app("#content")).to_have_text("Large")
    assert app.requests(2)[0][1]["structuredContent"] == {"n": 1}
    assert app.navigations(2) == [("detail", {"id": 2})]


def test_typing_keeps_its_place_and_state_through_new_data(open_layout):
    note = {"type": "input", "label": "{{ hotel.name }}", "bind": "notes[hotel.id]", "repeat": EACH_HOTEL}
    layout = stack(note, text("{{ state.notes.h4 }}", id="echo"))
    app = open_layout(layout, context={"viewState": None}).send(HOTELS)
    app.frame.get_by_label("Farol").press_sequentially("ac")
    app.page.keyboard.press("ArrowLeft")
    app.send({"hotels": HOTELS["hotels"][:0:-1]})
    app.frame.evaluate(
        """() => new MutationObserver((seen) => (window.touched = seen.map((each) => each.target.id)))
            .observe(document.body, {subtree: true, childList: true, attributes: true})"""
    )
    app.page.keyboard.type("b")
    assert app("label").all_text_contents() == ["Farol", "Miradouro", "Pátio Azul", "The Tide House"]
    expect(app("#echo")).to_have_text("abc")
    assert app.frame.evaluate("touched") == ["echo"]

    app.page.wait_for_function("window.viewState?.notes.h4 === 'abc'")
    saved = app.page.evaluate("viewState")
    expect(open_layout(layout, context={"viewState": saved}).send(HOTELS)("#echo")).to_have_text("abc")


def test_own_views_widths_blocks_and_custom_parts(open_layout):
    layout = stack(
        {
            "type": "block",
            "block": "name",
            "args": {"of": "{{ hotel }}", "at": "{{ loop.index }}"},
            "repeat": EACH_HOTEL,
        },
        {"type": "custom", "component": "photo", "props": {"src": "{{ data.src }}"}},
        text("Roomy", id="room", narrow={"text": "Tight", "weight": "bold"}),
        loading=text("Wait"),
        empty=text("No {{ data.title }}"),
        error=text("Oh: {{ error.message }}"),
    )
    files = {
        "../../blocks/name.json": json.dumps(
            {"params": {"of": None, "at": 0}, "root": text("{{ at }}. {{ of.name }}")}
        ),
        "app.js": 'App.component("photo", ({src}) => App.h("img", {src, alt: ""}))',
    }
    app = open_layout(layout, files=files)
    expect(app("#loading .ui-text")).to_have_text("Wait")
    app.send(HOTELS | {"src": "data:image/gif;base64,AAAA"})
    expect(app('[data-node="root.children.0"]').last).to_have_text("5. Farol")
    expect(app(".ui-custom img")).to_have_attribute("src", "data:image/gif;base64,AAAA")
    app.resize(280)
    expect(app("#room")).to_have_text("Tight")
    expect(app("#room")).to_have_css("font-weight", "700")
    expect(app.send({"title": "rooms"})("#empty")).to_have_text("No rooms")
    app.bridge("sendToolResult", {"isError": True, "content": [{"type": "text", "text": "Down"}]})
    expect(app("#error")).to_have_text("Oh: Down")
    expect(app("#empty")).to_be_hidden()


def test_copies_past_the_limit_are_counted(open_layout):
    app = open_layout(stack({"type": "divider", "repeat": {"in": "data.rows"}})).send({"rows": [0] * 10_007})
    expect(app("#content")).to_have_text("7 not shown")


def test_no_nesting_overflows(open_layout):
    long = "Donaudampfschifffahrtsgesellschaft" * 3
    own = [each for each in components() if each.basic and each.type not in ("block", "dialog")]
    leaves = [
        each.start | {key: long for key in ("text", "label") if key in each.start}
        for each in own
        if not each.children
    ]
    holders = [each.start for each in own if each.children]
    pairs = [
        outer | {"children": [inner | {"children": leaves}] * 2} for outer in holders for inner in holders
    ]
    deep = reduce(lambda node, _: {"type": "card", "children": [node]}, range(20), text(long))
    app = open_layout(stack(*pairs, deep)).send(HOTELS)
    app.resize(280)
    spilling = """() => [...document.querySelectorAll("main, [data-node]")]
        .filter((each) => each.checkVisibility() && each.scrollWidth > each.clientWidth + 1)
        .map((each) => `${each.className} ${each.dataset.node}`)"""
    assert app.frame.evaluate(spilling) == []
