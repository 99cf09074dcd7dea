import pytest
from PySide6.QtWidgets import QToolButton

from designer.base.errors import DesignerError
from designer.builder.build import build_app
from designer.gui.panels.variants import Variants
from designer.project import variants
from designer.project.load import load_project
from tests.support.properties import LAYOUT, TITLE, Panel, click, write_project
from tests.support.window import answer_dialog, press


def folder(root):
    return {path: path.is_file() and path.read_bytes() for path in root.rglob("*")}


def exported(root):
    project = load_project(root)
    return build_app(project, project.app("hotels")).html


def test_variants_are_made_compared_chosen_renamed_and_deleted(launch, tmp_path):
    root = write_project(tmp_path / "p")
    before, app, driver = folder(root), root / "apps" / "hotels", launch(root)
    panel, commands, edits = Panel(driver), driver.window.findChild(Variants), driver.workspace.edits
    assert commands.bar.isHidden()
    answer_dialog(driver, "Add", "Bold")
    click(panel["variants.add"].button)
    panel.select(TITLE)
    panel.type("text", "Stay by the sea")
    driver.until(lambda: "Stay by the sea" in driver.text("variant Bold"))
    driver.until(lambda: "Hotels by the sea" in driver.text("variant Original"))
    assert (app / "layout.json").read_text(encoding="utf-8") == LAYOUT
    assert "Stay by" not in exported(root)

    commands.next.trigger()
    assert panel.saved == LAYOUT
    press(driver, "Ctrl+Z")
    assert panel.editor.file.name == "Bold.json"
    edits.redo()

    commands.choose.trigger()
    assert "Stay by" in exported(root)
    assert [path.name for path in (app / "variants").iterdir()] == ["Original.json"]
    assert not commands.delete.isEnabled()
    answer_dialog(driver, "Rename", "Final")
    commands.rename.trigger()
    assert list(driver.board.panes) == ["variant Original", "variant Final"]

    click(
        next(
            each
            for each in commands.bar.findChildren(QToolButton)
            if each.defaultAction() is commands.tabs["Original"]
        )
    )
    assert panel.saved == LAYOUT
    commands.delete.trigger()
    driver.until_text("Stay by the sea")
    assert commands.bar.isHidden()
    assert len(edits.history.done) == 5
    for _ in range(5):
        edits.undo()
    assert folder(root) == before
    driver.until_text("Hotels by the sea")


@pytest.mark.parametrize("name", ["original", "../layout", "", "CON"])
def test_a_name_that_is_taken_or_is_no_file_name_is_refused(tmp_path, name):
    project = load_project(write_project(tmp_path / "p"))
    with pytest.raises(DesignerError, match="variant"):
        variants.add_variant(project, project.app("hotels"), name)
