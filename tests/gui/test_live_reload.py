import json
import os
import shutil
import subprocess

from PySide6.QtCore import QTimer

from designer.base import bundled
from designer.export.handoff import handoff_files
from designer.project.load import load_project
from tests.support import needs
from tests.support.apps import localbosses_app, replace_in, save, set_colour

ACCENT = "return app.getComputedStyle(app.document.documentElement).getPropertyValue('--accent')"
# Counts the animation frames in which the pane showed no app, or one without its data.
WATCH_FOR_BLANKS = """
  window.blanks = 0;
  window.looks = 0;
  const look = () => {
    const shown = document.querySelector('iframe.shown');
    window.looks += 1;
    if (!shown?.contentDocument.body?.innerText.includes('got')) window.blanks += 1;
    requestAnimationFrame(look);
  };
  look();"""


def version(word):
    return localbosses_app(f"<h1>{word}</h1>")


def assert_never_blank(driver):
    driver.until(lambda: driver.in_pane("return window.looks > 1"))
    assert driver.in_pane("return window.blanks") == 0


def test_five_saves_by_rename_are_all_seen_with_no_blank_flash(launch, tmp_path):
    file = save(tmp_path, "app", version("first"))
    driver = launch(file)
    driver.in_pane(WATCH_FOR_BLANKS)
    for number in range(5):
        draft = tmp_path / "app.html.tmp"
        draft.write_text(version(f"save {number}"))
        draft.replace(file)
        driver.until_text(f"save {number}")
    assert_never_blank(driver)


def test_an_app_that_draws_a_moment_after_its_data_is_not_shown_before(launch, tmp_path):
    html = """<p id=out>waiting</p><script>parent.saves = 0;
      addEventListener('message', ({data}) => data.type === 'mcp_app_data'
        && setTimeout(() => { out.textContent = 'got' }, 20))</script>"""
    file = save(tmp_path, "app", html)
    driver = launch(file)
    driver.until_text("got")
    driver.in_pane(WATCH_FOR_BLANKS)
    for number in range(1, 4):
        file.write_text(html.replace("saves = 0", f"saves = {number}"))
        driver.until(lambda: driver.in_pane("return window.saves") == number)  # noqa: B023
        driver.settle()
    assert_never_blank(driver)


def test_a_file_that_is_deleted_and_comes_back(launch, tmp_path):
    file = save(tmp_path, "app", version("first"))
    driver = launch(tmp_path)
    driver.in_pane(WATCH_FOR_BLANKS)
    file.unlink()
    QTimer.singleShot(500, lambda: file.write_text(version("back")))
    driver.until_text("back")
    assert_never_blank(driver)

    file.unlink()
    driver.until(lambda: "last good version" in driver.problem())
    assert "back" in driver.text()
    file.write_text(version("again"))
    driver.until_text("again")
    driver.until(lambda: not driver.problem())


def test_a_git_checkout_that_swaps_the_apps_folder(launch, project_dir):
    def git(*arguments):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        subprocess.run(
            [needs.program("git"), *identity, *arguments], cwd=project_dir, check=True, capture_output=True
        )

    fixture = project_dir / "apps/dashboard/fixtures/default.json"
    git("init", "-b", "one")
    git("add", ".")
    git("commit", "-m", "One")
    git("checkout", "-b", "without")
    git("rm", "-r", "apps")
    git("commit", "-m", "No apps")
    git("checkout", "-b", "two", "one")
    fixture.write_text('{"title": "On branch two", "metrics": {"a": 1}}')
    git("commit", "-am", "Two")
    git("checkout", "one")

    driver = launch(project_dir)
    git("checkout", "without")
    git("checkout", "two")
    driver.until_text("On branch two")
    replace_in(fixture, "On branch two", "Edited afterwards")
    driver.until_text("Edited afterwards")


def test_the_whole_folder_is_replaced_or_removed(launch, project_dir):
    other = shutil.copytree(project_dir, project_dir.with_name("other"))
    (other / "apps/dashboard/fixtures/default.json").write_text('{"title": "Swapped", "metrics": {"a": 1}}')
    driver = launch(project_dir)
    shutil.rmtree(project_dir)
    driver.until(lambda: "no such file or folder" in driver.problem())
    assert "Revenue" in driver.text()
    other.rename(project_dir)
    driver.until_text("Swapped")
    replace_in(project_dir / "apps/dashboard/fixtures/default.json", "Swapped", "Still watched")
    driver.until_text("Still watched")


def test_an_edit_that_keeps_the_length_and_the_modification_time(launch, project_dir):
    markup = project_dir / "apps/dashboard/app.html.j2"
    markup.write_text("<p>north</p>")
    driver = launch(project_dir)
    driver.until_text("north")
    before = markup.stat()
    markup.write_text("<p>south</p>")
    os.utime(markup, ns=(before.st_atime_ns, before.st_mtime_ns))
    driver.until_text("south")
    assert "<p>south</p>" in handoff_files(load_project(project_dir))["app-ui/dashboard.html"]


