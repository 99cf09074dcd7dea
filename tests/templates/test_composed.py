"""What the apps that are composed from data show, with no edits."""

import json
import tomllib

import pytest
from playwright.sync_api import expect

from designer.infer import new_app_files, parse_sample
from designer.project.load import load_project
from tests.infer.composed import INVOICE, PEOPLE, PRODUCTS, REPORT

CONTEXT = {"timeZone": "America/Los_Angeles", "locale": "en-US"}
PIXEL = "data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw=="
OFFLINE = PRODUCTS | {"products": [product | {"thumbnail": PIXEL} for product in PRODUCTS["products"]]}


@pytest.fixture
def added(open_app, project_dir):
    def add(data, template="layout"):
        files = new_app_files(load_project(project_dir), "new", parse_sample(json.dumps(data)), template)
        files = {path.name: text for path, text in files.items()}
        mapping = tomllib.loads(files["app.toml"]).get("mapping", {})
        own = {name: files[name] for name in ("layout.json", "schema.json") if name in files}
        app = open_app(template, "mcp", context=CONTEXT, files=own, mapping=mapping)
        app.send({"items": data} if isinstance(data, list) else data)
        app.expect_state("data")
        return app

    return add


def assert_in_order(app, *texts):
    shown = rest = " ".join(app.text().split())
    for text in texts:
        assert text in rest, shown
        rest = rest.partition(text)[2]


def test_products_are_photo_cards_with_prices(added):
    app = added(OFFLINE)
    expect(app(".ui-card .ui-image.loaded")).to_have_count(3)
    assert_in_order(
        app, "Trail runner", "4.5 (120)", "Made to last & easy", "eco", "€89.99", "€149.00", "€24.50"
    )
    assert "194" not in app.text()


def test_an_invoice_keeps_its_addresses_and_has_its_totals_under_its_lines(added):
    addresses = ("12 Alder Street, Portland, 97205", "400 Dock Road, Salem")
    lines = ("Design retainer", "$1,200.00", "$2,400.00", "Hosting", "$49.50")
    totals = ("Subtotal $2,449.50", "Tax $195.96", "Total $2,645.46")
    assert_in_order(added(INVOICE), "INV-2041", "Dec 2, 2026", "Fern & Co", *addresses, *lines, *totals)


def test_figures_a_series_and_a_ranking_share_a_screen(added):
    app = added(REPORT)
    assert_in_order(
        app,
        "¥482,300",
        "Total orders 3,120",
        "3.4%",
        "Revenue by month",
        "Jul",
        "Top products",
        "Units: 900",
        "¥9,000",
    )
    assert "Jun" not in app.text()


def test_a_bare_list_of_people_has_whole_names(added):
    app = added([person | {"avatar": PIXEL} for person in PEOPLE])
    expect(app(".ui-card h2")).to_have_text(["Ada Byron", "Mei Tan", "Olu"])


def test_a_table_template_draws_pictures_and_stars(added):
    app = added(OFFLINE, "grid")
    expect(app("td img.field-picture")).to_have_count(3)
    expect(app(".rated").first).to_have_attribute("aria-label", "4.5 out of 5")
