"""Works the Element tab of a layout with the mouse and the keys."""

import json

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolButton

HOTELS = {
    "title": "Hotels by the sea",
    "checkIn": "2027-03-12",
    "hotels": [
        {"id": key, "name": name, "area": area, "stars": stars, "reviews": reviews, "price": price}
        | {"currency": "EUR", "freeCancellation": free, "url": f"https://example.com/hotels/{key}"}
        for key, name, area, stars, reviews, price, free in (
            ("h1", "Casa Laranjeira", "Old town", 4.7, 1204, 189, True),
            ("h2", "The Tide House", "Harbour", 4.9, 310, 412, False),
            ("h3", "Pátio Azul", "Hill quarter", 4.4, 88, 124, True),
        )
    ],
}
LAYOUT = """{
  "root": {"type": "stack", "gap": "md", "children": [
    {"type": "text", "text": "{{ data.title }}", "style": "title"},
    {"type": "grid", "children": [
      {"type": "card", "repeat": {"in": "data.hotels", "as": "hotel"}, "children": [
        {"type": "text", "text": "{{hotel.name}}", "style": "heading"},
        {"type": "text", "name": "Price", "text": "{{ hotel.price }} a night"},
        {"type": "button", "label": "Book", "primary": true}]}]}]}
}
"""
TITLE, CARD = "root.children.0", "root.children.1.children.0"
NAME, PRICE, BOOK = (f"{CARD}.children.{at}" for at in range(3))


def write_project(root, layout=LAYOUT, data=HOTELS):
    from designer.project.scaffold import create_project

    create_project(root, empty=True)
    app = root / "apps" / "hotels"
    (app / "fixtures").mkdir(parents=True)
    (app / "app.toml").write_text('title = "Hotels"\ntemplate = "layout"\n', encoding="utf-8")
    (app / "layout.json").write_text(layout, encoding="utf-8")
    (app / "fixtures" / "default.json").write_text(json.dumps(data), encoding="utf-8")
    return root


def click(widget):
    QTest.mouseClick(widget, Qt.MouseButton.LeftButton)


def choose(*titles):
    """Follows the open menu and its submenus."""
    for title in titles:
        menu = QApplication.activePopupWidget()
        found = [action for action in menu.actions() if action.text().partition("\t")[0] == title]
        assert found, f"{title} is not among {[action.text() for action in menu.actions()]}"
        menu.setActiveAction(found[-1])
        if QApplication.activePopupWidget() is menu:
            QTest.keyClick(menu, Qt.Key.Key_Return)


class Panel:
    def __init__(self, driver):
        self.driver, self.editor = driver, driver.workspace.layout
        driver.window.activateWindow()
        driver.until(driver.window.isActiveWindow)
        self.page = driver.window.show_page("Element").properties

    def select(self, *addresses):
        self.editor.select(addresses)
        self.driver.until(lambda: self.page.form.address == next(iter(addresses), ""))

    def row(self, key):
        assert key in self.page.form.by_key, list(self.page.form.by_key)
        QApplication.processEvents()
        return self.page.form.by_key[key]

    def __getitem__(self, key):
        return self.row(key).control

    def pick(self, key, *titles):
        click(getattr(self[key], "button", self[key]))
        choose(*titles)

    def tool(self, key, name):
        click(
            next(
                each
                for each in self.row(key).findChildren(QToolButton)
                if each.accessibleName() == name and each.isVisible()
            )
        )

    def type(self, key, text):
        box = self[key]
        box.setFocus()
        box.selectAll()
        QTest.keyClicks(box, text) if text else QTest.keyClick(box, Qt.Key.Key_Delete)
        QTest.keyClick(box, Qt.Key.Key_Return)

    def node(self, address):
        return self.editor.nodes[address]

    @property
    def saved(self):
        return self.editor.file.read_text(encoding="utf-8")
