"""The five states and the handshake, under the official AppBridge and under LocalBosses."""

import re

import pytest
from playwright.sync_api import expect

from designer.project.templates import load_template
from tests.templates.hosting import TEMPLATES, sample

PROOF = "Larkspur Labs"


@pytest.fixture
def template():
    """The runtime is shared, so one template stands for all where they cannot differ."""
    return "grid"


@pytest.mark.parametrize("protocol", ["mcp", "localbosses"])
@pytest.mark.parametrize("template", TEMPLATES)
def test_loading_data_updating_empty_and_error(template, protocol, open_app):
    app = open_app(template, protocol)
    expect(app.frame.get_by_role("status")).to_contain_text("Loading")
    assert app(".bone").first.is_visible()

    app.send(sample(template)).expect_state("data")
    content = app("#content").inner_text()
    assert content
    assert "Updating" not in app.text()
    assert "loaded" in app("#announcer").text_content()

    if protocol == "mcp":
        app.bridge("sendToolInput", {"arguments": {}})
    else:
        app.post({"type": "user_message_sent"})
    app.expect_state("updating")
    assert "Updating" in app.text()
    assert app("#content").inner_text() == content

    prompt = load_template(template).options["empty_prompt"].default
    for empty in [None, {}, [], {"items": []}]:
        app.send(sample(template)).send(empty)
        assert prompt in app.text()
        assert app("#data").is_hidden()
    app.send("a bare text").expect_state("error")


def test_each_template_has_its_own_skeleton_and_prompt(app_html):
    for block in ("loading", "empty"):
        pattern = rf'<div id="{block}".*?</span>(.*?)<div id="e'
        assert len({re.search(pattern, app_html(name), re.DOTALL)[1] for name in TEMPLATES}) == len(TEMPLATES)


@pytest.mark.parametrize(
    ("template", "empties"),
    [
        ("dashboard", [{"metrics": None}, {"metrics": {}, "recent": []}]),
        ("grid", [{"data": None}, {"results": [], "meta": {"total": 0}}]),
        ("explorer", [{"columns": [{"key": "name"}], "data": []}]),
        ("detail", [{"title": "Customer", "data": None}, {"contact": {}}]),
        ("form", [{"title": "New", "fields": []}]),
        ("timeline", [{"title": "Log", "events": []}]),
    ],
)
def test_an_envelope_with_nothing_in_it_is_empty(template, empties, open_app):
    app = open_app(template)
    for empty in empties:
        app.send(sample(template)).send(empty).expect_state("empty")


def test_errors_name_their_cause_and_retry(template, open_app):
    app = open_app(template, "mcp")
    app.bridge("sendToolResult", {"isError": True, "content": [{"type": "text", "text": "Rate limited"}]})
    expect(app("#error")).to_contain_text("Rate limited")
    app.bridge("sendToolResult", {"content": [{"type": "text", "text": "Just words"}]})
    expect(app("#error")).to_contain_text("Just words")
    app.bridge("sendToolCancelled", {"reason": "Stopped by the user"})
    expect(app("#error")).to_contain_text("cancelled")
    expect(app("#error")).to_contain_text("Stopped by the user")

    app.answer("tool", {"content": [], "structuredContent": sample(template)})
    app.button("Try again").click()
    app.expect_state("data")


def test_data_that_breaks_the_schema_says_what_came_and_what_was_expected(template, open_app):
    app = open_app(template).send({"metrics": 7, "data": 7})
    app.expect_state("error")
    assert "a list or no value, but got 7" in app("#error-cause").inner_text()
    cause = app.send({"surprise": 1})("#error-cause").inner_text()
    assert "“results”" in cause
    assert "surprise" in cause


def test_an_exception_is_shown_and_reported(template, open_app):
    script = 'App.onRender((data) => { if (data.bad) throw new Error("Broken hook") })'
    app = open_app(template, files={"app.js": script}).send(sample(template) | {"bad": True})
    expect(app("#error")).to_contain_text("Broken hook")
    assert app.errors.pop() == "Broken hook"
    app.send(sample(template)).expect_state("data")


def test_host_requests_context_and_height(template, open_app):
    variables = {"--font-sans": "serif", "--color-text-primary": "red"}
    app = open_app(template, "mcp", context={"theme": "light", "styles": {"variables": variables}})
    app.send(sample(template))
    expect(app("html")).to_have_css("color-scheme", "light")
    expect(app("html")).to_have_css("--color-text-primary", "red")
    assert "Roboto" in app("body").evaluate("body => getComputedStyle(body).fontFamily")

    app.bridge("sendHostContextChange", {"locale": "de-DE"})
    assert "48.200,00" in app.text()
    expect(app("html")).to_have_css("color-scheme", "light")
    app.bridge("sendHostContextChange", {"theme": "dark", "locale": "no_such!", "timeZone": "Mars/Base"})
    expect(app("html")).to_have_css("color-scheme", "dark")
    assert PROOF in app.text()

    for data in [sample(template), {}]:
        app.send(data).until("innerHeight === Math.ceil(document.body.getBoundingClientRect().height)")
    assert app.frame.evaluate("innerHeight") < 400

    app.post({"jsonrpc": "2.0", "id": "odd", "method": "ui/unheard-of"})
    assert app.page.evaluate("sent.find((message) => message.id === 'odd').error.code") == -32601
    assert app.page.evaluate("bridge.teardownResource({})") == {}


