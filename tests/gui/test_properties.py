import json

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from designer.layout.catalogue import actions, components
from tests.support.properties import (
    BOOK,
    CARD,
    LAYOUT,
    NAME,
    PRICE,
    TITLE,
    Panel,
    choose,
    click,
    write_project,
)
from tests.support.window import answer_dialog


@pytest.fixture
def panel(launch, tmp_path):
    driver = launch(write_project(tmp_path / "seaside"))
    driver.view(mode="single", width=540)
    return Panel(driver)


def steps(panel):
    return len(panel.driver.workspace.edits.history.done)


def undo_all(panel):
    for _ in range(steps(panel)):
        panel.driver.workspace.edits.undo()
    assert panel.saved == LAYOUT


def test_one_element_differs_at_all_widths_or_at_one(panel):
    driver = panel.driver
    weight = f"return app.getComputedStyle(app.document.querySelector('[data-node=\"{PRICE}\"]')).fontWeight"
    panel.select(PRICE)
    driver.until(
        lambda: "shown 3 times" in panel["heading"].about.text() and "passes" in panel["contrast"].text()
    )
    click(panel["widths"].buttons["narrow"])
    panel.pick("narrow.weight", "Bold")
    assert panel.saved == LAYOUT.replace('a night"}', 'a night", "narrow": {"weight": "bold"}}')
    driver.until(lambda: driver.in_pane(weight) == "700")
    driver.view(width=540)
    driver.until(lambda: driver.in_pane(weight) == "400")
    panel.pick("narrow.weight", "As at all widths")
    assert panel.saved == LAYOUT

    click(panel["widths"].buttons[""])
    panel.select(NAME, PRICE)
    panel.pick("color", "Accent")
    assert [panel.node(each).get("color") for each in (NAME, PRICE, TITLE)] == ["accent", "accent", None]
    assert steps(panel) == 3
    undo_all(panel)


def test_formats_filters_and_order_come_from_menus(panel):
    driver = panel.driver
    panel.select(PRICE)
    panel.pick("text.format0", "Money")
    panel.pick("text.format0.decimals", "2")
    driver.until_text("€189.00 a night")
    panel.pick("when", "Only when", "freeCancellation")
    driver.until(lambda: "412" not in driver.text())

    panel.select(CARD)
    where = "repeat.in.query.where"
    panel.pick(where, "Only when", "area")
    panel.pick(f"{where}.clause0.test", "is not")
    panel.type(f"{where}.clause0.value", "Harbour")
    panel.pick("repeat.in.query.sort", "price")
    driver.until(lambda: "Tide" not in (text := driver.text()) and 0 < text.find("Pátio") < text.find("Casa"))
    click(panel["repeat.in.query.way"].buttons[True])
    panel.type("repeat.in.query.limit", "1")
    driver.until(lambda: "Pátio" not in (text := driver.text()) and "Casa" in text)
    panel.pick("repeat.in", "Once")
    assert "repeat" not in panel.node(CARD)
    driver.until_text("Casa Laranjeira")
    assert steps(panel) == 10
    undo_all(panel)


def test_a_button_sends_its_own_rows_data(panel):
    driver = panel.driver
    panel.select(BOOK)
    panel.pick("on_click.add", "Call a tool")
    panel.type("on_click.0.tool", "book-hotel")
    panel.pick("on_click.0.args.add", "price")
    name = panel.row("on_click.0.args.#0").name
    name.selectAll()
    QTest.keyClicks(name, "hotel.id")
    QTest.keyClick(name, Qt.Key.Key_Return)
    panel.pick("on_click.add", "Ask first")
    panel.tool("on_click.1", "Move this action up")
    assert panel.node(BOOK)["on_click"] == [
        {"confirm": "Are you sure?"},
        {"tool": "book-hotel", "args": {"hotel.id": "{{ hotel.id }}", "price": "{{ hotel.price }}"}},
    ]
    for _ in range(2):
        panel.tool("on_click.0", "Remove this action")
    assert panel.saved == LAYOUT

    panel.select(NAME)
    panel.pick("on_click.add", "Open a link")
    assert panel.node(NAME)["on_click"] == [{"link": "{{ hotel.url }}"}]
    driver.until_text("Casa Laranjeira")


