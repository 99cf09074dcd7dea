"""What a pane must keep, and never show, while one version of an app follows another."""

import json

from designer.gui.window import MainWindow
from tests.support.apps import localbosses_app, replace_in, save, small_project
from tests.support.window import PATIENCE

LIST = "app.document.querySelector('.list')"


def test_the_version_on_show_does_not_hear_what_the_next_one_stores(launch, tmp_path):
    script = "addEventListener('storage', () => { parent.heard = true }); localStorage.word = 'one'"
    file = save(tmp_path, "app", localbosses_app("<h1>one</h1>", script))
    driver = launch(file)
    replace_in(file, "one", "two")
    driver.until_text("two")
    driver.settle()
    assert driver.in_pane("return !!window.heard") is False


def test_a_pane_out_of_view_keeps_a_scroll_position_that_its_app_has_put_back(launch, tmp_path):
    body = "<div class=list style='height:80px;overflow:auto'><div style='height:900px'>one</div></div>"
    file = save(tmp_path, "app", localbosses_app(body))
    driver = launch(file)
    driver.view(zoom=2.0)
    driver.in_pane(f"{LIST}.onscroll = () => {{ app.scrolled = true }}; {LIST}.scrollTop = 300")
    driver.until(lambda: driver.in_pane("return app.scrolled"))
    driver.in_pane(
        "new IntersectionObserver(([it]) => { app.seen = it.isIntersecting }).observe(document.body)"
    )
    driver.on_board("scrollTo(9000, 0)")
    driver.until(lambda: driver.in_pane("return app.seen === false"))
    driver.in_pane(f"{LIST}.replaceWith({LIST}.cloneNode(true)); {LIST}.scrollTop = 300")
    replace_in(file, ">one<", ">two<")
    driver.until_text("two")
    assert driver.in_pane(f"return {LIST}.scrollTop") == 300


def test_a_scroll_position_outlives_a_change_of_class(launch, tmp_path):
    inner = "<div class=list style='height:80px;overflow:auto'><div style='height:900px'>one</div></div>"
    file = save(tmp_path, "app", localbosses_app(f"<main class=one>{inner}</main>"))
    driver = launch(file)
    driver.in_pane(f"{LIST}.onscroll = () => {{ app.scrolled = true }}; {LIST}.scrollTop = 300")
    driver.until(lambda: driver.in_pane("return app.scrolled"))
    replace_in(file, "one", "two")
    driver.until_text("two")
    assert driver.in_pane(f"return {LIST}.scrollTop") == 300


def test_a_list_that_goes_to_its_end_stays_there_when_it_grows(launch, tmp_path):
    body = "<div class=list style='height:80px;overflow:auto'><div style='height:500px'>500</div></div>"
    script = "document.querySelector('.list').scrollTop = 9999"
    file = save(tmp_path, "app", localbosses_app(body, script))
    driver = launch(file)
    driver.in_pane(f"{LIST}.dispatchEvent(new Event('scroll'))")
    replace_in(file, "500", "900")
    driver.until_text("900")
    assert driver.in_pane(f"return {LIST}.scrollTop") == 820


def test_markup_that_throws_is_still_named_after_a_change_of_style(launch, project_dir, qtbot):
    driver = launch(project_dir)
    app = project_dir / "apps/dashboard"
    (app / "app.html.j2").write_text("<svg onload='missing()'></svg>")
    driver.until(lambda: driver.board.ready and "missing is not defined" in driver.notes())
    with qtbot.waitSignal(driver.workspace.content_changed, timeout=PATIENCE):
        (app / "style.css").write_text("h1 { font-size: 31px }")
    driver.settle()
    assert all(pane.observation().script_errors for pane in driver.board.panes.values())


def test_rows_that_fade_in_give_their_table_no_scroll_bar(launch, project_dir):
    driver = launch(project_dir)
    driver.view(app="grid", state="loading")
    driver.in_pane(
        """app.addEventListener('message', () => {
          const card = app.document.querySelector('#content .table-card');
          const overflow = card && card.scrollHeight - card.clientHeight;
          if (card) app.start ??= [card.getAnimations({subtree: true}).length, overflow];
        });
        app.postMessage({type: 'mcp_app_data', data: [{name: 'A'}, {name: 'B'}]}, '*')"""
    )
    driver.until(lambda: driver.in_pane("return app.start"))
    assert driver.in_pane("return app.start") == [2, 0]


