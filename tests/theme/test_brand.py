import pytest

from designer.builder.build import build_app
from designer.check.colours.mending import plan_changes
from designer.export.review import review_page
from designer.project.edits import write_files
from designer.project.load import load_project
from designer.project.scaffold import add_app, create_project
from designer.project.settings_file import scheme_files
from designer.theme.accent import brand_changes, with_accent_roles
from designer.theme.colour import contrast_ratio, parse_colour
from designer.theme.derive import derive_files, family_files
from designer.theme.edits import edited, set_token
from designer.theme.exporting import export_theme
from designer.theme.importing.reading import open_source
from designer.theme.model import SCHEMES
from designer.theme.oklch import hue_gap, to_oklch
from designer.theme.shipped import present_theme, shipped_files, shipped_theme
from tests.theme.test_derive import derived, failures

YELLOW = parse_colour("#ffc629")


@pytest.mark.parametrize("brand", ["#ffc629", "#00008c", "#777777", "#000000", "#ffffff"])
def test_the_fill_is_the_brand_colour_in_both_schemes(brand):
    theme = derived("localbosses", parse_colour(brand))
    assert [theme.colours(scheme)["accent"].hex for scheme in SCHEMES] == [brand] * 2
    assert failures(theme) == []


def test_the_ring_passes_in_an_error_message_after_deriving_and_after_a_fix():
    old = shipped_theme()
    faint = edited(old, set_token(old, "light", "accent", "#e0a800"))
    brand = derived("localbosses", YELLOW).colours("light")
    fixed = plan_changes(faint, "light").values["--accent"]
    for ring, colours in ((brand["focus-ring"], brand), (fixed, old.colours("light"))):
        assert contrast_ratio(ring, colours["danger-subtle"].over(colours["bg-primary"])) >= 3


def test_what_moved_is_said():
    theme = derived("localbosses", YELLOW)
    light, dark = brand_changes(theme, YELLOW)
    assert f"the focus ring {theme.colours('light')['focus-ring'].hex}" in light and "ring" not in dark
    rose = parse_colour("#e11d48")
    assert "no text passes on #e11d48" in brand_changes(derived("high-contrast", rose), rose)[0]


def test_the_new_roles_change_no_colour():
    old = shipped_theme()
    new = with_accent_roles(old).colours("light")
    assert old.colours("light").items() <= new.items() and new["focus-ring"] == new["accent"]


def test_a_faint_accent_chosen_by_hand_stays_the_fill():
    old = shipped_theme()
    theme = edited(old, family_files(old, "light", "accent", YELLOW))
    assert theme.colours("light")["accent"] == YELLOW and failures(theme) == []


def test_a_fix_of_the_accent_takes_the_hover_shade_along():
    old = shipped_theme()
    plan = plan_changes(edited(old, set_token(old, "light", "accent", YELLOW)), "light")
    assert "--accent-hover" in plan.cures["--accent"] and not plan.hopeless
    assert hue_gap(to_oklch(plan.values["--accent-hover"]).hue, to_oklch(YELLOW).hue) < 5


@pytest.mark.parametrize("name", ["t.css", "t.tokens.json"])
def test_a_brand_theme_comes_back_from_an_export(tmp_path, name):
    theme = derived("localbosses", YELLOW)
    export_theme(theme, tmp_path / name)
    back = open_source(tmp_path / name)
    assert back.css() == theme.css() and failures(back) == []


def test_another_theme_drops_the_brands_shades(tmp_path):
    write_files(shipped_files(tmp_path, "localbosses"), tmp_path)
    write_files(derive_files(tmp_path, present_theme(tmp_path), YELLOW), tmp_path)
    write_files(shipped_files(tmp_path, "high-contrast"), tmp_path)
    assert present_theme(tmp_path).css() == shipped_theme("high-contrast").css()


def test_apps_and_the_review_page_start_in_the_default_scheme(tmp_path):
    create_project(tmp_path, empty=True)
    add_app(tmp_path, "orders")
    write_files(scheme_files(tmp_path, "light"), tmp_path)
    project = load_project(tmp_path)
    assert 'data-theme="light">' in build_app(project, project.app("orders")).html.partition("<head")[0]
    assert '"scheme":"light"' in review_page(project, [])
