"""Using an app in the window: navigation, replies, questions, playbacks and the host's settings."""

import json

import pytest
from PySide6.QtCore import QObject, QPoint, Qt, QUrl, Slot
from PySide6.QtGui import QDesktopServices
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QPushButton

from designer.gui.prompts import Prompts
from designer.project.load import load_project
from tests.support.apps import mcp_app, save
from tests.support.window import answer_dialog
from tests.web.hosted import declare, serving

RECORDER = """window.heard = []; addEventListener("message", ({data}) => heard.push(data));
window.ask = (id, method, params) => send({id, method, params});"""
# Goes through the form's steps, until the slow reply of the starter's replies.json has come.
SUBMIT = """const done = !!app.document.querySelector("form [data-tone=success], .outcome[data-tone=success]");
if (!done) [...app.document.querySelectorAll("button.primary")].at(-1).click();
return done"""


def trigger(driver, title):
    next(action for action in driver.window.actions() if action.iconText() == title).trigger()


def click(driver, text):
    """Clicks the app's button, row or card that holds `text`."""
    find = f"""const found = [...app.document.querySelectorAll("button, tr")]
      .findLast((one) => one.innerText.includes({json.dumps(text)})); found?.click(); return !!found"""
    driver.settle()
    driver.until(lambda: driver.in_pane(find))


def ask(driver, name, method, /, **params):
    driver.in_pane(f"app.ask(...{json.dumps([name, method, params])})")


def answer_to(driver, name):
    def find():
        return driver.in_pane(f"return app.heard.find((one) => one.id === {json.dumps(name)})")

    driver.until(find)
    return find()


@pytest.fixture
def recorder(launch, tmp_path):
    driver = launch(save(tmp_path, "app", mcp_app(script=RECORDER), {"rows": [{"n": 1}, {"n": 2}]}))
    driver.view(mode="single")
    return driver


def test_the_starter_leads_from_dashboard_to_filled_form_and_back(launch, starter_dir):
    grid = json.loads((starter_dir / "apps/grid/fixtures/default.json").read_text(encoding="utf-8"))["data"]
    dashboard = json.loads((starter_dir / "apps/dashboard/fixtures/default.json").read_text(encoding="utf-8"))
    wanted = next(one["filter"] for one in dashboard["metrics"].values() if "filter" in one)
    kept = [row["name"] for row in grid if wanted.items() <= row.items()]
    at = next(number for number, one in enumerate(dashboard["metrics"].values()) if "filter" in one)
    driver = launch(starter_dir)
    for host in ("generic", "localbosses"):
        driver.view(app="dashboard", mode="single", host=host)
        driver.in_pane(f"app.document.querySelectorAll('button.metric, .metric button')[{at}].click()")
        driver.until_text(kept[-1])
        assert [row["name"] for row in grid if row["name"] in driver.text()] == kept != []
        click(driver, kept[-1])
        driver.until(lambda: driver.workspace.view.app == "detail")
        driver.until_text(kept[-1])
        driver.settle()
        driver.in_pane(
            "[...app.document.querySelectorAll('button')].find((b) => b.innerText.trim() === 'Edit').click()"
        )
        driver.until(lambda: driver.workspace.view.app == "form")
        driver.settle()
        assert kept[-1] in driver.in_pane(
            "return [...app.document.querySelectorAll('input')].map((i) => i.value)"
        )

        if host == "generic":
            driver.until(lambda: driver.in_pane(SUBMIT))

        driver.click_on_board("#trail button")
        driver.until(lambda: driver.workspace.view.app == "detail")
        driver.until_text(kept[-1])
        driver.view(app="grid")
        assert driver.workspace.view.trail == ()
        driver.until_text(next(row["name"] for row in grid if row["name"] not in kept))


