"""The five states and the handshake, under the official AppBridge and under LocalBosses."""

import pytest
from playwright.sync_api import expect

from tests.templates.hosting import TEMPLATES, sample

pytestmark = pytest.mark.parametrize("template", TEMPLATES)
both_protocols = pytest.mark.parametrize("protocol", ["mcp", "localbosses"])
PROOF = {"dashboard": "$248.4K", "grid": "Larkspur Labs"}


def test_an_app_fits_the_size_limit(template, app_html):
    assert len(app_html(template).encode()) < 51_200


@both_protocols
def test_loading_data_updating_and_empty(template, protocol, open_app):
    app = open_app(template, protocol)
    expect(app.frame.get_by_role("status")).to_contain_text("Loading")
    expect(app(".bone").first).to_be_visible()

    app.send(sample(template)).expect_state("data")
    assert PROOF[template] in app.text()
    assert "Updating" not in app.text()
    expect(app(".bone").first).to_be_hidden()
    expect(app("[aria-live=polite]")).to_contain_text("loaded")

    if protocol == "mcp":
        app.bridge("sendToolInput", {"arguments": {}})
    else:
        app.post({"type": "user_message_sent"})
    app.expect_state("updating")
    expect(app(".updating")).to_be_visible()
    assert PROOF[template] in app.text()

    nothing = {"dashboard": {"metrics": {}, "recent": []}, "grid": {"results": [], "meta": {"total": 0}}}
    for empty in [None, {}, [], {"items": []}, {"metrics": None, "data": None}, nothing[template]]:
        app.send(sample(template)).send(empty).expect_state("empty")
        assert "Ask for" in app.text()
        assert PROOF[template] not in app.text()
        assert "0 records" not in app.text()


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
    assert {"dashboard": "“metrics”", "grid": "“results”"}[template] in cause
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
    assert {"dashboard": "1.284", "grid": "48.200,00"}[template] in app.text()
    expect(app("html")).to_have_css("color-scheme", "light")
    app.bridge("sendHostContextChange", {"theme": "dark", "locale": "no_such!", "timeZone": "Mars/Base"})
    expect(app("html")).to_have_css("color-scheme", "dark")
    assert PROOF[template] in app.text()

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
    assert PROOF[template] in app.text()
    expect(app.send({"surprise": 1})("#error")).to_have_text("Oh dear")


@pytest.mark.parametrize("motion", [True, False])
def test_entrances_play_once_and_not_under_reduced_motion(template, motion, open_app):
    script = "App.onRender(() => queueMicrotask(() => { window.playing = document.getAnimations().length }))"
    app = open_app(template, motion=motion, files={"app.js": script})
    assert bool(app.frame.evaluate("document.getAnimations().length")) is motion
    app.send(sample(template))
    assert bool(app.frame.evaluate("playing")) is motion
    app.frame.evaluate("async () => { for (const animation of document.getAnimations()) animation.finish() }")
    assert PROOF[template] in app.text()
    assert app.send(sample(template)).frame.evaluate("playing") == 0
