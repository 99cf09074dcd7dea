import json
import os
import shutil
import subprocess
import tomllib
from functools import cache
from pathlib import Path

import pytest
import tomlkit
from playwright.sync_api import sync_playwright

from designer.builder.build import build_app
from designer.project.load import load_project
from designer.project.scaffold import add_app, create_project
from tests.support import needs
from tests.templates.hosting import DEFAULT_CSP, Hosted, HostPage

# A process for each sandboxed frame would cost more than the test that runs in it.
ONE_PROCESS = ["--disable-site-isolation-trials", "--disable-features=IsolateSandboxedIframes"]


@pytest.fixture(scope="session")
def app_html(tmp_path_factory):
    """An app as it is built, which is also what is exported. `settings` go into app.toml, `files` beside it."""
    starter = tmp_path_factory.mktemp("starter") / "project"
    create_project(starter)
    add_app(starter, "layout", "layout")

    @cache
    def build(template, changes):
        settings, files = json.loads(changes)
        root = starter
        if settings or files:
            root = tmp_path_factory.mktemp("changed") / "project"
            shutil.copytree(starter, root, ignore=shutil.ignore_patterns("fixtures"))
            folder = root / "apps" / template
            merged = tomllib.loads((folder / "app.toml").read_text(encoding="utf-8")) | settings
            for name, text in {"app.toml": tomlkit.dumps(merged), **files}.items():
                (folder / name).parent.mkdir(exist_ok=True)
                (folder / name).write_text(text, encoding="utf-8")
        project = load_project(root)
        return build_app(project, project.app(template)).html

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


# Playwright's sync API keeps an asyncio loop running, which must not outlive this package.
@pytest.fixture(scope="package")
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=needs.chromium(), args=ONE_PROCESS)


@pytest.fixture(scope="package")
def shared_host(chromium, host_script):
    page = chromium.new_page(locale="en-US", timezone_id="UTC", viewport={"width": 1400, "height": 900})
    return HostPage(page, host_script)


@pytest.fixture
def open_app(chromium, shared_host, host_script, app_html):
    """Opens an app. The test fails if it throws or makes a request that the test did not expect."""
    opened = []

    def open_(template, protocol="localbosses", *, context=None, motion=False, clock=False, **changes):
        csp = changes.pop("csp", DEFAULT_CSP)
        host = shared_host
        # A fake clock cannot be removed, so it gets a page of its own.
        if clock:
            page = chromium.new_page()
            page.clock.install(time=0)
            page.clock.pause_at(1000)
            host = HostPage(page, host_script)
        host.page.emulate_media(reduced_motion="no-preference" if motion else "reduce")
        opened.append(Hosted(host, app_html(template, **changes), protocol, context or {}, csp))
        return opened[-1]

    yield open_
    for app in opened:
        if app.page is not shared_host.page:
            app.page.close()
    assert [problem for app in opened for problem in app.errors + app.strays] == []


@pytest.fixture
def open_layout(open_app):
    def open_(layout, protocol="mcp", files=None, **keys):
        return open_app(
            "layout", protocol, files={"layout.json": json.dumps(layout), **(files or {})}, **keys
        )

    return open_
