from itertools import product, takewhile

from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QLabel, QPushButton, QToolBar

from designer.project.load import load_project
from designer.project.recipes import shipped_recipes
from designer.project.templates import template_names
from designer.theme.colour import contrast_ratio, parse_colour
from tests.support.apps import few_cells, localbosses_app, replace_in, save, set_colour
from tests.support.window import answer_dialog, drop, press


def test_a_first_run_shows_the_starter_which_can_be_saved_elsewhere(launch, tmp_path):
    driver = launch()
    driver.until_text("Casa Laranjeira")
    assert "starter" in driver.window.board_area.notice_text.text()
    answer_dialog(driver, "Save", tmp_path / "Mine")
    driver.window.all_actions.save_copy.trigger()
    assert driver.workspace.content.project.name == "Mine"
    names = {*template_names(), *(recipe.name for recipe in shipped_recipes())}
    assert {app.name for app in load_project(tmp_path / "Mine").apps} == names
    assert (tmp_path / "Mine/apps/photo-carousel/fixtures/salina.svg").exists()


def test_one_key_switches_state_fixture_scheme_and_app(launch, project_dir):
    driver = launch(project_dir)
    for key, state in zip("12453", ("loading", "empty", "updating", "error", "data"), strict=True):
        press(driver, key)
        driver.until(lambda: driver.in_pane("return app.document.body.dataset.state") == state)  # noqa: B023
    press(driver, "D")
    driver.until(lambda: driver.in_pane("return app.document.documentElement.dataset.theme") == "light")
    before = driver.text()
    press(driver, "F")
    assert driver.workspace.view.fixture == driver.workspace.content.fixture_names[1]
    driver.until(lambda: driver.text() != before)
    press(driver, "J")
    assert (driver.workspace.view.app, driver.workspace.view.fixture) == ("grid", "default")


def test_the_next_run_has_the_same_project_and_layout(launch, project_dir):
    driver = launch(project_dir)
    driver.view(app="grid", mode="single", width=555, scheme="light", zoom=0.75)
    driver.window.show_page("Palette")
    driver.window.all_actions.appearances["light"].trigger()
    press(driver, "Ctrl+B")
    view = driver.workspace.view

    again = launch()
    assert (again.workspace.content.project.path, again.workspace.view) == (project_dir, view)
    assert (again.window.drawer.current, again.window.chrome.appearance) == ("Palette", "light")
    assert not again.window.sidebar.isVisible()


def test_dropped_html_is_opened_and_dropped_data_becomes_a_fixture(launch, project_dir, tmp_path):
    driver = launch(project_dir)
    drop(driver, save(tmp_path / "theirs", "card", localbosses_app()))
    driver.until_text('got {"n":1}')
    assert not driver.window.all_actions.export.isEnabled()
    (tmp_path / "reply.txt").write_text('Here it is <!--APP_DATA:{"n": 2}:END_APP_DATA-->')
    drop(driver, tmp_path / "reply.txt")
    driver.until_text('got {"n":2}')
    assert driver.workspace.content.fixture_names == ("default", "reply")


def test_the_palette_shows_every_pair_with_failures_first(launch, project_dir):
    driver = launch(project_dir)
    driver.window.show_page("Palette")
    panel = driver.window.swatches
    assert panel.count() == len(driver.workspace.content.theme.pairs) > 50
    assert panel.tools.text().startswith("All")
    set_colour(project_dir, "info-text", "#5865f2")
    driver.until(lambda: "fail" in panel.tools.text())
    first = takewhile(lambda text: "Needs" in text, (panel.item(at).text() for at in range(panel.count())))
    assert "--info-text on --info-subtle over --bg-secondary: 2.58. Needs 4.5" in first
    driver.until(lambda: driver.window.drawer.tabs["Findings"].text() == "Findings 1")


