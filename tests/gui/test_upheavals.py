"""The window lives through what happens to its folder, and says what happened."""

import shutil

from designer.gui.launch import dispose, open_window
from designer.gui.model.preferences import Preferences
from designer.gui.panels.history import SafetyBanner
from designer.project.load import load_project
from tests.support.inspecting import style_of
from tests.support.window import Driver


def test_a_thousand_files_change_at_once(launch, project_dir):
    driver = launch(project_dir)
    for number in range(1000):
        (project_dir / f"apps/dashboard/fixtures/n{number}.json").write_text(
            f'{{"metrics": {{"a": {number}}}}}'
        )
    (project_dir / "apps/dashboard/fixtures/default.json").write_text('{"metrics": {"lastOfAll": 1}}')
    driver.until_text("Last of all")
    driver.until(lambda: driver.window.sidebar.fixtures.count() > 1000)


def test_an_edit_to_a_folder_that_is_gone_is_kept_until_it_is_back(launch, project_dir, tmp_path):
    driver, file = launch(project_dir), project_dir / "apps/dashboard/style.css"
    shutil.move(project_dir, tmp_path / "away")
    assert not driver.workspace.edits.apply("Edit", {file: "h1 { color: red }"})
    banner = driver.window.findChild(SafetyBanner)
    assert "the folder is gone" in banner.text.text()
    assert not project_dir.exists()
    shutil.move(tmp_path / "away", project_dir)
    banner.buttons[0].click()
    assert (file.read_text(), banner.isVisible()) == ("h1 { color: red }", False)


def test_two_windows_on_one_project_follow_each_other_and_neither_undoes_the_other(
    launch, project_dir, qtbot, tmp_path
):
    first, file = launch(project_dir), project_dir / "apps/dashboard/style.css"
    second = Driver(open_window(load_project(project_dir), Preferences(tmp_path / "other")), qtbot)
    try:
        first.workspace.edits.apply("Edit", {file: "h1 { color: red }"})
        second.until(lambda: style_of(second, "h1", "color") == {"rgb(255, 0, 0)"})
        second.workspace.edits.apply("Edit", {file: "h1 { color: blue }"})
        first.until(lambda: style_of(first, "h1", "color") == {"rgb(0, 0, 255)"})
        first.workspace.edits.undo()
        assert file.read_text() == "h1 { color: blue }"
        assert "changed outside" in first.window.board_area.notice_text.text()
    finally:
        dispose(second.window)


def test_the_toolbar_does_not_widen_a_first_window(project_dir, tmp_path, qtbot):
    window = open_window(load_project(project_dir), Preferences(tmp_path / "first"))
    try:
        Driver(window, qtbot).settle()
        assert window.width() <= max(window.screen().availableSize().width(), window.minimumWidth())
    finally:
        dispose(window)
