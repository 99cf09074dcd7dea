"""A project that release 0.1.0 (b2d7eef) stored still opens, and shows what it showed then.

shown.json was recorded from that release. Never edit it or the project to make a test pass.
An app may show more text than it did, but none may go or change.
"""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from designer.builder.build import build_app
from designer.project.load import load_project
from tests.support import needs
from tests.support.apps import snapshot
from tests.support.command import check
from tests.templates.conftest import ONE_PROCESS, host_script  # noqa: F401
from tests.templates.hosting import DEFAULT_CSP, Hosted, HostPage

STORED = needs.ROOT / "tests" / "released" / "project"
SHOWN = json.loads(STORED.with_name("shown.json").read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return shutil.copytree(STORED, tmp_path_factory.mktemp("released") / "project")


@pytest.fixture(scope="module")
def host(host_script):  # noqa: F811
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=needs.chromium(), args=ONE_PROCESS)
        page = chromium.new_page(locale="en-US", timezone_id="UTC", reduced_motion="reduce")
        page.clock.set_fixed_time("2024-03-15T12:00:00Z")
        yield HostPage(page, host_script)


@pytest.fixture
def open_stored(folder, host):
    opened = []

    def open_(name, protocol="mcp", scheme="light"):
        project = load_project(folder)
        html = build_app(project, project.app(name)).html
        opened.append(Hosted(host, html, protocol, {"theme": scheme}, DEFAULT_CSP))
        return opened[-1]

    yield open_
    assert [problem for app in opened for problem in app.errors + app.strays] == []


def show(app, name, fixture="default", state="data"):
    app.send(json.loads((STORED / "apps" / name / "fixtures" / f"{fixture}.json").read_bytes()))
    app.expect_state(state)
    return app


def lines(app):
    return [line.strip() for line in re.split(r"[\n\t]", app.text()) if line.strip()]


def assert_shows(app, wanted):
    shown = lines(app)
    rest = iter(shown)
    assert next((line for line in wanted if line not in rest), None) is None, shown


def styles(app, wanted):
    """The computed value of each property that `wanted` names, by selector."""
    read = (
        "(one, names) => Object.fromEntries(names.map((n) => [n, getComputedStyle(one).getPropertyValue(n)]))"
    )
    return {selector: app(selector).first.evaluate(read, list(names)) for selector, names in wanted.items()}


def colours(app, tokens):
    """Each token as a colour, since one colour has many spellings."""
    read = """(one, names) => Object.fromEntries(names.map((name) => {
      const probe = one.appendChild(document.createElement("i"));
      probe.style.backgroundColor = `var(--own-${name})`;
      return [name, getComputedStyle(probe).backgroundColor];
    }))"""
    return app("#own-tag").evaluate(read, list(tokens))


def use_own_buttons(app):
    """Presses each button that app.js made. Returns what the host was asked, and what the script got back."""
    app.answer("tool", {"content": [], "structuredContent": {"shipped": True}})
    answers = []
    for name in ("Call", "Open", "Elsewhere", "Say", "Link", "Ask"):
        app(f"[data-own={name}]").press("Enter")
        if name == "Ask":
            app.button("Ship them").press("Enter")
        expect(app("#own-log")).to_contain_text(f"{name}:")
        answers.append(app("#own-log").inner_text())
    app("[data-own=Again]").press("Enter")
    return {"answers": answers, "requests": app.requests(6 if app.protocol == "mcp" else 4)}


def charts(app):
    return {
        one.get_attribute("data-chart"): [
            one.locator("svg, .bar, .meter").count() > 0,
            one.inner_text().split(),
        ]
        for one in app("[data-chart]").all()
    }


def findings(folder):
    cell = ("--app", "orders", "--state", "data", "--width", 800, "--scheme", "light")
    rules = ("--rule", "contrast", "--rule", "schema", "--rule", "off-palette")
    report = check(folder, *cell, *rules, status=0)
    waived = sorted([one["rule"], one["cause"], one["reason"]] for one in report["waived"])
    return {"open": report["findings"], "waived": waived}


@pytest.mark.parametrize("name", SHOWN["text"])
def test_each_app_shows_the_same_text(open_stored, name):
    assert_shows(show(open_stored(name), name), SHOWN["text"][name])


def test_own_blocks_fill_the_other_states(open_stored):
    app = open_stored("orders")
    assert_shows(app, SHOWN["states"]["loading"])
    app.send({}).expect_state("empty")
    assert_shows(app, SHOWN["states"]["empty"])
    assert_shows(show(app, "orders", "old-server", "error"), SHOWN["states"]["error"])


@pytest.mark.parametrize("name", SHOWN["styles"])
def test_own_style_sheets_and_shipped_classes_have_the_same_effect(open_stored, name):
    wanted = SHOWN["styles"][name]
    assert styles(show(open_stored(name), name), wanted) == wanted


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_colour_token_has_the_same_value(open_stored, scheme):
    wanted = SHOWN["colours"][scheme]
    assert colours(open_stored("account", scheme=scheme), wanted) == wanted


@pytest.mark.parametrize("protocol", ["mcp", "localbosses"])
def test_own_script_sends_and_receives_the_same(open_stored, protocol):
    assert use_own_buttons(show(open_stored("orders", protocol), "orders")) == SHOWN["script"][protocol]


def test_own_script_draws_the_same_charts(open_stored):
    assert charts(show(open_stored("traffic"), "traffic")) == SHOWN["charts"]


def test_the_same_findings_are_waived_and_no_file_is_changed(folder):
    assert findings(folder) == SHOWN["findings"]
    assert snapshot(folder) == snapshot(STORED)
