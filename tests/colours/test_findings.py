"""What the contrast rule reports of plain HTML."""

import json

import pytest

from designer.theme.colour import contrast_ratio, parse_colour
from designer.theme.oklch import hue_gap, to_oklch
from tests.colours.pages import write_page
from tests.support import needs
from tests.support.command import run
from tests.support.servers import example_server


def test_the_approved_w3c_cases_come_out_right(findings):
    folder = needs.reference_data("contrast")
    expected = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    approved = {
        name.removesuffix(".html"): verdict for name, verdict in expected.items() if "proposed" not in name
    }
    found = findings(folder, "contrast", widths=[800], apps=list(approved))
    assert len(approved) == 32
    assert {(one.app, one.severity) for one in found if one.severity != "warning"} == {
        (name, "error") for name, verdict in approved.items() if verdict == "failed"
    }


def test_the_cohort_heatmaps_white_figures_are_one_finding(findings, tmp_path):
    run("pull", tmp_path, "--", *example_server("cohort-heatmap"))
    [found] = findings(tmp_path, "contrast")
    assert (found.severity, found.data["foreground"]) == ("error", "#ffffff")
    assert found.data["elements"] > 50
    backdrop = parse_colour(found.data["background"])
    # The server makes up its figures, so the worst cell is some green or other.
    assert backdrop.green > max(backdrop.blue * 2, backdrop.red * 0.8)


def test_ratios_are_cut_and_not_rounded(findings, tmp_path):
    body = "".join(
        f'<p style="color:#fff;background:{fill}">Text</p>' for fill in ("#0078d7", "#777", "#767676")
    )
    found = findings(write_page(tmp_path, body), "contrast")
    assert {one.data["background"]: one.data["ratio"] for one in found} == {"#0078d7": 4.49, "#777777": 4.47}
    assert "#767676 behind it" in found[0].message


@pytest.mark.parametrize(
    ("level", "required"),
    [
        ("AA", {"#small": 4.5, "#scaled": 4.5}),
        ("AAA", {"#small": 7, "#scaled": 7, "#large": 4.5, "#bold": 4.5}),
    ],
)
def test_the_level_and_the_size_set_the_ratio(findings, tmp_path, level, required):
    body = """<p id=small style="color:#888;font-size:23.9px">Text</p>
      <p id=large style="color:#898989;font-size:24px">Text</p>
      <p id=bold style="color:#8a8a8a;font:700 14pt serif">Text</p>
      <svg viewBox="0 0 200 60" width=100><text id=scaled y=40 font-size=30 fill="#8b8b8b">Text</text></svg>"""
    found = findings(write_page(tmp_path, body), "contrast", level=level)
    assert {one.selector: one.data["required"] for one in found} == required


def test_many_elements_read_as_the_few_properties_behind_them(findings, tmp_path):
    style = """<style>:root{--hint:#e08080;--quiet:#aaa;--link:#6af;--card:#f4f4f4} i{--own:var(--link);color:var(--own)}
      b{color:var(--hint)} u{color:var(--quiet)} p:nth-of-type(odd){background:var(--card)}</style>"""
    found = findings(
        write_page(tmp_path, style + "<p><b>One</b> <u>two</u> <i>three</i></p>" * 70), "contrast"
    )
    assert {one.data["token"]: one.data["elements"] for one in found} == {
        "--hint": 70,
        "--quiet": 70,
        "--link": 70,
    }
    for one in found:
        old, new = parse_colour(one.data["colour"]), parse_colour(one.data["suggestion"])
        assert one.data["surface"] == "--card"
        assert 4.5 <= contrast_ratio(new, parse_colour("#f4f4f4")) < 4.6
        assert to_oklch(old).chroma < 0.01 or hue_gap(to_oklch(old).hue, to_oklch(new).hue) < 2


def test_text_of_its_backdrops_colour_is_a_warning(findings, tmp_path):
    body = '<p style="color:#123;background:#123">Flat</p><p style="color:#456;background:linear-gradient(#456,#456)">Wash'
    assert [one.severity for one in findings(write_page(tmp_path, body), "contrast")] == ["warning"] * 2