def test_a_colour_change_at_row_80_keeps_scroll_fixture_state_and_width(launch, project_dir):
    driver = launch(project_dir)
    driver.view(app="grid", fixture="many-rows", state="updating", mode="single", width=431, zoom=1.0)
    row = driver.in_pane(
        "return Math.round(app.document.querySelectorAll('tbody tr')[79].getBoundingClientRect().top)"
    )
    driver.until(lambda: driver.on_board(f"scrollTo(0, {row}); return scrollY") == row)
    view = driver.workspace.view
    driver.mark()

    set_colour(project_dir, "accent", "#22cc88")
    driver.until(lambda: driver.in_pane(ACCENT) == "#22cc88")
    assert driver.marked()

    # The same must hold when the frame has to be swapped.
    (project_dir / "apps/grid/app.js").write_text("document.body.append('A footnote')")
    driver.until_text("A footnote")
    driver.settle()
    assert not driver.marked()
    assert driver.on_board("return scrollY") == row
    assert driver.workspace.view == view
    assert driver.in_pane("return [app.innerWidth, app.document.body.dataset.state]") == [431, "updating"]


def test_style_and_data_edits_apply_in_place(launch, project_dir):
    driver = launch(project_dir)
    driver.mark()
    (project_dir / "apps/dashboard/style.css").write_text("h1 { font-size: 31px }")
    size = "return app.getComputedStyle(app.document.querySelector('h1')).fontSize"
    driver.until(lambda: driver.in_pane(size) == "31px")
    (project_dir / "apps/dashboard/fixtures/default.json").write_text(
        '{"title": "New data", "metrics": {"a": 7}}'
    )
    driver.until_text("New data")
    assert driver.marked()


def test_plain_html_is_restyled_in_place_and_keeps_inner_scroll_through_a_swap(launch, tmp_path):
    body = "<div class=list style='height:80px;overflow:auto'><div style='height:900px'>one</div></div>"
    file = save(tmp_path, "app", localbosses_app(body, style="p{color:rgb(1, 2, 3)}"))
    driver = launch(file)
    driver.mark()
    driver.in_pane("app.document.querySelector('.list').scrollTop = 300")
    replace_in(file, "rgb(1, 2, 3)", "rgb(4, 5, 6)")
    driver.until(lambda: driver.in_pane("return app.getComputedStyle(app.out).color") == "rgb(4, 5, 6)")
    assert driver.marked()
    replace_in(file, ">one<", ">two<")
    driver.until_text("two")
    assert driver.in_pane("return app.document.querySelector('.list').scrollTop") == 300


def test_files_beside_plain_html_are_followed(launch, tmp_path):
    (tmp_path / "lib").mkdir()
    script = tmp_path / "lib/word.js"
    script.write_text("document.write('alpha')")
    driver = launch(save(tmp_path, "app", localbosses_app("<script src=lib/word.js></script>")))
    driver.until(lambda: "lib/word.js" in driver.notes())
    script.write_text("document.write('omega')")
    driver.until_text("omega")
    (tmp_path / "fixtures/app").mkdir(parents=True)
    (tmp_path / "fixtures/app/second.json").write_text("[2]")
    driver.until(lambda: driver.window.sidebar.fixtures.count() == 2)


def test_an_edit_to_the_template_itself(launch, project_dir, tmp_path, monkeypatch):
    monkeypatch.setattr(
        bundled, "TEMPLATES", shutil.copytree(bundled.TEMPLATES, tmp_path.resolve() / "templates")
    )
    driver = launch(project_dir)
    replace_in(
        bundled.TEMPLATES / "dashboard/app.js",
        "startApp({",
        'document.body.append("From the template");\nstartApp({',
    )
    driver.until_text("From the template")


def test_a_broken_file_keeps_the_last_good_view_and_is_named(launch, project_dir):
    app = project_dir / "apps/dashboard"
    cases = {
        "default.json:2:21: JSON allows no comma": (
            app / "fixtures/default.json",
            '{\n "metrics": {"a": 1},\n}',
        ),
        "dark.tokens.json:2: token accent": (
            project_dir / "theme/dark.tokens.json",
            '{\n"accent": {"$type": "color", "$value": "#ff6d5"}}',
        ),
        "app.toml:2:9: this is not valid TOML": (app / "app.toml", 'template = "dashboard"\ntitle = oops'),
        "style.css:2: what starts here is never": (app / "style.css", "h1 { color: red }\nh2 { color: blue"),
        "app.html.j2:2: 'nothing' is undefined": (app / "app.html.j2", "\n{{ nothing }}"),
    }
    driver = launch(project_dir)
    driver.mark()
    for told, (file, broken) in cases.items():
        good = file.read_bytes() if file.exists() else b""
        file.write_text(broken)
        driver.until(lambda: told in driver.problem())  # noqa: B023
        assert driver.marked()
        assert "Revenue" in driver.text()
        file.write_bytes(good)
        driver.until(lambda: not driver.problem())


def test_a_script_that_an_edit_broke_keeps_the_last_good_view(launch, tmp_path):
    file = save(tmp_path, "app", version("good"))
    driver = launch(file)
    file.write_text(localbosses_app("<h1>bad</h1>", "let let = 1"))
    driver.until(lambda: "app.html:5: SyntaxError" in driver.notes())
    assert "good" in driver.text()
    driver.window.all_actions.reload.trigger()
    driver.until_text("bad")
    file.write_text(version("mended"))
    driver.until_text("mended")
    driver.until(lambda: "SyntaxError" not in driver.notes())


def test_a_fixture_edit_reloads_somebody_elses_app(launch, tmp_path):
    appends = "addEventListener('message', ({data}) => data.type === 'mcp_app_data' && document.body.append(data.data))"
    driver = launch(save(tmp_path, "app", f"<!doctype html><body><script>{appends}</script>", data="old"))
    (tmp_path / "app.json").write_text(json.dumps("new"))
    driver.until_text("new")
    assert driver.text() == "new"
