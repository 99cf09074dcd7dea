"""Components in any order, and the actions, filters and keys that no recipe shows."""

import random
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from designer.layout.catalogue import components
from tests.templates.layouts import HOTELS, button, stack, text

LONG = "Donaudampfschifffahrtsgesellschaft" * 3
# A strip that scrolls may reach 4 px into the padding around it, to leave room for a focus ring.
SPILLING = """() => [...document.querySelectorAll("main, [data-node]")]
    .filter((each) => each.checkVisibility() && each.scrollWidth > each.clientWidth + 4)
    .filter((each) => getComputedStyle(each).overflowX === "visible")
    .map((each) => `${each.className} at ${each.dataset.node}: ${each.scrollWidth} in ${each.clientWidth}`)"""


def any_node(chance, kinds, depth):
    holds = depth > 0 and chance.random() < 0.75
    kind = chance.choice([each for each in kinds if bool(each.children) == holds])
    node = kind.start | {
        key: chance.choice([LONG, "Short"]) for key in ("text", "label") if key in kind.start
    }
    if chance.random() < 0.2:
        node["width"] = chance.choice(["hug", "fill", 120, 900])
    if holds:
        node["children"] = [any_node(chance, kinds, depth - 1) for _ in range(chance.randint(1, 3))]
    return node


@pytest.mark.parametrize("seed", range(3))
def test_components_nested_in_any_order_never_overflow(open_layout, seed):
    chance = random.Random(seed)
    kinds = [each for each in components() if each.type not in ("block", "dialog")]
    app = open_layout(stack(*(any_node(chance, kinds, 4) for _ in range(30)))).send(HOTELS)
    for width in (280, 800):
        app.resize(width)
        app.frame.evaluate("async () => { for (const _ of 'abc') await new Promise(requestAnimationFrame) }")
        assert not (spills := app.frame.evaluate(SPILLING)), "\n".join(spills)
        assert app.frame.evaluate("document.documentElement.scrollWidth") == width


def test_toggle_and_remove_change_state(open_layout):
    layout = stack(
        button("Flip", {"toggle": "on"}),
        button("Tag", {"toggle": "tags", "value": "b"}),
        button("Drop", {"remove": "tags", "value": "a"}),
        text("{{ state.on }} {{ state.tags | join('+') }}", id="out"),
        state={"on": False, "tags": ["a", "c"]},
    )
    app = open_layout(layout).send(HOTELS)
    steps = {"Flip": "Yes a+c", "Tag": "Yes a+c+b", "Drop": "Yes c+b"}
    for label, shown in [*steps.items(), ("Tag", "Yes c"), ("Flip", "No c")]:
        app.button(label).click()
        expect(app("#out")).to_have_text(shown)


def test_refresh_shows_new_data_and_stops_the_actions_if_it_fails(open_layout):
    again = button("Again", {"refresh": True}, {"append": "log", "value": "{{ data.title }}"})
    app = open_layout(stack(again, text("{{ state.log }}", id="out"))).send(HOTELS)
    app.answer("tool", {"content": [], "structuredContent": {"title": "Inns"}})
    app.button("Again").click()
    expect(app("#out")).to_have_text("Inns")
    app.answer("tool", {"content": [], "isError": True})
    app.button("Again").click()
    app.expect_state("error")
    expect(app.send(HOTELS)("#out")).to_have_text("Inns")


def test_times_follow_the_hosts_zone_and_the_present(open_layout):
    values = ("data.at | time", "'18:30' | time", "data.then | relative", "data.none | relative")
    layout = stack(*(text(f"{{{{ {value} }}}}") for value in values))
    app = open_layout(layout, context={"locale": "en-GB", "timeZone": "Asia/Tokyo"})
    app.send({"at": "2027-03-12T08:05:00Z", "then": (datetime.now(UTC) - timedelta(days=3)).isoformat()})
    expect(app("#content .ui-text")).to_have_text(["17:05", "18:30", "3 days ago", "—"])


def test_empty_when_decides_what_is_empty(open_layout):
    app = open_layout(stack(text("{{ data.count }}"), empty_when="data.count == 0"))
    app.send({"count": 0}).expect_state("empty")
    app.send({"count": 2}).expect_state("data")
    app.send({}).expect_state("data")


def test_a_width_can_show_what_is_otherwise_hidden(open_layout):
    layout = stack(text("Wide", hidden=True, wide={"hidden": False}), text("Roomy", narrow={"hidden": True}))
    app = open_layout(layout).send(HOTELS)
    for width, shown in {280: [], 500: ["Roomy"], 800: ["Wide", "Roomy"]}.items():
        app.resize(width)
        expect(app("#content .ui-text:visible")).to_have_text(shown)


def test_a_picture_of_its_own_ratio_has_a_shape_until_it_loads(open_layout):
    picture = {"type": "image", "src": "{{ data.src }}", "alt": LONG, "ratio": "auto", "width": 120}
    app = open_layout(stack(picture)).send({"src": "data:image/png,broken"})
    expect(app("#content .ui-image")).to_have_css("height", "90px")
    app.send({"src": "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' width='40' height='20'/>"})
    expect(app("#content .ui-image")).to_have_css("height", "60px")


def test_a_carousel_leaves_a_bar_chart_beside_it_as_it_is(open_layout):
    start = {each.type: each.start for each in components()}
    boxes = []
    for others in ([], [start["carousel"]]):
        app = open_layout(stack(start["chart"] | {"kind": "bar"}, *others)).send(HOTELS)
        boxes.append(app("#content .ui-chart .bar").first.bounding_box())
    assert boxes[0] == boxes[1]
