"""What shows only after a press, and a scenario's steps."""

import json

import pytest

from designer import api
from designer.base.errors import DesignerError
from designer.check.reporting.reports import as_json, as_text, from_json
from designer.check.rule import choose_rules
from designer.check.running.cells import Selection
from designer.check.running.run import run_check
from designer.project.load import load_project
from designer.project.scaffold import create_project
from tests.support.apps import mcp_app, save

WIZARD = """<p id=out>One</p><button onclick="out.textContent = ['Two', window.nothing + '!'][n++]">Next</button>
<script>let n = 0</script>"""
FORM = """<form id=form><label>Email <input name=email type=email required></label><button>Save</button></form>"""
SAVES = """form.onsubmit = (event) => { event.preventDefault();
  send({id: "save", method: "tools/call", params: {name: "save-contact", arguments: {email: form.email.value}}}); };
addEventListener("message", ({data}) => { if (data.id === "save") setTimeout(() => out.textContent = SHOWN, 300); });"""
REPLIES = [{"tool": "save-contact", "result": {"name": "Ada"}}]


def page(body):
    return f"<!doctype html><html lang=en><title>App</title><body style='background: white'>{body}"


def form_app(shown):
    return mcp_app(
        script=f"document.body.insertAdjacentHTML('beforeend', {json.dumps(FORM)});"
        + SAVES.replace("SHOWN", shown)
    )


def steps_of(finding):
    return [step.as_json() for step in finding.where[0].steps]


def test_a_later_step_is_judged_as_deep_as_asked(findings):
    [found] = findings("junk-text", page(WIZARD))
    assert steps_of(found) == [{"click": "Next"}, {"click": "Next"}]
    assert not findings("junk-text", page(WIZARD), depth=1)


def test_a_menu_is_judged_and_what_showed_before_has_no_steps(findings):
    html = """<p style="color: #bbb">Faint</p><div style="height: 1500px"></div>
    <button onclick="menu.hidden = !event.isTrusted">More</button>
    <div id=menu hidden style="color: #ddd; width: 900px">Rename</div>"""
    found = findings("contrast overflow", page(html))
    assert sorted((one.rule, len(one.where[0].steps)) for one in found) == [
        ("contrast", 0),
        ("contrast", 1),
        ("overflow", 1),
    ]


def test_only_a_control_that_does_nothing_is_dead(findings):
    html = """<button onclick="console.log('soon')">Export</button>
    <button onclick="setTimeout(() => this.textContent = 'Done', 500)">Later</button>
    <button onclick="parent.postMessage({type: 'x'}, '*')">Send</button>
    <button onclick="navigator.clipboard.writeText('a').catch(() => {})">Copy</button>
    <button role=tab aria-selected=true>Here</button><button disabled>Off</button>
    <details><summary>Open</summary>Text</details><label><input type=checkbox>Tick</label>
    <div><input id=item aria-label=Item><button onclick="item.value && this.after(item.value)">Add</button></div>"""
    [found] = findings("dead-control", page(html))
    assert (found.severity, found.data["name"]) == ("warning", "Export")


def test_like_rows_count_once_and_the_report_says_what_was_not_reached(browser, tmp_path):
    rows = "".join(f"<tr><td>Row {n}<td><button>Open {n}</button>" for n in range(1000))
    html = page(f"<details><summary>More</summary><button>Deep</button></details><table>{rows}</table>")
    project = load_project(save(tmp_path, "app", html, None))
    selection = Selection(states=["data"], widths=[400], schemes=["light"], depth=1)
    report = run_check(project, selection, choose_rules(["dead-control"]), browser, cached=False)
    assert [found.data["name"] for found in report.findings] == ["Open 0"]
    assert report.pressed["app"] == {"presses": 2, "budget": 24, "not_reached": {"depth": ["Deep"]}}
    assert '"Deep" in app' in as_text(report) and 'after you click "Open 0"' in as_text(report)
    assert from_json(as_json(report)) == report


@pytest.mark.parametrize(
    ("shown", "fails"),
    [
        ("'Saved ' + data.result.structuredContent?.name", True),
        ("data.result.isError ? 'Failed' : 'Saved ' + data.nothing", False),
    ],
)
def test_a_result_and_a_failure_are_judged(findings, shown, fails):
    [found] = findings("junk-text", form_app(shown), {"scenario": 1, "result": {}, "replies": REPLIES})
    assert steps_of(found) == [
        {"fill": "Email", "with": "ada@example.com"},
        {"click": "Save"} | ({"tools_fail": True} if fails else {}),
    ]


TRAP = "<input aria-label=Code onkeydown=\"if (event.key === 'Tab') event.preventDefault(); {}\"><a href=#end id=end>End</a>"


