import pytest
from playwright.sync_api import expect

from tests.templates.hosting import EACH_WAY, sample

DONE = {"content": [], "structuredContent": sample("explorer")}


def column(app, index):
    return [row[index] for row in app.rows()]


@pytest.mark.parametrize(("protocol", "press"), EACH_WAY)
def test_sort_page_expand_select_and_act(protocol, press, open_app):
    app = open_app("explorer", protocol).send(sample("explorer"))
    app.answer("tool", DONE)
    orders = [row["order"] for row in sorted(sample("explorer")["data"], key=lambda row: row["amount"])]
    press(app("th").get_by_role("button", name="Amount"))
    assert column(app, 1) == orders[:20]
    press(app.button("Next page"))
    assert column(app, 1) == orders[20:]
    expect(app.button("Next page")).to_be_focused()
    for _ in range(2):
        press(app("th").get_by_role("button", name="Amount"))

    press(app.button("Larkspur Labs").first)
    assert "orders@larkspur.example" in app(".drawer").inner_text()
    press(app.button("Open"))
    assert app.navigations(1) == [("detail", {"id": "ord_2071"})]

    for index in (0, 2):
        press(app("td .tick").nth(index))
    for _ in range(2):
        press(app.button("Archive").last)
    assert app.tool_calls(2)[0] == ("archive-records", {"ids": ["ord_2071", "ord_2069"]})
    press(app.button("Select all 24"))
    assert "24 selected" in app.text()


def test_numbers_sort_as_numbers_and_blanks_go_last(open_app):
    values = ["10", None, "2", "100", "", "9", "-1.5"]
    app = open_app("explorer").send([{"name": "A", "size": value} for value in values])
    for expected in (["-1.5", "2", "9", "10", "100"], ["100", "10", "9", "2", "-1.5"]):
        app.button("Size").click()
        assert column(app, 1) == [*expected, "—", "—"]
    app.resize(280)
    app.frame.get_by_label("Sort by").select_option(label="Size ↑")
    assert column(app, 1)[0] == "-1.5"


def test_a_search_matches_only_values(open_app):
    rows = [
        {"id": "row-1", "name": "Müller", "row": {"arrow": 1}},
        {"id": "row-2", "name": "Harrow", "price": 1200},
    ]
    app = open_app("explorer").send(rows)
    for query, names in [
        ("row", []),
        ("har", ["Harrow"]),
        ("MULLER", ["Müller"]),
        ("$1,2", ["Harrow"]),
        ("name", []),
    ]:
        app("[type=search]").fill(query)
        assert column(app, 0) == names
    assert "No matches" in app.text()


def test_ten_thousand_rows_keep_their_sort_search_and_selection_through_new_data(open_app):
    rows = [{"id": n, "name": f"Item {n}", "score": n * 7919 % 10_000} for n in range(10_000)]
    app = open_app("explorer").send(rows)
    assert app("tbody tr").count() == 20
    for _ in range(2):
        app.button("Score").click()
    assert column(app, 1)[:2] == ["9,999", "9,998"]
    app("td .tick").first.check()
    app("[type=search]").press_sequentially("item 232")
    shown = app.rows()
    assert shown[0] == ["Item 2321", "9,999"]
    app.send(rows[::-1])
    app.page.keyboard.type("1")
    expect(app("[type=search]")).to_have_value("item 2321")
    assert app.rows()[0] == shown[0]
    expect(app("td .tick").first).to_be_checked()
    assert "selected" not in app.send(rows[:5]).text()


def test_copied_is_said_only_when_it_is_true(open_app):
    app = open_app("explorer").send(sample("explorer"))
    app.button("Copy Order").first.click()
    expect(app("#notice")).to_have_text("Copied")
    app.page.get_by_label("Chat").fill("")
    app.page.keyboard.press("ControlOrMeta+V")
    expect(app.page.get_by_label("Chat")).to_have_value("SO-2071")
    app.frame.evaluate("() => { document.execCommand = () => false }")
    app.button("Copy Order").first.press("Enter")
    expect(app("#notice")).to_have_text("The host blocks copying. Select it here: SO-2071")
