import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from designer.base.errors import DesignerError
from designer.project.edits import write_files
from designer.theme.colour import BLACK, WHITE, Colour, parse_colour
from designer.theme.derive import derive_files
from designer.theme.edits import edited, set_token
from designer.theme.model import SCHEMES
from designer.theme.oklch import hue_gap, to_oklch
from designer.theme.palette import measure_pairs
from designer.theme.shipped import present_theme, shipped_files, shipped_names, shipped_theme


def failures(theme):
    return [swatch for scheme in SCHEMES for swatch in measure_pairs(theme, scheme) if not swatch.passes]


def derived(name, brand):
    theme = shipped_theme(name)
    return edited(theme, derive_files(next(iter(theme.sources)).parent, theme, brand))


@settings(derandomize=True, max_examples=18, deadline=None, database=None)
@given(st.sampled_from(shipped_names()), st.builds(Colour, *[st.integers(0, 255)] * 3))
@example("localbosses", WHITE)
@example("localbosses", Colour(255, 255, 0))
@example("localbosses", Colour(119, 119, 119))
@example("high-contrast", Colour(0, 0, 255))
@example("host", BLACK)
def test_any_brand_colour_gives_a_theme_that_passes_in_its_hue(name, brand):
    theme = derived(name, brand)
    assert failures(theme) == []
    for scheme in SCHEMES:
        accent = theme.tokens[scheme]["accent"]
        assert not accent.from_host and accent.colour != theme.colours(scheme)["accent-hover"]
        if min(to_oklch(brand).chroma, to_oklch(accent.colour).chroma) > 0.06:
            assert hue_gap(to_oklch(accent.colour).hue, to_oklch(brand).hue) < 4


def test_a_brand_colour_that_passes_is_kept_and_its_tint_follows_it():
    theme = derived("localbosses", parse_colour("#0a66c2"))
    assert theme.tokens["light"]["accent"].css == "#0a66c2"
    assert [theme.tokens["light"][name].follows for name in ("accent-subtle", "chart-1")] == ["accent"] * 2


@pytest.mark.parametrize("name", shipped_names())
def test_each_shipped_theme_has_every_role_and_pair_and_passes(name):
    theme, stock = shipped_theme(name), shipped_theme()
    assert theme.name == name and failures(theme) == []
    assert theme.tokens["dark"].keys() == stock.tokens["dark"].keys()
    asked = {(pair.foreground, pair.background, pair.tint): pair.required for pair in theme.pairs}
    for pair in stock.pairs:
        least = 7 if name == "high-contrast" and pair.required == 4.5 else pair.required
        assert asked[pair.foreground, pair.background, pair.tint] >= least


def test_an_unknown_theme_names_the_shipped_ones():
    with pytest.raises(DesignerError, match="high-contrast, host"):
        shipped_theme("neon")


def test_a_colour_set_by_hand_stops_following_the_host():
    host = shipped_theme("host")
    assert host.tokens["dark"]["bg-primary"].css == "var(--color-background-primary,#1c1c1e)"
    after = edited(host, set_token(host, "dark", "bg-primary", "#000"))
    assert after.tokens["dark"]["bg-primary"].css == "#000000"
    assert after.tokens["light"]["bg-primary"].from_host


def test_another_theme_keeps_the_designers_own_tokens_and_pairs(tmp_path):
    write_files(shipped_files(tmp_path, "localbosses"), tmp_path)
    pair = {"foreground": "logo", "backgrounds": ["bg-primary"], "ratio": 3}
    extra = {
        "logo": {"$type": "color", "$value": "{accent}"},
        "gap-md": {"$type": "dimension", "$value": "2px"},
        "$extensions": {"mcp-app-designer": {"pairs": [pair], "banned": ["#123456"]}},
    }
    (tmp_path / "theme" / "mine.tokens.json").write_text(json.dumps(extra))
    dark = tmp_path / "theme" / "dark.tokens.json"
    glow = {
        "$type": "color",
        "a": {"$value": "#0f0", "$extensions": {"theirs": 1}},
        "b": {"$value": "{glow.a}"},
    }
    dark.write_text(json.dumps(json.loads(dark.read_text()) | {"glow": glow}))
    write_files(shipped_files(tmp_path, "high-contrast"), tmp_path)
    theme = present_theme(tmp_path)
    assert glow["a"].items() <= json.loads(dark.read_text())["glow"]["a"].items()
    values = [theme.tokens["dark"][name].css for name in ("logo", "glow-b", "gap-md")]
    assert (theme.name, values) == ("high-contrast", ["#ffd43b", "#00ff00", "12px"])
    assert theme.pairs[-1].foreground == "logo" and [colour.hex for colour in theme.banned] == ["#123456"]