def test_only_the_parent_is_heard(template, open_app):
    app = open_app(template)
    app.frame.evaluate(
        """data => new Promise((resolve) => {
          addEventListener("message", () => resolve());
          postMessage({type: "mcp_app_data", data}, "*");
        })""",
        sample(template),
    )
    for noise in [None, "text", 3, {"type": "constructor"}, {"jsonrpc": "2.0", "id": 99}]:
        app.post(noise)
    app.expect_state("loading")


def test_new_data_gives_the_page_of_a_fresh_load(template, open_app):
    fresh = open_app(template).send(sample(template, "missing-fields"))("main").inner_html()
    app = open_app(template).send(sample(template)).send(sample(template, "long-text"))
    assert app.send(sample(template, "missing-fields"))("main").inner_html() == fresh


def test_focus_is_kept_but_never_taken(template, open_app):
    app = open_app(template)
    chat = app.page.get_by_label("Chat")
    chat.focus()
    app.send(sample(template))
    expect(chat).to_be_focused()

    app("#content button").nth(2).focus()
    app.send(sample(template))
    expect(app("#content button").nth(2)).to_be_focused()
    expect(app.send({})("#empty")).to_be_focused()
    expect(app.send(sample(template))("#data")).to_be_focused()


def test_blocks_may_leave_out_what_the_runtime_fills(template, open_app):
    markup = "{% block header %}{% endblock %}{% block error %}Oh dear{% endblock %}"
    app = open_app(template, files={"app.html.j2": markup}).send(sample(template))
    assert PROOF in app.text()
    expect(app.send({"surprise": 1})("#error")).to_have_text("Oh dear")


@pytest.mark.parametrize("motion", [True, False])
def test_entrances_play_once_and_not_under_reduced_motion(template, motion, open_app):
    script = "App.onRender(() => queueMicrotask(() => { window.playing = document.getAnimations().length }))"
    app = open_app(template, motion=motion, files={"app.js": script})
    assert bool(app.frame.evaluate("document.getAnimations().length")) is motion
    app.send(sample(template))
    assert bool(app.frame.evaluate("playing")) is motion
    app.frame.evaluate("async () => { for (const animation of document.getAnimations()) animation.finish() }")
    assert PROOF in app.text()
    assert app.send(sample(template)).frame.evaluate("playing") == 0


def test_a_fixed_height_is_filled_and_the_hosts_fonts_are_applied(open_app):
    fonts = "@font-face { font-family: Hosted; src: local(Arial) }"
    styles = {"css": {"fonts": fonts}, "variables": {"--font-sans": "Hosted"}}
    app = open_app("grid", "mcp", context={"containerDimensions": {"height": 695}, "styles": styles})
    for data in [{}, sample("grid", "many-rows")]:
        app.send(data).until("innerHeight === 695 && document.body.offsetHeight >= 695")
    assert app.frame.evaluate("[...document.fonts].map((font) => font.family)") == ["Hosted"]
    expect(app("html")).to_have_css("--host-font-sans", "Hosted")


@pytest.mark.parametrize(
    ("template", "key", "row"),
    [("grid", "data", "tbody tr"), ("explorer", "data", "tbody tr"), ("timeline", "events", "li.event")],
)
def test_a_list_fills_in_while_its_input_streams(template, key, row, open_app):
    app = open_app(template, "mcp")
    for other in [{"query": "x"}, {"sort": [{"by": "name"}]}, {key: []}]:
        app.bridge("sendToolInputPartial", {"arguments": other})
    app.expect_state("loading")
    for count in (1, 2, 3):
        app.bridge("sendToolInputPartial", {"arguments": {key: sample(template)[key][:count]}})
        assert app(row).count() == count
    app.expect_state("updating")
    app.send(sample(template)).expect_state("data")


def test_a_title_in_the_options_wins_and_can_be_found(open_app):
    app = open_app("grid", options={"title": "Mine"}).send(sample("grid"))
    expect(app("[data-option=title]")).to_have_text("Mine")


def test_a_full_copy_of_the_markup_builds_the_same_app(app_html):
    for name in TEMPLATES:
        markup = (load_template(name).folder / "app.html.j2").read_text(encoding="utf-8")
        assert app_html(name, files={"app.html.j2": markup}) == app_html(name)
