"""Presets, declared domains, a reader's needs and the standalone page, through the real engine."""

import json

from PySide6.QtCore import QTimer
from PySide6.QtGui import QImage

from designer.check.observation import Request
from tests.support.apps import mcp_app, page, save
from tests.web.hosted import declare, scenes_of, serving

CORS = {"access-control-allow-origin": "*"}
CHAT = """<script src="local.config.js"></script><textarea></textarea><script>
document.querySelector("textarea").onkeydown = async ({key, target}) => {
  if (key !== "Enter") return;
  out.append(`Q ${target.value} `);
  const body = JSON.stringify({question: target.value});
  const reply = await fetch("https://rag.invalid/v1/chat", {method: "POST", body});
  if (!reply.ok) return out.append(`${reply.status} ${(await reply.json()).error}`);
  for await (const text of reply.body.pipeThrough(new TextDecoderStream())) {
    for (const event of text.split("data: ").slice(1).map((line) => JSON.parse(line))) {
      out.append(event.text ?? (event.type === "done" ? " END " : ""));
    }
  }
}</script>"""


def look(browser, path, **chosen):
    seen = list(browser.observe(scenes_of(path, **chosen), pictures=True))
    return seen[0] if len(seen) == 1 else seen


def test_each_host_gives_its_variables_backdrop_and_height(browser, tmp_path):
    script = """addEventListener("message", ({data}) => {
      if (data.method !== "ui/notifications/tool-result") return;
      document.body.style.color = context.styles.variables["--color-text-primary"];
      document.documentElement.style.colorScheme = context.theme;
      send({method: "ui/notifications/size-changed", params: {height: 900}});
      onresize = () => out.textContent = `${getComputedStyle(document.body).color} ${innerHeight}`;
      setTimeout(onresize, 300);
    })"""
    app = save(tmp_path, "app", mcp_app(script=script))
    for host, text, backdrop in [
        ("claude", "rgb(250, 249, 245) 900", "#262624"),
        ("chatgpt", "rgb(255, 255, 255) 695", "#000000"),
        ("vscode", "rgb(204, 204, 204) 805", "#181818"),
    ]:
        seen = look(browser, app, host=host)
        assert (seen.text, QImage.fromData(seen.png).pixelColor(399, 600).name()) == (text, backdrop)


def test_a_picture_is_of_the_full_height_under_a_cap(browser, tmp_path):
    app = save(tmp_path, "app", mcp_app("<div style='height:1200px'></div>"))
    assert QImage.fromData(look(browser, app, host="chatgpt").png).height() > 1200


def test_declared_domains_are_reached_only_with_consent(browser, tmp_path):
    other = {"/data": (200, CORS, "other")}
    routes = {
        "/lib/a.js": (200, {"content-type": "text/javascript", **CORS}, "import '/lib/b.js'"),
        "/lib/b.js": (200, {"content-type": "text/javascript", **CORS}, "window.library = 'module'"),
        "/data": (418, CORS, "tea"),
        "/private": (200, {}, "no CORS"),
    }
    with serving(routes) as (origin, asked), serving(other) as (undeclared, asked_other):
        routes["/away"] = (302, {"location": f"{undeclared}/data", **CORS}, "")
        urls = [f"{origin}/data", f"{origin}/private", f"{origin}/away", f"{undeclared}/data"]
        script = f"""onload = async () => document.body.append(JSON.stringify([window.library,
          ...await Promise.all({json.dumps(urls)}.map((url) => fetch(url, {{method: "POST", body: "é"}})
            .then(async (reply) => reply.status + await reply.text(), () => "failed")))]))"""
        markup = f"<script type=module src='{origin}/lib/a.js'></script><img src='{undeclared}/image'>"
        app = save(tmp_path, "app", page(markup, script))
        declare(app, ui={"csp": {"resourceDomains": [origin, "*; script-src *"], "connectDomains": [origin]}})

        seen = look(browser, app)
        assert json.loads(seen.text) == [None, *["failed"] * 4]
        assert asked == []
        assert {Request(f"{origin}/lib/a.js", "declared"), Request(f"{undeclared}/data", "blocked")} <= set(
            seen.requests
        )

        seen = look(browser, app, network=frozenset({origin}))
        assert json.loads(seen.text) == ["module", "418tea", "failed", "failed", "failed"]
        assert ("/data", "é") in asked
        assert asked_other == []
        assert {request.url for request in seen.requests} == {f"{undeclared}/data", f"{undeclared}/image"}