def test_errors_stop_an_export_until_the_designer_insists(launch, project_dir, tmp_path):
    # The check is only on the way. With no data to measure and no error state it takes a quarter of the time.
    replace_in(few_cells(project_dir) / "designer.toml", '"generic"', '"localbosses"')
    for fixture in project_dir.glob("apps/*/fixtures/default.json"):
        fixture.unlink()
    (project_dir / "apps/grid/app.js").write_text("throw new Error('<b>unseen</b>')")
    driver, out = launch(project_dir), tmp_path / "out"
    answer_dialog(driver, "Export", out)
    driver.window.all_actions.export.trigger()
    asked = answer_dialog(driver, "Cancel")
    driver.until(lambda: asked)
    assert "apps/grid/app.js:1: Error: <b>unseen</b>" in asked[0]
    assert not out.exists()
    # The finding is in an app that is not on the board, and its button leads there.
    driver.until(lambda: driver.window.findings.findChild(QPushButton))
    driver.window.findings.findChild(QPushButton).click()
    assert driver.workspace.view.app == "grid"

    out.mkdir()
    (out / "SPEC.md").write_text("mine")
    answer_dialog(driver, "Export")
    driver.window.all_actions.export.trigger()
    answer_dialog(driver, "Export anyway")
    replaced = answer_dialog(driver, "Replace and keep copies")
    driver.until(lambda: "Exported 2 apps" in driver.window.board_area.notice_text.text())
    assert "SPEC.md" in replaced[0]
    assert (out / "SPEC.md.backup").read_text() == "mine"
    assert (out / "app-ui/dashboard.html").read_text(encoding="utf-8") != driver.workspace.content.built.html
    assert (out / "app-ui/grid.html").read_text(encoding="utf-8") == driver.workspace.content.built.html


def test_a_misspelt_option_or_block_is_pointed_out_and_the_app_still_runs(launch, project_dir):
    replace_in(project_dir / "apps/dashboard/app.toml", "[options]", '[options]\ndensty = "compact"')
    driver = launch(project_dir)
    driver.until(lambda: "app.toml:8: there is no option densty. Did you mean density?" in driver.problem())
    assert "Revenue" in driver.text()

    replace_in(project_dir / "apps/dashboard/app.toml", "densty", "density")
    blocks = (
        "{% block footer %}{% block footer2 %}{% endblock %}{% endblock %}\n{% block heder %}{% endblock %}"
    )
    (project_dir / "apps/dashboard/app.html.j2").write_text(blocks)
    driver.until(lambda: "app.html.j2:2: there is no block heder. Did you mean header?" in driver.problem())
    assert "footer2" not in driver.problem()


def test_in_a_narrow_window_no_button_is_squeezed(launch, project_dir):
    driver = launch(project_dir)
    for width, count, name in ((1440, 15, "мой project › Dashboard"), (1280, 15, "Dashboard"), (900, 9, "")):
        driver.window.resize(width, 700)
        bar = driver.window.findChild(QToolBar)
        driver.until(lambda: bar.width() == width)  # noqa: B023
        QApplication.processEvents()
        buttons = [button for button in bar.findChildren(QAbstractButton) if button.isVisible()]
        assert len(buttons) >= count
        assert [button.text() for button in buttons if button.width() < button.sizeHint().width()] == []
        assert bar.name.text().endswith(name)


def test_what_cannot_be_opened_is_told_and_the_project_stays(launch, project_dir, tmp_path):
    driver = launch(project_dir)
    (tmp_path / "nothing").mkdir()
    driver.window.commands.open(tmp_path / "nothing")
    assert any(
        "no HTML file" in label.text() for label in driver.window.findChild(QDialog).findChildren(QLabel)
    )
    assert driver.workspace.content.project.path == project_dir


def test_the_chrome_is_legible_named_and_fits_a_small_screen(launch, project_dir):
    window = launch(project_dir).window
    pairs = [
        *product(("text", "muted", "error"), ("board", "panel", "raised", "selected")),
        ("on_accent", "accent"),
        ("error", "error_fill"),
        ("warning", "warning_fill"),
        ("success", "raised"),
    ]
    for appearance in ("dark", "light"):
        window.chrome.set_appearance(appearance)
        colours = {role: parse_colour(value) for role, value in window.chrome.colours.items()}
        assert [pair for pair in pairs if contrast_ratio(*map(colours.get, pair)) < 4.5] == []
    buttons = [button for button in window.findChildren(QAbstractButton) if button.isVisible()]
    assert len(buttons) > 15
    assert all(button.text() or button.accessibleName() for button in buttons)
    assert window.minimumSizeHint().width() <= 1280
