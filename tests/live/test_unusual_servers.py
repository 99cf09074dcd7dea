import json
import sys
from pathlib import Path

import pytest

from designer.host.resource import resource_of
from designer.live.target import Target
from designer.project.load import load_project
from tests.support.command import run
from tests.support.servers import connection_to

SERVER = (sys.executable, str(Path(__file__).parents[1] / "support/unusual_server.py"))


@pytest.mark.parametrize("cursor", ["continues", "restarts"])
def test_an_empty_cursor_loses_no_tool_and_content_may_be_any_json(cursor):
    with connection_to(Target((*SERVER, cursor))) as connection:
        tools = connection.opened.result().tools
        assert (len(tools), tools[0].output_schema) == (7, {"type": "array"})
        for value in ([], [1, None], "text", 0, False, {"a": None}):
            assert connection.call("echo", {"value": value}).result()["structuredContent"] == value


def test_pull_saves_each_kind_of_app(tmp_path):
    tools = [word for name in ("widget", "poller", "html", "link", "remote") for word in ("--tool", name)]
    done = run("pull", tmp_path, "--timeout", 5, *tools, "--", *SERVER, "continues", status=2)
    assert "remote was not saved: ui://a is Remote DOM" in done.stderr
    assert "Pulled 4 of 5" in done.stdout
    project = load_project(tmp_path)
    widget, link = (resource_of(project, project.app(name)) for name in ("widget", "link"))
    assert (widget.csp, widget.domain) == ({"connectDomains": ("https://api.example",)}, "https://w.example")
    assert widget.mime_type == "text/html+skybridge"
    assert link.csp == {"frameDomains": ("https://app.example",)}
    assert "Hello" in (tmp_path / "html.html").read_text()
    saved = {
        name: json.loads((tmp_path / f"fixtures/{name}/default.json").read_bytes())
        for name in ("widget", "poller")
    }
    assert (saved["widget"]["input"], saved["widget"]["result"]["structuredContent"]) == (
        {"tune": "CDE"},
        [1, None],
    )
    assert [(one["tool"], one["delay"]) for one in saved["poller"]["replies"]] == [("next_event", 60_000)]
