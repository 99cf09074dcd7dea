"""Record, and a finding's steps, in the window."""

import json

from PySide6.QtWidgets import QDialog, QToolButton

from designer.check.findings import Finding
from designer.host.scene import Cell
from designer.project.scaffold import add_app, create_project
from designer.project.steps import Step
from tests.support.apps import mcp_app, save
from tests.support.window import answer_dialog

BODY = "<label>Email <input id=email></label><button id=go>Save</button><p id=done></p>"
SCRIPT = """go.onclick = (event) => { done.textContent = event.isTrusted ? "Saved" : "Not by a user";
  done.before("The preview has no reply for the tool save-contact.");
  send({id: 1, method: "tools/call", params: {name: "save-contact", arguments: {email: email.value}}}); };"""
STEPS = (Step("fill", "Email", "ada@example.com"), Step("click", "Save"))


def test_a_finding_s_steps_are_replayed(launch, tmp_path):
    driver = launch(save(tmp_path, "app", mcp_app(BODY, SCRIPT)))
    cell = Cell("app", "default", "data", 400, "light", STEPS)
    driver.window.workspace.go_to(Finding("contrast", "error", "app", "Faint", "#done", (cell,), {}))
    driver.until_text("Saved")


def test_steps_reach_a_layout_that_was_in_design(launch, tmp_path):
    project = tmp_path.resolve() / "project"
    create_project(project, empty=True)
    add_app(project, "card", "layout")
    more = {"type": "disclosure", "label": "More", "children": [{"type": "text", "text": "Inside"}]}
    (project / "apps/card/layout.json").write_text(json.dumps({"root": more}), encoding="utf-8")
    (project / "apps/card/fixtures/default.json").write_text('{"title": "Hello"}', encoding="utf-8")
    driver = launch(project)
    cell = Cell("card", "default", "data", 400, "dark", (Step("click", "More"),))
    driver.workspace.go_to(Finding("contrast", "error", "card", "Faint", None, (cell,), {}))
    assert not driver.workspace.layout.designing
    driver.until_text("Inside")


def test_a_recording_becomes_a_scenario(launch, tmp_path):
    driver = launch(save(tmp_path, "app", mcp_app(BODY, SCRIPT)))
    workspace = driver.window.workspace
    record = next(action for action in driver.window.actions() if action.iconText() == "Record")
    button = driver.window.findChild(QToolButton, "record")
    at_rest = button.grab().toImage().pixelColor(3, button.height() // 2)
    record.trigger()
    driver.settle()
    assert button.grab().toImage().pixelColor(3, button.height() // 2) != at_rest
    # The same real input as a user's.
    pane, done = next(iter(workspace.board.panes.values())), []
    workspace.replay.start(pane, STEPS, lambda: done.append(True))
    driver.until(lambda: done)
    record.trigger()
    driver.until(lambda: any(dialog.isVisible() for dialog in driver.window.findChildren(QDialog)))
    answer_dialog(driver, "Save")
    driver.until(lambda: list(tmp_path.rglob("*flow.json")))
    [saved] = tmp_path.rglob("*flow.json")
    assert json.loads(saved.read_text(encoding="utf-8")) == {
        "scenario": 1,
        "result": {"n": 1},
        "steps": [
            {"fill": "Email", "with": "ada@example.com"},
            {"click": "Save"},
            {"expect_call": "save-contact", "arguments": {"email": "ada@example.com"}},
            {"expect_text": "Saved"},
        ],
    }
    assert "flow" in workspace.content.fixture_names


def test_replayed_keys_are_not_taken_for_the_window_s_shortcuts(launch, tmp_path):
    script = "let keys = ''; onkeydown = (event) => { done.textContent = `Keys ${(keys += event.key)}`; };"
    driver = launch(save(tmp_path, "app", mcp_app(BODY, script)))
    workspace, triggered, done = driver.window.workspace, [], []
    driver.window.activateWindow()
    driver.until(driver.window.isActiveWindow)
    for action in driver.window.actions():
        action.triggered.connect(lambda _, action=action: triggered.append(action.text()))
    steps = (Step("click", "Save"), *(Step("press", letter) for letter in "dlc"), Step("click", "Save"))
    key, pane = next(iter(workspace.board.panes.items()))
    workspace.replay.start(pane, steps, lambda: done.append(True))
    driver.until(lambda: done or triggered)
    assert triggered == []
    assert "Keys dlc" in driver.text(key)
