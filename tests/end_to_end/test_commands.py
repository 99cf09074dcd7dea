"""The installed command, with no display."""

import json
import os

import pytest
from PIL import Image

from tests.support.apps import (
    INITIALIZE,
    few_cells,
    localbosses_app,
    mcp_app,
    page,
    replace_in,
    save,
    set_colour,
    small_project,
)
from tests.support.command import check, run

ONE_CELL = ("--state", "data", "--width", 280, "--scheme", "dark")


def files_in(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def test_the_whole_job(tmp_path):
    run("new", "my проект", "--empty", cwd=tmp_path)
    project, out = tmp_path / "my проект", tmp_path / "out"
    run("add", project, "sales", "--template", "dashboard")
    few_cells(project)
    data = {"title": "Ünï </script> 東京", "metrics": {"signups": 1234}}
    (project / "apps/sales/fixtures/default.json").write_text(
        json.dumps({"content": [], "structuredContent": data})
    )
    report = check(project, status=0)
    assert report.pop("pressed")["sales"]["not_reached"] == {}
    assert report == {"format": 1, "cells": 10, "findings": []}

    run("shot", project, "--out", tmp_path / "shots", *ONE_CELL)
    text = (tmp_path / "shots/sales.default.data.280.dark.txt").read_text(encoding="utf-8")
    assert data["title"] in text
    assert "1,234" in text
    with Image.open(tmp_path / "shots/sales.default.data.280.dark.png") as picture:
        assert picture.width == 280
        assert (255, 109, 90) in {colour for _, colour in picture.convert("RGB").getcolors(100_000)}

    out.mkdir()
    (out / "notes.txt").write_text("mine")
    assert run("export", project, "--out", out).stderr == ""
    exported = files_in(out)
    assert exported.keys() == {
        "notes.txt",
        "mcp-apps.json",
        "SPEC.md",
        "review.html",
        "app-ui/sales.html",
        "schemas/sales.schema.json",
        "test-fixtures/sales/default.json",
        "tokens/tokens.json",
        "tokens/tokens.css",
    }
    assert json.loads(exported["test-fixtures/sales/default.json"]) == data

    # The hand-off opens as plain HTML, finds its fixture, and looks the same.
    run("shot", out / "app-ui", "--out", tmp_path / "again", *ONE_CELL)
    assert (tmp_path / "again/sales.default.data.280.dark.txt").read_text(encoding="utf-8") == text
    project.rename(tmp_path / "moved")
    run("export", tmp_path / "moved", "--out", out)
    assert files_in(out) == exported


def test_each_rule_finds_its_fault_once_and_leaves_good_apps_alone(tmp_path):
    save(tmp_path, "good-mcp", mcp_app())
    save(tmp_path, "good-localbosses", localbosses_app(script="console.error('only a log line')"))
    (tmp_path / "good-static.html").write_text("<h1>No script and no fixture</h1>")
    save(tmp_path, "throws", page(script="setTimeout(() => { throw new Error('late') }, 200)"))
    save(tmp_path, "wrong-key", mcp_app(params={**INITIALIZE, "appInfo": None, "clientInfo": {}}))
    save(tmp_path, "cdn", page("<img src='https://example.invalid/a.png'>"))
    save(tmp_path, "loops", page(script="for (;;);"))
    save(tmp_path, "big", page(f"<!-- {'x' * 51_200} -->"))
    save(tmp_path, "misfit", localbosses_app(), data={"rows": [1, "two", "three"]})
    (tmp_path / "misfit.schema.json").write_text('{"properties": {"rows": {"items": {"type": "number"}}}}')

    rules = [f"--rule={rule}" for rule in ("network", "hang", "schema", "script-error", "handshake", "size")]
    findings = check(
        tmp_path, *rules, "--state", "data", "--width", 280, "--width", 800, "--scheme", "dark", status=1
    )["findings"]
    assert [(found["app"], found["rule"], found["severity"]) for found in findings] == [
        ("cdn", "network", "error"),
        ("loops", "hang", "error"),
        ("misfit", "schema", "error"),
        ("throws", "script-error", "error"),
        ("wrong-key", "handshake", "error"),
        ("big", "size", "warning"),
    ]
    assert findings[2]["data"]["path"] == "$.rows[1]"
    assert findings[3]["message"] == "throws.html:5: Error: late"
    assert findings[3]["where"] == [
        {"fixture": "default", "state": "data", "width": w, "scheme": "dark"} for w in (280, 800)
    ]


def test_a_hang_is_never_a_silent_pass_of_another_rule(tmp_path):
    [finding] = check(
        save(tmp_path, "loops", page(script="for (;;);")), "--rule", "network", *ONE_CELL, status=0
    )["findings"]
    assert (finding["rule"], finding["severity"]) == ("network", "review")


def test_palette_and_size_in_a_project(project_dir, tmp_path):
    set_colour(project_dir, "on-accent", "#ffffff")
    (project_dir / "apps/grid/app.js").write_text(f"// {'x' * 20_000}")
    palette, size = check(project_dir, "--rule", "palette", "--rule", "size", status=1)["findings"]
    assert (palette["app"], palette["data"]["token"], palette["data"]["required"]) == (
        None,
        "--on-accent",
        4.5,
    )
    assert palette["data"]["pairs"][0]["ratio"] == 2.76
    assert (size["app"], size["severity"]) == ("grid", "error")
    assert (
        run("check", project_dir, "--rule", "palette", "--out", tmp_path / "report.txt", status=1).stdout
        == ""
    )
    assert "--on-accent is" in (tmp_path / "report.txt").read_text(encoding="utf-8")
    run("check", project_dir, "--rule", "palette", "--scheme", "light")


def test_errors_stop_an_export_unless_forced(tmp_path):
    project_dir = few_cells(small_project(tmp_path / "project", ["grid"]))
    set_colour(project_dir, "text-primary", "#333333")
    assert "--force" in run("export", project_dir, "--out", tmp_path / "out", status=1).stderr
    assert not (tmp_path / "out").exists()
    run("export", project_dir, "--out", tmp_path / "out", "--force")
    assert "--text-primary:#333333" in (tmp_path / "out/app-ui/grid.html").read_text(encoding="utf-8")


def test_a_check_sees_an_edit_that_keeps_length_and_modification_time(tmp_path):
    file = save(tmp_path, "app", page(script="String()"))
    before = file.stat()
    check(file, "--rule=script-error", *ONE_CELL, status=0)
    replace_in(file, "String()", "Strong()")
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert (
        "Strong is not defined"
        in check(file, "--rule=script-error", *ONE_CELL, status=1)["findings"][0]["message"]
    )


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["check", "nowhere"], "no such file or folder"),
        (["check", ".", "--rule", "nope"], "The rules are: a11y"),
        (["check", ".", "--width", "5"], "--width"),
        (["shot", ".", "--out", "x", "--data", "designer.toml"], "designer.toml:1: this looks like TOML"),
        (["add", ".", "x", "--template", "nope"], "The templates are: analytics"),
        (["new", "."], "already"),
        (["export", ".", "--out", "apps/out"], "among the project's own"),
        (["export", "apps", "--out", "x"], "has no designer.toml"),
    ],
)
def test_a_mistake_is_status_2_with_its_cause(project_dir, arguments, told):
    done = run(*arguments, status=2, cwd=project_dir)
    assert told in done.stderr
    assert done.stdout == ""
