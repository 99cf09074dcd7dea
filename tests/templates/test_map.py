"""The map, over tiles that the test answers itself."""

import pytest
from playwright.sync_api import expect

from tests.templates.hosting import DEFAULT_CSP, by_keyboard, by_pointer
from tests.templates.layouts import stack

TILES = "https://tiles.test/{z}/{x}/{y}.png"
CSP = DEFAULT_CSP.replace("img-src", "img-src https://tiles.test")
TILE = '<svg xmlns="http://www.w3.org/2000/svg" width="256" height="256"/>'
PLACES = [
    {"name": "Suva", "lat": -18.14, "lng": 178.44},
    {"name": "Apia", "latitude": "-13.83", "longitude": "-171.76"},
    {"name": "Nowhere"},
]


@pytest.fixture
def open_map(open_layout, shared_host):
    def open_(places=PLACES, status=200, **props):
        asked = []

        def answer(route):
            asked.append(route.request.url)
            route.fulfill(status=status, body=TILE if status == 200 else "", content_type="image/svg+xml")

        shared_host.page.route("https://tiles.test/**", answer)
        click = [{"tool": "visit", "args": {"name": "{{ row.name }}"}}]
        layout = stack({"type": "map", "rows": "{{ data.places }}", "on_click": click, **props})
        return open_layout(layout, csp=CSP).send({"places": places}), asked

    yield open_
    shared_host.page.unroute("https://tiles.test/**")


def centre(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_pin_lies_at_its_place_on_its_tile(open_map):
    app, _ = open_map([{"name": "Berlin", "lat": 52.52, "lng": 13.405}], tiles=TILES, zoom=10)
    tile = app('img[src="https://tiles.test/10/550/335.png"]').bounding_box()
    # Berlin is at 550.130, 335.826 in tiles of zoom 10.
    assert centre(app(".map-pin")) == pytest.approx((tile["x"] + 33.2, tile["y"] + 211.5), abs=1.5)


@pytest.mark.parametrize("press", [by_pointer, by_keyboard])
def test_pins_across_the_date_line_are_in_view_and_can_be_pressed(open_map, press):
    app, _ = open_map(tiles=TILES)
    expect(app(".map-pin:visible")).to_have_count(2)
    area, suva, apia = app(".map-area").bounding_box(), app.button("1. Suva"), app.button("2. Apia")
    assert area["x"] < centre(suva)[0] < centre(apia)[0] - 50 < area["x"] + area["width"] - 50
    press(apia)
    assert app.tool_calls(1) == [("visit", {"name": "Apia"})]
    expect(app(".map-place[aria-pressed=true]")).to_contain_text("Apia")
    apart = centre(apia)[0] - centre(suva)[0]
    press(app.button("Zoom in"))
    assert centre(apia)[0] - centre(suva)[0] == pytest.approx(2 * apart, abs=1)
    before = centre(apia)[0]
    app(".map-area").press("ArrowLeft")
    assert centre(apia)[0] == pytest.approx(before + 60, abs=1)


@pytest.mark.parametrize("props", [{}, {"tiles": TILES, "status": 404}])
def test_without_tiles_it_is_a_list(open_map, props):
    app, asked = open_map(**props)
    expect(app(".map-words")).to_have_text(["Suva", "Apia", "Nowhere"])
    expect(app(".map-area")).to_be_hidden()
    assert bool(asked) == bool(props)
    app.button("Nowhere").press("Enter")
    assert app.tool_calls(1) == [("visit", {"name": "Nowhere"})]
