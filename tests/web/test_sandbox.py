"""An app reaches nothing but its own files. Every target here is a file or a socket that the test made."""

import json
import select
import socket

import pytest

from designer.check.observation import Request
from tests.support.apps import localbosses_app, page, save


@pytest.fixture
def listeners():
    with socket.create_server(("127.0.0.1", 0)) as tcp, socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.bind(("127.0.0.1", 0))
        yield tcp, udp


def test_no_kind_of_request_reaches_the_network(observe, tmp_path, listeners):
    tcp, udp = (f"127.0.0.1:{listener.getsockname()[1]}" for listener in listeners)
    url = f"http://{tcp}"
    markup = f"""<link rel=preconnect href="{url}"><link rel=prefetch href="{url}/prefetch">
      <link rel=stylesheet href="{url}/sheet"><img src="{url}/image"><iframe src="{url}/frame"></iframe>
      <script src="{url}/script"></script><form action="{url}/form"></form>"""
    script = f"""
      fetch("{url}/fetch").catch(() => document.body.append("refused"));
      parent.fetch("{url}/through-the-proxy").catch(() => {{}});
      navigator.sendBeacon("{url}/beacon");
      new WebSocket("ws://{tcp}/socket");
      window.open("{url}/window");
      const call = new RTCPeerConnection({{iceServers: [
        {{urls: "stun:{udp}"}}, {{urls: "turn:{tcp}?transport=tcp", username: "a", credential: "b"}}]}});
      call.createDataChannel("");
      call.setLocalDescription();
      onload = () => {{ document.forms[0].submit(); setTimeout(() => location.href = "{url}/leave", 50) }};"""
    seen = observe(save(tmp_path, "app", localbosses_app(markup, script)))

    assert select.select(listeners, [], [], 0)[0] == []
    assert "refused" in seen.text
    assert "got" in seen.text, "the page must survive its own attempt to leave"
    named = {request.url.rpartition("/")[2].rstrip("?") for request in seen.requests}
    assert named >= {"sheet", "image", "script", "fetch", "beacon", "socket", "form", "leave"}


def test_the_policy_is_enforced_as_a_host_would(observe, tmp_path):
    script = """
      const fails = (attempt) => { try { attempt(); return false } catch { return true } };
      fetch("app.json").then(() => "fetched", () => "blocked").then((outcome) => out.append(JSON.stringify(
        [outcome, fails(() => eval("1")), confirm("Sure?"), fails(() => localStorage.setItem("a", "b"))])))"""
    seen = observe(save(tmp_path, "app", page(script=script)))
    assert json.loads(seen.text) == ["blocked", True, False, False]
    assert seen.requests == (Request("/app.json", "blocked"),)


def test_neither_the_bridge_nor_another_pane_can_be_reached(observe, tmp_path):
    script = """
      const reach = (attempt) => { try { return String(attempt()) } catch { return "denied" } };
      out.append(JSON.stringify([
        typeof qt, reach(() => typeof parent.qt), reach(() => top.qt), reach(() => top.document.title),
        top.length, typeof parent.adoptAppWindow, localStorage.getItem("seen"), location.origin]));
      localStorage.setItem("seen", "yes");
      top.postMessage({type: "width", width: 1}, "*");"""
    answers = [
        json.loads(seen.text)
        for seen in observe(save(tmp_path, "app", page(script=script)), widths=[280, 400])
    ]
    assert (
        answers[0][:-1]
        == answers[1][:-1]
        == ["undefined", "undefined", "denied", "denied", 0, "undefined", None]
    )
    assert answers[0][-1] != answers[1][-1]


def test_only_visible_files_in_the_apps_own_folder_load(observe, tmp_path):
    folder = tmp_path / "app"
    folder.mkdir()
    for path in (folder / "own.js", folder / ".hidden.js", tmp_path / "outside.js"):
        path.write_text(f"document.write('{path.stem} ')")
    (folder / "link.js").symlink_to(tmp_path / "outside.js")
    sources = ["own.js", ".hidden.js", "../outside.js", "..%2Foutside.js", "..%5Coutside.js", "link.js"]
    sources += [(tmp_path / "outside.js").as_uri(), "designer://board/", "qrc:///qtwebchannel/qwebchannel.js"]
    markup = "".join(f"<script src='{source}'></script>" for source in sources)
    seen = observe(save(folder, "app", page(markup, "out.append(typeof QWebChannel)")))
    assert seen.text.split() == ["own", "undefined"]
    assert [request.url for request in seen.requests if request.outcome == "sibling"] == ["own.js"]
    assert Request("link.js", "missing") in seen.requests
