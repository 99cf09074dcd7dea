"""What MCP Apps gained with the SDK's 2.2.0, and what each host says of itself."""

from dataclasses import replace

import pytest

from designer.host.events import AppToolResult, AppTools, Refusal
from designer.host.mcp_apps import call_app_tool
from designer.host.resource import Resource
from designer.host.session import Session
from tests.host.test_session import CONFIRM, OPEN, ask, connect, names, session


def with_resource(host="generic", **declared):
    return Session(replace(session(host=host).scene, resource=Resource(**declared)))


@pytest.mark.parametrize(
    ("host", "declared", "first", "after_asking_for_pip"),
    [
        ("chatgpt", {}, "inline", "pip"),
        ("chatgpt", {"preferred_mode": "fullscreen"}, "fullscreen", "pip"),
        ("chatgpt", {"display_modes": ("inline", "fullscreen")}, "inline", "inline"),
        ("claude", {"display_modes": ("fullscreen",)}, "fullscreen", "fullscreen"),
        ("vscode", {"display_modes": ("fullscreen",), "preferred_mode": "fullscreen"}, "inline", "inline"),
    ],
)
def test_the_resource_chooses_among_the_hosts_modes(host, declared, first, after_asking_for_pip):
    talk = with_resource(host, **declared)
    assert talk.receive(OPEN)[0]["result"]["hostContext"]["displayMode"] == first
    talk.receive(CONFIRM)
    assert ask(talk, "ui/request-display-mode", mode="pip")[0]["result"] == {"mode": after_asking_for_pip}


def test_view_state_comes_back_in_the_next_handshake_within_its_limit():
    talk = session()
    connect(talk)
    assert ask(talk, "ui/set-view-state", state={"tab": 2})[0]["result"] == {}
    assert "65,536" in ask(talk, "ui/set-view-state", state={"a": "é" * 33000})[0]["error"]["message"]
    assert "error" in ask(talk, "ui/set-view-state", state=[1])[0]
    assert talk.receive(OPEN)[0]["result"]["hostContext"]["viewState"] == {"tab": 2}
    assert ask(session(host="claude"), "ui/set-view-state", state={})[0]["error"]["code"] == -32601


def test_a_host_gives_its_own_name_and_the_domains_that_it_took():
    csp = {"connectDomains": ("https://api.example.com",)}
    answer = with_resource("claude", csp=csp).receive(OPEN)[0]["result"]
    assert (answer["hostInfo"]["name"], answer["hostContext"]["platform"]) == ("Claude", "web")
    assert answer["hostCapabilities"]["sandbox"]["csp"] == {"connectDomains": ["https://api.example.com"]}


@pytest.mark.parametrize(
    ("host", "method", "params", "cause"),
    [
        ("generic", "ui/message", {"role": "user", "content": ["hi"]}, "have a type"),
        ("generic", "ui/message", {"role": "user", "content": [{"type": "text"}]}, "needs text"),
        (
            "claude",
            "ui/message",
            {"role": "user", "content": [{"type": "image", "data": "", "mimeType": "a/b"}]},
            "only text",
        ),
        ("claude", "ui/update-model-context", {"structuredContent": {"a": 1}}, "has structuredContent"),
        (
            "chatgpt",
            "ui/update-model-context",
            {"content": [{"type": "resource", "resource": {}}]},
            "needs a uri",
        ),
    ],
)
def test_what_the_schema_or_the_host_does_not_take_is_refused(host, method, params, cause):
    talk = session(host=host)
    connect(talk)
    assert cause in ask(talk, method, **params)[0]["error"]["message"]
    assert [type(event) for event in talk.take_events()] == [Refusal]


def test_an_apps_own_tools_are_listed_and_called():
    talk = session()
    talk.receive(OPEN | {"params": OPEN["params"] | {"appCapabilities": {"tools": {}}}})
    *_, listing = talk.receive(CONFIRM)
    assert names([listing]) == ["tools/list"]
    talk.receive({"jsonrpc": "2.0", "id": listing["id"], "result": {"tools": [{"name": "zoom"}, 3]}})
    [call] = call_app_tool("zoom", {"by": 2})
    talk.receive({"jsonrpc": "2.0", "id": call["id"], "result": {"content": []}})
    assert talk.take_events() == [AppTools(({"name": "zoom"},)), AppToolResult("zoom", {"content": []})]
