"""The official example servers: their apps work on the live server, and offline after `pull`."""

import pytest

from designer.project.fixtures import load_fixture
from designer.project.layout import fixture_files
from designer.project.load import load_project
from tests.support.command import run
from tests.support.servers import EXAMPLES, example_server, shown_of


@pytest.fixture(scope="module")
def pulled(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pulled")
    for name in EXAMPLES:
        assert run("pull", folder / name, "--", *example_server(name)).stderr == ""
    return folder


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_pulled_app_shows_its_result_with_no_server(pulled, tmp_path, name):
    project = load_project(pulled / name)
    [app] = project.apps
    fixture = load_fixture(*fixture_files(project, app))
    # The heatmap draws what it asks for on load.
    assert bool(fixture.replies) == (name == "cohort-heatmap")
    done = run(
        "shot", project.path, "--out", tmp_path, "--state", "data", "--width", 600, "--scheme", "light"
    )
    assert done.stderr == ""
    text = (tmp_path / f"{app.name}.default.data.600.light.txt").read_text(encoding="utf-8")
    expected = shown_of(name, fixture.replies[0].result if fixture.replies else fixture.result)
    assert expected
    assert [value for value in expected if value not in text] == []
