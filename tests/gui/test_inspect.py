"""Inspect, with the pointer in a real pane, and the small edits that it makes."""

import json

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from designer.theme.colour import parse_colour
from tests.support.apps import localbosses_app, save
from tests.support.inspecting import pick, rewrite, style_of


def test_a_badge_is_described_and_restyled_in_each_scope(launch, project_dir):
    driver = launch(project_dir)
    driver.view(app="grid")
    badge = ".badge[data-tone=success]"
    page = pick(driver, badge, "400")
    assert page.rows["color"].token.text() == "--success-text"
    assert page.rows["border-radius"].token.text() == "--radius-badge"
    assert page.source.text().startswith("badge.css:")
    assert float(page.card.ratio.text().split()[0]) > 4.5

    page.set_scope("app")
    page.rows["border-radius"].control.setValue(4)
    driver.until(lambda: style_of(driver, badge, "borderRadius") == {"4px"})
    page.set_scope("narrow")
    page.rows["font-size"].control.setValue(13)
    driver.until(lambda: style_of(driver, badge, "fontSize") == {"11px", "13px"})
    assert (project_dir / "apps/grid/style.css").read_text() == (
        ".badge {\n  border-radius: var(--radius-sm);\n}\n\n"
        "@media (width < 400px) {\n  .badge {\n    font-size: var(--font-size-body);\n  }\n}\n"
    )

    page.set_scope("token")
    page.rows["color"].control.open_picker().choose(parse_colour("#1f6b49"))
    page.rows["color"].control.picker.close()
    driver.until(lambda: page.card.apply.isVisible())
    tokens = json.loads((project_dir / "theme/dark.tokens.json").read_text(encoding="utf-8"))
    assert tokens["success-text"]["$value"]["hex"] == "#1f6b49"
    page.card.apply.click()
    driver.until(lambda: float(page.card.ratio.text().split()[0]) >= 4.5)

    driver.window.activateWindow()
    driver.board.view.setFocus()
    driver.until(driver.board.view.hasFocus)
    QTest.keyClick(driver.board.view.focusProxy(), Qt.Key.Key_Escape)
    driver.until(lambda: not driver.workspace.inspection.picking)


def test_a_drag_is_previewed_and_is_one_step(launch, project_dir):
    driver = launch(project_dir)
    page = pick(driver, "h1", "400")
    page.set_scope("app")
    swatch = page.rows["color"].control
    for colour in ("#ff0000", "#00ff00"):
        swatch.moved.emit(parse_colour(colour))
    driver.until(lambda: style_of(driver, "h1", "color") == {"rgb(0, 255, 0)"})
    assert not (project_dir / "apps/dashboard/style.css").exists()
    swatch.moved.emit(parse_colour("#004400"))
    driver.until(lambda: driver.workspace.inspection.element.contrast.ratio < 3)
    swatch.done.emit(parse_colour("#004400"))
    assert page.card.apply.isVisible()
    assert "color: var(--dashboard-" in (project_dir / "apps/dashboard/style.css").read_text()
    assert len(driver.workspace.edits.history.done) == 1
    driver.view(scheme="light")
    assert style_of(driver, "h1", "color") != {"rgb(0, 68, 0)"}


def test_plain_html_changes_by_those_characters_only(launch, tmp_path):
    style = (
        ":root { --ink: #222; }\r\nbody { background: #fff }\r\n"
        ".chip{ color: var(--ink); padding: 2px 1rem; /* keep */ border: 1px solid red !important }"
    )
    file = save(tmp_path, "card", "")
    file.write_bytes(
        before := localbosses_app(
            "<div class=chip>Fish &amp; chips <a href=#>Menu</a></div>", style=style
        ).encode()
    )
    driver = launch(file)
    page = pick(driver, ".chip", "400")
    assert page.rows["color"].token.text() == "--ink"
    assert not page.rows["border-radius"].control.isEnabled()
    page.rows["color"].control.done.emit(parse_colour("#003366"))
    page.rows["border-color"].control.done.emit(parse_colour("#00aa00"))
    page.rows["padding-inline"].control.setValue(24)
    driver.until(lambda: style_of(driver, ".chip", "paddingLeft") == {"24px"})
    rewrite(driver, ".chip", "400", "<b>Cod")
    driver.until_text("<b>Cod")
    for old, new in (
        ("#222", "#003366"),
        ("red", "#00aa00"),
        ("1rem", "1.5rem"),
        ("Fish &amp; chips", "&lt;b&gt;Cod"),
    ):
        before = before.replace(
            f" {old}".encode() if old == "red" else old.encode(),
            f" {new}".encode() if old == "red" else new.encode(),
        )
    assert file.read_bytes() == before
    assert list(page.variables.rows) == ["--ink"]
    # A link's colour is the browser's, not the one that its parent declares.
    driver.workspace.inspection.select(".chip a")
    driver.until(lambda: driver.workspace.inspection.element.name == "a")
    assert not page.rows["color"].control.isEnabled()


def test_a_button_is_picked_whole_and_the_templates_words_are_rewritten(launch, project_dir):
    driver = launch(project_dir)
    driver.view(app="grid", mode="single", width=600)
    rewrite(driver, ".refresh span", "single", "Reload")
    driver.until_text("Reload")
    markup = (project_dir / "apps/grid/app.html.j2").read_text(encoding="utf-8")
    assert 'aria-label="Reload"' in markup
    assert "Refresh" not in markup

    page = pick(driver, ".refresh span", "single")
    assert driver.workspace.inspection.element.name == "button.button.refresh"
    page.set_scope("narrow")
    assert driver.workspace.view.width == 280
    fill = page.rows["background-color"].control
    assert not all(need.met_by(parse_colour("#cccccc")) for need in fill.needs())

    page.rows["font-size"].control.setFocus()
    page.parent().parent().tabs["App"].trigger()
    assert not isinstance(QApplication.focusWidget(), QLineEdit)