def test_every_action_can_be_made(launch, tmp_path):
    root = write_project(
        tmp_path / "p", LAYOUT.replace('"title"},', '"title"}, {"type": "dialog", "label": "Terms"},')
    )
    (root / "apps" / "other").mkdir()
    (root / "apps" / "other" / "app.toml").write_text(
        'title = "Other"\ntemplate = "detail"\n', encoding="utf-8"
    )
    panel = Panel(launch(root))
    panel.driver.view(mode="single")
    panel.select(button := BOOK.replace("children.1", "children.2"))
    for name, keys in actions().items():
        panel.pick(
            "on_click.add",
            keys[name].label,
            *{"app": ["Other"], "open": ["Terms"], "close": ["Terms"]}.get(name, ()),
        )
    assert [next(iter(action)) for action in panel.node(button)["on_click"]] == list(actions())
    assert steps(panel) == len(actions())
    assert panel.driver.workspace.content.problems == ()


def test_a_typed_expression_is_completed_and_a_mistake_stays_in_its_box(panel):
    panel.select(PRICE)
    panel.type("text", "{{ hotle.area }}")
    assert "Did you mean hotel?" in panel.row("text").mistake.text()
    assert (panel["text"].source(), panel.saved) == ("{{ hotle.area }}", LAYOUT)

    panel.type("text", "{{ hotel.prise }}")
    assert "Did you mean price?" in panel.row("text").mistake.text()

    box = panel["text"]
    box.selectAll()
    for typed in ("In {{ ho", ".ar", " | upp"):
        QTest.keyClicks(box, typed)
        QTest.keyClick(QApplication.activePopupWidget(), Qt.Key.Key_Return)
    QTest.keyClicks(box, " }}")
    QTest.keyClick(box, Qt.Key.Key_Return)
    assert panel.node(PRICE)["text"] == "In {{ hotel.area | upper }}"
    assert panel.row("text").mistake.isHidden()

    QTest.keyClick(box, Qt.Key.Key_End)
    QTest.mouseClick(box.viewport(), Qt.MouseButton.LeftButton, pos=box.cursorRect().center() - QPoint(12, 0))
    choose("reviews")
    assert panel.node(PRICE)["text"] == "In {{ hotel.reviews | number }}"


def test_typing_is_kept_for_its_own_element_and_chips_keep_their_spelling(panel):
    panel.select(NAME)
    panel["text"].setFocus()
    QTest.keyClick(panel["text"], Qt.Key.Key_End)
    QTest.keyClicks(panel["text"], "!")
    panel.select(PRICE)
    assert panel.saved == LAYOUT.replace("{{hotel.name}}", "{{hotel.name}}!")
    assert panel.editor.selection == (PRICE,)


def test_a_condition_that_menus_cannot_show_is_kept(launch, tmp_path):
    when = "hotel.price*2>300 and (hotel.stars or  true)"
    panel = Panel(
        launch(write_project(tmp_path / "p", LAYOUT.replace('"name": "Price"', f'"when": "{when}"')))
    )
    panel.select(PRICE)
    assert panel["when.typed"].source() == when
    panel.pick("weight", "Bold")
    assert panel.node(PRICE)["when"] == when


def test_the_layouts_own_settings(panel):
    driver = panel.driver
    answer_dialog(driver, "Add", "nights")
    click(panel["state.add"].button)
    panel.type("state.nights", "3")
    panel.pick("empty_when", "When", "hotels", "count of hotels")
    panel.pick("empty_when.clause0.test", "is less than")
    panel.type("empty_when.clause0.value", "2")
    for view, text in (
        ("error", "Try again"),
        ("empty", "Nothing here yet"),
        ("loading", "Loading…"),
        ("fullscreen", "Casa"),
    ):
        panel.select()
        panel.pick(view, "Design my own")
        assert panel.editor.selection == (view,)
        driver.until_text(text)
    saved = json.loads(panel.saved)
    assert (saved["state"], saved["empty_when"]) == ({"nights": 3}, "data.hotels | length < 2")
    undo_all(panel)


