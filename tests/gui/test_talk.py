import json

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QLineEdit

from designer.gui.panels.host.prompt_box import PromptBox
from designer.gui.panels.host.talk import Talk
from designer.gui.panels.server.window import ServerWindow
from designer.live.target import Target
from tests.support.model_server import by_prompt, call, model_server
from tests.support.servers import shop_server
from tests.support.window import answering, press

SPEAKER = """<!doctype html><title>Speaker</title><p id="out"></p><script>
const send = (method, params, id) => parent.postMessage({jsonrpc: "2.0", id, method, params}, "*");
addEventListener("message", ({data}) => {
  if (data.id === 1) send("ui/notifications/initialized", {});
  if (data.method === "ui/notifications/tool-result") out.textContent = "Got " + JSON.stringify(data.params);
});
send("ui/initialize", {protocolVersion: "2026-01-26", appInfo: {name: "s", version: "1"}, appCapabilities: {}}, 1);
function speak() {
  send("ui/update-model-context", {content: [{type: "text", text: "Row 2 is chosen"}]}, 2);
  send("ui/message", {role: "user", content: [{type: "text", text: "Explain this row"}]}, 3);
}
</script>"""


@pytest.fixture
def server(monkeypatch):
    with model_server(monkeypatch) as running:
        yield running


def start(launch, folder, server):
    def fill_in():
        form = QApplication.activeModalWidget()
        for field, text in zip(form.findChildren(QLineEdit), (server.url, "small"), strict=False):
            field.setText(text)
        form.go.click()

    driver = launch(folder)
    box, talk = driver.window.findChild(PromptBox), driver.window.findChild(Talk)
    assert not box.isVisible()
    driver.view(mode="chat")
    assert box.isVisible()
    QTimer.singleShot(0, fill_in)
    box.model.click()

    def say(prompt):
        box.field.setText(prompt)
        box.go.click()
        driver.until(lambda: not talk.is_busy)
        driver.settle()

    return driver, box, talk, say


def test_the_model_picks_an_app_and_the_turn_becomes_a_case(launch, project_dir, server):
    server.script = by_prompt({"Rows": [[call("list-records")], "Here they are."], "Busy": [(429, "")]})
    driver, box, talk, say = start(launch, project_dir, server)
    assert (driver.workspace.view.app, server.requests) == ("dashboard", [])
    say("Rows, please")
    assert driver.workspace.view.app == "grid"
    assert driver.workspace.content.shown_fixture.result["structuredContent"]
    driver.until(lambda: "Here they are." in driver.on_board("return document.body.innerText"))
    box.save.click()
    cases = json.loads((project_dir / "evals/cases.json").read_bytes())
    assert cases == [{"prompt": "Rows, please", "expected": [call("list-records")]}]
    driver.view(app="dashboard")
    driver.until(lambda: "Here they are." not in driver.on_board("return document.body.innerText"))
    say("Busy")
    assert box.status.text().startswith("Rate limit") and len(talk.turns) == 1


def test_an_app_gets_live_data_and_its_words_go_back_to_the_model(launch, tmp_path, server):
    (tmp_path / "speaker.html").write_text(SPEAKER)
    (tmp_path / "speaker.meta.json").write_text('{"tool": {"name": "show-orders"}}')
    server.script = by_prompt({"Orders": [[call("show-orders")]], "Explain": ["It is late."]})
    driver, box, talk, say = start(launch, tmp_path, server)
    press(driver, "Ctrl+Shift+L")
    window = driver.window.findChild(ServerWindow)
    window.bar.address.setText(Target(shop_server()).line)
    window.bar.address.returnPressed.emit()
    driver.until(box.live.isVisible)
    box.live.click()
    with answering(driver, lambda text: "The call is real" in text):
        say("Orders")
    driver.until_text("Order 17")
    driver.in_pane("app.speak()")
    driver.until(lambda: len(talk.turns) == 2)
    sent = server.requests[-1]["messages"][-1]["content"]
    assert "Row 2 is chosen" in sent and sent.endswith("Explain this row")
