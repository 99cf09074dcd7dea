"""Each recipe does its job under the official AppBridge, by mouse and by keyboard."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from designer.project.recipes import find_recipe, shipped_recipes
from tests.templates.hosting import JUNK, by_keyboard, by_pointer

NOT_FROM_A_SERVER = ("tiles", "photo", "cover", "picture")
ITEMS = [{"id": "beans", "quantity": 3}, {"id": "kettle", "quantity": 1}]
TABLE = {"id": "lanterna", "date": "2027-03-13", "time": "19:00", "guests": 3}
# The controls to press, the tool call that results, and a text that then shows.
JOBS = {
    "photo-carousel": (["Next", "Book · €124"], ("book-hotel", {"id": "patio-azul"}), "Room held"),
    "product-card": (
        ["Coral", "Add to cart"],
        ("add-to-cart", {"id": "drift-2", "colour": "Coral"}),
        "Added",
    ),
    "media-list": (["Play The city"], ("play-episode", {"id": "e17"}), "Playing"),
    "profile": (["Follow"], ("set-following", {"id": "u-204", "following": True}), "Saved"),
    "invoice": (["Pay now", "Pay"], ("pay-invoice", {"number": "2041"}), "$3,898.80"),
    "cart": (
        ["Increase: House", "Decrease: Stoneware", "Place order"],
        ("place-order", {"items": ITEMS}),
        "$122.00",
    ),
    "booking": (["6:00", "Sat 13", "7:00", "Increase", "Reserve"], ("reserve-table", TABLE), "T-5821"),
    "comparison": (["Choose Ridge"], ("choose-product", {"id": "ridge"}), "Saved as your choice"),
    "confirmation": (["Confirm"], ("confirm-trip", {"id": "offer-731"}), "KX7-42Q"),
    "map": (["Tile Museum", "Save Tile Museum"], ("save-place", {"id": "museum"}), "Saved"),
    "order-tracker": (["Refresh"], ("show-layout", {"period": "30d"}), "Arriving today"),
}
MESSAGES = {
    "metrics": ("Explain these figures", "Explain what changed in these sales figures."),
    "order-tracker": ("Get help", "I need help with order 10482."),
    "profile": ("Message", "Help me write a message to Amara Okafor."),
}


@pytest.fixture
def open_recipe(open_layout):
    def open_(name):
        files = find_recipe(name).files()
        # Sample photos are for previews, and a host would ask its own server for them.
        data = json.loads(
            files[Path("fixtures/default.json")],
            object_hook=lambda each: {key: each[key] for key in each if key not in NOT_FROM_A_SERVER},
        )
        replies = json.loads(files.get(Path("replies.json"), "{}")).get("replies", [{"result": data}])
        app = open_layout(json.loads(files[Path("layout.json")])).send(data)
        app.answer("tool", {"content": [], "structuredContent": replies[0]["result"]})
        return app

    return open_


def control(app, name):
    return app.button(name).or_(app.frame.get_by_role("radio", name=name)).last


def test_every_recipe_has_a_job():
    assert {recipe.name for recipe in shipped_recipes()} == {*JOBS, *MESSAGES}


@pytest.mark.parametrize("press", [by_pointer, by_keyboard])
@pytest.mark.parametrize("name", JOBS)
def test_it_calls_its_tool(open_recipe, name, press):
    presses, call, shown = JOBS[name]
    app = open_recipe(name)
    for each in presses:
        press(control(app, each))
    app.page.wait_for_function("accepted.some(([kind]) => kind === 'tool')")
    assert app.tool_calls(1) == [call]
    expect(app("main")).to_contain_text(shown)
    assert not JUNK.search(app.text())
    assert "—" not in app.text()


@pytest.mark.parametrize("press", [by_pointer, by_keyboard])
@pytest.mark.parametrize("name", MESSAGES)
def test_it_sends_its_message(open_recipe, name, press):
    label, message = MESSAGES[name]
    app = open_recipe(name)
    press(control(app, label))
    assert [params["content"][0]["text"] for _, params in app.requests(1)] == [message]


def test_a_new_day_needs_a_new_time(open_recipe):
    app = open_recipe("booking")
    control(app, "7:30").click()
    expect(app.button("Reserve")).to_be_enabled()
    control(app, "Sat 13").click()
    expect(control(app, "7:30")).to_be_disabled()
    expect(app.button("Reserve")).to_be_disabled()


def test_metrics_shows_figures_a_chart_and_a_table(open_recipe):
    app = open_recipe("metrics")
    expect(app("#content .ui-metric")).to_contain_text(["$248.4K", "4,140"])
    expect(app("#content .ui-chart")).to_contain_text("Wholesale")
    assert app.rows()[0] == ["House blend", "$82,500"]