@pytest.mark.parametrize(
    ("html", "kinds"),
    [
        ("<button onclick='this.remove()'>Dismiss</button><a href=#end>End</a>", ["focus-lost"]),
        ("<button onclick='this.remove(); end.focus()'>Dismiss</button><a href=#end id=end>End</a>", []),
        (TRAP.format(""), ["focus-trap"]),
        (TRAP.format("if (event.key === 'Escape') end.focus()"), []),
    ],
)
def test_focus_that_is_lost_or_trapped(findings, html, kinds):
    assert [found.data["kind"] for found in findings("keyboard", page(html))] == kinds


FLOW = [{"fill": "Email", "with": "grace@example.com"}, {"press": "Enter"}]


@pytest.mark.parametrize(
    ("last", "fault"),
    [
        (
            [
                {"expect_call": "save-contact", "arguments": {"email": "grace@example.com"}},
                {"expect_text": "Saved Ada"},
            ],
            None,
        ),
        ([{"expect_call": "save-contact", "arguments": {"email": "ada@example.com"}}], "called with"),
        ([{"expect_text": "Deleted"}], "Saved Ada"),
        ([{"click": "Safe"}, {"click": "Never tried"}], 'The nearest is "Save"'),
    ],
)
def test_a_scenario_s_steps(findings, last, fault):
    scenario = {"scenario": 1, "result": {}, "replies": REPLIES, "steps": FLOW + last}
    found = findings("step", form_app("'Saved ' + data.result.structuredContent.name"), scenario)
    assert [(one.data["step"], fault in one.message) for one in found] == ([(3, True)] if fault else [])


def test_a_malformed_step_is_named(findings):
    with pytest.raises(DesignerError, match='step 1 needs "with"'):
        findings("step", page(""), {"scenario": 1, "result": {}, "steps": [{"fill": "Email"}]})


def test_a_page_is_given_its_own_time_however_slowly_it_runs(findings):
    html = """<p id=out>undefined</p><script>let left = 25;
    const tick = () => { for (const until = performance.now() + 50; performance.now() < until; );
      if (--left) setTimeout(tick, 16); else out.textContent = "Ready"; }; tick()</script>"""
    assert not findings("junk-text", page(html))


def test_the_app_that_takes_the_memory_is_blamed(browser, tmp_path):
    eats = "<script>const kept = []; setInterval(() => kept.push(new Uint8Array(1e8).fill(1)), 3000)</script>"
    save(tmp_path, "a", page("Growing" + eats), None)
    save(tmp_path, "b", page("Still"), None)
    selection = Selection(states=["data"], widths=[400], schemes=["light"])
    report = run_check(load_project(tmp_path), selection, choose_rules(["hang"]), browser, cached=False)
    assert [(found.app, found.data["kind"]) for found in report.findings] == [("a", "memory")]


def test_a_control_that_only_logs_to_the_host_is_not_dead(findings):
    log = 'log.onclick = () => send({method: "notifications/message", params: {level: "info", data: "Hi"}})'
    assert findings("dead-control", mcp_app("<button id=log>Log</button>", log)) == ()


def test_a_second_clear_is_not_dead(findings):
    clear = 'wipe.onclick = () => document.querySelector("#log")?.remove()'
    html = mcp_app("<button id=wipe>Clear</button><p id=log>One line</p>", clear)
    assert findings("dead-control", html) == ()


def test_a_map_has_placed_its_pins_before_each_press(browser, tmp_path):
    create_project(tmp_path, empty=True)
    api.add_app(tmp_path, "map", recipe="map")
    selection = Selection(states=["data"], widths=[280], schemes=["dark"], depth=1)
    report = run_check(
        load_project(tmp_path), selection, choose_rules(["clipped-text"]), browser, cached=False
    )
    assert report.findings == ()
    assert "reach" not in report.pressed["map"]["not_reached"]


def test_progress_goes_on_while_controls_are_pressed(browser, tmp_path):
    html = page("".join(f"<button onclick=\"console.error('{name}')\">{name}</button>" for name in "ABCDEF"))
    project, progress, at_presses = load_project(save(tmp_path, "app", html, None)), [], []

    def hear(entry, _scene):
        if entry.source == "console":
            at_presses.append(progress[-1])

    browser.board.traffic.connect(hear)
    rules = choose_rules(["dead-control"])
    run_check(project, Selection(), rules, browser, lambda done, _: progress.append(done), cached=False)
    browser.board.traffic.disconnect(hear)
    assert progress == sorted(progress)
    assert at_presses[0] < at_presses[-1] < progress[-1]
