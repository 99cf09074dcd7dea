import json

import pytest
from PIL import Image
from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from designer.gui.panels.words.switch import LanguageSwitch
from designer.languages.tags import PSEUDO
from designer.project.scaffold import add_app
from tests.support import needs
from tests.support.apps import replace_in, snapshot
from tests.support.window import undo_all
from tests.templates.layouts import HOTELS, example

LOGO = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 30"><rect width="90" height="30" fill="teal"/></svg>'
LOADED = "return [...app.document.images].filter((image) => image.naturalWidth).length"


@pytest.fixture
def driver(launch, project_dir):
    add_app(project_dir, "hotels", "layout")
    (project_dir / "apps/hotels/layout.json").write_text(json.dumps(example("hotels"), indent=2))
    (project_dir / "apps/hotels/fixtures/default.json").write_text(json.dumps(HOTELS))
    driver = launch(project_dir)
    driver.view(app="hotels", mode="single", width=800)
    return driver


def type_in(driver, table, source, column, text, shown=None):
    [cell] = table.findItems(source, Qt.MatchFlag.MatchExactly)
    table.setCurrentCell(cell.row(), column)
    table.editItem(table.currentItem())
    field = next(one for one in table.findChildren(QLineEdit) if one.isVisible())
    field.setText(text)
    QTest.keyClick(field, Qt.Key.Key_Return)
    driver.until_text(shown or text)


