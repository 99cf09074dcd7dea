import json
import tomllib
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from designer.gui.panels.app_tab.app_commands import AppCommands
from tests.support.apps import snapshot
from tests.support.window import answer_dialog, undo_all

RESPONSES = Path(__file__).parents[1] / "infer" / "responses.json"
HEADINGS = "return [...app.document.querySelectorAll('th [data-field]')].map((th) => th.textContent)"


def control(parent, name):
    return next(
        one for one in parent.findChildren(QWidget) if one.accessibleName() == name and one.isVisible()
    )


def test_the_tab_reshapes_an_app_and_undo_restores_every_byte(launch, project_dir):
    before, driver = snapshot(project_dir), launch(project_dir)
    driver.view(app="grid", mode="single", width=800)
    page = driver.window.show_page("App")
    driver.until(lambda: page.edited.shown and page.edited.tones)
    first, second, third, *rest = driver.in_pane(HEADINGS)
    rows = control(page, "Columns")

    def shows(*headings):
        driver.until(lambda: driver.in_pane(HEADINGS) == [*headings, *rest])

    start, end = (rows.visualItemRect(rows.item(at)).center() for at in (2, 0))
    QTest.mousePress(rows.viewport(), Qt.MouseButton.LeftButton, pos=start)
    QTest.mouseMove(rows.viewport(), end)
    QTest.mouseRelease(rows.viewport(), Qt.MouseButton.LeftButton, pos=end)
    shows(third, first, second)
    assert len(driver.workspace.edits.history.done) == 1

    QTest.keyClick(rows, Qt.Key.Key_Down, Qt.KeyboardModifier.AltModifier)
    QTest.keyClick(rows, Qt.Key.Key_F2)
    QTest.keyClicks(editor := rows.findChild(QLineEdit), "Health")
    QTest.keyClick(editor, Qt.Key.Key_Return)
    shows(first, "Health", second)
    rows.setCurrentRow(2)
    QTest.keyClick(rows, Qt.Key.Key_Space)
    shows(first, "Health")

    answer_dialog(driver, "Choose", "id")
    control(page, "Add to the columns").click()
    rest.append("ID")
    shows(first, "Health")

    driver.until(
        lambda: any(
            one.accessibleName() == "Active: danger" and one.isVisible() for one in page.findChildren(QWidget)
        )
    )
    control(page, "Active: danger").click()
    control(page, "Density: Compact").click()
    control(page, "Title").setText("Accounts")
    driver.until_text("Accounts")
    driver.until(lambda: driver.in_pane("return app.document.body.dataset.density") == "compact")
    assert (
        driver.in_pane("return app.document.querySelector('.badge[title=Active]').dataset.tone") == "danger"
    )

    def fill_in_action():
        form = QApplication.activeModalWidget()
        control(form, "Action: Send a message").click()
        control(form, "Label").setText("Explain")
        control(form, "Message").setText("Explain this list")
        form.go.click()

    QTimer.singleShot(0, fill_in_action)
    control(page, "Add to the actions").click()
    driver.until_text("Explain")

    commands = driver.window.findChild(AppCommands)
    commands.blocks.aboutToShow.emit()
    next(action for action in commands.blocks.actions() if "header" in action.text()).trigger()
    assert "{% block header %}" in (project_dir / "apps/grid/app.html.j2").read_text(encoding="utf-8")
    commands.blocks.actions()[-1].trigger()
    assert ".badge {" in (project_dir / "apps/grid/template.css").read_text(encoding="utf-8")
    commands.stress.trigger()
    assert "stress-markup" in driver.workspace.content.fixture_names

    answer_dialog(driver, "Rename", "customers")
    control(page, "Rename app").click()
    assert driver.workspace.view.app == "customers"
    driver.until(lambda: page.edited.app.name == "customers" and page.widget().isVisible())
    control(page, "Delete app").click()
    assert [app.name for app in driver.workspace.content.project.apps] == ["dashboard"]
    undo_all(driver)
    assert snapshot(project_dir) == before


def test_pasted_data_becomes_an_app_in_one_step(launch, project_dir, tmp_path):
    before, driver = snapshot(project_dir), launch(project_dir)
    driver.view(mode="single")
    driver.window.all_actions.add_app.trigger()
    dialog = QApplication.activeModalWidget()
    dialog.data.setPlainText('{"a": 1,}')
    driver.until(lambda: "no comma" in dialog.mistake.text())
    (sheet := tmp_path / "बिक्री (final).csv").write_text(
        "Region,Sales\nNorth,10\nSouth,20\nWest,5\nTotal,35\n"
    )
    dialog.take(sheet)
    driver.until(lambda: dialog.name.placeholderText() == "बिक्री-final")
    assert 'Left out the row "Total"' in dialog.found.text()
    dialog.data.setPlainText(json.dumps(json.loads(RESPONSES.read_text(encoding="utf-8"))["deals"]))
    driver.until(lambda: dialog.settled)
    gallery = dialog.gallery
    assert (gallery.template, gallery.cards["pipeline"].remark) == ("pipeline", "Suggested")
    assert gallery.board.panes.keys() == {*gallery.shown, ""}
    assert "Negotiation" in json.dumps(gallery.board.panes[""].scene.data)

    dialog.name.setText("grid")
    QTest.keyClick(dialog.name, Qt.Key.Key_Return)
    assert "already" in dialog.mistake.text()
    dialog.name.setText("deals")
    QTest.keyClick(dialog.name, Qt.Key.Key_Return)
    driver.until_text("Negotiation")
    assert tomllib.loads((project_dir / "apps/deals/app.toml").read_text(encoding="utf-8"))["mapping"][
        "group"
    ]
    driver.workspace.edits.undo()
    assert snapshot(project_dir) == before
