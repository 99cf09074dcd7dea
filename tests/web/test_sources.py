"""Apps on a development server, in a built folder and in a source folder."""

import pytest

from designer.base.errors import DesignerError
from designer.builder.build import build_app
from designer.check.rule import choose_rules
from designer.check.running.cells import Selection
from designer.check.running.run import run_check
from designer.export.inlined import write_inlined
from designer.host.mcp_ui import url_page
from designer.project.dev_server import target_path
from designer.project.load import load_project
from tests.support.apps import mcp_app, page, save
from tests.web.hosted import declare, serving
from tests.web.test_real_hosts import look

HTML, JS = {"content-type": "text/html"}, {"content-type": "text/javascript"}


@pytest.fixture
def data(tmp_path):
    (tmp_path / "data.json").write_text('{"n": 1}', encoding="utf-8")
    return tmp_path / "data.json"


def built(path):
    project = load_project(path)
    return build_app(project, project.apps[0])


def test_a_development_server_is_reached_and_no_other_origin_is(browser, data):
    with serving({}) as (other, asked_of_other):
        script = f"""out.before((await fetch("api", {{method: "POST"}})).status); fetch("{other}/a").catch(() => {{}});
          new WebSocket("{other.replace("http", "ws")}"); new Image().src = "{other}/b.png"; new Image().src = "gone.png";"""
        routes = {
            "/app/?v=1": (200, HTML, mcp_app("<script type=module src=main.js></script>")),
            "/app/main.js": (200, JS, script),
            "/app/api": (201, {}, ""),
        }
        with serving(routes) as (origin, _):
            seen = look(browser, target_path(f"{origin}/app/?v=1", data))
    assert seen.text.split() == ["201", "got", '{"n":1}']
    assert sorted(one.outcome for one in seen.requests) == ["blocked", "blocked", "blocked", "unserved"]
    assert asked_of_other == []


def test_hot_reload_has_a_socket_to_the_server(browser, data):
    script = """const socket = new WebSocket(`ws://${location.host}/hot`);
      socket.onopen = () => socket.send("ready"); socket.onmessage = ({data}) => console.log(data);"""
    lines = []
    with serving({"/": (200, HTML, page(script=script)), "/hot": "new code"}) as (origin, _):
        listening = browser.board.traffic.connect(lambda entry, _scene: lines.append(entry.text))
        look(browser, target_path(origin, data))
        browser.wait_until(lambda: "new code" in lines)
        browser.board.disconnect(listening)


def test_an_address_that_gives_no_page_says_why():
    with serving({}) as (other, asked):
        routes = {"/away": (302, {"location": other}, ""), "/code": (200, JS, "")}
        with serving(routes) as (origin, _):
            for path, cause in (
                ("/away", "another origin"),
                ("/code", "not an HTML page"),
                ("/x", "status 404"),
            ):
                with pytest.raises(DesignerError, match=cause):
                    built(target_path(origin + path))
    assert asked == []


def test_a_file_in_a_project_cannot_name_a_server(tmp_path):
    (tmp_path / "app.address").write_text('{"url": "http://app.invalid/", "data": null}', encoding="utf-8")
    with pytest.raises(DesignerError, match="not an HTML file"):
        load_project(tmp_path / "app.address")


@pytest.mark.parametrize(("name", "code"), [("main.tsx", ""), ("main.js", "import { createApp } from 'vue'")])
def test_a_source_folder_says_to_start_or_build_it(tmp_path, name, code):
    (tmp_path / name).write_text(code, encoding="utf-8")
    with pytest.raises(DesignerError, match="npm run dev"):
        built(save(tmp_path, "index", f'<div id=root></div><script type="module" src="/{name}"></script>'))


def test_a_built_folder_has_one_finding_and_shows_the_same_as_one_file(browser, tmp_path):
    head = '<script type=module src="/assets/a.js"></script><link rel=stylesheet href="/assets/a.css">'
    path = save(tmp_path / "dist", "index", mcp_app(head))
    files = {
        "a.js": 'import {word, fill} from "./b.js"; fill(); import("./c.js").then((c) => out.after(c.default));'
        'const i = new Image(); i.src = "/assets/p.svg"; out.before(word, i);',
        "b.js": 'export var word; function f() { word = "</script><!--" } export {f as fill}',
        "c.js": 'import * as b from "./b.js"; var n = b.word.length; export {n as default}',
        "a.css": 'body { color: red; background: url("p.svg") }',
        "p.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="9" fill="blue"/></svg>',
    }
    (tmp_path / "dist/assets").mkdir()
    for name, text in files.items():
        (tmp_path / "dist/assets" / name).write_text(text, encoding="utf-8")
    project, cells = load_project(path), Selection(states=["data"], widths=[400], schemes=["dark"])
    [found] = run_check(project, cells, choose_rules(["network"]), browser, cached=False).findings
    assert len(found.data["urls"]) == 5
    write_inlined(project, project.apps[0], one := save(tmp_path, "one", ""), force=True)
    several, single = look(browser, path), look(browser, one)
    assert (single.text, single.png, single.requests) == (several.text, several.png, ())


def test_a_url_resource_of_mcp_ui_is_framed_once_its_domain_is_allowed(browser, tmp_path):
    script = """addEventListener("message", ({data}) => parent.postMessage(
      {type: "ui-size-change", payload: {height: 200 + data.payload.renderData.toolOutput.n}}, "*"));"""
    with serving({"/w?waitForRenderData=true": (200, HTML, page(script=script))}) as (origin, asked):
        path = save(tmp_path, "app", url_page(f"{origin}/w"))
        declare(path, ui={"csp": {"frameDomains": [origin]}})
        assert ([one.outcome for one in look(browser, path).requests], asked) == (["declared"], [])
        look(browser, path, network=frozenset([origin]))
        [pane] = browser.board.panes.values()
        browser.wait_until(lambda: pane._shown.session.reported_height == 201)