def drop_files(driver, *paths):
    data, steps = QMimeData(), len(driver.workspace.edits.history.done)
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    how = (Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    corner = driver.window.statusBar().geometry().center().toPointF()
    for kind in (QDragEnterEvent, QDragMoveEvent, QDropEvent):
        QApplication.sendEvent(driver.window.windowHandle(), kind(corner, *how))
    driver.until(lambda: len(driver.workspace.edits.history.done) > steps)


def test_words_are_translated_in_the_table_and_undone(driver, project_dir):
    before, switch = snapshot(project_dir), driver.window.findChild(LanguageSwitch)
    switch.show(PSEUDO)
    driver.until_text("[Fréé çåñçéllåtîöñ")
    switch.add("german")
    table = switch._shell.show_page("Words").table
    driver.until(lambda: table.columnCount() == 3)
    type_in(driver, table, "Free cancellation", 1, "Kostenlos stornierbar")
    type_in(driver, table, "Book for {price}", 1, "Für {price} buchen", "Für 100,00")
    type_in(driver, table, "Free cancellation", 0, "Cancel for free")
    assert "Cancel for free" in (project_dir / "apps/hotels/layout.json").read_text()
    switch.show("de")
    driver.until_text("Kostenlos stornierbar")
    undo_all(driver)
    assert snapshot(project_dir) == before


def test_typing_goes_down_the_words_as_in_a_spreadsheet(driver, project_dir):
    driver.window.findChild(LanguageSwitch).add("german")
    table = driver.window.drawer.page("Words").table
    driver.until(lambda: table.columnCount() == 3)
    driver.until(lambda: table.viewport().height() > 7 * table.rowHeight(0))
    driver.window.activateWindow()
    driver.until(table.hasFocus)
    [first, second] = [line for line in range(table.rowCount()) if not table.isRowHidden(line)][:2]
    assert (table.currentRow(), table.currentColumn()) == (first, 1)
    # Each of these letters is a shortcut.
    for key in (Qt.Key.Key_L, Qt.Key.Key_I, Qt.Key.Key_E, Qt.Key.Key_Return):
        QTest.keyClick(driver.window.windowHandle(), key)
    driver.until(lambda: table.currentRow() == second)
    assert 'msgstr "lie"' in (project_dir / "locales/de.po").read_text(encoding="utf-8")


def test_a_dropped_logo_photos_and_font_are_in_use(driver, project_dir, tmp_path):
    before = snapshot(project_dir)
    (logo := tmp_path / "Our mark.svg").write_text(LOGO)
    drop_files(driver, logo)
    driver.until(lambda: driver.in_pane(LOADED) == 1)
    for name in ("coral", "skyblue"):
        Image.new("RGB", (400, 300), name).save(tmp_path / f"{name} (1).jpg")
    drop_files(driver, *sorted(tmp_path.glob("*.jpg")))
    driver.until(lambda: (driver.in_pane(LOADED) or 0) > 2)
    assert [hotel["photo"] for hotel in driver.workspace.content.fixture.data["hotels"][:2]] == [
        "coral-1.jpg",
        "skyblue-1.jpg",
    ]
    drop_files(driver, needs.font())
    driver.until(lambda: driver.in_pane("return [...app.document.fonts][0]?.status") == "loaded")
    assert "Inter" in driver.in_pane("return app.getComputedStyle(app.document.body).fontFamily")
    driver.view(app="grid")
    drop_files(driver, logo)
    mark = (
        "return app.getComputedStyle(app.document.querySelector('.header div'), '::before').backgroundImage"
    )
    driver.until(lambda: "data:image/svg" in (driver.in_pane(mark) or ""))
    undo_all(driver)
    assert snapshot(project_dir) == before


def test_photos_dropped_on_an_image_keep_the_rows_that_name_them(driver, project_dir, tmp_path):
    hotels = [
        hotel | {"photo": name} for hotel, name in zip(HOTELS["hotels"], ("z.jpg", "a.jpg"), strict=False)
    ]
    (fixture := project_dir / "apps/hotels/fixtures/default.json").write_text(
        text := json.dumps(HOTELS | {"hotels": hotels})
    )
    driver.until(lambda: driver.workspace.content.fixture.text == text)
    dragged, editor = QMimeData(), driver.workspace.layout
    for name in ("a.jpg", "z.jpg"):
        Image.new("RGB", (400, 300), "coral").save(tmp_path / name)
    dragged.setUrls([QUrl.fromLocalFile(path) for path in sorted(tmp_path.glob("*.jpg"))])
    image = next(address for address, node in editor.nodes.items() if "photo" in node.get("src", ""))
    editor.drop_of(dragged).onto["image"](image)
    driver.until(lambda: driver.in_pane(LOADED) == 2)
    assert fixture.read_text() == text


def test_a_photo_that_the_data_names_leaves_the_other_rows_to_the_rest(driver, project_dir, tmp_path):
    hotels = [HOTELS["hotels"][0] | {"photo": name} for name in ("x.jpg", "patio.jpg", "y.jpg")]
    fixture = project_dir / "apps/hotels/fixtures/default.json"
    fixture.write_text(text := json.dumps(HOTELS | {"hotels": hotels}))
    driver.until(lambda: driver.workspace.content.fixture.text == text)
    for name in ("beach.jpg", "patio.jpg", "pool.jpg"):
        Image.new("RGB", (400, 300), "coral").save(tmp_path / name)
    drop_files(driver, *sorted(tmp_path.glob("*.jpg")))
    driver.until(lambda: driver.workspace.content.fixture.text != text)
    photos = [hotel["photo"] for hotel in driver.workspace.content.fixture.data["hotels"]]
    assert photos == ["beach.jpg", "patio.jpg", "pool.jpg"]
    assert all(fixture.with_name(photo).exists() for photo in photos)
    assert len(driver.workspace.edits.history.done) == 1


def test_a_picture_or_translation_that_is_saved_outside_shows_at_once(driver, project_dir):
    (project_dir / "assets").mkdir()
    (project_dir / "assets/logo.svg").write_text(LOGO.replace("90 30", "90 45"))
    (project_dir / "apps/hotels/app.html.j2").write_text('<img id="logo" src="assets/logo.svg" alt="">')
    replace_in(project_dir / "designer.toml", "format = 1", 'format = 1\nlanguages = ["de"]')
    ratio = "const logo = app.document.getElementById('logo'); return logo && logo.width / logo.height"
    driver.until(lambda: round(driver.in_pane(ratio) or 0) == 2)
    (project_dir / "assets/logo.svg").write_text(LOGO)
    driver.until(lambda: round(driver.in_pane(ratio) or 0) == 3)
    (project_dir / "locales").mkdir()
    (project_dir / "locales/de.po").write_text('msgid "Free cancellation"\nmsgstr "Stornierbar"\n')
    driver.until_text("Stornierbar")
