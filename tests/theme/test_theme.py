import json

import pytest

from designer.base import bundled
from designer.base.errors import DesignerError
from designer.theme.colour import contrast_ratio, parse_colour
from designer.theme.palette import measure_pairs
from designer.theme.token_files import load_theme

SHIPPED = bundled.THEMES / "localbosses"


def theme_of(folder, **documents):
    for name, document in documents.items():
        (folder / f"{name}.tokens.json").write_text(json.dumps(document, indent=1))
    return load_theme(folder, folder)


@pytest.mark.parametrize(
    ("ground", "ratio"), [("#0078d7", 4.49), ("#777777", 4.47), ("#767676", 4.54), ("#000", 21)]
)
def test_ratios_are_cut_and_not_rounded(ground, ratio):
    assert contrast_ratio(parse_colour("white"), parse_colour(ground)) == ratio


@pytest.mark.parametrize(("card", "ratio"), [("#1a1d23", 3.13), ("#2b2d31", 2.58)])
def test_alpha_is_composited(card, ratio):
    info = parse_colour("#5865f2")
    assert contrast_ratio(info, info.with_alpha(0.15).over(parse_colour(card))) == ratio


def test_the_shipped_theme_keeps_its_values_and_passes_in_both_schemes():
    theme = load_theme(SHIPPED, SHIPPED)
    fixed = {
        "bg-primary": "#1a1d23",
        "accent": "#ff6d5a",
        "accent-subtle": "rgb(255 109 90/0.15)",
        "gap-xl": "24px",
    }
    assert {name: theme.tokens["dark"][name].css for name in fixed} == fixed
    for scheme in ("dark", "light"):
        swatches = measure_pairs(theme, scheme)
        assert len(swatches) > 50
        assert [swatch.pair for swatch in swatches if not swatch.passes] == []


def test_each_shipped_colour_has_a_hex_that_agrees_with_its_components():
    for scheme in ("dark", "light"):
        tokens = json.loads((SHIPPED / f"{scheme}.tokens.json").read_bytes())
        for name, value in ((name, token["$value"]) for name, token in tokens.items() if name[0] != "$"):
            components = value["components"]
            if "$ref" in components:
                components = tokens[components["$ref"].split("/")[1]]["$value"]["components"]
            assert value["hex"] == "#" + bytes(round(part * 255) for part in components).hex(), name


def test_groups_aliases_tints_and_scheme_files(tmp_path):
    base = {
        "brand": {
            "$type": "color",
            "$root": {"$value": {"hex": "#102030"}},
            "link": {"$value": "{brand.$root}"},
        },
        "tint": {
            "$type": "color",
            "$value": {"components": {"$ref": "#/brand/link/$value/components"}, "alpha": 0.5},
        },
        "wide": {"$type": "color", "$value": {"colorSpace": "hsl", "components": [120, 100, 50]}},
        "font": {"$type": "fontFamily", "$value": ["Segoe UI", "serif"]},
        "gap": {"$type": "dimension", "$value": {"value": 0.5, "unit": "rem"}},
    }
    theme = theme_of(tmp_path, base=base, light={"brand": {"$root": {"$type": "color", "$value": "red"}}})
    assert theme.css() == (
        ":root{color-scheme:dark;--brand:#102030;--brand-link:#102030;--tint:rgb(16 32 48/0.5);--wide:#00ff00;"
        '--font:"Segoe UI",serif;--gap:0.5rem}'
        ":root[data-theme=light]{color-scheme:light;--brand:#ff0000;--brand-link:#ff0000;--tint:rgb(255 0 0/0.5)}"
    )


@pytest.mark.parametrize(
    ("document", "told"),
    [
        (
            {"a": {"$value": "{b}"}, "b": {"$value": "{a}"}},
            ":2: token a: its references go round in a circle",
        ),
        (
            {f"t{at}": {"$value": f"{{t{at + 1}}}"} for at in range(17)} | {"t17": {"$value": 1}},
            "token t0: its references go round in a circle, or are more than 16 in a row",
        ),
        (
            {f"t{at}": {"$value": [f"{{t{at + 1}}}"] * 20} for at in range(12)} | {"t12": {"$value": 1}},
            "token t0: it leads to more than 200 references",
        ),
        ({"a": {"$value": "{nowhere}"}}, "{nowhere} names no token"),
        ({"a": {"$value": "red}</style><script>"}}, "cannot be a CSS value"),
        ({"a": {"$type": "color", "$value": {"hex": "#fff", "alpha": 15}}}, "alpha runs from 0 to 1"),
        ({"a": {"$value": 10**400}}, "is not a number"),
        ({"a": {"$type": "color", "$value": "lab(50 1e200 0)"}}, "is not a colour"),
        ({"a": "#fff"}, "neither a group nor a token"),
        (
            {
                "$extensions": {
                    "mcp-app-designer": {"pairs": [{"foreground": "x", "backgrounds": ["y"], "ratio": 3}]}
                }
            },
            "a pair names 'x'",
        ),
    ],
)
def test_a_faulty_token_is_named(tmp_path, document, told):
    with pytest.raises(DesignerError) as raised:
        theme_of(tmp_path, base=document)
    assert told in str(raised.value)
