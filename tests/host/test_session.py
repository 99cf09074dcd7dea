import json
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from designer.builder.built import BuiltApp
from designer.host.preset import load_preset
from designer.host.scene import Cell, Scene
from designer.host.session import Session
from designer.project.fixtures import parse_fixture
from tests.support.apps import INITIALIZE

OPEN = {"jsonrpc": "2.0", "id": 0, "method": "ui/initialize", "params": INITIALIZE}
CONFIRM = {"jsonrpc": "2.0", "method": "ui/notifications/initialized"}


def session(state="data", host="generic", data='{"n": 1}', tool=None):
    app = BuiltApp("app", "", Path("app.html"), plain=tool is None, tool=tool)
    fixture = parse_fixture("default", Path("f.json"), data) if state in ("data", "updating") else None
    return Session(Scene(Cell("app", "default", state, 400, "dark"), app, load_preset(host), fixture))


def connect(talk):
    talk.receive(OPEN)
    return talk.receive(CONFIRM)


def names(messages):
    return [
        message.get("method", message.get("type")).removeprefix("ui/notifications/") for message in messages
    ]


def ask(talk, method, **params):
    return talk.receive({"jsonrpc": "2.0", "id": "q", "method": method, "params": params})


def test_nothing_but_the_answer_comes_before_initialized():
    talk = session()
    [answer] = talk.receive(OPEN)
    assert answer["id"] == 0
    assert answer["result"].keys() == {"protocolVersion", "hostInfo", "hostCapabilities", "hostContext"}
    assert "null" not in json.dumps(answer)
    assert talk.page_loaded() == []
    assert "never sent ui/notifications/initialized" in talk.handshake_fault


@pytest.mark.parametrize(
    ("state", "mcp", "localbosses"),
    [
        ("loading", ["tool-input"], []),
        ("empty", ["tool-input", "tool-result"], ["mcp_app_data"]),
        ("data", ["tool-input", "tool-result"], ["mcp_app_data"]),
        ("updating", ["tool-input", "tool-result", "tool-input"], ["mcp_app_data", "user_message_sent"]),
        ("error", ["tool-input", "tool-result"], []),
    ],
)
def test_each_state_is_reached_by_its_messages(state, mcp, localbosses):
    talk = session(state)
    assert names(connect(talk) + talk.page_loaded() + talk.follow_up() + talk.follow_up()) == mcp
    talk = session(state)
    assert names(talk.page_loaded() + talk.follow_up()) == localbosses


def test_results():
    assert connect(session("empty"))[1]["params"]["structuredContent"] == {}
    assert connect(session("error"))[1]["params"]["isError"] is True
    assert connect(session(data="[1]"))[1]["params"] == {"content": [{"type": "text", "text": "[1]"}]}
    assert connect(session(data="[1]", tool="ours"))[1]["params"]["structuredContent"] == {"items": [1]}


def test_the_localbosses_host_never_answers_a_handshake():
    talk = session(host="localbosses")
    assert connect(talk) == []
    assert talk.page_loaded() == [{"type": "mcp_app_data", "data": {"n": 1}}]


@pytest.mark.parametrize(
    ("opening", "told", "replied"),
    [
        (
            OPEN | {"params": {**INITIALIZE, "appInfo": None, "clientInfo": {}}},
            "clientInfo where it needs appInfo",
            True,
        ),
        (OPEN | {"params": {**INITIALIZE, "protocolVersion": None}}, "lacks protocolVersion", True),
        (OPEN | {"method": "initialize"}, 'the method is "ui/initialize"', True),
        (OPEN | {"source": "app"}, "extra key 'source'", False),
        (OPEN | {"jsonrpc": 2}, "lacks jsonrpc", False),
        (json.dumps(OPEN), "JSON string", False),
    ],
)
def test_a_malformed_handshake_gets_no_data_and_is_named(opening, told, replied):
    talk = session()
    assert ["error" in reply for reply in talk.receive(opening)] == [True] * replied
    assert talk.receive(CONFIRM) + talk.page_loaded() == []
    assert told in talk.handshake_fault


def test_requests():
    talk = session(tool="own")
    connect(talk)
    assert ask(talk, "ping")[0]["result"] == {}
    assert ask(talk, "ui/update")[0]["error"]["code"] == -32601
    assert ask(talk, "ui/message", role="user", content={"type": "text"})[0]["error"]["code"] == -32602
    assert ask(talk, "ui/request-display-mode", mode="pip")[0]["result"] == {"mode": "inline"}
    assert ask(talk, "tools/call", name="own")[0]["result"]["structuredContent"] == {"n": 1}
    assert ask(talk, "tools/call", name="other")[0]["result"]["isError"] is True
    assert ask(session("loading"), "tools/call", name="any") == []


def test_a_context_change_carries_only_what_changed():
    talk = session()
    connect(talk)
    [message] = talk.change_scene(replace(talk.scene, cell=replace(talk.scene.cell, scheme="light")))
    assert message["params"] == {"theme": "light"}


WORDS = st.sampled_from(
    ["2.0", "ui/initialize", CONFIRM["method"], "tools/call", "ui/notifications/size-changed"]
)
VALUES = st.recursive(
    st.none() | st.integers() | WORDS,
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(
            st.sampled_from(["jsonrpc", "id", "method", "params", "type", "name", "height"]), inner
        )
    ),
)


@given(st.lists(VALUES, max_size=4))
def test_nonsense_never_earns_data(messages):
    talk = session()
    sent = [reply for message in messages for reply in talk.receive(message)]
    assert not talk.connected
    assert all("id" in reply for reply in sent)
