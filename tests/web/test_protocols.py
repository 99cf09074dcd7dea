"""`window.openai`, MCP-UI, and the policies and habits of each host, through the real engine."""

import json
import os

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QImage

from designer.host.preset import STATES
from designer.web.preview import real_input
from designer.web.preview.board import Slot
from tests.support.apps import mcp_app, page, save
from tests.web.hosted import declare, scenes_of
from tests.web.test_real_hosts import look

OPENAI = """let inputs = 0;
const draw = () => {
  const {toolOutput, toolResponseMetadata, theme} = window.openai;
  out.textContent = `${theme} ${JSON.stringify(toolOutput)} ${toolResponseMetadata?.status} ${inputs}`;
};
addEventListener("openai:set_globals", ({detail}) => { inputs += "toolInput" in detail.globals; draw(); });
addEventListener("message", () => out.textContent = "overheard");
draw();"""


@pytest.fixture
def traffic(browser):
    entries = []

    def hear(entry, _scene):
        entries.append(entry)

    browser.board.traffic.connect(hear)
    yield entries
    browser.board.traffic.disconnect(hear)


@pytest.mark.parametrize("host", ["generic", "chatgpt"])
def test_window_openai_has_all_five_states(browser, tmp_path, host):
    seen = look(browser, save(tmp_path, "app", page(script=OPENAI)), host=host, states=STATES)
    assert [one.text for one in seen] == [
        "dark null undefined 1",
        "dark {} success 1",
        'dark {"n":1} success 1',
        'dark {"n":1} success 2',
        "dark null error 1",
    ]
    assert {(one.protocol, one.handshake_fault) for one in seen} == {("openai", None)}


def test_other_hosts_say_that_it_runs_only_in_chatgpt(browser, tmp_path):
    seen = look(
        browser, save(tmp_path, "app", page(script="out.append(typeof window.openai)")), host="claude"
    )
    assert seen.text == "undefined"
    assert "runs only in ChatGPT" in seen.handshake_fault


def test_the_methods_of_window_openai(browser, tmp_path):
    script = """(async () => {
      const api = window.openai, said = [];
      said.push((await api.callTool("more", {page: 2})).result);
      await api.setWidgetState({tab: 2});
      said.push(api.widgetState.tab, (await api.requestDisplayMode({mode: "pip"})).mode, api.maxHeight);
      await api.requestModal({params: {id: 7}});
      said.push(api.view.mode, api.view.params.id);
      await api.requestClose();
      await api.sendFollowUpMessage({prompt: "Hello"});
      const {fileId} = await api.uploadFile(new File(["a"], "a.txt", {type: "text/plain"}));
      said.push(api.displayMode, (await api.getFileDownloadUrl({fileId})).downloadUrl);
      said.push(await api.requestDisplayMode({}).catch(() => "refused"));
      out.textContent = said.join(" ");
    })()"""
    # The literal delay makes the pane wait for the whole exchange.
    path = save(tmp_path, "app", page(script=f"{script}; setTimeout(() => {{}}, 800)"))
    path.with_suffix(".replies.json").write_text(
        '{"replies": [{"tool": "more", "result": {"n": 2}}]}', encoding="utf-8"
    )
    seen = look(browser, path, host="chatgpt")
    assert seen.text == '{"n": 2} 2 pip 360 modal 7 inline data:text/plain;base64,YQ== refused'


def test_mcp_ui_gets_render_data_and_both_replies(browser, tmp_path):
    script = """addEventListener("message", ({data: {type, messageId, payload}}) => {
      if (type === "ui-lifecycle-iframe-render-data") document.title = payload.renderData.toolOutput.n;
      if (type === "ui-message-received") out.append(`received ${messageId} `);
      if (type === "ui-message-response") out.append(`${document.title} ${payload.response.structuredContent.n}`);
    });
    parent.postMessage({type: "ui-lifecycle-iframe-ready"}, "*");
    parent.postMessage({type: "ui-size-change", payload: {height: 222}}, "*");
    parent.postMessage({type: "tool", messageId: "m", payload: {toolName: "any", params: {}}}, "*");"""
    seen = look(browser, save(tmp_path, "app", page(script=script)))
    assert (seen.text, seen.protocol, seen.handshake_fault) == ("received m 1 1", "mcp-ui", None)
    assert QImage.fromData(seen.png).height() == 222


def test_claude_runs_eval_webassembly_and_workers_and_generic_says_why_not(browser, tmp_path):
    script = """const ran = (name) => document.body.append(`${name} `);
    WebAssembly.instantiate(new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0])).then(() => ran("wasm"));
    new Worker(URL.createObjectURL(new Blob(["postMessage(1)"]))).onmessage = () => ran("worker");
    setTimeout(() => ran(eval("'eval'")), 300);"""
    path = save(tmp_path, "app", mcp_app(script=script))
    assert {"wasm", "worker", "eval"} <= set(look(browser, path, host="claude").text.split())
    assert {refusal.cause for refusal in look(browser, path).refusals} == {"wasm", "worker", "eval"}


