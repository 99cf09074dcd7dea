"""The window by its keys."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication


def test_tab_goes_in_reading_order_and_undo_shows_the_app_it_changes(launch, project_dir):
    driver = launch(project_dir)
    window = driver.window
    window.activateWindow()
    driver.until(window.isActiveWindow)
    window.show_page("Findings")
    window.show_page("App")
    driver.settle()
    buttons = {
        one.text(): one
        for one in window.findChildren(QAbstractButton)
        if one.isVisible() and not window.status.isAncestorOf(one)
    }
    steps = {"Element": "App", "App": "Theme", "Messages": "Chat", "Chat": "Code"}
    for first, second in steps.items():
        buttons[first].setFocus()
        QTest.keyClick(buttons[first], Qt.Key.Key_Tab)
        assert QApplication.focusWidget().text() == second

    driver.workspace.edits.apply("Restyle", {project_dir / "apps/grid/style.css": "p { margin: 0 }\n"})
    assert driver.workspace.content.app.name == "dashboard"
    QTest.keyClick(window, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert not (project_dir / "apps/grid/style.css").exists()
    assert driver.workspace.content.app.name == "grid"
