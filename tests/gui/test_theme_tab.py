import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox

from designer.gui.panels.theme_tab.import_dialog import ImportDialog
from designer.theme.palette import verdict
from designer.theme.shipped import present_theme
from tests.support.window import answer_dialog

LEFT = Qt.MouseButton.LeftButton


def saved(root):
    return {file.name: file.read_bytes() for file in (root / "theme").iterdir()}


def until_every_pane_has(driver, name, value):
    code = f"return app.getComputedStyle(app.document.documentElement).getPropertyValue('--{name}')"
    driver.until(lambda: all(driver.in_pane(code, key) == value for key in list(driver.board.panes)))


@pytest.fixture
def opened(launch, project_dir):
    driver = launch(project_dir)
    driver.view(scheme="dark")
    return driver, driver.window.show_page("Theme"), saved(project_dir)


def test_the_panes_follow_each_control_and_each_use_is_one_undo_step(opened, project_dir):
    driver, page, before = opened
    picker = page.colours.rows["accent"].open_picker()
    QTest.mousePress(picker.hue, LEFT, pos=QPoint(80, 8))
    QTest.mouseMove(picker.hue, QPoint(120, 8))
    until_every_pane_has(driver, "accent", picker.colour.hex)
    assert saved(project_dir) == before
    QTest.mouseRelease(picker.hue, LEFT, pos=QPoint(120, 8))
    picker.close()
    theme = present_theme(project_dir)
    assert theme.colours("dark")["accent"] == picker.colour
    assert theme.colours("dark")["accent-text"].blue > theme.colours("dark")["accent-text"].red
    assert saved(project_dir)["light.tokens.json"] == before["light.tokens.json"]

    slider = page.shape.rows["radius-"].slider
    slider.setSliderDown(True)
    for value in (2, 16):
        slider.setValue(value)
        until_every_pane_has(driver, "radius-md", f"{value}px")
    slider.setSliderDown(False)
    assert present_theme(project_dir).tokens["dark"]["radius-button"].css == "12px"

    for _ in range(2):
        QTest.keyClick(page.type.rows["font-size-body"].slider, Qt.Key.Key_Right)
    until_every_pane_has(driver, "font-size-body", "14px")
    page.font_choice.choose("Open Sans")
    assert present_theme(project_dir).tokens["dark"]["font-sans"].css.startswith('"Open Sans",-apple-system')

    page.brand_text.setText("0a66c2")
    QTest.keyClick(page.brand_text, Qt.Key.Key_Enter)
    assert page.verdict.text().startswith("All") and page.themes.currentIndex() == -1
    page.schemes["Light"].trigger()
    until_every_pane_has(driver, "accent", "#0a66c2")

    page.themes.activated.emit(page.themes.findData("high-contrast"))
    until_every_pane_has(driver, "text-heading", "#000000")
    for _ in range(6):
        assert saved(project_dir) != before
        driver.workspace.edits.undo()
    assert saved(project_dir) == before


def test_an_import_is_previewed_corrected_and_exported(opened, project_dir, tmp_path_factory):
    driver, page, before = opened
    sheet = tmp_path_factory.mktemp("in") / "acme.css"
    sheet.write_text(":root{--background:#101418;--foreground:#eee;--primary:#4da3ff;--lime:#a3e635}")
    page.commands.import_file(sheet)
    until_every_pane_has(driver, "accent", "#4da3ff")
    driver.window.findChild(ImportDialog).reject()
    until_every_pane_has(driver, "accent", "#ff6d5a")
    assert saved(project_dir) == before

    page.commands.import_file(sheet)
    dialog = driver.window.findChildren(ImportDialog)[-1]
    place = next(at for at, cell in dialog.cells.items() if (cell.role, cell.scheme) == ("accent", "dark"))
    assert dialog.table.item(*place).text() == "--primary"
    dialog.correct(dialog.cells[place], "--nothing")
    assert "no token named" in dialog.outcome.text()
    dialog.table.editItem(dialog.table.item(*place))
    box = dialog.table.findChild(QComboBox)
    box.setCurrentText("--lime")
    box.activated.emit(box.findText("--lime"))
    until_every_pane_has(driver, "accent", "#a3e635")
    dialog.go.click()
    theme = present_theme(project_dir)
    assert (theme.colours("dark")["accent"].hex, verdict(theme)[:3]) == ("#a3e635", "All")
    answer_dialog(driver, "Replace and keep copies")
    page.commands.export(sheet)
    assert "--lime:#a3e635" in sheet.with_name("acme.css.backup").read_text()
    assert "--accent: #a3e635;" in sheet.read_text()
