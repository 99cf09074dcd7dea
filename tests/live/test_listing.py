import json
import re
import subprocess

import httpx2
import pytest
from jsonschema import Draft202012Validator, validate

from designer.base.errors import DesignerError
from designer.live.catalog import Catalog
from designer.live.output_schema import from_app_schema
from designer.live.target import Target
from tests.support.apps import replace_in
from tests.support.command import COMMAND, environment, run
from tests.support.servers import connection_to


def test_every_served_result_fits_its_tools_schema(starter_dir):
    catalog = Catalog(starter_dir)
    for tool in catalog.tools():
        assert tool["title"]
        assert {"readOnlyHint", "destructiveHint", "openWorldHint"} <= tool["annotations"].keys()
        for fixture in tool["inputSchema"]["properties"].get("fixture", {}).get("enum", [None]):
            result = catalog.call(tool["name"], {"fixture": fixture} if fixture else {})[0]
            assert "does not fit" not in json.dumps(result["content"])
            if not result.get("isError"):
                validate(result["structuredContent"], tool["outputSchema"])


def test_a_fixture_that_breaks_the_schema_is_served_as_an_error(project_dir):
    (project_dir / "apps/grid/fixtures/wrong.json").write_text('{"data": 7}')
    result = Catalog(project_dir).call("list-records", {"fixture": "wrong"})[0]
    assert result["isError"]
    assert "$.data" in result["content"][0]["text"]


def test_a_schema_of_a_list_describes_the_list_under_items():
    tree = {"type": "array", "items": {"properties": {"format": {"type": "string"}, "below": {"$ref": "#"}}}}
    fits = Draft202012Validator(from_app_schema(tree, [[{}]])).is_valid
    assert [fits(one) for one in ({}, {"items": [{"below": [{}]}]})] == [True, True]
    assert [fits(one) for one in ([], {"items": [{"below": [{"format": 1}]}]})] == [False, False]


def test_settings_reach_the_listing(project_dir):
    settings = project_dir / "apps/grid/app.toml"
    own = '[tool]\ntitle = "Find"\noutput_schema = "none"\nannotations = { openWorldHint = true }\n'
    replace_in(settings, "[tool]\n", f'[resource]\ndomain = "https://grid.example"\n{own}')
    catalog = Catalog(project_dir)
    tool = next(tool for tool in catalog.tools() if tool["name"] == "list-records")
    assert (tool["title"], tool["annotations"]["openWorldHint"], "outputSchema" in tool) == (
        "Find",
        True,
        False,
    )
    assert catalog.read("ui://grid/app.html")["_meta"]["ui"]["domain"] == "https://grid.example"
    replace_in(settings, "openWorldHint", "openWorld")
    with pytest.raises(DesignerError, match="has no 'openWorld'"):
        Catalog(project_dir)


def test_http_answers_only_its_own_hosts_and_origins(project_dir):
    command = [COMMAND, "serve", project_dir, "--http", "0", "--tunnel", "https://Mine.example/mcp"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment()) as server:
        try:
            url, port = re.search(r"(http://127.0.0.1:(\d+)/mcp)", server.stderr.readline()).groups()
            with connection_to(Target(url=url)) as connection:
                connection.opened.result()
                assert connection.call("list-records", {}).result()["structuredContent"]

            def status(**headers):
                ping = {"jsonrpc": "2.0", "id": 1, "method": "ping"}
                return httpx2.post(url, json=ping, headers=headers, trust_env=False).status_code

            assert status(host="mine.example", origin="https://claude.ai") == 200
            assert (status(host="other.example"), status(origin="https://other.example")) == (421, 403)
            assert "cannot be used" in run("serve", project_dir, "--http", port, status=2).stderr
        finally:
            server.terminate()
