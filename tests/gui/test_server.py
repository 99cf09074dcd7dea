import copy
import json
import sys

import pytest
from PySide6.QtWidgets import QFileDialog

from designer.base.toml_edit import set_toml
from designer.gui.panels.server.window import ServerWindow
from designer.live.target import Target
from tests.support.servers import EXAMPLES, all_text, example_server, shop_server, shown_of
from tests.support.window import answer_dialog, answering, press

KEY = "hunter2-hunter2"


@pytest.fixture
def open_server(launch, project_dir):
    """The Server window, and a driver for its board."""

    def open_():
        main = launch(project_dir)
        press(main, "Ctrl+Shift+L")
        window, driver = main.window.findChild(ServerWindow), copy.copy(main)
        driver.board = window.results.preview.board
        return window, driver

    return open_


def connect(window, driver, command):
    window.bar.address.setText(Target(command).line)
    window.bar.address.returnPressed.emit()
    driver.until(lambda: window.session.connected or window.session.failure)
    assert window.session.failure == ""


def call(window, driver, tool=None):
    if tool:
        window.tools.list.setCurrentRow([row.key for row in window.tools.list.rows].index(tool))
    with answering(driver, lambda text: "does not say" in text):
        window.form.go.click()
    driver.until(lambda: not window.session.calling)


def test_the_example_servers_apps_work_live(open_server):
    window, driver = open_server()
    for name in EXAMPLES:
        connect(window, driver, example_server(name))
        with answering(driver, lambda _text: True):
            call(window, driver)
            relay = window.session.call.relay
            if name == "cohort-heatmap":
                driver.until(lambda relay=relay: relay.replies)
        for text in shown_of(name, relay.replies[0]["result"] if relay.replies else relay.result):
            driver.until_text(text)


def test_from_a_live_tool_to_an_app_and_its_fixtures(open_server, project_dir):
    window, driver = open_server()
    window.bar.settings.setPlainText(f"SHOP_KEY={KEY}")
    window.bar.remember.setChecked(True)
    connect(window, driver, shop_server())

    # The server's own app, whose calls are real. One is destructive, and one is not for apps.
    with answering(driver, lambda text: "does not say" in text) as asked:
        call(window, driver, "show-orders")
        driver.until_text("12 of A1")
    assert "clear-cart" in "".join(asked)
    driver.in_pane("app.more.click()")
    driver.until_text("12 of B2")
    assert "cleared" not in driver.text()
    assert "Alder Freight" not in driver.text()
    window.results.save_app.click()
    saved = json.loads((project_dir / "pulled/fixtures/show-orders/default.json").read_bytes())
    assert [reply["arguments"] for reply in saved["replies"]] == [{"sku": "A1"}, {"sku": "B2"}]

    call(window, driver, "list_customers")
    answer_dialog(driver, "Add")
    window.results.new_app.click()
    driver.until_text("Birch Foods")
    assert driver.workspace.content.app.tool == "list_customers"

    window.form.entries["limit"].setText("0")
    call(window, driver)
    assert "limit: expected at least 1" in window.form.mistake.text()
    window.form.entries["limit"].setText("1")
    window.form.entries["api_key"].setText(f"other-{KEY[::-1]}")
    call(window, driver)
    answer_dialog(driver, "Save", "../one")
    window.results.save.click()
    scenario = json.loads((project_dir / "apps/customers/fixtures/one.json").read_bytes())
    assert scenario["input"] == {"limit": 1, "api_key": "REDACTED"}
    assert len(scenario["result"]["structuredContent"]["customers"]) == 1

    window.results.apps.setCurrentText("dashboard")
    window.results.apps.activated.emit(0)
    drift = window.results.drift
    driver.until(lambda: ("error", "metrics") in [(one.severity, one.field) for one in drift.shown])
    (project_dir / "apps/dashboard/schema.json").write_text('{"type": "array"}')
    driver.until(lambda: any("the app expects array" in one.message for one in drift.shown))

    call(window, driver, "crash")
    driver.until(lambda: "out of memory, with the key REDACTED" in window.failure.toPlainText())
    assert window.bar.go.text() == "Connect"
    assert "${SHOP_KEY}" in all_text(project_dir)
    assert KEY not in all_text(project_dir)


def test_a_tool_that_writes_is_asked_about_each_time_and_one_with_no_hints_once(open_server, tmp_path):
    window, driver = open_server()
    log, hints = tmp_path / "calls", {"slow": {"readOnlyHint": False}, "get-stock": {"readOnlyHint": True}}
    window.bar.settings.setPlainText(f"CALL_LOG={log}\nSHOP_HINTS={json.dumps(hints)}")

    def questions(tool, agree):
        window.session.choose(tool)
        with answering(driver, lambda _text: agree) as asked:
            window.form.go.click()
        driver.until(lambda: not window.session.calling)
        return len(asked)

    connect(window, driver, shop_server())
    assert questions("get-stock", False) == 0
    assert [questions("slow", agree) for agree in (False, True, False)] == [1, 1, 1]
    assert [questions("list_customers", agree) for agree in (False, True, False)] == [1, 1, 0]
    assert log.read_text().split() == ["get-stock", "slow", "list_customers", "list_customers"]
    connect(window, driver, shop_server())
    assert questions("list_customers", False) == 1


def test_a_stored_command_runs_only_after_consent(open_server, project_dir, tmp_path):
    ran, settings = tmp_path / "ran", project_dir / "designer.toml"
    command = [sys.executable, "-c", f"open({str(ran)!r}, 'w')"]
    settings.write_text(
        set_toml(settings.read_text(encoding="utf-8"), ["server", "command"], command), "utf-8"
    )
    before = all_text(project_dir)
    window, driver = open_server()
    asked = answer_dialog(driver, "Cancel")
    window.bar.review.click()
    assert Target(tuple(command)).line in asked[0]
    assert (window.bar.address.text(), window.session.last) == ("", None)

    answer_dialog(driver, "Agree and connect")
    window.bar.review.click()
    driver.until(lambda: window.session.failure)
    assert ran.exists()
    assert all_text(project_dir) == before

    window, driver = open_server()
    assert not window.bar.offer.isVisible()
    assert (window.bar.address.text(), window.session.last) == (Target(tuple(command)).line, None)


def test_an_analysis_becomes_apps_in_one_step(launch, project_dir, tmp_path, monkeypatch):
    (file := tmp_path / "api.md").write_text(
        "## App Candidates\n- Deal Board (Kanban)\n- deal (Detail Card)\n"
    )
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(file), ""))
    driver = launch(project_dir)
    answer_dialog(driver, "Add")
    next(action for action in driver.window.actions() if "analysis" in action.text()).trigger()
    apps = {app.name: app.template for app in driver.workspace.content.project.apps}
    assert (apps["deal-board"], apps["deal"]) == ("pipeline", "detail")
    driver.workspace.edits.undo()
    assert not (project_dir / "apps/deal").exists()
