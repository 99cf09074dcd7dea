import json
import os
import subprocess
from functools import cache
from pathlib import Path

import pytest
import tomlkit
from playwright.sync_api import sync_playwright

from designer.export.handoff import handoff_files
from designer.project.load import load_project
from designer.project.scaffold import create_project
from tests.support import command, needs
from tests.support.apps import replace_in
from tests.templates.hosting import DEFAULT_CSP, Hosted


@pytest.fixture(scope="session")
def app_html(tmp_path_factory):
    """An app as it is exported. `settings` go into app.toml, and `files` beside it."""

    exported = tmp_path_factory.mktemp("export")
    create_project(exported / "project")
    replace_in(exported / "project" / "designer.toml", "280, 400, 600, 800", "280")
    command.run("export", exported / "project", "--out", exported)

    @cache
    def build(template, changes):
        settings, files = json.loads(changes)
        if not settings and not files:
            return (exported / "app-ui" / f"{template}.html").read_text(encoding="utf-8")
        root = tmp_path_factory.mktemp("project")
        create_project(root)
        folder = root / "apps" / template
        merged = tomlkit.loads((folder / "app.toml").read_text(encoding="utf-8")).unwrap() | settings
        for name, text in {"app.toml": tomlkit.dumps(merged), **files}.items():
            (folder / name).write_text(text, encoding="utf-8")
        return handoff_files(load_project(root))[f"app-ui/{template}.html"]

    return lambda template, files=None, **settings: build(template, json.dumps([settings, files or {}]))


@pytest.fixture(scope="session")
def host_script():
    modules = needs.node_modules()
    return subprocess.run(
        [modules / ".bin" / "esbuild", Path(__file__).with_name("host.js"), "--bundle", "--minify"],
        env=os.environ | {"NODE_PATH": str(modules)},
        capture_output=True,
        check=True,
        encoding="utf-8",
    ).stdout


# Playwright's sync API keeps an asyncio loop running, which must not outlive these modules.
@pytest.fixture(scope="module")
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=needs.chromium())


@pytest.fixture(scope="module")
def shared_page(chromium):
    return chromium.new_page(locale="en-US", timezone_id="UTC", viewport={"width": 1400, "height": 900})


@pytest.fixture
def open_app(chromium, shared_page, host_script, app_html):
    """Opens an app. The test fails if it throws or makes a request that the test did not expect."""
    opened = []

    def open_(template, protocol="localbosses", *, context=None, motion=False, clock=False, **changes):
        csp = changes.pop("csp", DEFAULT_CSP)
        # A fake clock cannot be removed, so it gets a page of its own.
        page = chromium.new_page() if clock else shared_page
        if clock:
            page.clock.install(time=0)
            page.clock.pause_at(1000)
        page.unroute_all()
        page.set_default_timeout(10_000)
        page.emulate_media(reduced_motion="no-preference" if motion else "reduce")
        opened.append(Hosted(page, host_script, app_html(template, **changes), protocol, context or {}, csp))
        return opened[-1]

    yield open_
    for app in opened:
        if app.page is not shared_page:
            app.page.close()
    assert [problem for app in opened for problem in app.errors + app.strays] == []
