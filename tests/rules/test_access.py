"""The rules about who can use an app."""

import pytest

from designer.check.rule import choose_rules
from designer.check.running.cells import Selection
from designer.check.running.run import run_check
from designer.project.load import load_project
from tests.support.apps import page, small_project

SPIN = "@keyframes spin { to { rotate: 1turn } } .spin { animation: spin 1s infinite }"
CALM = "@media (prefers-reduced-motion: reduce)"


def document(body, style=""):
    return f"<!doctype html><html lang=en><title>App</title><style>{style}</style><main>{body}</main>"


def test_controls_that_tab_misses_or_that_hide_the_focus(findings):
    style = ".bare:focus { outline: none } .card { cursor: pointer } .toggle input { display: none }"
    body = """<div id=attribute onclick="go()">Go</div><span id=role role=button>Go</span>
      <div class=card><b>One</b></div><div class=card>Two</div><button id=skipped tabindex=-1>Go</button>
      <label class=toggle><input type=checkbox>On</label><button class=bare>Go</button><button>Fine</button>
      <em id=listener>Go</em><u id=property>Go</u>"""
    script = 'listener.addEventListener("click", () => {}); property.onclick = () => {}'
    found = findings("keyboard", page(body, script, style), widths=[280, 400])
    assert {(finding.selector, finding.data["kind"], finding.data["elements"]) for finding in found} == {
        ("#attribute", "unreachable", 1),
        ("#listener", "unreachable", 1),
        ("#property", "unreachable", 1),
        ("#role", "unreachable", 1),
        ("div.card:nth-child(3)", "unreachable", 2),
        ("#skipped", "unreachable", 1),
        ("label.toggle", "unreachable", 1),
        ("button.bare", "no-focus", 1),
    }


def test_other_ways_to_reach_a_control_and_show_its_focus(findings):
    style = """button { outline: none; transition: all 9s } button:focus-visible { box-shadow: 0 0 0 2px blue }
      [type=range] { outline: none } [type=range]:focus::-webkit-slider-thumb { box-shadow: 0 0 0 3px }
      tr { cursor: pointer } .switch input { opacity: 0 } .switch input:focus + span { outline: 2px solid }"""
    body = """<div role=tablist><button role=tab>A</button><button role=tab tabindex=-1>B</button></div>
      <table onclick="go()"><tr><td><a href="#one">One</a></table><button disabled>Off</button>
      <label class=switch><input type=checkbox><span>On</span></label><input style="outline: none">
      <div inert><div onclick="go()">Behind</div></div><input type=range><h2 tabindex=-1>Heading</h2>"""
    assert findings("keyboard", page(body, style=style)) == ()


def test_motion_that_ignores_the_preference(findings):
    style = f"""{SPIN} @keyframes slide {{ from {{ translate: 40px }} }} .slide::after {{ content: "x"; animation: slide .1s }}
      @keyframes fade {{ from {{ opacity: 0 }} }} .fade {{ animation: fade .1s }} {CALM} {{ .other {{ animation: none }} }}"""
    body = "<p class=spin>A<p class=slide>B<p class=fade>C<p id=script>D"
    script = "script.animate({scale: [1, 2]}, {duration: 900, iterations: Infinity})"
    found = findings("motion", page(body, script, style))
    assert {(finding.selector, finding.severity) for finding in found} == {
        ("p.spin", "warning"),
        ("p.slide", "warning"),
        ("#script", "warning"),
    }


@pytest.mark.parametrize(
    ("style", "script"),
    [
        (f"{SPIN} {CALM} {{ * {{ animation-duration: .01ms !important }} }}", ""),
        (SPIN, 'if (matchMedia("(prefers-reduced-motion: reduce)").matches) dial.className = ""'),
    ],
)
def test_motion_that_follows_the_preference(findings, style, script):
    assert findings("motion", page("<p id=dial class=spin>A", script, style)) == ()


def test_a_templates_motion_is_judged_in_every_cell_of_one_load(browser, tmp_path):
    folder = small_project(tmp_path, ["timeline"])
    (folder / "apps/timeline/style.css").write_text(
        f"""@keyframes spin {{ to {{ rotate: 1turn }} }} @keyframes sway {{ to {{ translate: 2px }} }}
        main {{ animation: sway 1s infinite }} {CALM} and (width < 500px) {{ main {{ animation: none }} }}
        @media (prefers-reduced-motion: no-preference) {{ h1 {{ animation: spin 1s infinite }} }}""",
        encoding="utf-8",
    )
    selection = Selection(states=["data"], widths=[280, 600], depth=0)
    [found] = run_check(
        load_project(folder), selection, choose_rules(["motion"]), browser, cached=False
    ).findings
    assert found.data["animation"] == "sway"
    assert {(cell.width, cell.scheme) for cell in found.where} == {(600, "dark"), (600, "light")}
    # The other probes must find the page as it was.
    [moving] = browser.ask(list(browser.board.panes.values()), "motion", "list", False)
    assert {motion["name"] for motion in moving.value} == {"spin", "sway"}


def test_axe_findings_carry_their_id_and_only_the_cells_that_show_them(findings):
    style = """.wide { display: none } @media (min-width: 500px) { .wide { display: block } }
      .tiny { width: 10px; height: 10px; padding: 0; font-size: 5px } p { color: #eee }"""
    body = "<input><input><button class=wide></button><br><button class=tiny>a</button><button class=tiny>b</button><p>Pale"
    found = {one.data["axe"]: one for one in findings("a11y", document(body, style), widths=[280, 600])}
    assert found.keys() == {"label", "button-name", "target-size"}
    assert (found["label"].severity, found["label"].data["elements"]) == ("error", 2)
    assert [cell.width for cell in found["button-name"].where] == [600]


def test_a_sound_page_passes_axe_in_one_state_after_another(findings):
    html = document("<h1>Title</h1><label>Name <input></label>")
    assert findings("a11y", html, states=["loading", "data"]) == ()


def test_the_odd_item_of_a_very_long_list_is_found(findings):
    items = ["<li><button>Open</button>"] * 400
    items[300] = "<li><button></button>"
    [found] = findings("a11y", document(f"<ul>{''.join(items)}</ul>", "button { height: 30px; width: 60px }"))
    assert (found.data["axe"], found.selector) == ("button-name", "li:nth-child(301) > button")


def test_the_focus_is_judged_after_another_app_has_stopped_the_renderer(findings, browser):
    html = page("<button style='outline: none'>Go</button>")
    before, old_page = findings("keyboard", html), browser.board.page
    browser.board.heartbeat.end_renderer()
    browser.board.show([])
    browser.wait_until(lambda: browser.board.page is not old_page)
    assert findings("keyboard", html) == before != ()


def test_a_page_of_many_comments_and_no_doctype_is_still_tried(findings):
    html = (
        "<!-- Licence -->\n" * 60 + '<em id=go>Go</em><script>go.addEventListener("click", () => {})</script>'
    )
    assert [found.selector for found in findings("keyboard", html)] == ["#go"]
