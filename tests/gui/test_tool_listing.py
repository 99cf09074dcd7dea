import webbrowser

import httpx2

from designer.gui.controls.tabs import Tabs
from designer.gui.panels.app_tab.controls import Control
from designer.gui.panels.app_tab.tool_settings import ToolSettings
from designer.gui.panels.server.window import ServerWindow
from designer.live.catalog import Catalog
from tests.support.oauth_server import Accounts, sdk_server
from tests.support.window import press


def test_the_app_tab_sets_what_is_listed(launch, project_dir):
    (project_dir / "apps/grid/replies.json").write_text('{"replies": [{"tool": "add.note"}]}')
    driver = launch(project_dir)
    driver.view(app="grid")
    next(tabs for tabs in driver.window.findChildren(Tabs) if "App" in tabs.tabs).choose("App")
    settings = driver.window.findChild(ToolSettings)
    controls = {one.focusProxy().accessibleName(): one for one in settings.findChildren(Control)}
    for name, value in (
        ("Tool title", "Find records"),
        ("App domain", "https://grid.example"),
        ("Tool to describe", "add.note"),
        ("Tool effect", "adds"),
    ):
        controls[name].picked.emit(value, None)
    catalog = Catalog(project_dir)
    tools = {tool["name"]: tool for tool in catalog.tools()}
    assert tools["list-records"]["title"] == "Find records"
    assert not any(tools["add.note"]["annotations"].values())
    assert catalog.read("ui://grid/app.html")["_meta"]["ui"]["domain"] == "https://grid.example"


def test_the_server_window_signs_in_and_out(launch, project_dir, monkeypatch):
    monkeypatch.setattr(
        webbrowser, "open", lambda url: httpx2.get(url, follow_redirects=True, trust_env=False)
    )
    driver = launch(project_dir)
    press(driver, "Ctrl+Shift+L")
    window = driver.window.findChild(ServerWindow)
    with sdk_server(Accounts()) as url:
        window.bar.address.setText(url)
        window.bar.go.click()
        driver.until(window.bar.sign_out.isVisible)
        assert "no keychain" in window.bar.notice.text()
        window.bar.sign_out.click()
        driver.until(lambda: window.bar.notice.text() == "Signed out.")
    assert not window.session.connected