def test_a_readers_needs_reach_styles_and_scripts(browser, tmp_path):
    style = """p { font-size: 10px; order: 1 } @media (prefers-reduced-motion: no-preference) { p { order: 2 } }
      @supports (top: 0) { @media screen and (prefers-reduced-motion) { p { z-index: 3 } } }"""
    script = """const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
      setTimeout(() => { const {order, zIndex, direction, fontSize} = getComputedStyle(out);
        out.append([still, order, zIndex, direction, fontSize].join(" ")) }, 100)"""
    app = save(tmp_path, "app", page(script=script, style=style))
    assert look(browser, app).text == "false 2 auto ltr 10px"
    seen = look(browser, app, reduced_motion=True, right_to_left=True, text_scale=2)
    assert seen.text == "true 1 3 rtl 20px"


def test_a_standalone_page_reaches_each_state_by_typing(browser, tmp_path):
    turns = [{"question": "一?", "answer": "One 🙂 two"}, {"question": "More?", "answer": "Three four"}]
    app = save(tmp_path, "app", page(CHAT), {"turns": turns, "error": "Down"})
    states = ["loading", "empty", "data", "updating", "error"]
    seen = look(browser, app, states=states, host="claude", standalone=True)
    assert [one.text for one in seen] == [
        "Q 一?",
        "",
        "Q 一? One 🙂 two END Q More? Three four END",
        "Q 一? One 🙂 two END Q More? Three",
        "Q 一? 500 Down",
    ]
    assert not any(one.requests or one.handshake_fault or one.script_errors for one in seen)


def test_a_standalone_page_talks_to_the_server_that_the_user_names(browser, tmp_path):
    stream = (200, {"content-type": "text/event-stream"}, 'data: {"type": "delta", "text": "Real"}\n\n')
    ask = """const box = document.querySelector("textarea"); box.value = "Hi";
      setTimeout(() => box.onkeydown({key: "Enter", target: box}))"""
    with serving({"/rag/chat": stream}) as (origin, asked):
        app = save(tmp_path, "app", page(CHAT, ask), {"turns": [{"question": "Scripted", "answer": "No"}]})
        assert look(browser, app, standalone=True, chat_server=f"{origin}/rag/").text == "Q Hi Real"
    assert asked == [("/rag/chat", '{"question":"Hi"}')]


def test_a_server_answers_later_and_the_board_waits_for_it(browser, tmp_path):
    script = """addEventListener("message", ({data}) => {
      if (data.id === 0) for (const name of ["secret", "slow"]) send({id: name, method: "tools/call", params: {name}});
      if (data.id === 0) send({id: "link", method: "ui/open-link", params: {url: "https://example.invalid/"}});
      if (data.id) document.body.append(` ${data.id}:${data.error?.code ?? data.result.isError ?? data.result.n}`);
    })"""
    app = save(tmp_path, "app", mcp_app(script=script))
    declare(app, tools=[{"name": "secret", "_meta": {"ui": {"visibility": ["model"]}}}])
    called = []

    def answer(_scene, _method, params, reply):
        called.append(params["name"])
        QTimer.singleShot(700, lambda: reply({"n": 7}))

    browser.board.responder = answer
    try:
        assert look(browser, app).text.endswith("secret:-32602 link:true slow:7")
    finally:
        browser.board.responder = None
    assert called == ["slow"]