def test_what_cannot_be_photographed_is_left_for_review(findings, tmp_path, monkeypatch):
    monkeypatch.setattr("designer.web.probes.colours._MAX_ROUNDS", 2)
    rows = '<p style="background:linear-gradient(#fff,#eee)">Text</p>' * 20
    [found] = findings(
        write_page(tmp_path, f'<div style="height:40px;overflow:auto">{rows}</div>'), "contrast"
    )
    assert found.severity == "review"


def test_text_in_an_inner_frame_is_left_for_review(findings, tmp_path):
    [found] = findings(write_page(tmp_path, "<iframe srcdoc=Text></iframe>"), "contrast")
    assert (found.severity, found.selector) == ("review", "iframe")


def test_an_app_that_hangs_gives_one_finding_and_the_next_is_checked(
    browser, findings, tmp_path, monkeypatch
):
    monkeypatch.setattr(browser.board.heartbeat, "patience", 2)
    write_page(tmp_path, "<script>for(;;);</script>", "a")
    write_page(tmp_path, '<p style="color:#aaa;background:linear-gradient(#fff,#fff)">Text</p>', "b")
    found = findings(tmp_path, "contrast", "hang")
    assert [(one.app, one.rule) for one in found] == [("a", "hang"), ("b", "contrast")]


def marks(tone, ring):
    return f"""<style>input,button{{background:#fff}} #ring:focus-visible{{outline:2px solid {ring}}}</style>
      <input id=field style="border:1px solid {tone}">
      <div id=wrapper style="border:1px solid {tone[:-1]}0;padding:4px"><input style="border:0"></div>
      <button id=ring style="border:1px solid #eee">Labelled, so its edge may be pale</button>
      <button><svg id=icon width=16 height=16><circle cx=8 cy=8 r=6 fill="{tone[:-1]}1"/></svg></button>
      <input disabled style="border:1px solid #eee"><input><input type=checkbox>
      <svg width=200 height=80 role=img>
        <line x2=200 y1=40 y2=40 stroke="#eee"/><rect id=bar y=20 width=20 height=60 fill="{tone[:-1]}2"/>
        <path d="M40 60L90 10L190 50V80H40Z" fill="#eef"/><path d="M40 60L90 10L190 50" fill=none stroke="#33c"/>
      </svg>
      <div class=chart style="background:linear-gradient(#fff,#fff);padding:20px">
        <div id=column style="width:40%;height:9px;background:{tone[:-1]}3"></div></div>"""


def test_pale_borders_rings_icons_and_marks_are_found(findings, tmp_path):
    found = findings(write_page(tmp_path, marks("#cccccc", "#9cf")), "non-text-contrast")
    assert {one.selector: one.data["kind"] for one in found} == {
        "#field": "border",
        "#wrapper": "border",
        "#ring": "ring",
        "#icon": "icon",
        "#bar": "mark",
        "#column": "mark",
    }
    assert {(one.severity, one.data["required"]) for one in found} == {("error", 3)}


def test_strong_marks_and_pale_guides_raise_nothing(findings, tmp_path):
    assert findings(write_page(tmp_path, marks("#777777", "#06c")), "non-text-contrast") == ()


@pytest.mark.parametrize(("ring", "found"), [("#9cf", []), ("#345", ["#last"])])
def test_a_ring_under_a_bar_is_judged_where_the_focus_scrolls_it(findings, tmp_path, ring, found):
    body = f"""<style>body {{ margin: 0 }} button {{ display: block; width: 80%; height: 30px; margin: 0 auto 90px }}
      button:focus-visible {{ outline: 2px solid {ring} }}</style>
      <main style="height:140px;overflow:hidden;scroll-padding:48px;background:linear-gradient(#111,#111)">
        <button disabled>First</button><button id=last>Last</button></main>
      <div style="position:relative;height:44px;margin-top:-44px;background:#ccc"></div>"""
    assert [one.selector for one in findings(write_page(tmp_path, body), "non-text-contrast")] == found
