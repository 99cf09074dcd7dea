import json

import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from designer.gui.model.layout_editor import nodes_mime
from designer.gui.panels.canvas.layers import LAYERS_MIME
from designer.gui.panels.element_tab.layout.measures import Measures
from designer.project.scaffold import add_app
from tests.support.apps import small_project, snapshot
from tests.support.canvas import LEFT, NO_KEYS, Canvas
from tests.support.inspecting import pick
from tests.support.window import answer_dialog
from tests.templates.layouts import HOTELS, button, stack, text

REPEAT = {"in": "data.hotels[:2]", "as": "hotel"}
LAYOUT = stack(
    text("{{ data.title }}", style="title"),
    text("Two nights"),
    {
        "type": "card",
        "repeat": REPEAT,
        "children": [text("{{ hotel.name }}"), button("Book", {"toggle": "booked"})],
    },
    text("Booked", when="state.booked"),
    {"type": "tabs", "children": [text("Sea view", label="Rooms"), text("No pets", label="Rules")]},
    {"type": "dialog", "id": "more", "children": [text("Small print")]},
)
TITLE, NIGHTS, CARD, BOOKED, TABS, DIALOG = (f"root.children.{index}" for index in range(6))
NAME, BOOK = f"{CARD}.children.0", f"{CARD}.children.1"


@pytest.fixture
def project(tmp_path):
    small_project(root := tmp_path / "project", ["grid"])
    for name, layout in (("a-hotels", LAYOUT), ("b-other", stack(text("Other")))):
        (app := root / "apps" / name).joinpath("fixtures").mkdir(parents=True)
        (app / "app.toml").write_text('template = "layout"\n')
        (app / "layout.json").write_text(json.dumps(layout, indent=2))
        (app / "fixtures/default.json").write_text(json.dumps(HOTELS))
    return root


@pytest.fixture
def canvas(launch, project):
    driver = launch(project)
    driver.view(app="a-hotels", mode="single", width=420)
    return Canvas(driver)


def kinds(canvas):
    return [child.get("text", child["type"]) for child in canvas.saved()["root"]["children"]]


def test_design_selects_every_copy_in_every_pane_and_try_runs_the_app(canvas):
    canvas.click(BOOK)
    assert canvas.driver.window.details.current == "Element"
    assert canvas.driver.in_pane("return document.querySelector('.name').textContent") == "Book"
    # The Element tab measures contrast in the page that holds the marks, which must not restyle them.
    canvas.until(lambda: canvas.driver.window.findChild(Measures).contrast)
    outline = "return getComputedStyle(document.querySelector('.chosen')).outlineWidth"
    assert canvas.driver.in_pane(outline) == "2px"
    assert (canvas.count(".copy"), canvas.shows(BOOKED)) == (1, False)
    canvas.press("E")
    canvas.until(lambda: canvas.count(".canvas[hidden]"))
    QTest.mouseClick(canvas.handle, LEFT, NO_KEYS, canvas.at(BOOK))
    canvas.until(lambda: canvas.shows(BOOKED))
    canvas.press("E")
    canvas.driver.view(mode="widths")
    canvas.until(
        lambda: all(canvas.count(".copy, .chosen", key) == 2 for key in list(canvas.driver.board.panes))
    )


def test_a_drag_moves_with_no_reload_and_stays_in_its_repeat(canvas):
    canvas.driver.mark()
    canvas.drag(canvas.at(NIGHTS), end := canvas.at(NAME, down=0.9), ".drop-line")
    canvas.release(end)
    canvas.until(lambda: canvas.editor.selection == ("root.children.1.children.1",))
    canvas.until(lambda: canvas.driver.text().count("Two nights") == 2)
    assert canvas.driver.marked()
    canvas.press("Ctrl+Z")
    assert (canvas.saved(), canvas.editor.selection) == (LAYOUT, (NIGHTS,))

    canvas.drag(canvas.at(NAME), end := canvas.at(TITLE), ".hint.refused")
    canvas.release(end)
    canvas.until(lambda: "each hotel" in canvas.driver.window.board_area.notice_text.text())
    assert canvas.saved() == LAYOUT


