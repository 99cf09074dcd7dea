"""The background check, and what can be done with a finding."""

import tomllib

import psutil
from PySide6.QtCore import QProcess
from PySide6.QtWidgets import QPushButton

from designer.theme.colour import parse_colour
from designer.theme.derive import colour_files
from tests.support.apps import few_cells, small_project
from tests.support.processes import has_ended
from tests.support.window import answer_dialog

PLACES = "return [...document.querySelectorAll('.frame')].map((frame) => frame.getBoundingClientRect().top)"


def click(driver, title):
    driver.window.show_page("Findings")
    next(
        one
        for one in driver.window.findings.findChildren(QPushButton)
        if one.text() == title and one.isVisible()
    ).click()


def test_an_edit_is_checked_in_the_background_then_shown_and_waived(launch, tmp_path):
    project = few_cells(small_project(tmp_path.resolve() / "project", ["timeline"]))
    driver = launch(project, background=True)
    workspace, places = driver.workspace, driver.on_board(PLACES)
    rules = "@media (431px <= width <= 437px) { h1 { width: 600px } } .header { overflow: visible }"
    workspace.edits.apply(
        "Edit", {project / "apps/timeline/style.css": rules + " #subtitle { color: var(--border) }"}
    )
    progress = driver.window.status.background
    driver.until(lambda: progress.isVisible() and progress.text().endswith("views"))
    driver.until(lambda: workspace.checks.has_checked("timeline"))
    assert not progress.isVisible()
    driver.until(lambda: "error" in driver.on_board("return document.querySelector('.badge').textContent"))
    assert driver.on_board(PLACES) == places
    assert driver.window.sidebar.apps.rows[0].figure_role == "error"

    overflow = next(finding for finding in workspace.findings if finding.rule == "overflow")
    workspace.go_to(overflow)
    driver.until(lambda: driver.in_pane("return !!document.querySelector('.marked')"))
    assert 431 <= driver.in_pane("return app.innerWidth") <= 437

    workspace.checks.in_background = False
    answer_dialog(driver, "Waive", "Agreed with the client")
    click(driver, "Waive…")
    waivers = tomllib.loads((project / "designer.toml").read_text(encoding="utf-8"))["waivers"]
    assert [waiver["reason"] for waiver in waivers] == ["Agreed with the client"]


def test_fix_keeps_a_pale_brand_colour_on_the_buttons(launch, tmp_path):
    driver = launch(small_project(tmp_path.resolve() / "project", []))
    workspace, brand = driver.workspace, parse_colour("#ffc629")
    workspace.edits.apply("Edit", colour_files(workspace.content.theme, {"light": {"accent": brand}}))
    driver.window.show_page("Findings")
    driver.until(lambda: any(one.text() == "Fix" for one in driver.window.findings.findChildren(QPushButton)))
    click(driver, "Fix")
    driver.until(lambda: not workspace.findings)
    assert workspace.content.theme.colours("light")["accent"].hex == brand.hex


def test_after_a_pause_an_export_finds_every_app_checked(launch, tmp_path, monkeypatch):
    monkeypatch.setenv("MCP_DESIGNER_CACHE", str(tmp_path / "cache"))
    project = few_cells(small_project(tmp_path.resolve() / "project", ["detail", "timeline"]))
    driver = launch(project, background=True)
    driver.until(lambda: driver.workspace.checks.has_checked("detail"))
    driver.until(lambda: driver.workspace.checks.has_checked("timeline"))

    def kept():
        return {file: file.stat().st_mtime_ns for file in (tmp_path / "cache/check").iterdir()}

    before = kept()
    driver.window.commands.export_to(tmp_path / "out")
    driver.until(lambda: "Exported 2 apps" in driver.window.board_area.notice_text.text())
    assert len(before) == 2
    assert kept() == before


def test_a_cancelled_export_leaves_no_process_and_no_folder(launch, project_dir, tmp_path, monkeypatch):
    monkeypatch.setenv("MCP_DESIGNER_CACHE", str(tmp_path / "cache"))
    driver, counts = launch(project_dir), []
    commands = driver.window.commands
    commands.job.progressed.connect(lambda done, _total: counts.append(done))
    commands.export_to(tmp_path / "out")
    driver.until(lambda: any(counts))
    check = psutil.Process(commands.job.findChild(QProcess).processId())
    started = [check, *check.children(recursive=True)]
    driver.window.all_actions.cancel_check.trigger()
    driver.until(lambda: all(map(has_ended, started)))
    assert driver.window.all_actions.export.isEnabled()
    assert not (tmp_path / "out").exists()
