"""Everyday sequences in which an edit could be lost, made by accident, or a traceback raised."""

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QAbstractSlider, QAbstractSpinBox, QApplication, QCheckBox, QComboBox

from designer.gui.panels.app_tab.app_commands import AppCommands
from tests.support.apps import few_cells, small_project, snapshot
from tests.support.window import answer_dialog

STYLE = "h1 { color: red }"


def test_text_typed_into_a_new_file_follows_a_rename_and_a_copy(launch, project_dir, tmp_path):
    driver = launch(few_cells(project_dir))
    edits = driver.workspace.edits
    edits.type_in(project_dir / "apps/dashboard/style.css", STYLE, None)
    answer_dialog(driver, "Rename", "home")
    driver.window.findChild(AppCommands).rename.trigger()
    assert (project_dir / "apps/home/style.css").read_text() == STYLE

    edits.type_in(project_dir / "apps/grid/style.css", STYLE, None)
    seen = answer_dialog(driver, "Save", "~no-such-user/copy")
    driver.window.commands.save_copy()
    assert "home folder" in seen[0]
    answer_dialog(driver, "Save", tmp_path / "copy")
    driver.window.commands.save_copy()
    assert (tmp_path / "copy/apps/grid/style.css").read_text() == STYLE


def test_the_wheel_edits_nothing_and_a_replaced_page_leaves_no_listener(launch, tmp_path):
    driver = launch(small_project(tmp_path.resolve() / "first", []))
    QTimer.singleShot(0, lambda: QApplication.activeModalWidget().findChild(QCheckBox).click())
    answer_dialog(driver, "Create", '"empty"')
    driver.window.commands.new_project()
    assert (driver.workspace.content.project.name, driver.workspace.content.app) == ("empty", None)
    driver.window.show_page("App")
    driver.window.commands.open(few_cells(small_project(tmp_path.resolve() / "full", ["grid"])))
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    driver.window.chrome.set_appearance("light")

    before, at = snapshot(tmp_path / "full"), QPointF(4, 4)
    held = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False
    for title in ("App", "Theme"):
        page = driver.window.show_page(title)
        for control in (
            one for kind in (QComboBox, QAbstractSpinBox, QAbstractSlider) for one in page.findChildren(kind)
        ):
            QApplication.sendEvent(control, QWheelEvent(at, at, QPoint(), QPoint(0, -120), *held))
    assert snapshot(tmp_path / "full") == before
