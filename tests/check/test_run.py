"""What a run does round the rules: its cache, its shards, its processes and its JUnit report."""

import json
import shutil
from xml.etree import ElementTree

import pytest

from designer.check.findings import Finding, Report
from designer.check.observation import Observation
from designer.check.rule import choose_rules
from designer.check.running.cache import Cache
from designer.check.running.cells import Selection
from designer.check.running.run import run_check
from designer.project.load import load_project
from tests.support.apps import page, replace_in, save, set_colour
from tests.support.command import run

ONE_CELL = ["--state", "data", "--width", 400, "--scheme", "light"]


class CountingBrowser:
    """Sees nothing, and notes which apps it was asked about."""

    def __init__(self, stopped=None):
        self.apps, self._stopped = [], stopped

    def observe(self, scenes, **_):
        if scenes[0].cell.app not in self.apps:
            self.apps.append(scenes[0].cell.app)
        return (Observation(scene, stopped=self._stopped) for scene in scenes)


def apps_run(folder, rules=("hang",), stopped=None, selection=None, **options):
    browser = CountingBrowser(stopped)
    run_check(load_project(folder), selection or Selection(), choose_rules(rules), browser, **options)
    return sorted(browser.apps)


def test_only_what_changed_is_checked_again(project_dir):
    both = ["dashboard", "grid"]
    files = set(project_dir.rglob("*"))
    assert apps_run(project_dir) == both
    assert apps_run(project_dir) == []
    assert set(project_dir.rglob("*")) == files
    (project_dir / "apps/grid/style.css").write_text("p { margin: 0 }")
    assert apps_run(project_dir) == ["grid"]
    replace_in(project_dir / "apps/dashboard/fixtures/default.json", "1", "2")
    assert apps_run(project_dir) == ["dashboard"]
    set_colour(project_dir, "accent", "#ff6d5b")
    assert apps_run(project_dir) == both
    for other_run in (
        {"cached": False},
        {"level": "AAA"},
        {"rules": ["network"]},
        {"selection": Selection(host="claude")},
    ):
        assert apps_run(project_dir, **other_run) == both


def test_results_follow_a_project_that_moves(project_dir, tmp_path, monkeypatch):
    monkeypatch.setenv("MCP_DESIGNER_CACHE", str(tmp_path / "cache"))
    assert apps_run(project_dir) == ["dashboard", "grid"]
    moved = shutil.copytree(project_dir, tmp_path / "elsewhere" / "clone é")
    # The browser sets this as it starts, between one app and the next.
    monkeypatch.setenv("TZ", "Asia/Tokyo")
    assert apps_run(moved) == []
    (moved / "apps/grid/style.css").write_text("p { margin: 0 }")
    assert apps_run(moved) == ["grid"]


def test_a_finding_that_gives_a_full_path_does_not_follow(tmp_path):
    report = Report(1, (Finding("size", "error", "app", f"See {tmp_path / 'here/é.css'}", None, (), {}),))
    Cache(tmp_path / "here").put("0" * 64, report)
    assert Cache(tmp_path / "here").get("0" * 64).findings == report.findings
    assert Cache(tmp_path / "there").get("0" * 64) is None


def test_a_hang_is_not_kept_and_a_damaged_cache_is_passed_over(project_dir, tmp_path, monkeypatch):
    monkeypatch.setenv("MCP_DESIGNER_CACHE", str(tmp_path / "cache"))
    apps_run(project_dir, stopped="hang")
    assert apps_run(project_dir) == ["dashboard", "grid"]
    min((tmp_path / "cache").rglob("*.json")).write_text('{"cells": ')
    assert len(apps_run(project_dir)) == 1


def test_shards_share_out_the_apps(project_dir):
    shares = [apps_run(project_dir, selection=Selection(shard=(share, 3))) for share in (1, 2, 3)]
    assert shares == [["dashboard"], ["grid"], []]


@pytest.mark.parametrize("shard", ["0/2", "3/2", "half"])
def test_a_shard_that_is_none_is_refused(project_dir, shard):
    assert "I from 1 to N" in run("check", project_dir, "--shard", shard, status=2).stderr


def test_an_unreadable_app_hides_no_other_and_junit_tells_them_apart(tmp_path):
    save(tmp_path, "broken", "<p>")
    (tmp_path / "broken.json").write_text('{"n": 1,}')
    save(tmp_path, "large <&>", f"<p>{'x' * 60_000}", {"id": 2**60 + 1})
    save(tmp_path, "sound", "<p>")
    done = run("check", tmp_path, "--rule", "size", "--rule", "schema", "--format", "junit", status=2)
    assert "broken.json:1:8" in done.stderr
    suites = {suite.get("name"): suite for suite in ElementTree.fromstring(done.stdout)}
    assert {name: (suite.get("tests"), suite.get("errors")) for name, suite in suites.items()} == {
        "broken": ("1", "1"),
        "large <&>": ("2", "0"),
        "sound": ("2", "0"),
    }
    assert "JavaScript will round" in suites["large <&>"].findtext("testcase/system-out")


def test_two_processes_give_the_report_of_one(tmp_path):
    for name in "abcd":
        save(tmp_path, name, page(f"<div id={name} style='width: 500px'>Wide</div>"))
    arguments = [
        "check",
        tmp_path,
        "--rule",
        "overflow",
        *ONE_CELL,
        "--no-cache",
        "--format",
        "json",
        "--progress",
    ]
    alone, shared = (run(*arguments, "--jobs", jobs, status=1) for jobs in (1, 2))
    assert [finding["selector"] for finding in json.loads(alone.stdout)["findings"]] == [
        "#a",
        "#b",
        "#c",
        "#d",
    ]
    assert (shared.stdout, shared.stderr.split()[-1]) == (alone.stdout, "4/4")
