import json

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from designer.gui.controls.binding.dragged_field import field_mime
from designer.layout.edits.tree import Slot
from tests.support.properties import CARD, HOTELS, PRICE, TITLE, Panel, choose, write_project

BLANK = '{"root": {"type": "stack", "children": []}}'


def open_tree(launch, root):
    driver = launch(root)
    driver.view(mode="single", width=600)
    return Panel(driver), driver.window.show_page("Data tree")


def enter(page, *path):
    page.tree.setCurrentItem(page.items[("data", *path)])
    QTest.keyClick(page.tree, Qt.Key.Key_Return)


def test_a_dropped_field_is_relative_to_the_repeat_that_it_lands_in(launch, tmp_path):
    panel, page = open_tree(launch, write_project(tmp_path / "p"))
    drop = panel.editor.drop_of(field_mime(("data", "hotels", "*", "price")))
    assert drop.label == "price · 189"
    drop.take(Slot(CARD, 0))
    panel.driver.until_text("€412")
    assert panel.node(f"{CARD}.children.0")["text"] == "{{ hotel.price | money(currency=hotel.currency) }}"

    panel.select(TITLE)
    QTest.keyClicks(page.search, "harb")
    assert page.items["data", "title"].isHidden()
    page.search.clear()
    enter(page, "hotels", "*", "area")
    panel.driver.until(lambda: all(each["area"] in panel.driver.text() for each in HOTELS["hotels"]))
    assert len(panel.driver.workspace.edits.history.done) == 2


@pytest.mark.parametrize(("look", "type_"), [("Cards", "grid"), ("Carousel", "carousel"), ("Table", "table")])
def test_a_list_offers_cards_a_carousel_or_a_table(launch, tmp_path, look, type_):
    panel, page = open_tree(launch, write_project(tmp_path / "p", BLANK))
    enter(page, "hotels")
    choose(look)
    assert json.loads(panel.saved)["root"]["children"][0]["type"] == type_
    panel.driver.until_text("The Tide House")


def test_a_list_becomes_a_chart_and_another_is_dropped_on_it(launch, tmp_path):
    data = HOTELS | {"guests": [{"country": "Chile", "nights": 12}, {"country": "Ghana", "nights": 7}]}
    panel, page = open_tree(launch, write_project(tmp_path / "p", BLANK, data))
    enter(page, "hotels")
    choose("Chart")
    panel.driver.until_text("The Tide House")
    assert panel.node("root.children.0")["title"] == "Hotels"
    panel.editor.drop_of(field_mime(("data", "guests"))).onto["chart"]("root.children.0")
    panel.driver.until_text("Ghana")
    panel.select("root.children.0")
    panel.pick("y.format0", "Percent")
    assert panel.node("root.children.0")["y"] == "{{ row.nights | percent }}"


def test_a_field_dropped_in_a_box_becomes_a_chip(launch, tmp_path):
    panel, _ = open_tree(launch, write_project(tmp_path / "p"))
    panel.select(PRICE)
    box, mime = panel["text"].viewport(), field_mime(("data", "hotels", "*", "area"))
    for kind in (QDragEnterEvent, QDropEvent):
        at = QPointF(box.width() - 2, 10)
        event = kind(
            at, Qt.DropAction.CopyAction, mime, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
        )
        QApplication.sendEvent(box, event)
    assert panel.node(PRICE)["text"] == "{{ hotel.price }} a night{{ hotel.area }}"
