from coloraide import Color
from hypothesis import given, settings
from hypothesis import strategies as st

from designer.base import bundled
from designer.theme.colour import BLACK, WHITE, Colour, contrast_ratio, parse_colour
from designer.theme.edits import edited, set_token
from designer.theme.nearest import nearest_meeting, nearest_passing
from designer.theme.needs import token_needs
from designer.theme.oklch import hue_gap, to_oklch
from designer.theme.palette import measure_pairs
from designer.theme.token_files import load_theme

THEME = load_theme(bundled.THEMES / "localbosses", bundled.THEMES)
COLOURS = st.builds(Colour, *[st.integers(0, 255)] * 3)
SEEDED = settings(derandomize=True, max_examples=80, deadline=None, database=None)


@SEEDED
@given(COLOURS)
def test_oklch_agrees_with_coloraide_and_comes_back(colour):
    ours, theirs = to_oklch(colour), Color(colour.hex).convert("oklch")
    assert abs(ours.lightness - theirs["l"]) < 0.001 and abs(ours.chroma - theirs["c"]) < 0.001
    assert ours.colour() == colour


@SEEDED
@given(COLOURS, COLOURS)
def test_the_hex_passes_by_little_and_keeps_the_hue(colour, surface):
    found = parse_colour(nearest_passing(colour, [(surface, 4.5)]).hex)
    assert contrast_ratio(found, surface) >= 4.5
    if contrast_ratio(colour, surface) >= 4.5:
        assert found == colour
    else:
        assert contrast_ratio(found, surface) < 4.65
    if min(to_oklch(found).chroma, to_oklch(colour).chroma) > 0.06:
        assert hue_gap(to_oklch(found).hue, to_oklch(colour).hue) < 3


def test_a_narrow_band_is_found_and_an_impossible_one_is_not():
    assert nearest_passing(parse_colour("#ccc"), [(WHITE, 4.5), (BLACK, 4.5)]).hex == "#767676"
    assert nearest_passing(parse_colour("#ccc"), [(WHITE, 7), (BLACK, 7)]) is None


def test_alpha_stays_while_it_can_and_a_banned_colour_is_avoided():
    assert nearest_passing(Colour(120, 120, 120, 0.8), [(WHITE, 4.5)]).alpha == 0.8
    assert nearest_passing(Colour(120, 120, 120, 0.1), [(WHITE, 4.5)]).alpha == 1
    assert nearest_passing(parse_colour("#ccc"), [(WHITE, 4.5)], [parse_colour("#767676")]).hex == "#757575"


def test_a_token_is_mended_on_all_its_surfaces_tints_included():
    broken = edited(THEME, set_token(THEME, "dark", "info-text", "#5865f2"))
    assert not all(swatch.passes for swatch in measure_pairs(broken, "dark"))
    found = nearest_meeting(parse_colour("#5865f2"), token_needs(broken, "dark", "info-text"))
    mended = edited(broken, set_token(broken, "dark", "info-text", found))
    swatches = measure_pairs(mended, "dark")
    assert all(swatch.passes for swatch in swatches)
    assert min(swatch.ratio for swatch in swatches if swatch.pair.foreground == "info-text") < 4.6
