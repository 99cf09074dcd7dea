import os
import signal

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from tests.support.apps import INITIALIZE, localbosses_app, mcp_app, page, save

STATE = "return app.document.body.dataset.state"


def centre(driver, selector):
    x, y = driver.on_board(
        f"const box = document.querySelector({selector!r}).getBoundingClientRect();"
        "return [box.x + box.width / 2, box.y + Math.min(box.height / 2, 60)]"
    )
    return QPoint(round(x), round(y))


def test_panes_lay_out_at_their_labels_and_grow_to_their_content(launch, project_dir):
    driver = launch(project_dir)
    assert 0.3 <= driver.workspace.scale < 1
    edges = "return [...document.querySelectorAll('.pane')].map((pane) => pane.getBoundingClientRect().right)"
    driver.until(lambda: max(driver.on_board(edges)) < driver.board.view.width())
    for width in (280, 400, 600, 800):
        measure = "const root = app.document.documentElement; return [root.clientWidth, root.scrollHeight - innerHeight]"
        driver.until(lambda: driver.in_pane(measure, str(width)) == [width, 0])  # noqa: B023


def test_a_scaled_app_never_covers_its_panes_border(launch, project_dir):
    driver = launch(project_dir)
    # The border is drawn on whole pixels, around the frame.
    overhangs = """return [...document.querySelectorAll('.frame')].flatMap((frame) => {
      const [box, app] = [frame, frame.firstChild].map((one) => one.getBoundingClientRect());
      const dots = devicePixelRatio;
      return ['width', 'height'].map((side) => app[side] * dots - Math.round(box[side] * dots));
    })"""
    # The engine's own zoom stands in for a display at 125%.
    for zoom, display in ((0.33, 1), (0.64, 1), (0.67, 1.25)):
        driver.board.view.setZoomFactor(display)
        driver.until(lambda: driver.on_board("return devicePixelRatio") == display)  # noqa: B023
        driver.view(zoom=zoom)
        driver.until(lambda: driver.workspace.scale == zoom)  # noqa: B023
        driver.until(lambda: max(driver.on_board(overhangs)) < 0.02)


def test_escape_leaves_inspect_while_the_focus_is_in_an_app(launch, tmp_path):
    driver = launch(
        save(tmp_path, "app", localbosses_app("<button style='width:100%;height:200px'>Go</button>"))
    )
    target = driver.board.view.focusProxy()
    driver.window.activateWindow()

    def is_focused():
        QTest.mouseClick(target, Qt.MouseButton.LeftButton, pos=centre(driver, ".frame"))
        return driver.in_pane("return app.document.activeElement.localName") == "button"

    driver.until(is_focused)
    driver.workspace.inspection.set_picking(True)
    QTest.keyClick(target, Qt.Key.Key_Escape)
    driver.until(lambda: not driver.workspace.inspection.picking)


def test_the_sheet_has_every_state_at_every_width(launch, project_dir):
    driver = launch(project_dir)
    driver.view(mode="sheet")
    assert len(driver.board.panes) == 20
    for key in driver.board.panes:
        state, width = key.split()
        assert driver.in_pane("return [app.document.body.dataset.state, app.innerWidth]", key) == [
            state,
            int(width),
        ]
    driver.view(host="localbosses")
    assert len(driver.board.panes) == 16
    assert driver.in_pane(STATE, "updating 280") == "updating"


def test_the_handle_and_the_number_box_set_any_width(launch, project_dir):
    driver = launch(project_dir)
    driver.view(mode="single", width=400, zoom=1.0)
    driver.mark()
    target, start = driver.board.view.focusProxy(), centre(driver, ".handle")
    QTest.mousePress(target, Qt.MouseButton.LeftButton, pos=start)
    driver.until(lambda: driver.on_board("return !!document.querySelector('.handle').onpointermove"))
    QTest.mouseMove(target, start + QPoint(37, 0))
    driver.until(lambda: driver.in_pane("return app.innerWidth") == 437)
    QTest.mouseRelease(target, Qt.MouseButton.LeftButton, pos=start + QPoint(37, 0))

    driver.on_board(
        "const box = document.querySelector('input'); box.value = 99999; box.dispatchEvent(new Event('change'))"
    )
    driver.until(lambda: driver.workspace.view.width == 2560)
    assert driver.marked()


def test_a_click_in_a_pane_reaches_the_app_and_the_log(launch, tmp_path):
    button = """<button style="width:100%;height:200px"
      onclick="console.log('clicked'); parent.postMessage({type: 'mcp_app_action', action: 'refresh'}, '*')">Go</button>"""
    driver = launch(save(tmp_path, "app", localbosses_app(button)))
    panel = driver.window.messages
    driver.until(lambda: [entry.widths for entry in panel.log.shown if len(entry.widths) == 4])
    panel.log.clear()

    def clicked():
        QTest.mouseClick(
            driver.board.view.focusProxy(), Qt.MouseButton.LeftButton, pos=centre(driver, ".frame")
        )
        # Console lines and messages travel apart, and either may be late.
        return len({entry.traffic.source for entry in panel.log.shown}) >= 3

    driver.until(clicked)
    seen = {(entry.traffic.source, entry.traffic.title) for entry in panel.log.shown}
    assert seen == {("console", "app.html:4"), ("app", "mcp_app_action refresh"), ("host", "mcp_app_data")}
    panel.search.setText("CLICKED")
    assert {entry.traffic.text for entry in panel.log.shown} == {"clicked"}
    panel.search.clear()
    panel.log.set_source("host")
    driver.window.show_page("Messages")
    panel.table.setCurrentIndex(panel.log.index(0, 0))
    assert '"n": 1' in panel.detail.toPlainText()


