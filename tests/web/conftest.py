import pytest

from designer.check.running.cells import Selection, plan
from designer.project.load import load_project


@pytest.fixture
def observe(browser):
    """What the real engine sees of the first app at a path: by default one cell, with its picture."""

    def run(path, **chosen):
        selection = Selection(
            **{"fixtures": ["default"], "states": ["data"], "widths": [400], "schemes": ["dark"]} | chosen
        )
        seen = list(browser.observe(next(plan(load_project(path), selection)).scenes, pictures=True))
        return seen[0] if len(seen) == 1 else seen

    return run
