"""Scenarios, declared resources, presets and navigation, with no browser."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from designer.base.errors import DesignerError
from designer.host.domains import covering
from designer.host.events import ChatMessage, DelayedMessages, Navigation, NeedsConsent, Refusal, Unanswered
from designer.host.navigation import arrival
from designer.host.preset import load_preset
from designer.host.resource import CSP_KEYS, resource_from_meta, resource_of
from designer.host.sandbox import content_security_policy
from designer.host.session import Session
from designer.host.setting import Setting, checked, project_setting
from designer.project.fixtures import parse_fixture
from designer.project.load import load_project
from designer.project.model import App
from designer.project.replies import with_reply
from tests.host.test_session import OPEN, ask, connect, session

SCENARIO = {
    "scenario": 1,
    "input": {"city": "Oslo"},
    "result": [{"id": 1}],
    "replies": [
        {"tool": "save", "result": {"saved": True}},
        {"tool": "save", "arguments": {"row": {"id": 1}}, "error": "Locked", "delay": 300},
        {"tool": "own", "arguments": {"page": 2}, "result": [{"id": 2}]},
    ],
    "resources": [{"uri": "notes://a", "text": "A"}],
}


def fixture(value):
    return parse_fixture("default", Path("f.json"), json.dumps(value, indent=1))


def call(talk, name, **arguments):
    return ask(talk, "tools/call", name=name, arguments=arguments)


def test_a_scenario_gives_the_input_and_answers_by_arguments():
    talk = session(data=json.dumps(SCENARIO), tool="own")
    assert connect(talk)[0]["params"] == {"arguments": {"city": "Oslo"}}
    assert call(talk, "save", row={"id": True})[0]["result"]["structuredContent"] == {"saved": True}
    assert call(talk, "own", page=2)[0]["result"]["structuredContent"] == {"items": [{"id": 2}]}
    assert call(talk, "own")[0]["result"]["structuredContent"] == {"items": [{"id": 1}]}
    assert talk.take_events() == []

    assert call(talk, "save", row={"id": 1, "name": "x"}) == []
    call(talk, "delete", id=3)
    slow, unanswered = talk.take_events()
    assert (slow.delay, slow.messages[0]["result"]["content"][0]["text"]) == (300, "Locked")
    assert unanswered == Unanswered("delete", {"id": 3})
    assert ask(talk, "resources/read", uri="notes://a")[0]["result"]["contents"] == SCENARIO["resources"]
    assert ask(talk, "resources/read", uri="notes://b")[0]["error"]["code"] == -32002
    assert ask(talk, "resources/list")[0]["result"]["resources"] == [
        {"uri": "notes://a", "name": "notes://a"}
    ]


def test_an_app_that_fetches_its_own_data_still_reaches_the_error_state():
    talk = Session(replace(session("error", tool="own").scene, chosen=fixture(SCENARIO)))
    assert call(talk, "own", page=2)[0]["result"]["isError"] is True
    assert "isError" not in call(talk, "save")[0]["result"]


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ({"scenario": 2}, "format 2"),
        ({"input": []}, "input must be an object"),
        ({"replies": [{"result": 1}]}, 'reply 1 must be an object that names its "tool"'),
        ({"replies": [{"tool": "a", "delay": -1}]}, "needs a delay"),
        ({"resources": [1]}, "resources must be a list of objects"),
    ],
)
def test_a_faulty_scenario_is_named_with_its_line(change, told):
    with pytest.raises(DesignerError, match=rf"f\.json:\d+: .*{told}"):
        fixture(SCENARIO | change)


def test_data_with_a_scenario_of_its_own_is_data():
    data = {"scenario": 1, "result": "won", "revenue": 5}
    assert fixture(data).data == data


def test_a_new_reply_leaves_the_rest_of_the_file_alone(tmp_path):
    path = tmp_path / "f.json"
    path.write_text('{"scenario": 1, "result": {"id": 9007199254740993, "n": 1.50}}')
    for tool in "ab":
        path.write_text(with_reply(path, tmp_path, {"tool": tool}))
    assert '{"id": 9007199254740993, "n": 1.50}' in path.read_text()
    assert [reply.tool for reply in parse_fixture("f", path, path.read_text()).replies] == ["a", "b"]


@pytest.mark.parametrize(
    ("host", "dimensions", "refused"),
    [
        ("claude", {"width": 400, "maxHeight": 5000}, None),
        ("chatgpt", {"maxWidth": 400, "height": 695}, "ui/download-file"),
        ("vscode", {"width": 400, "maxHeight": 805}, "ui/message"),
        ("goose", {"width": 400}, "ui/update-model-context"),
    ],
)
def test_each_preset_gives_its_context_and_only_its_capabilities(host, dimensions, refused):
    setting = Setting("de-DE", "Asia/Tokyo")
    talk = Session(replace(session(host=host).scene, setting=setting))
    context = talk.receive(OPEN)[0]["result"]["hostContext"]
    assert (context["containerDimensions"], context["locale"], context["timeZone"]) == (
        dimensions,
        "de-DE",
        "Asia/Tokyo",
    )
    assert context["styles"]["variables"].keys() == load_preset("claude").variables["dark"].keys()
    if refused:
        assert ask(talk, refused)[0]["error"]["code"] == -32601


def test_a_display_mode_is_granted_only_where_host_and_app_both_have_it():
    talk = session(host="chatgpt")
    talk.receive(
        OPEN | {"params": OPEN["params"] | {"appCapabilities": {"availableDisplayModes": ["fullscreen"]}}}
    )
    talk.receive({"jsonrpc": "2.0", "method": "ui/notifications/initialized"})
    assert [one["result"] for one in ask(talk, "ui/request-display-mode", mode="pip")] == [{"mode": "inline"}]
    granted, change = ask(talk, "ui/request-display-mode", mode="fullscreen")
    assert granted["result"]["mode"] == change["params"]["displayMode"] == "fullscreen"


@pytest.mark.parametrize(
    ("method", "params"),
    [
        ("ui/open-link", {"url": "file:///notes.txt"}),
        ("ui/open-link", {"url": "javascript:1"}),
        ("ui/download-file", {"contents": [{"type": "resource", "resource": {"uri": "a", "blob": "*"}}]}),
        ("ui/download-file", {"contents": [{"type": "resource_link", "uri": "file:///notes.txt"}]}),
        ("ui/update-model-context", {"content": "text"}),
        ("resources/read", {}),
    ],
)
def test_a_malformed_request_is_refused_and_never_reaches_the_user(method, params):
    talk = session()
    assert ask(talk, method, **params)[0]["error"]["code"] == -32602
    assert [type(event) for event in talk.take_events()] == [Refusal]


def test_both_protocols_navigate_and_a_link_waits():
    talk = session()
    text = 'Open the detail app: call the tool "show-detail" with the arguments {"id":7}'
    ask(talk, "ui/message", role="user", content=[{"type": "text", "text": text}])
    assert ask(talk, "ui/open-link", url="https://example.com") == []
    said, request, link = talk.take_events()
    assert (said, request, type(link)) == (
        ChatMessage(text),
        Navigation("detail", {"id": 7}, "show-detail"),
        NeedsConsent,
    )

    talk = session(data=json.dumps(SCENARIO), tool="own", host="localbosses")
    for action, payload in (
        ("navigate", {"app": "detail"}),
        ("tool_call", {"tool": "own", "args": {"page": 2}}),
    ):
        talk.receive({"type": "mcp_app_action", "action": action, "payload": payload})
    assert talk.take_events() == [
        Navigation("detail", {}),
        DelayedMessages(0, [{"type": "mcp_app_data", "data": [{"id": 2}]}]),
    ]


ROWS = [{"uuid": "a", "status": "open"}, {"ref": {"no": 9007199254740993}, "status": "shut"}]
FORM = {"fields": [{"name": "status"}]}


@pytest.mark.parametrize(
    ("template", "own", "params", "expected"),
    [
        ("detail", {"x": 1}, {"id": "a"}, ROWS[0]),
        ("detail", {"x": 1}, {"id": 9007199254740992}, ROWS[1]),
        ("detail", {"x": 1}, {"id": "scripted"}, {"from": "reply"}),
        ("detail", {"x": 1}, {"id": "unknown"}, {"x": 1}),
        ("detail", {"x": 1}, {"id": None}, {"x": 1}),
        ("grid", {"rows": ROWS}, {"status": "shut", "metric": "m"}, {"rows": ROWS[1:]}),
        ("grid", ROWS, {"filter": {"status": "shut"}}, {"items": ROWS, "filter": {"status": "shut"}}),
        ("form", FORM, {"values": {"status": "open"}}, FORM | {"values": {"status": "open"}}),
        ("", FORM, {"name": "N", "status": "x"}, FORM | {"values": {"name": "N", "status": "x"}}),
        ("", {"orders": [{"id": "o1"}]}, {"id": "a"}, ROWS[0]),
        ("form", FORM, {"colour": "red"}, {"colour": "red"}),
    ],
)
def test_what_the_target_of_a_navigation_shows(template, own, params, expected):
    replies = [{"tool": "show", "arguments": {"id": "scripted"}, "result": {"from": "reply"}}]
    source = session(data=json.dumps({"scenario": 1, "result": {"rows": ROWS}, "replies": replies})).scene
    target = App("target", "Target", Path("target"), plain=not template, template=template, tool="show")
    found = arrival(source, Navigation("target", params), target, [fixture(own)], ())
    assert (found.data, found.input) == (expected, params)


@given(st.lists(st.text("a.*:/;,' \n-1") | st.just("https://*.a.example:8/p/"), max_size=3))
def test_no_declared_text_adds_a_directive_or_a_keyword(domains):
    plain = session().scene
    resource = resource_from_meta({"ui": {"csp": dict.fromkeys(CSP_KEYS, domains)}}, "app")
    before, after = (content_security_policy(one, "o") for one in (plain, replace(plain, resource=resource)))
    assert after.count(";") == before.count(";")
    assert all(
        word.startswith("https://")
        for word in set(after.replace(";", "").split()) - set(before.replace(";", "").split())
    )
    assert "https://* " not in after.replace(";", " ")


@pytest.mark.parametrize(
    ("domain", "url", "covered"),
    [
        ("https://*.example.com", "https://cdn.example.com/a.js", True),
        ("https://*.example.com", "https://badexample.com/", False),
        ("example.com", "http://example.com/", False),
        ("https://example.com", "https://example.com:8443/", False),
        ("https://example.com", "https://example.com@other.example/", False),
        ("http://example.com:*/lib/", "http://example.com:81/lib/a.js", True),
        ("https://example.com/lib/", "https://example.com/library", False),
    ],
)
def test_domains_match_as_in_a_policy(domain, url, covered):
    # A port that cannot exist spoils only its own entry.
    assert bool(covering(["*.example.com:99999", domain], url)) is covered


def test_an_app_keeps_the_uri_that_its_server_gave_under_the_older_key():
    meta = {"tool": {"name": "show", "_meta": {"ui/resourceUri": "ui://shop/old.html"}}}
    assert resource_from_meta(meta, "app").uri == "ui://shop/old.html"


def test_a_projects_declarations_are_read_and_checked(project_dir):
    def declare(app, text):
        (project_dir / f"apps/{app}/app.toml").write_text(f'template = "{app}"\n{text}', encoding="utf-8")
        project = load_project(project_dir)
        return resource_of(project, project.app("grid"))

    declare("dashboard", '[tool]\nvisibility = ["model"]')
    resource = declare(
        "grid", '[resource]\ncsp.connectDomains = ["https://api.example.com"]\npermissions.camera = {}'
    )
    assert resource.ui == {
        "csp": {"connectDomains": ["https://api.example.com"]},
        "permissions": {"camera": {}},
    }
    assert (resource.lets_apps_call("show-dashboard"), resource.lets_apps_call("show-grid")) == (False, True)
    with pytest.raises(DesignerError, match=r"app\.toml:3: '\*' is no domain"):
        declare("grid", '[resource]\ncsp.connectDomains = ["*"]')
    dated = declare("grid", "[tool]\ninput_schema.properties.since.default = 2026-03-10")
    assert '{"default": "2026-03-10"}' in json.dumps(dated.tool)

    with (project_dir / "designer.toml").open("a", encoding="utf-8") as settings:
        settings.write('\n[preview]\nlocale = "de-DE"\nnetwork = ["*"]\n')
    assert project_setting(load_project(project_dir)) == Setting(locale="de-DE")
    for wrong in (Setting(locale="de_DE"), Setting(time_zone="Mars/Base"), Setting(display_mode="huge")):
        with pytest.raises(DesignerError):
            checked(wrong)
