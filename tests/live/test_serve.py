import json

import pytest

from designer.base.errors import DesignerError
from designer.builder.build import build_app
from designer.live.catalog import Catalog
from designer.project.load import load_project
from tests.support.apps import replace_in
from tests.support.command import COMMAND
from tests.support.servers import tour


def test_the_official_client_lists_reads_and_calls(starter_dir):
    seen = tour(COMMAND, "serve", starter_dir)
    project = load_project(starter_dir)
    built = [one for app in project.apps if not (one := build_app(project, app)).provenance.is_page]
    assert len(seen["resources"]) == len(built)
    for app in built:
        one = seen["tools"][app.tool]
        assert (one["content"]["text"], one["content"]["mimeType"]) == (app.html, "text/html;profile=mcp-app")
    for one in seen["tools"].values():
        assert "required" not in one["tool"]["inputSchema"]
        assert one["result"]["structuredContent"]
        assert not one["result"].get("isError")
    assert {"name", "email"} <= seen["tools"]["save-record"]["tool"]["inputSchema"]["properties"].keys()
    assert "Sales overview" in seen["tools"]["show-dashboard"]["result"]["content"][0]["text"]


def test_arguments_choose_a_fixture_or_a_reply(project_dir):
    replies = [{"tool": "archive", "arguments": {"id": 1}, "error": "Locked", "delay": 500}]
    scenario = {"scenario": 1, "input": {"region": "eu"}, "result": [{"name": "Oslo"}], "replies": replies}
    (project_dir / "apps/grid/fixtures/europe.json").write_text(json.dumps(scenario))
    catalog = Catalog(project_dir)
    for arguments in ({"region": "eu", "page": 1}, {"fixture": "europe"}):
        assert catalog.call("list-records", arguments)[0]["structuredContent"] == {
            "items": [{"name": "Oslo"}]
        }
    assert "europe" in catalog.call("list-records", {"fixture": "mars"})[0]["content"][0]["text"]
    assert catalog.call("archive", {"id": 1}) == (
        {"isError": True, "content": [{"type": "text", "text": "Locked"}]},
        0.5,
    )
    tools = {tool["name"]: tool for tool in catalog.tools()}
    assert tools["archive"]["_meta"]["ui"]["visibility"] == ["app"]
    assert tools["list-records"]["inputSchema"]["properties"]["region"] == {"type": "string"}
    assert catalog.call("nope", {}) is None


def test_a_failure_in_one_scenario_does_not_displace_the_apps_own_reply(project_dir):
    scenario = {"scenario": 1, "result": [], "replies": [{"tool": "archive", "error": "Locked"}]}
    (project_dir / "apps/grid/fixtures/locked.json").write_text(json.dumps(scenario))
    (project_dir / "apps/grid/replies.json").write_text(
        '{"replies": [{"tool": "archive", "result": {"n": 1}}]}'
    )
    assert Catalog(project_dir).call("archive", {})[0].get("structuredContent") == {"n": 1}


def test_a_row_that_is_clicked_in_a_real_host_opens_its_own_record(starter_dir):
    catalog = Catalog(starter_dir)
    row = catalog.call("list-records", {})[0]["structuredContent"]["data"][3]
    assert row["name"] in json.dumps(catalog.call("show-detail", {"id": row["id"]})[0]["structuredContent"])


def test_an_edit_is_served_and_a_broken_one_is_not(project_dir, capsys):
    catalog, settings = Catalog(project_dir), project_dir / "apps/grid/app.toml"
    replace_in(settings, '"Records"', '"Clients"')
    assert "Clients" in catalog.read("ui://grid/app.html")["text"]
    replace_in(settings, '"Clients"', '"Clients')
    assert "Clients" in catalog.read("ui://grid/app.html")["text"]
    assert "app.toml" in capsys.readouterr().err
    with pytest.raises(DesignerError, match="not valid TOML"):
        Catalog(project_dir)
