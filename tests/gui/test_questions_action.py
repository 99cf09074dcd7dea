from PySide6.QtGui import QAction

from tests.support.apps import small_project
from tests.support.window import answer_dialog


def test_questions_are_generated_shown_and_undone(launch, tmp_path):
    (tmp_path / "guide.md").write_text("# Can I pay by invoice?", encoding="utf-8")
    driver = launch(small_project(tmp_path / "project", ["chat", "grid"]))
    action = next(one for one in driver.window.findChildren(QAction) if "example &questions" in one.text())
    driver.view(app="grid")
    driver.until(lambda: not action.isEnabled())
    driver.view(app="chat", state="empty")
    driver.until(action.isEnabled)

    seen = answer_dialog(driver, "Generate", tmp_path / "gone")
    action.trigger()
    assert "missing" in seen[0]
    answer_dialog(driver, "Generate", tmp_path / "guide.md")
    action.trigger()
    driver.until_text("Can I pay by invoice?")
    driver.workspace.edits.undo()
    driver.until_text("How do I invite my team?")
