import pytest
from playwright.sync_api import expect

from tests.templates.hosting import TEMPLATES, sample
from tests.templates.layouts import stack, text

CLAUDE = {
    "displayMode": "inline",
    "availableDisplayModes": ["inline", "fullscreen"],
    "containerDimensions": {"maxHeight": 5000},
}
TOUCH = {
    "deviceCapabilities": {"touch": True, "hover": False},
    "safeAreaInsets": {"top": 4, "right": 4, "bottom": 4, "left": 4},
}
PHONE = CLAUDE | TOUCH | {"containerDimensions": {"maxHeight": 620}}
HEIGHT = "root => root.getBoundingClientRect().height"
# A box to tick is pressed by its label, and a link in a sentence is as high as its line.
SMALL = """(controls) => controls.filter((one) => one.checkVisibility()).flatMap((one) => {
  const { width, height } = (one.matches("input") && one.closest("label") || one).getBoundingClientRect();
  return Math.min(width, height) < 43.9 ? [`${one.outerHTML.slice(0, 70)} ${width} ${height}`] : [];
})"""


@pytest.mark.parametrize("template", TEMPLATES)
def test_on_a_phone_targets_are_large_and_the_app_fits_a_screenful(open_app, template):
    app = open_app(template, "mcp", context=PHONE)
    app.resize(375)
    app.send(sample(template)).expect_state("data")
    assert app("button, input, select, textarea, summary").evaluate_all(SMALL) == []
    assert app("html").evaluate(HEIGHT) <= 500


def test_a_tall_template_offers_fullscreen_and_is_then_whole(open_app):
    app = open_app("dashboard", "mcp", context=CLAUDE).send(sample("dashboard"))
    app("#expand").click()
    expect(app("#expand")).to_be_hidden()
    expect(app("#data")).to_be_focused()
    assert app("html").evaluate(HEIGHT) > 500


@pytest.mark.parametrize(
    ("context", "lines", "folds"),
    [
        (PHONE, 60, True),
        (PHONE, 3, False),
        (CLAUDE, 60, False),
        (PHONE | {"availableDisplayModes": ["inline"]}, 60, False),
    ],
)
def test_a_layout_folds_only_where_it_could_not_be_scrolled(open_layout, context, lines, folds):
    app = open_layout(stack(*[text("Line")] * lines), context=context)
    app.send({"a": 1}).expect_state("data")
    expect(app("#expand")).to_be_visible(visible=folds)
    assert (app("html").evaluate(HEIGHT) == 620) == folds
