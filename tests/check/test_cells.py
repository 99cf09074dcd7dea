import pytest

from designer.base.errors import DesignerError
from designer.check.findings import Finding, Report
from designer.check.reporting.reports import as_json, as_text, from_json
from designer.check.running.cells import Selection, plan
from designer.host.scene import Cell
from designer.project.load import load_project
from tests.support.apps import save


@pytest.fixture
def cells(tmp_path):
    save(tmp_path, "app", "<p>")
    (tmp_path / "fixtures/app").mkdir(parents=True)
    (tmp_path / "fixtures/app/empty.json").write_text('{"rows": []}')
    return lambda **chosen: [
        scene for app in plan(load_project(tmp_path), Selection(**chosen)) for scene in app.scenes
    ]


def test_a_state_that_does_not_depend_on_the_fixture_counts_once(cells):
    assert len(cells()) == (3 + 2 * 2) * 4 * 2
    assert len(cells(fixtures=["default"])) == 40
    assert len(cells(fixtures=["default"], host="localbosses")) == 32
    assert len(cells(states=["data", "data"], widths=[300, 300], schemes=["light"])) == 2


def test_the_empty_state_uses_the_fixture_named_empty(cells):
    assert cells(states=["empty"], fixtures=["default"])[0].data == {"rows": []}


def test_data_from_anywhere_replaces_the_apps_own(cells, tmp_path):
    (tmp_path / "mine.json").write_text("[5]")
    assert {
        (scene.cell.fixture, *scene.data) for scene in cells(states=["data"], data=tmp_path / "mine.json")
    } == {("mine", 5)}


@pytest.mark.parametrize(
    "chosen",
    [{"apps": ["no"]}, {"fixtures": ["no"]}, {"host": "no"}, {"host": "localbosses", "states": ["error"]}],
)
def test_a_choice_that_matches_nothing_is_an_error_and_not_a_pass(cells, chosen):
    with pytest.raises(DesignerError, match="no"):
        cells(**chosen)


def test_reports_group_a_cause_across_apps_and_keep_text_harmless():
    findings = tuple(
        Finding("network", "error", app, "bad\x1b[2J", None, (Cell(app, "default", "data", 280, "dark"),), {})
        for app in "ab"
    )
    report = Report(2, findings)
    assert as_text(report).split("\n")[:2] == [
        "error   network: bad\\x1b[2J",
        "        in a, b · fixture default · data · 280 px · dark",
    ]
    assert from_json(as_json(report)) == report