def test_a_figure_that_wraps_keeps_its_height_while_it_counts_up(launch, tmp_path):
    project = small_project(tmp_path / "project", ["dashboard"])
    (project / "apps/dashboard/style.css").write_text(".figure { width: 50px }")
    (project / "apps/dashboard/app.js").write_text(
        "App.onRender(() => { window.heights = new Set();"
        "new ResizeObserver(([one]) => heights.add(one.contentRect.height))"
        ".observe(document.querySelector('.figure')) })"
    )
    driver = launch(project)
    counted = "return app.heights?.size && !app.document.querySelector('.figure').getAnimations().length"
    driver.until(lambda: driver.in_pane(counted))
    assert driver.in_pane("return app.heights.size") == 1


def test_an_apps_notes_leave_with_it(launch, tmp_path):
    save(tmp_path, "next", localbosses_app())
    driver = launch(save(tmp_path, "broken", localbosses_app(script="missing()")).parent)
    driver.until(lambda: "missing" in driver.notes())
    driver.on_board(
        "new MutationObserver(() => { window.first ??= document.querySelector('.row > .notes').textContent })"
        ".observe(document.querySelector('.panes'), {childList: true})"
    )
    driver.view(app="next")
    assert "missing" not in driver.on_board("return window.first")


def test_a_dark_pane_is_not_white_before_it_has_its_backdrop(launch, tmp_path):
    driver = launch(save(tmp_path, "app", localbosses_app()))
    # As the pane's page is when it has just loaded.
    driver.in_pane("document.documentElement.removeAttribute('style'); document.body.replaceChildren()")
    x, y = driver.on_board(
        "const frame = document.querySelector('.frame'); frame.style.background = '#123456';"
        "const box = frame.getBoundingClientRect(); return [box.x + 9, box.y + 9].map(Math.round)"
    )
    driver.until(lambda: driver.board.view.grab().toImage().pixelColor(x, y).name() == "#123456")


def test_an_app_that_keeps_its_last_data_is_not_said_to_get_none(launch, tmp_path):
    driver = launch(save(tmp_path, "app", localbosses_app()))
    (tmp_path / "app.json").unlink()
    driver.until(lambda: "last good version" in driver.problem())
    driver.board.bridge.flush()
    assert "got" in driver.text()
    assert "no sample data" not in driver.notes()


def test_the_pane_that_was_last_pointed_at_loads_first(launch, tmp_path):
    file = save(tmp_path, "app", localbosses_app("<h1>one</h1>"))
    driver, widths = launch(file), []
    driver.settle()
    driver.on_board("document.querySelectorAll('.pane')[2].dispatchEvent(new Event('pointerenter'))")
    driver.board.traffic.connect(lambda entry, scene: entry.text == "two" and widths.append(scene.cell.width))
    replace_in(file, "<h1>one</h1>", "<h1>two</h1><script>console.log('two')</script>")
    driver.until_text("two")
    assert widths[0] == 600
    assert sorted(widths) == [280, 400, 600, 800]


def test_the_log_has_what_the_panes_said_before_the_window_was_built(launch, tmp_path, monkeypatch, qtbot):
    file = save(tmp_path, "app", localbosses_app("<h1>one</h1>", "console.log('early')"))
    build = MainWindow.__init__

    def build_late(window, workspace, preferences):
        qtbot.waitUntil(lambda: workspace.board.ready, timeout=PATIENCE)
        build(window, workspace, preferences)

    monkeypatch.setattr(MainWindow, "__init__", build_late)
    trail = launch(file).window.messages.log.audit_trail()
    assert trail.count('"content": "early"') == 1
    assert '"widths": [280, 400, 600, 800]' in trail


def test_a_large_fixture_reaches_the_app_and_the_log_whole(launch, tmp_path):
    rows = {"rows": [{"name": f'"Café" \\ {number}\n\u2028'} for number in range(2000)]}
    script = """parent.postMessage({jsonrpc: '2.0', id: 1, method: 'ui/initialize', params: {
        appInfo: {name: 'a', version: '1'}, appCapabilities: {}, protocolVersion: '2026-01-26'}}, '*');
      onmessage = ({data}) => {
        if (data.id === 1) parent.postMessage({jsonrpc: '2.0', method: 'ui/notifications/initialized'}, '*');
        if (data.params?.content) window.result = data.params }"""
    file = save(tmp_path, "app", f"<h1>one</h1><script>{script}</script>")
    file.with_suffix(".json").write_text(json.dumps(rows), encoding="utf-8")
    driver = launch(file)
    driver.until(lambda: driver.in_pane("return !!app.result"))
    records = map(json.loads, driver.window.messages.log.audit_trail().splitlines())
    logged = next(one["content"]["params"] for one in records if one["title"].endswith("tool-result"))
    assert driver.in_pane("return app.result") == logged
    assert logged["structuredContent"] == json.loads(logged["content"][0]["text"]) == rows
