import pytest

from designer.check.rule import choose_rules
from designer.check.running.cells import Selection
from designer.check.running.run import run_check
from designer.project.load import load_project


@pytest.fixture(scope="module")
def findings(browser):
    """What some rules find at a path: by default in one cell of each app, with nothing pressed."""

    def run(path, *rules, level="AA", accept=False, **chosen):
        cells = {"fixtures": ["default"], "states": ["data"], "widths": [600], "schemes": ["light"]}
        selection = Selection(**cells | {"depth": 0} | chosen)
        project, options = load_project(path), {"level": level, "accept": accept, "cached": False}
        return run_check(project, selection, choose_rules(rules), browser, **options).findings

    return run