def test_an_unanswered_call_offers_a_reply_that_can_be_undone(recorder, tmp_path):
    declare(tmp_path / "app.html", tool={"name": "own"})
    recorder.workspace.reread()
    recorder.settle()
    ask(recorder, "first", "tools/call", name="save", arguments={"id": 1})
    assert answer_to(recorder, "first")["result"]["isError"] is True
    answer_dialog(recorder, "Create")
    next(one for one in recorder.window.findChildren(QPushButton) if one.text() == "Create a reply…").click()
    recorder.until((tmp_path / "app.replies.json").exists)
    recorder.settle()
    ask(recorder, "second", "tools/call", name="save")
    assert answer_to(recorder, "second")["result"]["structuredContent"] == {"ok": True}
    recorder.workspace.edits.undo()
    assert not (tmp_path / "app.replies.json").exists()

    ask(recorder, "said", "ui/message", role="user", content=[{"type": "text", "text": "<b>Hello"}])
    for name in ("old", "new"):
        ask(recorder, name, "ui/update-model-context", structuredContent={name: 1})
    answer_to(recorder, "new")
    page = recorder.window.show_page("Chat")
    assert page.messages.toPlainText().endswith("<b>Hello")
    assert json.loads(page.context.toPlainText().removeprefix("app")) == {"new": 1}


class Opener(QObject):
    opened = ()

    @Slot(QUrl)
    def take(self, url):
        self.opened += (url.toString(),)


def test_links_and_downloads_wait_for_the_user_and_are_audited(recorder, tmp_path, monkeypatch):
    prompts, opener = recorder.window.findChild(Prompts), Opener()
    QDesktopServices.setUrlHandler("https", opener, "take")
    monkeypatch.setattr(
        QFileDialog, "getSaveFileName", lambda _w, _t, path, *_: (str(tmp_path / QUrl(path).fileName()), "")
    )
    try:
        for name, button in (("no", prompts.deny), ("yes", prompts.allow)):
            ask(recorder, name, "ui/open-link", url=f"https://example.invalid/{name}")
            recorder.until(prompts.isVisible)
            assert opener.opened == ()
            button.click()
            assert answer_to(recorder, name)["result"].get("isError", False) is (name == "no")
    finally:
        QDesktopServices.unsetUrlHandler("https")
    assert opener.opened == ("https://example.invalid/yes",)

    file = {"type": "resource", "resource": {"uri": "file:///../..%2Fa.csv", "blob": "YSxi"}}
    ask(recorder, "file", "ui/download-file", contents=[file])
    recorder.until(prompts.isVisible)
    prompts.allow.click()
    assert (tmp_path / "a.csv").read_text() == "a,b"

    trigger(recorder, "Save the log")
    lines = [json.loads(line) for line in next(tmp_path.glob("*.jsonl")).read_text().splitlines()]
    assert [line["title"] for line in lines if line["from"] == "user"] == [
        "not allowed",
        "allowed",
        "allowed",
    ]
    assert lines[0]["content"]["method"] == "ui/initialize"


def test_devices_and_declared_domains_wait_for_the_user(launch, tmp_path):
    with serving({"/a.js": (200, {"content-type": "text/javascript"}, "document.write('library')")}) as (
        origin,
        asked,
    ):
        app = save(tmp_path, "app", mcp_app(f"<script src='{origin}/a.js'></script>"))
        declare(app, ui={"csp": {"resourceDomains": [origin]}, "permissions": {"geolocation": {}}})
        driver = launch(app)
        prompts = driver.window.findChild(Prompts)
        driver.until(lambda: origin in prompts.text.text())
        assert asked == []
        prompts.allow.click()
        driver.until_text("library")
    assert driver.in_pane(
        "return ['geolocation', 'camera'].map((name) => app.document.featurePolicy.allowsFeature(name))"
    ) == [True, False]
    driver.in_pane(
        "app.navigator.geolocation.getCurrentPosition(() => {}, ({code}) => app.out.append(` code ${code}`))"
    )
    driver.until(lambda: "your location" in prompts.text.text())
    prompts.deny.click()
    driver.until(lambda: "code 1" in driver.text())


def test_playbacks_send_their_messages_in_order(recorder):
    for stage in ("loading", "data", "updating", "row"):
        recorder.window._preferences.set(f"delays/{stage}", "20")
    heard = "return app.heard.slice(1).map((one) => one.method.replace('ui/notifications/tool-', ''))"
    for title, expected in {
        "Play": ["input", "result", "input", "result"],
        "Stream the input": ["input-partial", "input-partial", "input", "result"],
        "Cancel the call": ["input", "cancelled"],
    }.items():
        trigger(recorder, title)
        recorder.until(lambda expected=expected: recorder.in_pane(heard) == expected)
    recorder.click_on_board(".tag button")
    recorder.until(lambda: recorder.in_pane(heard) == ["input", "result"])


