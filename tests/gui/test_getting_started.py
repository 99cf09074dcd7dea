"""Follows docs/getting-started.md, with the data that the page gives."""

import re
from pathlib import Path

from PIL import Image
from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton

from designer import api
from designer.gui.panels.new_app.dialog import NewAppDialog
from designer.gui.panels.words.switch import LanguageSwitch
from tests.support import needs
from tests.support.apps import small_project, snapshot
from tests.support.canvas import LEFT, NO_KEYS, Canvas
from tests.support.properties import Panel

PAGE = Path(__file__).parents[2] / "docs" / "getting-started.md"
LOGO = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 30 30"><circle cx="15" cy="15" r="15"/></svg>'
PICTURES = "return [...app.document.images].filter((image) => image.naturalWidth).length"
CARD = "root.children.1.children.0"
PRICE_ROW = f"{CARD}.children.3"
BOOK = f"{PRICE_ROW}.children.1"


def drop_files(canvas, address, *paths):
    """On the element's upper edge."""
    dragged, steps = QMimeData(), len(canvas.driver.workspace.edits.history.done)
    dragged.setUrls([QUrl.fromLocalFile(path) for path in paths])
    canvas.drop(dragged, canvas.at(address, down=0.1))
    canvas.until(lambda: len(canvas.driver.workspace.edits.history.done) > steps)


def retype(canvas, text):
    """The selected element, of which each hotel has one."""
    canvas.until(lambda: canvas.count(".chosen"))
    canvas.driver.window.activateWindow()
    canvas.driver.board.view.setFocus()
    canvas.until(canvas.driver.board.view.hasFocus)
    canvas.press("Return")
    canvas.until(lambda: canvas.count(".typing:focus"))
    canvas.type(text)
    canvas.press("Return")
    canvas.until(lambda: canvas.driver.text().count(text) == 3)


def test_from_pasted_hotels_to_an_export_in_german_and_back(launch, tmp_path):
    project, out = small_project(tmp_path.resolve() / "Seaside", []), tmp_path / "handoff"
    before, driver = snapshot(project), launch(project)
    window, workspace = driver.window, driver.workspace
    driver.view(mode="single", width=680)

    pasted = re.findall(r"```json\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)[0]
    window.all_actions.add_app.trigger()
    dialog = window.findChild(NewAppDialog)
    dialog.data.setPlainText(pasted)
    next(one for one in dialog.findChildren(QPushButton) if one.text() == "Add").click()
    driver.until_text("€412")

    canvas, photos = Canvas(driver), [tmp_path / name for name in re.findall(r"\w+\.jpg", pasted)]
    for photo in photos:
        Image.new("RGB", (400, 300), "coral").save(photo)
    (logo := tmp_path / "logo.svg").write_text(LOGO)
    drop_files(canvas, "root.children.0", *photos)
    drop_files(canvas, "root.children.0", needs.font())
    drop_files(canvas, "root.children.0", logo)
    driver.until(lambda: driver.in_pane(PICTURES) == 4)
    canvas.click("root.children.1", Qt.KeyboardModifier.ShiftModifier)
    canvas.press("Shift+R")
    assert [child["type"] for child in canvas.saved()["root"]["children"]] == ["row", "carousel"]
    window.show_page("Theme").brand_text.setText("#ffc629")
    QTest.keyClick(window.show_page("Theme").brand_text, Qt.Key.Key_Return)

    canvas.click(f"{PRICE_ROW}.children.0")
    canvas.press("/")
    canvas.type("button")
    canvas.press("Return")
    canvas.until(lambda: canvas.shows(BOOK))
    retype(canvas, "Book")
    panel = Panel(driver)
    panel.pick("on_click.add", "Call a tool")
    panel.type("on_click.0.tool", "book_hotel")

    workspace.layout.set_designing(False)
    canvas.until(lambda: canvas.count(".canvas[hidden]"))
    QTest.mouseClick(canvas.handle, LEFT, NO_KEYS, canvas.at(BOOK))
    driver.until(lambda: 'Hotels called book_hotel with id "h1"' in window.board_area.notice_text.text())

    window.findChild(LanguageSwitch).add("German")
    driver.until_text("412,00")
    workspace.layout.set_designing(True)
    driver.settle()
    retype(canvas, "Buchen")
    assert canvas.editor.nodes[BOOK]["label"] == "Book"

    # The Export button and its check are in test_template_workflow.
    assert api.export(project, out, check=False).notes == ("Some words are not yet in German: see Hotels",)
    html = (out / "app-ui/hotels.html").read_text(encoding="utf-8")
    for part in ("--accent:#ffc629", "FontFace", "data:image/svg", "book_hotel", "Buchen"):
        assert part in html

    while workspace.edits.history.done:
        workspace.edits.undo()
    assert snapshot(project) == before
