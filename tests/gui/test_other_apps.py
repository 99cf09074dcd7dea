"""What the window offers for apps that were built elsewhere."""

from designer.project.dev_server import target_path
from tests.gui.test_interactions import trigger
from tests.support.apps import INITIALIZE, mcp_app, save
from tests.support.window import answer_dialog
from tests.web.hosted import serving


def test_a_built_page_is_written_as_one_file(launch, tmp_path):
    (tmp_path / "a.css").write_text("p { color: teal }", encoding="utf-8")
    driver = launch(save(tmp_path, "index", mcp_app("<link rel=stylesheet href=a.css>")))
    driver.until(lambda: trigger(driver, "Write as one file") or (tmp_path / "index.single.html").exists())
    assert "<style>p { color: teal }</style>" in (tmp_path / "index.single.html").read_text(encoding="utf-8")


def test_an_app_on_a_server_follows_its_data_file_and_has_its_own_tool_called(launch, tmp_path):
    script = """addEventListener("message", ({data: {id, method, params}}) => {
      if (method === "tools/list") send({id, result: {tools: [{name: "zoom"}]}});
      if (method === "tools/call") out.textContent = `called ${params.name}`;
    });"""
    html = mcp_app(script=script, params=INITIALIZE | {"appCapabilities": {"tools": {}}})
    (data := tmp_path / "data.json").write_text('{"n": 1}', encoding="utf-8")
    with serving({"/": (200, {"content-type": "text/html"}, html)}) as (origin, _):
        driver = launch(target_path(origin, data))
        driver.until_text('{"n":1}')
        data.write_text('{"n": 2}', encoding="utf-8")
        driver.until_text('{"n":2}')
        driver.settle()
        answer_dialog(driver, "Call")
        trigger(driver, "Call one of the app’s tools")
        driver.until_text("called zoom")
