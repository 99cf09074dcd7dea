"""An export replaces and removes only what an export wrote and nobody has changed."""

import hashlib
import json
import os
import shutil

import pytest

from designer import api
from designer.base.parsing import pretty_json
from designer.project.load import load_project
from designer.theme.exporting import css_text, export_theme, tokens_text
from tests.support.apps import replace_in, set_colour, snapshot
from tests.support.command import run

FILES = ["SPEC.md", "review.html", "mcp-apps.json", "app-ui/grid.html", "test-fixtures/grid/default.json"]


def export(project, out, **options):
    return api.export(project, out, check=False, **options)


@pytest.fixture
def out(project_dir, tmp_path):
    export(project_dir, tmp_path / "out")
    return tmp_path / "out"


def manifest_in(out):
    manifest = json.loads((out / "mcp-apps.json").read_bytes())
    on_disk = {name: hashlib.sha256(data).hexdigest() for name, data in snapshot(out).items() if data}
    del on_disk["mcp-apps.json"]
    assert manifest["files"] == on_disk
    assert all(app["sha256"] == on_disk[app["file"]] for app in manifest["apps"])
    return manifest


def as_first_release(out):
    shutil.rmtree(out / "tokens")
    manifest = json.loads((out / "mcp-apps.json").read_bytes())
    del manifest["files"], manifest["checksum"]
    (out / "mcp-apps.json").write_bytes(pretty_json(manifest).encode())
    for path in out.rglob("*"):
        os.utime(path, (1e9, 1e9))


def test_the_command_names_the_users_files_or_keeps_copies(project_dir, tmp_path):
    out = tmp_path / "out"
    for name in FILES:
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).write_text("mine")
    before = snapshot(out)
    told = run("export", project_dir, "--out", out, status=2).stderr
    assert all(name in told for name in FILES)
    assert snapshot(out) == before
    assert "SPEC.md.backup" in run("export", project_dir, "--out", out, "--force", "--no-check").stderr
    assert {(out / f"{name}.backup").read_text() for name in FILES} == {"mine"}


@pytest.mark.parametrize("first_release", [False, True])
@pytest.mark.parametrize("name", FILES)
def test_a_changed_file_is_not_replaced(project_dir, out, name, first_release):
    if first_release:
        as_first_release(out)
    (out / name).write_bytes((out / name).read_bytes() + b" ")
    with pytest.raises(api.OverwriteError) as refusal:
        export(project_dir, out)
    assert refusal.value.files == (out / name,)


@pytest.mark.parametrize("first_release", [False, True])
def test_a_second_export_is_the_same_as_a_first(project_dir, out, tmp_path, first_release):
    api.add_app(project_dir, "help", template="chat")
    export(project_dir, out)
    if first_release:
        as_first_release(out)
    for app in ("dashboard", "help"):
        shutil.rmtree(project_dir / "apps" / app)
    (project_dir / "apps/grid/fixtures/many-rows.json").unlink()
    set_colour(project_dir, "accent", "#123456")
    assert out / "test-fixtures/grid/many-rows.json" in export(project_dir, out).removed
    export(project_dir, tmp_path / "fresh")
    assert snapshot(out) == snapshot(tmp_path / "fresh")


def test_a_changed_file_is_not_removed_and_line_ends_are_no_change(project_dir, out):
    for path in filter(os.path.isfile, out.rglob("*")):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    (out / "app-ui/dashboard.html").write_text("mine")
    shutil.rmtree(project_dir / "apps/dashboard")
    [note] = export(project_dir, out).notes
    assert "app-ui/dashboard.html" in note
    assert (out / "app-ui/dashboard.html").read_text() == "mine"


def test_a_strangers_manifest_removes_nothing_else(project_dir, out, tmp_path):
    manifest = json.loads((out / "mcp-apps.json").read_bytes())
    names = ("../mine.txt", "app-ui/../../mine.txt", "notes.txt")
    manifest["files"] |= dict.fromkeys(names, hashlib.sha256(b"mine").hexdigest())
    (out / "mcp-apps.json").write_text(json.dumps(manifest))
    for name in names:
        (out / name).write_text("mine")
    assert export(project_dir, out, force=True).removed == ()


def test_a_partial_export_keeps_the_other_apps_and_a_true_manifest(project_dir, out, tmp_path):
    before = snapshot(out)
    export(project_dir, out, apps=["grid"])
    assert snapshot(out) == before

    set_colour(project_dir, "accent", "#123456")
    (project_dir / "apps/grid/fixtures/many-rows.json").unlink()
    replace_in(project_dir / "apps/dashboard/app.toml", "template =", "template")
    assert export(project_dir, out, apps=["grid"]).removed == (out / "test-fixtures/grid/many-rows.json",)
    assert [app["name"] for app in manifest_in(out)["apps"]] == ["dashboard", "grid"]
    assert (out / "app-ui/dashboard.html").read_bytes() == before["app-ui/dashboard.html"]
    assert b"#123456" in (out / "app-ui/grid.html").read_bytes()
    assert b"leave out: `dashboard`" in (out / "SPEC.md").read_bytes()

    run("export", project_dir, "--out", tmp_path / "one", "--app", "grid", "--no-check")
    assert [app["name"] for app in manifest_in(tmp_path / "one")["apps"]] == ["grid"]


@pytest.mark.parametrize(("name", "as_released"), [("site.css", css_text), ("a.tokens.json", tokens_text)])
def test_a_theme_export_replaces_only_its_own(project_dir, tmp_path, name, as_released):
    file = tmp_path / name
    file.write_bytes(as_released(load_project(project_dir).read_theme()).encode())
    for colour in ("#123456", "#654321"):
        set_colour(project_dir, "accent", colour)
        export_theme(load_project(project_dir).read_theme(), file)
        assert colour in file.read_text(encoding="utf-8")
    replace_in(file, "#654321", "#abcdef")
    assert name in run("theme", "export", project_dir, "--out", file, status=2).stderr
    run("theme", "export", project_dir, "--out", file, "--force")
    assert "#abcdef" in (tmp_path / f"{name}.backup").read_text(encoding="utf-8")


def test_a_changed_stress_fixture_is_not_replaced(project_dir):
    for seed in (1, 2):
        run("stress", project_dir, "--app", "grid", "--seed", seed)
    (project_dir / "apps/grid/fixtures/stress-emoji.json").write_text(pretty_json({"mine": 1}))
    assert "stress-emoji.json" in run("stress", project_dir, "--app", "grid", status=2).stderr