def test_handles_snap_to_tokens_in_one_undo_step_each(canvas):
    canvas.click(NAME)
    canvas.press("Left")
    for mark, key, moved, value in (
        (".gap", "gap", QPoint(0, 60), "xl"),
        (".width", "width", QPoint(-100, 0), None),
    ):
        canvas.until(lambda: canvas.count(".handle.padding"))
        start = canvas.at_mark(f".handle{mark}")
        canvas.drag(start, start + moved, ".hint")
        assert key not in canvas.saved()["root"]["children"][2]
        canvas.release(start + moved)
        canvas.until(lambda key=key: key in canvas.editor.nodes[CARD])
        got = canvas.editor.nodes[CARD][key]
        assert got == value if value else got % 8 == 0
    assert len(canvas.driver.workspace.edits.history.done) == 2


def test_typing_keeps_the_values_from_the_data(canvas):
    canvas.click(TITLE)
    QTest.mouseDClick(canvas.handle, LEFT, NO_KEYS, canvas.at(TITLE))
    canvas.until(lambda: canvas.count(".typing:focus span"))
    canvas.type(" and dunes!")
    canvas.press("Backspace")
    canvas.press("Return")
    canvas.driver.until_text("Hotels by the sea and dunes")
    assert kinds(canvas)[0] == "{{ data.title }} and dunes"


def test_the_keyboard_alone_builds_and_undo_leaves_the_folder_as_it_was(canvas, project):
    before = snapshot(project)
    canvas.driver.board.view.setFocus()
    for keys in ("Down", "Down", "/"):
        canvas.press(keys)
    canvas.type("badg")
    for keys in ("Return", "Ctrl+D", "Ctrl+Down", "Shift+R", "]", "Up", "Del"):
        canvas.press(keys)
    assert kinds(canvas)[:4] == ["{{ data.title }}", "New", "row", "card"]
    assert canvas.editor.nodes[CARD]["gap"] == "lg"
    canvas.press("Down")
    canvas.press("Down")
    answer_dialog(canvas.driver, "Save", "Hotel")
    canvas.press("Ctrl+Alt+K")
    assert (project / "blocks/Hotel.json").exists()
    canvas.driver.until_text("Casa Laranjeira")
    canvas.driver.window.activateWindow()
    canvas.until(canvas.driver.window.isActiveWindow)
    canvas.press("Ctrl+Alt+B")
    assert canvas.saved()["root"]["children"][3] == LAYOUT["root"]["children"][2]
    for _ in range(8):
        canvas.press("Ctrl+Z")
    assert snapshot(project) == before


def test_several_are_wrapped_from_the_menu_and_pasted_into_another_app(canvas):
    canvas.click(TITLE)
    canvas.click(NIGHTS, Qt.KeyboardModifier.ShiftModifier)
    canvas.click(NIGHTS, button=Qt.MouseButton.RightButton)
    canvas.until(QApplication.activePopupWidget)
    menu = QApplication.activePopupWidget()
    wrap = next(action for action in menu.actions() if action.text() == "Wrap in a card")
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(wrap).center())
    assert kinds(canvas)[:2] == ["card", "card"]
    canvas.press("Ctrl+C")
    canvas.press("J")
    canvas.press("Ctrl+V")
    canvas.driver.until_text("Other\n\nHotels by the sea\n\nTwo nights")


