import pytest

from designer.base.errors import DesignerError
from designer.check.reporting.reports import as_json, as_text, from_json
from designer.check.rule import choose_rules
from designer.check.running.cells import Selection
from designer.check.running.run import run_check
from designer.check.waivers import waive
from designer.project.edits import write_files
from designer.project.load import load_project

ROUNDED = '{"items": [{"id": 9007199254740993}]}'


def check(folder, rule="schema", **chosen):
    return run_check(load_project(folder), Selection(**chosen), choose_rules([rule]), None)


def add_waiver(folder, text):
    with (folder / "designer.toml").open("a", encoding="utf-8") as file:
        file.write(f"\n# Agreed with the API team\n[[waivers]]\n{text}\n")


def test_a_waived_finding_is_set_aside_until_it_is_gone(project_dir):
    fixtures = [project_dir / f"apps/grid/fixtures/{name}.json" for name in ("one", "two")]
    for fixture in fixtures:
        fixture.write_text(ROUNDED)
    before = (project_dir / "designer.toml").read_text(encoding="utf-8")
    one, two = check(project_dir).findings
    write_files(waive(load_project(project_dir), one, 'Ids are "opaque"'), project_dir)
    assert (project_dir / "designer.toml").read_text(encoding="utf-8").startswith(before)

    report = check(project_dir)
    assert (report.findings, report.waived[0].finding) == ((two,), one)
    assert from_json(as_json(report)) == report
    assert "(1 waived)" in as_text(report)

    write_files(waive(load_project(project_dir), two, "So are these"), project_dir)
    fixtures[0].unlink()
    [stale] = check(project_dir).findings
    assert (stale.rule, stale.severity, stale.app) == ("waiver", "warning", "grid")
    assert 'Ids are "opaque"' in stale.message


@pytest.mark.parametrize(
    "chosen",
    [
        {"rule": "size"},
        {"apps": ["dashboard"]},
        {"states": ["data"]},
        {"host": "localbosses"},
        {"shard": (1, 2)},
    ],
)
def test_a_run_that_could_not_match_a_waiver_does_not_call_it_stale(project_dir, chosen):
    add_waiver(project_dir, 'rule = "schema"\napp = "grid"\nreason = "Old data"')
    assert check(project_dir, **chosen).findings == ()
    assert len(check(project_dir, apps=["grid"], host="generic").findings) == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('rule = "size"', "needs a reason"),
        ('rule = "sise"\nreason = "x"', "needs a rule"),
        ("rule = 5", "text in quotes"),
    ],
)
def test_a_faulty_waiver_is_named_with_its_line(project_dir, text, cause):
    add_waiver(project_dir, text)
    with pytest.raises(DesignerError, match=cause) as caught:
        check(project_dir)
    lines = (project_dir / "designer.toml").read_text(encoding="utf-8").split("\n")
    assert lines[caught.value.problem.line - 1] == "[[waivers]]"