def test_every_component_shows_each_of_its_properties(launch, tmp_path):
    known = [each for each in components() if each.type != "block"]
    layout = json.dumps({"root": {"type": "stack", "children": [dict(each.start) for each in known]}})
    panel = Panel(launch(write_project(tmp_path / "p", layout)))
    for at, component in enumerate(known):
        panel.select(f"root.children.{at}")
        for fold in ("more content", "more style"):
            panel.page.form.switch(fold)
        assert set(component.properties) <= {key.partition(".")[0] for key in panel.page.form.by_key}
        assert panel.page.minimumSizeHint().width() <= 260, component.type
    assert panel.saved == layout


def test_a_list_of_items_is_built_from_the_rows_fields(launch, tmp_path):
    chart = {"type": "chart", "rows": "data.hotels", "x": "{{ row.name }}", "y": "{{ row.price }}"}
    panel = Panel(launch(write_project(tmp_path / "p", json.dumps({"root": chart}))))
    panel.select("root")
    panel.pick("more.add", "reviews")
    assert panel.node("root")["more"] == [{"label": "Reviews", "value": "{{ row.reviews | number }}"}]
    click(panel["more.0"])
    panel.type("more.0.label", "Voices")
    panel.driver.until_text("Voices")


def test_a_total_and_a_picked_row_need_no_typing(launch, tmp_path):
    lines = [
        {"name": "Desk", "quantity": 2, "price": 120.5, "currency": "EUR"},
        {"name": "Lamp", "quantity": 3, "price": 20, "currency": "EUR"},
    ]
    pick = {"type": "button", "label": "Button", "repeat": {"in": "data.lines", "as": "line"}}
    texts = [{"type": "text", "text": "Text"}] * 2
    layout = json.dumps({"root": {"type": "stack", "children": [pick, *texts]}})
    driver = launch(write_project(tmp_path / "p", layout, {"lines": lines}))
    driver.view(mode="single")
    panel = Panel(driver)
    panel.select("root.children.0")
    panel.pick("label", "quantity × price")
    driver.until_text("€241.00")
    panel.pick("on_click.add", "Set state")
    panel.pick("on_click.0.to", "the whole of line")
    panel.select("root.children.1")
    panel.pick("text", "lines", "sum of quantity × price")
    driver.until_text("€301.00")
    panel.select("root.children.2")
    panel.pick("text", "State", "picked", "name")
    assert panel.node("root.children.2")["text"] == "{{ state.picked.name }}"


def test_typing_is_saved_when_the_window_closes(launch, tmp_path):
    panel = Panel(launch(root := write_project(tmp_path / "p")))
    panel.select(BOOK)
    QTest.keyClicks(panel["label"], " now")
    launch(root)
    assert panel.saved == LAYOUT.replace('"Book"', '"Book now"')


def test_another_list_brings_its_own_fields(launch, tmp_path):
    chart = dict(next(each.start for each in components() if each.type == "chart"))
    panel = Panel(launch(write_project(tmp_path / "p", json.dumps({"root": chart}))))
    panel.select("root")
    panel.pick("rows", "hotels")
    assert [panel.node("root")[key] for key in ("rows", "x")] == ["data.hotels", "{{ row.name }}"]
    assert panel.node("root")["y"].startswith("{{ row.stars")
    assert steps(panel) == 1


def test_a_table_takes_a_list_columns_and_a_click_from_menus(launch, tmp_path):
    table = dict(next(each.start for each in components() if each.type == "table"))
    data = {"people": [{"id": "p1", "name": "Ada", "city": "Porto"}]}
    panel = Panel(launch(write_project(tmp_path / "p", json.dumps({"root": table}), data)))
    panel.select("root")
    panel.pick("rows", "people")
    panel.pick("columns.add", "id")
    panel.tool("columns.2", "Move this item up")
    panel.pick("on_click.add", "Call a tool")
    assert [column["label"] for column in panel.node("root")["columns"]] == ["Name", "ID", "City"]
    assert panel.node("root")["on_click"][0]["args"] == {"id": "{{ row.id }}"}
    panel.driver.until_text("Porto")
