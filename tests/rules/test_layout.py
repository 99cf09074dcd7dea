import random

import pytest

from designer.check.analysis.sweep import as_ranges
from designer.check.rule import choose_rules
from designer.check.running.cells import Selection, plan
from designer.check.running.run import run_check
from designer.project.load import load_project
from designer.project.scaffold import add_app, create_project
from designer.project.templates import template_names
from tests.support.apps import page, small_project

BOTH = "overflow clipped-text"
FLAT = "body { margin: 0 }"
WORDS = "A line of words that is a good deal too long for the box that it is in"
NARROW_RANGE = "@media (min-width: 431px) and (max-width: 437px)"


def ranges(found):
    return {(finding.rule, finding.selector): finding.data["widths"] for finding in found}


def test_the_sweep_gives_exact_ranges_and_the_element_at_fault(findings):
    style = f"""{FLAT} .grid {{ display: grid }} .wide {{ width: 300px }} .row {{ display: flex }}
      .row i {{ flex: none; width: 110px }} {NARROW_RANGE} {{ #late {{ width: 900px; transition: width 5s }} }}
      .box {{ container-type: inline-size }}
      @container (width > 589px) and (width < 611px) {{ .box p {{ overflow: hidden; height: 6px }} }}"""
    body = """<div class=grid><p>Stretched</p><section><div class=wide>Wide</div></section></div>
      <div class=row><i>1</i><i>2</i><i>3</i></div><div id=late>Late</div><div class=box><p>Cut</p></div>"""
    found = findings(BOTH, page(body, style=style), widths=[])
    assert ranges(found) == {
        ("overflow", "div.wide"): [[280, 299]],
        ("overflow", "div.row"): [[280, 329]],
        ("overflow", "#late"): [[431, 437]],
        ("clipped-text", "div.box > p"): [[590, 610]],
    }
    late = next(finding for finding in found if finding.selector == "#late")
    assert (late.severity, [cell.width for cell in late.where]) == ("error", [431])
    assert found[-1].severity == "warning"


def test_named_widths_are_the_only_ones_tried(findings):
    html = page("<div id=wide>Wide</div>", style=f"{FLAT} #wide {{ width: 500px }}")
    assert ranges(findings(BOTH, html, widths=[320, 500])) == {("overflow", "#wide"): [[320, 320]]}


def test_a_fault_of_one_scheme_is_placed_in_it(findings):
    style = f"@media (prefers-color-scheme: dark) {{ {NARROW_RANGE} {{ #wide {{ width: 900px }} }} }}"
    [found] = findings(BOTH, page("<div id=wide>Wide</div>", style=style), widths=[], schemes=[])
    assert [(cell.scheme, cell.width) for cell in found.where] == [("dark", 431)]


@pytest.mark.parametrize(
    "listen",
    [
        'addEventListener("resize", draw)',
        "new ResizeObserver(draw).observe(document.body)",
        'let timer; addEventListener("resize", () => { clearTimeout(timer); timer = setTimeout(draw, 100) })',
    ],
)
def test_an_app_that_lays_out_by_script_is_told_of_each_width(findings, listen):
    script = f"""const draw = () => {{
      bar.style.width = (innerWidth > 430 && innerWidth < 438 ? 2000 : innerWidth) + "px" }}; draw(); {listen}"""
    found = findings(BOTH, page("<div id=bar>Bar</div>", script, FLAT), widths=[])
    assert ranges(found) == {("overflow", "#bar"): [[431, 437]]}


def test_each_way_of_cutting_text_is_found(findings):
    style = """.cut { overflow: hidden; width: 120px } .one { white-space: nowrap }
      #flex { display: flex; text-overflow: ellipsis } #tall { height: 28px }"""
    body = f"""<div id=line class="cut one">{WORDS}</div><div id=tall class=cut>{WORDS}</div>
      <div id=flex class="cut one">{WORDS}</div><svg id=chart width=60 height=20><text y=15>{WORDS}</text></svg>
      <div id=host></div>"""
    script = f"""host.attachShadow({{mode: "open"}}).innerHTML =
      '<p style="overflow: clip; width: 50px; white-space: nowrap">{WORDS}</p>'"""
    found = findings(BOTH, page(body, script, style))
    assert {finding.selector for finding in found} == {"#line", "#tall", "#flex", "#chart", "#host >>> p"}


def test_a_page_that_hides_its_overflow_cuts_text_instead(findings):
    html = page(f"<p style='white-space: nowrap'>{WORDS * 2}</p>", style="body { overflow-x: hidden }")
    assert ranges(findings(BOTH, html)) == {("clipped-text", "body"): [[400, 400]]}


