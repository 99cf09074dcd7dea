"""The Code and Data tabs, and the promise that no edit is lost."""

import json

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton

from designer.gui.editor.syntax import lex
from designer.gui.panels.history import SafetyBanner
from tests.support.apps import few_cells, snapshot
from tests.support.inspecting import style_of
from tests.support.window import answer_dialog, press

RED = {"rgb(255, 0, 0)"}


def type_style(driver, text="h1 { color: red }"):
    editor = driver.window.show_page("Code").editor
    editor.area.setFocus()
    QTest.keyClicks(editor.area, text)
    return editor


def choose(menu, title):
    next(action for action in menu.actions() if action.text().startswith(title)).trigger()


def test_typing_is_previewed_marked_saved_and_undone(launch, project_dir):
    driver, before = launch(project_dir), snapshot(project_dir)
    editor = type_style(driver, "h1 {")
    QTest.keyClick(editor.area, Qt.Key.Key_Return)
    QTest.keyClicks(editor.area, "color red }")
    driver.until(lambda: "Line 2" in editor.mistake.text())
    editor.find_bar.wanted.setText("COLOR ")
    editor.find_bar.instead.setText("color: ")
    editor.find_bar.replace_all()
    driver.until(lambda: style_of(driver, "h1", "color") == RED)
    assert snapshot(project_dir) == before

    press(driver, "Ctrl+S")
    assert (project_dir / "apps/dashboard/style.css").read_text() == "h1 {\n  color: red }"
    while driver.workspace.edits.history.done:
        QTest.keySequence(editor.area, "Ctrl+Z")
    assert (snapshot(project_dir), editor.area.toPlainText()) == (before, "")


def test_the_code_tabs_buttons_are_whole_on_a_laptop(launch, project_dir):
    driver = launch(project_dir)
    type_style(driver)
    page = driver.window.show_page("Code")

    def whole():
        buttons = [one for one in driver.window.drawer.findChildren(QPushButton) if one.isVisible()]
        return {one.text() for one in buttons if one.width() >= one.sizeHint().width()}

    driver.until(lambda: whole() >= {"Save", "Discard", "Open in my editor"})
    assert page.files.width() >= page.files.sizeHint().width()


def test_unsaved_text_comes_back_and_a_conflict_keeps_both(launch, project_dir):
    type_style(launch(project_dir))
    driver = launch(project_dir)
    banner = driver.window.findChild(SafetyBanner)
    assert "back from last time" in banner.text.text()
    assert style_of(driver, "h1", "color") == RED

    file = project_dir / "apps/dashboard/style.css"
    file.write_text("h1 { color: blue }")
    driver.until(lambda: "changed on disk" in banner.text.text())
    banner.buttons[0].click()
    assert (file.read_text(), file.with_name("style.css.from-disk").read_text()) == (
        "h1 { color: red }",
        "h1 { color: blue }",
    )

    file.write_text("/* later */")
    press(driver, "Ctrl+Z")
    assert "changed outside" in driver.window.board_area.notice_text.text()
    assert file.read_text() == "/* later */"


def test_the_data_tab_marks_the_schema_and_keeps_every_other_byte(launch, project_dir):
    file = project_dir / "apps/dashboard/fixtures/default.json"
    text = (
        '\ufeff{\r\n"id": 9007199254740993, "gap": "a\u00a0\u2029😀",\r\n"title": "Old",\r\n"metrics": 3\r\n}'
    )
    file.write_bytes(text.encode())
    driver = launch(project_dir)
    page = driver.window.show_page("Data")
    driver.until(lambda: "metrics" in page.editor.area.marks.get(4, ""))
    driver.until(lambda: "round" in page.editor.area.marks.get(2, ""))
    page.editor.area.find(": 3")
    QTest.keyClicks(page.editor.area, ': {"visits": 4321}')
    driver.until_text("4,321")
    driver.workspace.edits.save()
    assert file.read_bytes() == text.replace(": 3", ': {"visits": 4321}').encode()

    QGuiApplication.clipboard().setText('Here: <!--APP_DATA:{"metrics": {"visits": 77}}:END_APP_DATA-->')
    answer_dialog(driver, "Add", "reply")
    choose(page.adding, "Paste")
    driver.until_text("77")
    choose(page.changing, "Delete")
    assert (driver.workspace.view.fixture, driver.workspace.problems) == ("default", ())
    choose(page.adding, "Generate")
    assert json.loads(page.editor.area.text)
    assert driver.workspace.view.fixture.startswith("stress-")


def test_the_data_tab_undoes_only_its_deletion_and_follows_no_link_out(launch, project_dir, tmp_path):
    fixtures, style = project_dir / "apps/dashboard/fixtures", project_dir / "apps/dashboard/style.css"
    (tmp_path / "secret.json").write_text('{"secret": 1}')
    (few_cells(project_dir) / fixtures / "linked.json").symlink_to(tmp_path / "secret.json")
    (fixtures / "old.json").write_bytes(b'{"title": "caf\xe9"}')
    driver = launch(project_dir)
    page = driver.window.show_page("Data")
    choose(page.changing, "Delete")
    driver.workspace.edits.apply("Restyle", {style: "h1 { color: red }"})
    next(one for one in driver.window.board_area.findChildren(QPushButton) if one.text() == "Undo").click()
    assert (style.exists(), (fixtures / "default.json").exists()) == (True, True)

    driver.view(fixture="old")
    assert page.editor.mistake.text() == "This is not UTF-8 text; save the file as UTF-8"
    driver.view(fixture="linked")
    assert page.editor.area.toPlainText() == ""
    seen = answer_dialog(driver, "OK")
    choose(page.adding, "Duplicate")
    driver.until(lambda: seen)
    assert "outside the open folder" in seen[0]


def test_script_inside_html_is_coloured_as_script():
    lines = lex("<script>\nconst a = 1; /* x\ny */\n</script>", ".j2")
    assert (lines[1][0], lines[2]) == ((0, 5, "code_keyword"), [(0, 4, "muted")])