def test_layers_show_what_is_hidden_and_follow_an_outside_change(canvas):
    layers = canvas.driver.window.show_page("Layers").layers
    for address in (BOOKED, f"{TABS}.children.1", f"{DIALOG}.children.0"):
        assert not canvas.shows(address)
        QTest.mouseClick(layers.viewport(), LEFT, pos=layers.visualItemRect(layers.items[address]).center())
        assert canvas.editor.selection == (address,)
        canvas.until(lambda address=address: canvas.shows(address))
    canvas.driver.mark()
    moved = stack(*reversed(LAYOUT["root"]["children"]))
    canvas.editor.file.write_text(json.dumps(moved))
    canvas.until(lambda: layers.selectedItems() == [layers.items.get("root.children.0.children.0")])
    canvas.until(lambda: canvas.driver.text().strip().startswith("Small print"))
    assert canvas.driver.marked()
    canvas.press("E")
    canvas.until(lambda: "Small print" not in canvas.driver.text() and "Sea view" in canvas.driver.text())


def test_drops_land_where_the_line_is_on_the_canvas_and_in_layers(canvas):
    window = canvas.driver.window
    layers = window.show_page("Layers").layers
    canvas.drop(nodes_mime({"nodes": [text("Dropped")], "label": "Text"}), canvas.at(NIGHTS, down=0.2))
    canvas.until(lambda: kinds(canvas)[1] == "Dropped")
    mime = QMimeData()
    mime.setData(LAYERS_MIME, json.dumps(canvas.editor.selection).encode())
    canvas.drop(
        mime,
        layers.viewport().mapTo(window, layers.visualItemRect(layers.items[TITLE]).topRight())
        + QPoint(-9, 3),
    )
    assert kinds(canvas)[:3] == ["Dropped", "{{ data.title }}", "Two nights"]


def test_a_drop_on_the_bare_canvas_goes_to_the_nearest_place(canvas):
    below = canvas.at("root", down=1) + QPoint(0, 80)
    canvas.drop(nodes_mime({"nodes": [text("Dropped")], "label": "Text"}), below)
    canvas.until(lambda: "Dropped" in kinds(canvas)[-2:])


def test_deleting_in_a_template_offers_to_edit_freely(launch, tmp_path):
    small_project(root := tmp_path / "project", ["dashboard"])
    driver = launch(root)
    driver.view(mode="single", width=420)
    driver.window.activateWindow()
    driver.until(driver.window.isActiveWindow)
    pick(driver, "h1", next(iter(driver.board.panes)))
    driver.board.view.setFocus()
    QTest.keyClick(driver.window.windowHandle(), Qt.Key.Key_Delete)
    buttons = driver.window.board_area.findChildren(QPushButton)
    next(one for one in buttons if one.text() == "Edit freely" and one.isVisible()).click()
    canvas = Canvas(driver)
    driver.settle()
    title = driver.in_pane("return app.document.querySelector('h1[data-node]')?.dataset.node")
    canvas.click(title)
    canvas.press("Del")
    canvas.until(lambda: driver.in_pane("return !app.document.querySelector('h1[data-node]')"))


def test_data_words_and_pictures_are_pasted_into_a_blank_layout(launch, tmp_path):
    add_app(root := small_project(tmp_path / "project", []), "budget", "layout")
    canvas, clipboard = Canvas(launch(root)), QApplication.clipboard()
    canvas.driver.board.view.setFocus()
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="9"/></svg>'
    for text_ in ("Item\tCost\nRent\t1100\nFood\t412", "{{ stays text }}", svg):
        clipboard.setText(text_)
        canvas.press("Ctrl+V")
    (photo := QImage(40, 30, QImage.Format.Format_RGB32)).fill(Qt.GlobalColor.red)
    clipboard.setImage(photo)
    canvas.press("Ctrl+V")
    canvas.driver.until_text("Budget\n\n{{ stays text }}")
    assert [node["src"] for node in canvas.saved()["root"]["children"][2:]] == [
        "assets/picture.svg",
        "assets/picture.png",
    ]
    content = canvas.driver.workspace.content
    assert (list(content.fixture_names), content.fixture.data[0]) == (
        ["default"],
        {"Item": "Rent", "Cost": 1100},
    )
    clipboard.clear()
