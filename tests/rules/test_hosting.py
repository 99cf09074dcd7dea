"""The rules about how an app gets on with its host."""

import json

import pytest

from tests.support.apps import mcp_app, page


def reporting(height, style="", body=""):
    script = f"""const report = () => send({{method: "ui/notifications/size-changed", params: {{height: {height}}}}});
      addEventListener("resize", report); addEventListener("message", report);"""
    return mcp_app(body, script, style)


def test_a_height_loop_names_its_css_rule(findings):
    style = "p { margin: 0 }\nbody { min-height: 100vh; padding: 16px; margin: 0 }"
    [found] = findings("height-loop", reporting("document.documentElement.scrollHeight", style))
    assert "32 px more" in found.message
    assert (found.data["css"], found.data["line"]) == ("body { min-height: 100vh }", 3)


@pytest.mark.parametrize(
    ("height", "habit"),
    [
        ("innerHeight - 1", "1 px less"),
        ("innerHeight > 300 ? 200 : 400", "goes back"),
        ("innerHeight * 1.2", "more"),
    ],
)
def test_other_heights_that_never_settle(findings, height, habit):
    [found] = findings("height-loop", reporting(height))
    assert habit in found.message


@pytest.mark.parametrize(
    "style", ["", "body { margin: 0; min-height: 100vh; padding: 16px; box-sizing: border-box }"]
)
def test_a_height_that_settles(findings, style):
    assert findings("height-loop", reporting("document.documentElement.offsetHeight", style, "Text")) == ()


def test_what_the_sandbox_disables_is_found_behind_a_click(findings, tmp_path):
    body = """<button onclick="if (confirm('Sure?')) remove()">Delete</button>"""
    script = """function later() {
      window.open("about:blank"); navigator.clipboard.writeText("x"); return eval("1") }"""
    found = findings("sandbox", page(body, script))
    assert {(one.data["feature"], one.data["line"], one.severity) for one in found} == {
        ("confirm()", 3, "warning"),
        ("pop-up", 6, "warning"),
        ("clipboard", 6, "warning"),
        ("eval", 6, "warning"),
    }
    (tmp_path / "app.meta.json").write_text(json.dumps({"ui": {"permissions": {"clipboardWrite": {}}}}))
    assert len(findings("sandbox", page(body, script))) == 3


def test_a_call_that_no_reading_finds_is_heard_from_the_engine(findings):
    [found] = findings("sandbox", page("", 'window["ale" + "rt"]("Hello")'))
    assert found.data["feature"] == "alert()"


def test_names_that_only_sound_disabled(findings):
    script = """// confirm("no")
      const dialog = { confirm() {}, open() {} }; dialog.confirm(); dialog.open("alert(1)");
      function prompt(text) { return text } prompt("Own"); const run = (print) => print();"""
    assert findings("sandbox", page("<p>Call eval(x) never</p>", script)) == ()


def test_an_app_that_throws_for_want_of_window_openai_is_told_so(findings):
    [found] = findings("handshake", page(script="out.append(window.openai.toolOutput.n)"), host="claude")
    assert "runs only in ChatGPT" in found.message


def test_a_height_is_missed_only_by_a_host_that_needs_it(findings):
    assert [found.severity for found in findings("height", mcp_app(), host="claude")] == ["warning"]
    assert not findings("height", mcp_app(), host="chatgpt")
    assert not findings("height", reporting(200), host="claude")
