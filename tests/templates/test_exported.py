"""The hand-off in Chromium: each app under the official AppBridge, and the review page from a file."""

import json

import pytest
from playwright.sync_api import expect

from designer.base.toml_edit import set_toml
from designer.export.handoff import handoff_files, write_handoff
from designer.live.catalog import Catalog
from designer.project.load import load_project
from designer.project.scaffold import create_project
from designer.project.templates import load_template
from tests.templates.hosting import TEMPLATES

NASTY = "</script><!-- <b>$&</b> {{ x }} \\"


@pytest.fixture(scope="module")
def starter(tmp_path_factory):
    create_project(folder := tmp_path_factory.mktemp("starter"))
    return folder


@pytest.fixture(scope="module")
def server(starter):
    return Catalog(starter)


@pytest.mark.parametrize("name", TEMPLATES)
def test_an_app_lives_a_whole_life_under_the_official_bridge(open_app, server, name):
    tool = load_template(name).tool
    app = open_app(name, "mcp", context={"theme": "dark"})
    app.bridge("sendToolResult", server.call(tool, {})[0])
    app.expect_state("data")

    if name == "form":
        app("[name=name]").fill("Alder Freight")
        app("[name=email]").fill("ops@alder.example")
    app.button("Save" if name == "form" else "Refresh").first.click()
    [(kind, call)] = app.requests(1)
    assert (kind, call["name"]) == ("tool", "save-record" if name == "form" else tool)
    result = server.call(call["name"], call["arguments"])[0]
    if name != "form":
        result = json.loads(json.dumps(result).replace(app("h1").inner_text(), "Fresh from the server"))
    app.page.evaluate("result => release(result)", result)
    expect(app("body")).to_contain_text("Saved" if name == "form" else "Fresh from the server")

    def text_colour():
        return app("h1").evaluate("title => getComputedStyle(title).color")

    dark = text_colour()
    app.bridge("setHostContext", {"theme": "light"})
    assert text_colour() != dark
    assert app.page.evaluate("bridge.teardownResource({})") == {}


def test_the_review_page_works_from_a_file(chromium, starter_dir, tmp_path):
    settings = starter_dir / "apps/grid/app.toml"
    settings.write_text(set_toml(settings.read_text(encoding="utf-8"), ["title"], NASTY), encoding="utf-8")
    (starter_dir / "apps/grid/fixtures/nasty.json").write_text(json.dumps([{"name": NASTY}]))
    write_handoff({"review.html": handoff_files(load_project(starter_dir))["review.html"]}, tmp_path)
    page, troubles = chromium.new_page(offline=True), []
    page.on("pageerror", lambda error: troubles.append(error.message))
    page.goto(f"{(tmp_path / 'review.html').as_uri()}#width=600")
    app = page.frame_locator("iframe")

    def press(name):
        page.get_by_role("button", name=name, exact=True).click()

    press(NASTY)
    app.get_by_text("Quillon Health").click()
    expect(app.locator("h1")).to_have_text("Quillon Health")
    page.reload()
    expect(app.locator("h1")).to_have_text("Quillon Health")
    page.go_back()
    page.get_by_label("Sample").select_option("nasty")
    expect(app.locator("tbody")).to_contain_text(NASTY)
    for state in ("loading", "empty", "error", "data"):
        press(state.capitalize())
        expect(app.locator("body")).to_have_attribute("data-state", state)
    press("280")
    press("Light")
    expect(app.locator("html")).to_have_css("color-scheme", "light")
    assert app.locator("body").evaluate("() => innerWidth") == 280

    press(load_template("chat").title)
    turns = json.loads((starter_dir / "apps/chat/fixtures/default.json").read_bytes())["turns"]
    expect(app.locator("body")).to_contain_text(turns[-1]["question"], timeout=30_000)
    expect(app.locator("html")).to_have_attribute("data-theme", "light")
    page.close()
    assert troubles == []