def test_an_app_that_reports_no_height_is_cut_off_where_the_host_needs_one(browser, tmp_path):
    path = save(tmp_path, "app", mcp_app("<div style='height: 900px'>Tall</div>"))
    claude, generic = look(browser, path, host="claude"), look(browser, path)
    assert (QImage.fromData(claude.png).height(), claude.lacks_height) == (150, True)
    assert (QImage.fromData(generic.png).height() > 900, generic.lacks_height) == (True, False)


def test_console_lines_show_objects_and_keep_their_place(browser, tmp_path, traffic):
    script = "const a = {rows: [1, {b: 'x'}]}; a.self = a;\nconsole.warn('%c%s:', 'color: red', 'got', a, new Set([1]))"
    look(browser, save(tmp_path, "app", page(script=script)))
    [line] = [entry for entry in traffic if entry.source == "console"]
    assert (line.title, line.level) == ("app.html:6", "warning")
    assert line.text == 'got: {rows: [1, {b: "x"}], self: [circular]} Set [1]'


def test_a_teardown_is_awaited_and_view_state_survives_a_reload(browser, tmp_path, traffic):
    script = """addEventListener("message", ({data}) => {
      if (data.id === 0) {
        const loads = (context.viewState?.loads ?? 0) + 1;
        send({id: 1, method: "ui/set-view-state", params: {state: {loads}}});
        if (loads === 2) setTimeout(() => send({method: "ui/notifications/request-teardown"}));
      }
      if (data.method === "ui/resource-teardown") setTimeout(() => send({id: data.id, result: {}}), 400);
    });"""
    path = save(tmp_path, "app", mcp_app(script=script))
    declare(path)
    browser.board.show([Slot("one", scenes_of(path)[0])])
    browser.wait_until(lambda: browser.board.ready)
    browser.board.reload()
    browser.wait_until(lambda: [one.title for one in traffic].count("reply to ui/resource-teardown") == 2)
    saved = [json.loads(one.text)["params"]["state"] for one in traffic if one.title == "ui/set-view-state"]
    assert saved == [{"loads": 1}, {"loads": 2}]


def test_webgl_is_drawn_or_else_its_lack_is_named(browser, tmp_path):
    script = 'const gl = c.getContext("webgl"); gl?.clearColor(1, 0, 0, 1); gl?.clear(gl.COLOR_BUFFER_BIT);'
    seen = look(browser, save(tmp_path, "app", page("<canvas id=c></canvas>", script)))
    is_drawn = QImage.fromData(seen.png).pixelColor(50, 50).name() == "#ff0000"
    has_webgl = "--use-gl=angle" in os.environ["QTWEBENGINE_CHROMIUM_FLAGS"]
    assert (is_drawn, [one.cause for one in seen.refusals]) == (has_webgl, [] if has_webgl else ["webgl"])


def test_an_app_that_leaves_the_window_is_answered_until_it_is_torn_down(browser, tmp_path, monkeypatch):
    script = """const call = (name) => send({id: name, method: "tools/call", params: {name, arguments: {}}});
    addEventListener("message", ({data}) => {
      if (data.method === "ui/resource-teardown") setTimeout(() => call("save"), 400);
      if (data.id === "save") { call("saved"); send({id: "teardown", result: {}}); }
    });"""
    called = []

    def respond(_scene, _method, params, reply):
        called.append(params["name"])
        reply({"content": []})

    monkeypatch.setattr(browser.board, "attended", True)
    monkeypatch.setattr(browser.board, "responder", respond)
    browser.board.show([Slot("one", scenes_of(save(tmp_path, "app", mcp_app(script=script)))[0])])
    browser.wait_until(lambda: browser.board.ready)
    browser.board.show([])
    browser.wait_until(lambda: len(called) == 2)
    assert called == ["save", "saved"]
    browser.wait_until(lambda: not browser.board.page.mainFrame().children())


@pytest.mark.parametrize(("device", "expected"), [("desktop", '1px ["mouse"]'), ("phone", '0px ["touch"]')])
def test_nothing_hovers_on_a_phone_until_it_is_pressed(browser, tmp_path, traffic, device, expected):
    script = """const entered = [];
    out.onpointerenter = ({pointerType}) => entered.push(pointerType);
    out.onclick = () => setTimeout(() => console.log(getComputedStyle(out).paddingTop, entered));"""
    style = "#out { position: fixed; inset: 0; margin: 0 } body:hover #out { padding: 1px }"
    path = save(tmp_path, "app", mcp_app(script=script, style=style))
    browser.board.show([Slot("one", scenes_of(path, device=device)[0])])
    browser.wait_until(lambda: browser.board.ready)
    real_input.click(browser.board.view, QPointF(20, 20))
    browser.wait_until(lambda: any(one.source == "console" for one in traffic))
    assert [one.text for one in traffic if one.source == "console"] == [expected]
