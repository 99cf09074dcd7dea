import pytest

from designer.check.rule import choose_rules
from designer.check.running.cells import Selection
from designer.check.running.run import run_check
from designer.project.load import load_project
from tests.support.apps import save


@pytest.fixture(scope="package")
def browser(qapp):
    from designer.web.offscreen.headless import HeadlessBrowser

    browser = HeadlessBrowser()
    yield browser
    browser.close()


@pytest.fixture
def findings(browser, tmp_path):
    """What some rules find in a plain HTML app: by default in one cell. An empty choice means all."""

    def run(rules, html, data=None, **chosen):
        project = load_project(save(tmp_path, "app", html, data))
        selection = Selection(**{"states": ["data"], "widths": [400], "schemes": ["light"]} | chosen)
        return run_check(project, selection, choose_rules(rules.split()), browser, cached=False).findings

    return run