def test_hosts_side_by_side_with_display_modes_text_and_colour_vision(recorder):
    recorder.view(width=800)
    trigger(recorder, "Compare hosts")
    recorder.settle()
    widths = {key: recorder.in_pane("return app.innerWidth", key) for key in recorder.board.panes}
    assert widths == {"chatgpt": 768, "claude": 720, "goose": 581, "vscode": 800}

    ask(recorder, "mode", "ui/request-display-mode", mode="pip")
    assert answer_to(recorder, "mode")["result"] == {"mode": "pip"}
    recorder.until(lambda: recorder.in_pane("return app.innerHeight") == 360)
    recorder.click_on_board(".tag button")
    recorder.until(lambda: recorder.in_pane("return app.innerHeight") == 695)

    trigger(recorder, "Text fallback")
    recorder.until(
        lambda: (
            "Rows"
            in (recorder.on_board("return document.querySelector('#aside pre')?.innerText") or "").title()
        )
    )

    trigger(recorder, "Generic")
    assert recorder.workspace.view.mode == "single"
    recorder.view(width=280, zoom=1.0, scheme="light")
    recorder.in_pane("app.document.body.style.background = 'red'")

    def painted():
        box = recorder.on_board(
            "return document.querySelector('.pane:not([hidden]) .frame').getBoundingClientRect()"
        )
        return recorder.board.view.grab().toImage().pixelColor(int(box["right"]) - 5, int(box["top"]) + 5)

    recorder.until(lambda: painted() == Qt.GlobalColor.red)
    trigger(recorder, "Deuteranopia (no green)")
    # Machado's matrix takes pure red to #a39000.
    recorder.until(lambda: abs(painted().red() - 0xA3) < 4 and abs(painted().green() - 0x90) < 4)


def test_a_link_to_a_new_tab_asks_where_the_sandbox_allows_it(launch, tmp_path):
    link = "<a href='https://example.invalid/tab' target=_blank style='position:fixed;inset:0'>Go</a>"
    driver = launch(save(tmp_path, "app", mcp_app(link)))
    driver.view(mode="single", host="chatgpt", zoom=1.0)
    prompts = driver.window.findChild(Prompts)

    def clicked_through():
        QTest.mouseClick(driver.board.view.focusProxy(), Qt.MouseButton.LeftButton, pos=QPoint(100, 120))
        return prompts.isVisible()

    driver.until(clicked_through)
    assert "https://example.invalid/tab" in prompts.text.text()


def test_the_chat_answers_what_the_designer_types_from_the_script_or_a_server(launch, starter_dir):
    script = json.loads((starter_dir / "apps/chat/fixtures/default.json").read_text(encoding="utf-8"))
    driver = launch(starter_dir)
    driver.view(app="chat", mode="single", state="error")

    def send(question):
        driver.in_pane(f"""const box = app.document.querySelector("textarea"); box.value = {json.dumps(question)};
          box.dispatchEvent(new app.KeyboardEvent("keydown", {{key: "Enter", bubbles: true}}))""")
        driver.until(lambda: driver.in_pane("return app.document.body.dataset.state") == "data")

    driver.until_text(script["error"])
    send(script["turns"][1]["question"])
    driver.until_text(script["turns"][1]["answer"][:12])

    events = 'data: {"type": "delta", "text": "From the server"}\n\ndata: {"type": "done"}\n\n'
    with serving({"/chat": (200, {"content-type": "text/event-stream"}, events)}) as (origin, asked):
        answer_dialog(driver, "Connect", origin)
        trigger(driver, "Chat server")
        driver.until(lambda: driver.in_pane("return app.document.body.dataset.state") == "empty")
        assert asked == []
        send("Hello")
        driver.until_text("From the server")
    driver.workspace.open(load_project(save(starter_dir.parent / "other", "app", mcp_app())))
    assert driver.workspace.content.setting.chat_server == ""
