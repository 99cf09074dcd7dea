"""The canvas keeps its room, and what is on it can be handed to others."""

import json
import tomllib

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QApplication, QFileDialog

from designer.gui.commands import Notice
from designer.gui.controls.app_choice import AppChoice
from designer.gui.panels.present import Presenter
from tests.support.apps import few_cells, localbosses_app, save
from tests.support.inspecting import rewrite
from tests.support.window import answer_dialog


def test_a_notice_floats_and_goes_with_the_next_edit_and_the_drawer_waits_to_be_asked(launch, project_dir):
    driver = launch(project_dir)
    window, view = driver.window, driver.board.view
    before, text = view.geometry(), window.board_area.notice_text
    window.commands.noticed.emit(Notice("Exported.", "Show folder", print))
    driver.until(lambda: text.isVisible() and text.visibleRegion().boundingRect().height() > 10)
    driver.settle()
    assert view.geometry() == before
    driver.workspace.edits.apply("Restyle", {project_dir / "apps/dashboard/style.css": "p { margin: 0 }\n"})
    assert not text.isVisible()

    for expected in (False, True, False):
        assert window.drawer.isVisible() == window.status.pages["Messages"].isChecked() == expected
        window.status.pages["Messages"].click()


def test_a_pane_and_the_canvas_are_pictured_at_twice_their_size(launch, tmp_path, monkeypatch):
    page = "<style>body{margin:0}</style><div style='height:1500px;background:#00f'></div>"
    page += "<div style='width:50px;height:50px;background:#f00'></div>"
    driver = launch(save(tmp_path, "app", localbosses_app(page)))
    presenter, scenes = driver.window.findChild(Presenter), [one.scene for one in driver.board.panes.values()]
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "pane.png"), ""))
    presenter.save(scenes[:1])
    picture = QImage(str(tmp_path / "pane.png"))
    assert picture.width() == 560
    red = [y for y in range(picture.height()) if picture.pixelColor(99, y) == QColor("#f00")]
    assert (len(red), red[-1] - red[0]) == (100, 99)
    assert picture.pixelColor(100, red[0]) != QColor("#f00")
    assert picture.pixelColor(559, red[0] - 1) == QColor("#00f")
    presenter.copy(scenes[:2])
    assert QApplication.clipboard().image().width() == 2 * (280 + 400 + 3 * 32)


def test_only_the_ticked_apps_are_exported_with_the_tokens(launch, project_dir, tmp_path):
    (few_cells(project_dir) / "apps/dashboard/app.js").write_text("throw new Error('left out')")
    driver, out = launch(project_dir), tmp_path / "out"

    def untick():
        driver.window.findChild(AppChoice).list.item(0).setCheckState(Qt.CheckState.Unchecked)
        answer_dialog(driver, "Export", out)

    QTimer.singleShot(0, untick)
    driver.window.all_actions.export.trigger()
    driver.until(lambda: "Exported 1 app" in driver.window.board_area.notice_text.text())
    assert [file.name for file in (out / "app-ui").iterdir()] == ["grid.html"]
    assert "accent" in json.loads((out / "tokens/tokens.json").read_text())["light"]
    assert "--accent:" in (out / "tokens/tokens.css").read_text()


def test_a_groups_heading_and_a_badge_are_typed_over_and_data_is_refused_at_once(launch, starter_dir):
    driver = launch(starter_dir)
    driver.view(app="detail", mode="single", width=400)
    rewrite(driver, "section.group > h2", "single", "Money matters")
    driver.until(lambda: "money matters" in driver.text().lower())
    rewrite(driver, ".badge", "single", "Going strong")
    driver.until_text("Going strong")
    settings = tomllib.loads((starter_dir / "apps/detail/app.toml").read_text(encoding="utf-8"))
    assert list(settings["options"]["status_labels"].values()) == ["Going strong"]

    driver.workspace.inspection.select("section.group dd :not(:has(*), svg *), section.group dd:not(:has(*))")
    driver.workspace.inspection.rewrite()
    driver.until(lambda: "cannot be changed here" in driver.window.board_area.notice_text.text())
    driver.until(lambda: driver.in_pane("return !document.querySelector('.rewrite')"))