def test_every_way_of_following_the_scheme_follows_the_preview(launch, tmp_path):
    listens = """addEventListener("message", ({data}) => {
      if (data.method === "ui/notifications/host-context-changed") Object.assign(context, data.params) })"""
    save(tmp_path, "listens", mcp_app(script=listens))
    save(tmp_path, "reads-once", mcp_app())
    driver = launch(tmp_path)
    look = """return [app.context.theme, app.matchMedia('(prefers-color-scheme: dark)').matches,
      getComputedStyle(document.documentElement).backgroundColor]"""
    for app in ("listens", "reads-once"):
        driver.view(app=app, scheme="dark")
        driver.until(lambda: driver.in_pane(look) == ["dark", True, "rgb(26, 29, 35)"])
        driver.mark()
        driver.view(scheme="light")
        driver.until(lambda: driver.in_pane(look) == ["light", False, "rgb(255, 255, 255)"])
        assert driver.marked() == (app == "listens")


def test_a_pane_says_why_it_shows_nothing(launch, tmp_path):
    outside = page("<script src='https://cdn.example.invalid/react.js'></script>")
    misnamed = mcp_app(params={**INITIALIZE, "appInfo": 0, "clientInfo": {}})
    cases = {
        "exception": (
            page(script="\nnull.boom"),
            {},
            "exception.html:6: TypeError: Cannot read properties of null",
        ),
        "blocked": (outside, {}, "cdn.example.invalid/react.js"),
        "client-info": (misnamed, {}, "clientInfo where it needs appInfo"),
        "initialized": (mcp_app(initialized=False), {}, "never sent ui/notifications/initialized"),
        "wrong-host": (mcp_app(), {"host": "localbosses"}, "speaks only MCP Apps"),
        "blank": (mcp_app(), {"state": "loading"}, "draws nothing in the loading state"),
        "updating": (localbosses_app(), {"state": "updating"}, "has no updating state"),
        "error": (localbosses_app(), {"state": "error"}, "has no error state"),
        "deaf": (page("Loading", "/* mcp_app_data */"), {}, "Nothing changed when the data was sent"),
        "dim": (page("Unstyled"), {}, "black text and no background"),
    }
    for name, (html, _, _) in cases.items():
        save(tmp_path, name, html)
    driver, told = launch(tmp_path), "no note"
    for name, (_, view, reason) in cases.items():
        driver.view(**{"app": name, "mode": "single", "state": "data", "host": None, **view})
        driver.until(lambda: reason in (notes := driver.notes()) and told not in notes)  # noqa: B023
        told = reason


def test_a_fixture_that_breaks_the_schema_is_named_on_the_pane_with_its_path(launch, project_dir):
    (project_dir / "apps/dashboard/fixtures/default.json").write_text(
        '{"metrics": {"a": 1}, "recent": [{}, 5]}'
    )
    driver = launch(project_dir)
    driver.until(lambda: "$.recent[1]" in driver.notes())
    driver.until(lambda: driver.window.sidebar.apps.rows[0].figure)


def test_an_endless_loop_costs_that_apps_panes_and_not_the_window(launch, tmp_path):
    save(tmp_path, "fine", localbosses_app())
    looping = save(tmp_path, "loops", page(script="while (true) {}"))
    driver = launch(tmp_path)
    driver.view(app="loops")
    driver.until(lambda: "stopped answering" in driver.notes())
    looping.write_text(localbosses_app("mended"))
    driver.until_text("mended")
    driver.view(app="fine")
    driver.until_text("got")


def test_the_app_chosen_during_a_hang_is_not_blamed_for_it(launch, tmp_path):
    save(tmp_path, "fine", localbosses_app())
    save(tmp_path, "loops", page(script="console.log('looping'); while (true) {}"))
    driver = launch(tmp_path)
    driver.workspace.set_view(app="loops")
    driver.until(lambda: any(entry.traffic.text == "looping" for entry in driver.window.messages.log.shown))
    driver.view(app="fine")
    assert not any(pane.stopped for pane in driver.board.panes.values())
    assert "got" in driver.text()


def test_a_renderer_crash_is_told_and_the_app_can_be_run_again(launch, project_dir):
    driver = launch(project_dir)
    os.kill(driver.board.page.renderProcessPid(), signal.SIGTERM)
    driver.until(lambda: driver.board.ready and all(pane.stopped for pane in driver.board.panes.values()))
    driver.until(lambda: "crashed" in driver.notes())
    driver.click_on_board(".cover button")
    driver.until_text("Revenue")


def test_a_flood_of_messages_is_cut_off_and_said_so(launch, tmp_path):
    driver = launch(
        save(
            tmp_path,
            "app",
            localbosses_app(script="for (let n = 0; n < 5000; n++) parent.postMessage({n}, '*')"),
        )
    )
    driver.until_text("got")
    driver.until(lambda: any(entry.traffic.title == "flood" for entry in driver.window.messages.log.shown))
