import hashlib
import json
import re
import shutil
import subprocess
import sys

import pytest
from markdown_it import MarkdownIt

from designer.base.toml_edit import set_toml
from designer.export.handoff import handoff_files, write_handoff
from designer.project.load import load_project
from designer.project.scaffold import add_app
from designer.usage.weeks import UsageReport
from tests.support import needs
from tests.support.apps import replace_in
from tests.support.servers import tour

NASTY = "</script><img src=x> | `a` **b** {{ x }} $& \\\n# Heading ```"


def change(project_dir, keys, value, app="grid"):
    file = project_dir / "apps" / app / "app.toml"
    file.write_text(set_toml(file.read_text(encoding="utf-8"), keys, value), encoding="utf-8")


def test_the_manifest_binds_each_app_and_is_the_same_wherever_the_project_lies(project_dir, tmp_path):
    ui = {"csp": {"connectDomains": ["https://api.example.com"]}, "permissions": {"clipboardWrite": {}}}
    change(project_dir, ["resource"], ui)
    for name in ("Клиенты", "Заказы"):
        add_app(project_dir, name, "grid")
    files = handoff_files(load_project(project_dir))
    assert handoff_files(load_project(shutil.copytree(project_dir, tmp_path / "elsewhere"))) == files

    apps = {app["name"]: app for app in json.loads(files["mcp-apps.json"])["apps"]}
    assert apps["grid"]["resource"]["_meta"]["ui"] == ui
    assert "https://api.example.com" in files["SPEC.md"]
    assert len({app["tool"]["name"] for app in apps.values()}) == len(apps) == 4
    for app in apps.values():
        meta = app["tool"]["_meta"]
        assert meta["ui"]["resourceUri"] == meta["ui/resourceUri"] == app["resource"]["uri"]
        assert app["sha256"] == hashlib.sha256(files[app["file"]].encode()).hexdigest()
        assert re.fullmatch(r"[a-z]+(-[a-z0-9]+)+", app["tool"]["name"])
        assert {app["schema"], *app["fixtures"]} <= files.keys()


def test_the_spec_follows_the_schema_and_keeps_text_as_text(project_dir):
    def structure():
        spec = handoff_files(load_project(project_dir))["SPEC.md"]
        return spec, re.findall(r"<(\w+)", MarkdownIt("commonmark").enable("table").render(spec))

    schema = {"type": "object", "required": ["ships"], "properties": {"ships": {"type": "integer"}}}
    (project_dir / "apps/grid/schema.json").write_text(json.dumps(schema))
    spec, elements = structure()
    assert '{"ships": integer}' in spec.partition("<!--APP_DATA:")[2]

    change(project_dir, ["title"], NASTY)
    change(project_dir, ["tool", "description"], NASTY)
    schema["properties"]["ships"]["description"] = NASTY
    (project_dir / "apps/grid/schema.json").write_text(json.dumps(schema))
    (project_dir / "apps/grid/fixtures/default.json").write_text(json.dumps({"ships": NASTY}))
    assert structure()[1] == elements


@pytest.mark.parametrize("is_list", [False, True])
def test_the_prompt_keeps_every_description(project_dir, is_list):
    meanings = {"город": "Where it goes", "total": "As shown on the invoice"}
    schema = {"properties": {name: {"description": text} for name, text in meanings.items()}}
    (project_dir / "apps/grid/schema.json").write_text(json.dumps({"items": schema} if is_list else schema))
    (project_dir / "apps/grid").rename(project_dir / "apps/Заказы")
    prompt = handoff_files(load_project(project_dir))["SPEC.md"].partition("<!--APP_DATA:")[2]
    assert [part for part in ('App "Заказы"', *meanings.values()) if part not in prompt] == []


def test_a_malformed_schema_is_left_for_the_check_to_name(project_dir):
    (project_dir / "apps/grid/schema.json").write_text('{"anyOf": 5, "properties": {"ships": 1}}')
    assert "`ships`" in handoff_files(load_project(project_dir))["SPEC.md"]


@pytest.mark.parametrize("language", ["python", "typescript"])
def test_a_registration_snippet_runs_as_written(starter_dir, tmp_path, language, monkeypatch):
    monkeypatch.setenv("USAGE_LOG", str(log := tmp_path / "usage.jsonl"))
    replace_in(starter_dir / "apps/grid/app.toml", "# report_usage = false", "report_usage = true")
    files, out = handoff_files(load_project(starter_dir)), tmp_path / "out"
    [snippet] = re.findall(rf"^```{language}\n(.*?)^```$", files["SPEC.md"], re.M | re.S)
    write_handoff(files | dict.fromkeys(("server.py", "server.mts", "server.mjs"), snippet), out)
    if language == "typescript":
        (out / "node_modules").symlink_to(needs.node_modules())
        strict = ("--noEmit", "--strict", "--skipLibCheck", "--module", "nodenext", "--types", "node")
        types = subprocess.run(
            [out / "node_modules/.bin/tsc", *strict, "server.mts"], cwd=out, capture_output=True
        )
        assert types.stdout == b""
    seen = tour(
        *((sys.executable, out / "server.py") if language == "python" else ("node", out / "server.mjs"))
    )

    manifest = json.loads(files["mcp-apps.json"])
    assert len(seen["tools"]) == len(manifest["apps"]) + len(manifest["appOnlyTools"])
    assert seen["tools"]["report-usage"]["tool"]["_meta"]["ui"]["visibility"] == ["app"]
    assert sum(week["tool_calls"] for week in UsageReport([log]).weeks) == len(seen["tools"]) - 1
    assert "arguments" not in log.read_text(encoding="utf-8")
    for app in manifest["apps"]:
        one = seen["tools"][app["tool"]["name"]]
        assert one["tool"]["_meta"] == app["tool"]["_meta"]
        assert one["content"]["text"] == files[app["file"]]
        assert one["result"]["structuredContent"] == json.loads(files[app["fixtures"][0]])
