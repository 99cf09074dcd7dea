from designer.gui.panels.app_tab.settings import Settings
from designer.gui.panels.new_app.dialog import NewAppDialog
from designer.gui.panels.new_app.gallery import RECIPES, TEMPLATES
from tests.support.apps import small_project, snapshot


def test_a_recipe_becomes_an_app_in_one_step_that_can_be_undone(launch, tmp_path):
    project = small_project(tmp_path.resolve() / "Shop", [])
    before, driver = snapshot(project), launch(project)
    driver.window.all_actions.add_app.trigger()
    dialog = driver.window.findChild(NewAppDialog)
    gallery = dialog.gallery
    assert gallery.shown[:2] == ["layout", "photo-carousel"]
    assert not gallery.cards["grid"].isVisible()

    dialog.take('[{"name": "Ada", "age": 36}, {"name": "Alan", "age": 41}]')
    assert gallery.tabs[TEMPLATES].isChecked()

    gallery.tabs[RECIPES].trigger()
    gallery.cards["cart"].click()
    driver.until(lambda: "its own sample data" in dialog.mistake.text())
    dialog.take("")
    dialog._add()
    driver.until_text("$127.50")
    assert (project / "apps/cart/fixtures/mug.svg").exists()

    page = driver.window.show_page("App")
    driver.until(lambda: page.findChild(Settings))

    driver.workspace.edits.undo()
    assert snapshot(project) == before
