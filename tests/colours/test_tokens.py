"""Findings about a project's tokens, and their mending."""

import random

import pytest

from designer.check.colours.fixes import RULES, can_fix, fix_files, is_mended
from designer.project.edits import write_files
from designer.project.load import load_project
from designer.theme.oklch import hue_gap, to_oklch
from tests.support.apps import set_colour
from tests.support.command import run


def add_style(project_dir, app, css):
    (project_dir / "apps" / app / "style.css").write_text(css, encoding="utf-8")


def mend(project_dir, found):
    assert found
    assert all(map(can_fix, found))
    write_files(fix_files(load_project(project_dir), found), project_dir)


def test_the_shipped_tokens_raise_nothing(findings, project_dir):
    assert findings(project_dir, *RULES, "off-palette", schemes=["light", "dark"]) == ()


def test_a_dark_brand_colour_leaves_a_chosen_chip_its_edge(findings, project_dir):
    run("add", project_dir, "booking", "--recipe", "booking")
    run("theme", "derive", project_dir, "#0a66c2")
    assert findings(project_dir, "non-text-contrast", apps=["booking"], schemes=["dark"]) == ()


def test_a_shadow_that_the_host_supplies_is_on_the_palette(findings, project_dir):
    add_style(project_dir, "grid", "h1 { box-shadow: var(--shadow-md) } th { box-shadow: 0 1px #f0f }")
    found = findings(project_dir, "off-palette", apps=["grid"], host="claude")
    assert [one.data["colour"] for one in found] == ["#ff00ff"]


def test_a_suggestion_passes_on_a_surface_that_only_another_app_has(findings, project_dir):
    set_colour(project_dir, "text-secondary", "#c08ae0", "light")
    add_style(project_dir, "grid", "h1 { color: var(--text-secondary); background: #ccc; font-size: 12px }")
    found = findings(project_dir, *RULES)
    assert [(one.app, one.rule) for one in found] == [
        (None, "palette"),
        ("dashboard", "contrast"),
        ("grid", "contrast"),
    ]
    assert len({(one.data["token"], one.data["scheme"], one.data["suggestion"]) for one in found}) == 1

    before = load_project(project_dir).read_theme().colours("light")["text-secondary"]
    mend(project_dir, found[1:2])
    after = load_project(project_dir).read_theme().colours("light")["text-secondary"]
    assert hue_gap(to_oklch(before).hue, to_oklch(after).hue) < 2
    assert findings(project_dir, *RULES) == ()


@pytest.mark.parametrize(
    ("scheme", "colours", "level"),
    [
        ("dark", {"accent": "#ffe066"}, "AA"),
        ("dark", {"bg-secondary": "#808080", "success-text": "#205030"}, "AA"),
        ("light", {"chart-1": "#ddeeff", "border-strong": "#eeeeee", "accent": "#ff9980"}, "AA"),
        ("light", {}, "AAA"),
    ],
)
def test_a_new_check_is_clean_after_a_fix(findings, project_dir, scheme, colours, level):
    for token, colour in colours.items():
        set_colour(project_dir, token, colour, scheme)
    mend(project_dir, findings(project_dir, *RULES, schemes=[scheme], level=level))
    assert findings(project_dir, *RULES, schemes=[scheme], level=level) == ()


def test_any_few_broken_tokens_leave_a_palette_that_can_be_mended(findings, project_dir):
    dice, mended = random.Random(1), 0
    for scheme in ["dark", "light"] * 4:
        colours = load_project(project_dir).read_theme().colours(scheme)
        for token in dice.sample([name for name, colour in colours.items() if colour.alpha == 1], 3):
            set_colour(project_dir, token, f"#{dice.randrange(1 << 24):06x}", scheme)
        if found := findings(project_dir, "palette", schemes=[scheme]):
            mend(project_dir, found)
            mended += 1
        assert findings(project_dir, "palette", schemes=[scheme]) == ()
    assert mended > 4


def test_fading_that_no_colour_survives_offers_no_fix(findings, project_dir):
    add_style(project_dir, "grid", "h1 { opacity: 0.2 }")
    [found] = findings(project_dir, *RULES, apps=["grid"])
    assert (found.data["token"], can_fix(found)) == ("--text-heading", False)
    assert "fading" in found.message


def test_a_fix_that_mends_only_some_surfaces_says_so(findings, project_dir):
    css = """h1, th, .lead .value { color: var(--text-secondary) !important; font-size: 12px }
      h1 { background: #777 } th { background: #333 } .lead .value { background: var(--chart-6) }"""
    add_style(
        project_dir, "grid", css + ".numeric .value { color: var(--text-secondary); background: var(--info) }"
    )
    [found] = findings(project_dir, "contrast", apps=["grid"])
    assert can_fix(found)
    assert not is_mended(found)
    assert "still fails" in found.message


def test_stray_and_banned_colours_are_found_but_mixes_of_tokens_are_not(findings, project_dir):
    accent = load_project(project_dir).read_theme().colours("light")["accent"]
    near = f"#{round(accent.red) ^ 2:02x}{accent.hex[3:]}"
    add_style(
        project_dir,
        "grid",
        f"""h1 {{ color: {near}; border: 1px solid color-mix(in srgb, var(--accent), var(--bg-hover)) }}
        h1:hover {{ background: #96989d }} main {{ border-top: 1px solid {accent.hex} }}""",
    )
    found = {one.data["colour"]: one for one in findings(project_dir, "off-palette", apps=["grid"])}
    assert {colour: one.data["banned"] for colour, one in found.items()} == {near: False, "#96989d": True}
    assert load_project(project_dir).read_theme().colours("light")[found[near].data["nearest"][2:]] == accent
    assert found[near].severity == "warning"


def test_the_fix_command_prints_its_changes_and_a_dry_run_writes_none(tmp_path):
    run("new", tmp_path, "--empty")
    set_colour(tmp_path, "text-secondary", "#555a66")
    tokens = tmp_path / "theme" / "dark.tokens.json"
    broken = tokens.read_bytes()
    change, verdict = run("fix", tmp_path, "--dry-run").stdout.splitlines()
    assert change.startswith("--text-secondary in dark: #555a66 -> #")
    assert (verdict, tokens.read_bytes()) == ("Would change 1 token", broken)
    assert run("fix", tmp_path).stdout == f"{change}\nChanged 1 token\n"
    assert run("fix", tmp_path).stdout == "No token needs to change\n"