def test_what_is_meant_is_no_finding(findings):
    style = """.cut { overflow: hidden; width: 120px } .one { white-space: nowrap }
      .reader { position: absolute; width: 1px; height: 1px; overflow: hidden; clip: rect(0, 0, 0, 0) }
      .clamp { display: -webkit-box; -webkit-line-clamp: 2; -webkit-box-orient: vertical }
      .slides { display: flex } .slides p { flex: 0 0 100% }"""
    body = f"""<div class=cut><div style="overflow-x: auto"><p style="width: 2000px">{WORDS}</p></div></div>
      <div class="cut one" style="text-overflow: ellipsis">{WORDS}</div><div class="cut clamp">{WORDS}</div>
      <span class="reader one">{WORDS}</span><div class=cut style="height: 0">{WORDS}</div>
      <div class=cut style="line-height: 1">Tight gyp</div><input value="{WORDS}">
      <div class="cut slides"><p>One</p><p>Two</p></div>
      <div class=cut>Card<div style="width: 900px; height: 5px"></div></div>
      <div class=cut>Menu<span class=one style="position: absolute">Free of the box</span></div>
      <aside style="position: fixed; left: 100%; width: 200px">Drawer</aside>"""
    assert findings(BOTH, page(body, style=style), widths=[]) == ()


def random_layout(dice):
    """Boxes that wrap, fill and answer to queries, round text that may not fit."""

    def size(low=40, high=330):
        return f"{dice.randint(low, high)}px"

    edge = dice.randint(280, 780)
    boxes = [
        f"display: grid; grid-template-columns: repeat(auto-{dice.choice(['fill', 'fit'])}, minmax({size(90)}, 1fr))",
        "display: flex; flex-wrap: wrap",
        "display: flex",
        "display: table; width: 100%",
        f"columns: {size(120)}",
        f"container-type: inline-size; width: {dice.randint(50, 100)}%",
    ]
    items = [
        f"flex: 1 1 {size()}",
        f"min-width: {size()}",
        f"float: left; width: 30%; min-width: {size()}",
        "",
    ]
    cuts = [
        "overflow: hidden; white-space: nowrap",
        f"overflow: hidden; height: {size(18, 60)}",
        "white-space: nowrap",
    ]
    style = "".join(
        f".b{at} {{ {dice.choice(boxes)} }} .i{at} {{ {dice.choice(items)}; {dice.choice(cuts)} }}"
        for at in range(4)
    )
    query = f"{dice.choice(['@media', '@container'])} (min-width: {edge}px) and (max-width: {edge + dice.randint(0, 9)}px)"
    body = "".join(
        f"<div class=b{at}>{f'<div class=i{at}>{WORDS[: dice.randint(10, 50)]}</div>' * dice.randint(1, 4)}</div>"
        for at in range(4)
    )
    return f"<style>{style} {query} {{ .i{dice.randrange(4)} {{ min-width: 900px }} }}</style>{body}"


def assert_layout_signatures_agree_with_every_width(browser, widths):
    question = {"widths": list(widths), "marks": [], "pace": "still", "delay": 0}

    def sweep(every_width):
        panes = list(browser.board.panes.values())
        [answer] = browser.ask(panes, "layout", "sweep", question | {"everyWidth": every_width})
        return {(found["rule"], found["kind"]): as_ranges(found["widths"]) for found in answer.value}

    found = sweep(every_width=True)
    assert sweep(every_width=False) == found != {}


def test_layout_signatures_hold_for_ordinary_css(findings, browser):
    findings(BOTH, page(random_layout(random.Random(1))))
    assert_layout_signatures_agree_with_every_width(browser, range(280, 801))


@pytest.mark.parametrize("template", template_names())
def test_layout_signatures_hold_for_each_template_when_its_text_does_not_fit(browser, tmp_path, template):
    create_project(tmp_path / "project", empty=True)
    add_app(tmp_path / "project", template, template)
    strain = """p, h1, h2, h3, td, dd, li, label, button { letter-spacing: .6em !important;
      white-space: nowrap !important; overflow: clip !important; text-overflow: clip !important }
      h1 { display: block !important; letter-spacing: 2em !important }"""
    (tmp_path / "project/apps" / template / "style.css").write_text(strain)
    chosen = Selection(fixtures=["default"], states=["data"], widths=[400], schemes=["dark"])
    list(browser.observe(next(plan(load_project(tmp_path / "project"), chosen)).scenes, needs=["look"]))
    # These take in two of the templates' breakpoints, at 300 and 400.
    assert_layout_signatures_agree_with_every_width(browser, range(280, 421))


@pytest.mark.parametrize(
    ("style", "states"),
    [
        ("#content > * { min-width: 500px }", {"data", "updating"}),
        ("[data-state=updating] #content > * { min-width: 500px }", {"updating"}),
        (".updating { min-width: 500px }", {"updating"}),
    ],
)
def test_a_template_is_swept_in_each_state_that_can_differ(browser, tmp_path, style, states):
    project = small_project(tmp_path / "p", ["timeline"])
    (project / "apps/timeline/style.css").write_text(f"@media (431px <= width <= 437px) {{ {style} }}")
    cells = Selection(states=["data", "updating"], schemes=["dark"], depth=0)
    report = run_check(load_project(project), cells, choose_rules(["overflow"]), browser, cached=False)
    assert {cell.state for found in report.findings for cell in found.where} == states
    assert {tuple(*found.data["widths"]) for found in report.findings} == {(431, 437)}
