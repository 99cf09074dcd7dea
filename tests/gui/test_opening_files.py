"""A file that the desktop hands over opens its project."""

from PySide6.QtCore import QUrl
from PySide6.QtGui import QFileOpenEvent

from designer.gui.controls import dialogs
from designer.project.scaffold import create_project


def test_a_double_click_on_macos_opens_the_project_once_no_dialog_is_open(launch, qapp, qtbot, tmp_path):
    first, second = tmp_path.resolve() / "first", tmp_path.resolve() / "second"
    for folder in (first, second):
        create_project(folder, empty=True)
    window = launch(first / "project.mcpdesign").window
    dialogs.tell(window, "Busy", "A dialog is open.")
    qapp.sendEvent(qapp, QFileOpenEvent(QUrl.fromLocalFile(second / "project.mcpdesign")))
    qapp.processEvents()
    assert window.workspace.content.project.path == first
    qapp.activeModalWidget().accept()
    qtbot.waitUntil(lambda: window.workspace.content.project.path == second)
