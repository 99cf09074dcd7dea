import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from designer.base.errors import DesignerError
from designer.theme.colour import Colour
from designer.theme.edits import edited, set_tokens
from designer.theme.exporting import css_text, export_theme, tokens_text
from designer.theme.importing.plan import make_plan
from designer.theme.importing.reading import open_source
from designer.theme.importing.report import report_lines
from designer.theme.palette import verdict
from designer.theme.shipped import shipped_names, shipped_theme
from tests.support.needs import reference_data


def write(folder, name, content):
    (folder / name).parent.mkdir(exist_ok=True, parents=True)
    (folder / name).write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")
    return folder / name


def plan_of(folder, content, corrections=None, **options):
    file = write(folder, "in.css" if isinstance(content, str) else "in.json", content)
    return make_plan(open_source(file), corrections or {}, **options)


def look(plan, *roles):
    """Each role's value in light, then in dark."""
    return " ".join(plan.theme.tokens[scheme][role].css for scheme in ("light", "dark") for role in roles)


def token(value, key="$value", **more):
    return {key: value, **more}


def page(ground, brand, key="$value"):
    return {"background": token(ground, key), "primary": token(brand, key)}


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("shadcn-admin-theme.css", "#ffffff #0f172b 10px #020618 #e2e8f0 10px"),
        ("dtcg-old-figma-sds.json", "#ffffff #2c2c2c 8px #111111 #d9d9d9 8px"),
        ("dtcg-2025.10/figma-sds.resolver.json", "#ffffff #2c2c2c 8px #1e1e1e #f5f5f5 8px"),
        ("dtcg-2025.10/figma-sds", "#ffffff #2c2c2c 8px #1e1e1e #f5f5f5 8px"),
        ("dtcg-2025.10/figma-sds/theme-dark.tokens.json", "#f5f5f5 #2c2c2c 8px #1e1e1e #f5f5f5 8px"),
        ("tokens-studio-default.json", "#ffffff #7f9cf5 8px #1a202c #5a67d8 8px"),
    ],
)
def test_published_sets_keep_their_look_and_pass(name, expected):
    plan = make_plan(open_source(reference_data("tokens") / name), {})
    assert look(plan, "bg-primary", "accent", "radius-md") == expected
    assert verdict(plan.theme).startswith("All")


LIGHT, DARK = page("#fffaf0", "#0055aa"), page("#101820", "#66aaff")
SAME_THEME = {
    "bare HSL in a layer": """@tailwind base; @layer base { :root { --background: 40 100% 97%; --primary: 210 100% 33.3% }
        .dark { --background: 210 33.3% 9.4%; --primary: 213.3 100% 70% } }""",
    "a dark root": """:root { --bg: #101820; --brand: rgb(var(--x)); --x: 102 170 255 }
        [data-theme="light"] { --bg: #fffaf0; --x: 0, 85, 170 }""",
    "a media query": """html { --acme-color-canvas: #fffaf0; --acme-color-accent: #05a }
        @media (prefers-color-scheme: dark) { :root:not(.light) { --acme-color-canvas: #101820; --acme-color-accent: #6af } }
        @media print { :root { --acme-color-canvas: #fff } }""",
    "line comments": """:root { // the page's colour
        --bg: #fffaf0; /* see https://x.example */ --logo: url(//x.example/a); --primary: #05a }
        // Night
        .dark { --a: "//"; --bg: #101820; --primary: #6af }""",
    "light-dark": ":root { --surface: light-dark(#fffaf0, #101820); --primary: light-dark(#05a, var(--no, #6af)) }",
    "unnamed themes": "[data-theme=ink] { --bg: #101820; --primary: #6af } [data-theme=sand] { --bg: #fffaf0; --primary: #05a }",
    "groups by scheme": {"color": {"light": LIGHT, "dark": DARK}},
    "bare values": {
        "schemes": {
            "light": {"surface": "#fffaf0", "primary": "#05a"},
            "dark": {"surface": "#101820", "primary": "#6af"},
        }
    },
    "modes": {
        name: {**LIGHT[name], "$extensions": {"mode": {"dark": DARK[name]["$value"]}}} for name in LIGHT
    },
    "$extends and $ref": {
        "raw": {
            "blue": token({"colorSpace": "srgb", "components": [0, 1 / 3, 2 / 3]}),
            "ink": token("#101820"),
        },
        "light": {"background": token("#fffaf0"), "primary": {"$ref": "#/raw/blue"}},
        "night": {"background": token("{raw.ink}")},
        "dark": {
            "$extends": "{night}",
            "primary": token(
                {"colorSpace": "srgb", "components": [0.4, {"$ref": "#/raw/blue/$value/components/2"}, 1]}
            ),
        },
    },
    "Tokens Studio themes, with no $": {
        "core": {"blue": token("#0055aa", "value", type="color")},
        "a": page("#fffaf0", "{blue}", "value"),
        "b": page("#101820", "#66aaff", "value"),
        "$themes": [
            {"name": name, "selectedTokenSets": {"core": "source", used: "enabled"}}
            for name, used in (("Night", "b"), ("Day", "a"))
        ],
    },
    "a resolver, inline": {
        "resolutionOrder": [
            {"type": "modifier", "name": "theme", "contexts": {"dark": [DARK], "light": [LIGHT]}}
        ]
    },
}


@pytest.mark.parametrize("form", SAME_THEME)
def test_one_theme_in_many_forms(tmp_path, form):
    assert (
        look(plan_of(tmp_path, SAME_THEME[form]), "bg-primary", "accent") == "#fffaf0 #0055aa #101820 #66aaff"
    )


def test_a_name_is_believed_only_where_the_value_fits(tmp_path):
    names = (
        "--bg-primary:#fff;--text-primary:#111;--accent:#f4f4f5;--brand:#6d28d9;--brand-foreground:#fafafa"
    )
    plan = plan_of(
        tmp_path, f":root{{{names};--sidebar-background:#000;--error:#b91c1c;--primary-light:#eef}}"
    )
    assert look(plan, "bg-primary", "text-primary", "accent", "on-accent", "danger").startswith(
        "#ffffff #111111 #6d28d9 #fafafa #b91c1c"
    )
    assert "The file has no dark scheme, so that one is derived." in plan.notes


def test_a_palette_alone_gives_its_brand_greys_and_statuses(tmp_path):
    colours = {
        "ocean": "#006d8f",
        "moss": "#2f7d32",
        "brick": "#b3261e",
        "chalk": "#faf9f6",
        "coal": "#17191a",
    }
    assert look(plan_of(tmp_path, colours), "bg-primary", "accent", "success", "danger").startswith(
        "#faf9f6 #006d8f #2f7d32 #b3261e #17191a"
    )


def test_sums_modifiers_and_fonts(tmp_path):
    darker = {"studio.tokens": {"modify": {"type": "darken", "value": "0.5", "space": "srgb"}}}
    tokens = {
        "unit": token("0.25rem"),
        "radius": token("roundTo({unit} * 1.5^2 + 1px)"),
        "primary": token("#4080c0", **{"$extensions": darker}),
        "border": token("rgba({primary}, 25%)"),
        "body": token({"fontFamily": "Source Sans 3", "fontSize": "14"}, **{"$type": "typography"}),
        "lost": token("{nowhere}"),
        "huge": token("9^9^9^9"),
    }
    plan = plan_of(tmp_path, tokens)
    assert look(plan, "radius-md", "radius-sm", "accent", "border").startswith(
        "10px 5px #204060 rgb(32 64 96/0.25)"
    )
    assert plan.theme.tokens["dark"]["font-sans"].css.startswith('"Source Sans 3",-apple-system')
    assert "Left out 1, as they refer to something that is not in the file: lost" in report_lines(plan)


def test_corrections_and_exact(tmp_path):
    sheet = ":root{--background:#fff;--primary:#ffd400;--teal:#0f766e;--radius:2px;--text:#888}"
    assert look(plan_of(tmp_path, sheet), "accent") == "#ffd400 #ffd400"
    assert "(was #888888)" in "".join(report_lines(plan_of(tmp_path, sheet)))
    exact = plan_of(tmp_path, sheet, exact=True)
    assert look(exact, "accent") == "#ffd400 #ffd400" and "miss" in verdict(exact.theme)
    asked = {(None, "accent"): "teal", ("dark", "accent"): "#5eead4", (None, "radius-md"): "derive"}
    assert look(plan_of(tmp_path, sheet, asked), "accent", "radius-md") == "#0f766e 8px #5eead4 8px"
    assert look(plan_of(tmp_path, sheet, {(None, "font-sans"): "Inter, serif"}), "font-sans").startswith(
        "Inter,serif"
    )
    for wrong, told in (
        ({(None, "acent"): "teal"}, "Did you mean accent"),
        ({(None, "accent"): "radius"}, "not the kind"),
    ):
        with pytest.raises(DesignerError, match=told):
            plan_of(tmp_path, sheet, wrong)


DOUBLING = {f"g{n}": {side: {"$extends": f"{{g{n - 1}}}"} for side in "ab"} for n in range(1, 40)}


@pytest.mark.parametrize(
    ("content", "told"),
    [
        ({"a": token("{b}"), "b": token("{a}")}, "circle: a → b → a"),
        ({"a": {"$extends": "{b}"}, "b": {"$extends": "{a}"}}, "circle"),
        ({"a": {"b": {"$extends": "{a}"}}}, "circle"),
        (":root{--a:var(--b);--b:var(--a)}", "circle: --a → --b → --a"),
        (
            {"resolutionOrder": [{"$ref": "#/sets/a"}], "sets": {"a": {"sources": [{"$ref": "#/sets/a"}]}}},
            "circle",
        ),
        ({"resolutionOrder": [{"sources": [{"$ref": "../other.json"}]}]}, "outside the resolver's folder"),
        ({"resolutionOrder": [{"sources": [{"$ref": "absent.json"}]}]}, "the file is missing"),
        ({"a": {"$ref": "../other.json#/b"}}, "refers to another file"),
        ({"g0": {"a": token("#fff")}, **DOUBLING}, "more tokens than the limit"),
        ({f"t{n}": token(f"{{t{n + 1}}}") for n in range(99)}, "chain of more than"),
        ({"name": "a package", "scripts": {"test": "true"}}, "fits a role"),
        ("p { color: red }", "no CSS variables"),
    ],
)
def test_what_cannot_be_imported_is_refused_with_its_cause(tmp_path, content, told):
    write(tmp_path, "other.json", LIGHT)
    with pytest.raises(DesignerError, match=told):
        plan_of(tmp_path / "inner", content)


def test_a_huge_file_is_refused_unread(tmp_path):
    with pytest.raises(DesignerError, match="limit of 8 MB"):
        plan_of(tmp_path, " " * (9 << 20))


KEYS = "$value value $type $ref $extends $themes $extensions mode dark light primary background radius font unit hex "
KEYS += "resolutionOrder sources contexts components alpha fontFamily selectedTokenSets"
LEAVES = st.sampled_from(
    [None, True, 0, -4, 1e308, "", "#123", "#fff0", "{primary}", "#/dark", "color", "4px", "a<b"]
)
JUNK = st.recursive(
    LEAVES,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS.split()), inner),
    max_leaves=12,
)


HEX = st.integers(0, 0xFFFFFF).map("#{:06x}".format)
# The importer passes over a colour that is an unlikely page.
GROUNDS = (st.integers(0, 40) | st.integers(235, 255)).map(lambda grey: "#" + f"{grey:02x}" * 3)
PAGES = st.builds(page, GROUNDS, HEX, st.sampled_from(["$value", "value"]))
JUNK_KEYS = st.dictionaries(st.sampled_from(KEYS.split()), JUNK, max_size=4)


@settings(max_examples=20)
@given(PAGES)
def test_a_plain_page_and_any_brand_colour_are_imported_as_a_theme_that_passes(tmp_path_factory, document):
    folder = tmp_path_factory.getbasetemp()
    assert verdict(plan_of(folder, document).theme).startswith("All")
    [ground] = document["background"].values()
    assert ground in look(plan_of(folder, document, exact=True), "bg-primary").split()


def test_junk_among_tokens_gives_a_theme_that_passes_or_a_message(tmp_path):
    imported = []

    @settings(max_examples=40)
    @given(PAGES, JUNK_KEYS)
    def attempt(tokens, junk):
        try:
            plan = plan_of(tmp_path, tokens | junk)
        except DesignerError:
            imported.append(False)
        else:
            imported.append(True)
            assert verdict(plan.theme).startswith("All")

    attempt()
    assert sum(imported) > len(imported) / 2


@pytest.mark.parametrize("name", shipped_names())
@pytest.mark.parametrize(("ending", "text_of"), [(".tokens.json", tokens_text), (".css", css_text)])
def test_an_export_imports_back_unchanged(tmp_path, name, ending, text_of):
    changes = [
        ("dark", "accent", Colour(9, 9, 9)),
        ("light", "info-subtle", "#0102034d"),
        (None, "gap-md", 9),
        (None, "font-sans", "A B,serif"),
    ]
    for theme in (shipped_theme(name), edited(shipped_theme(name), set_tokens(shipped_theme(name), changes))):
        export_theme(theme, tmp_path / f"out{ending}")
        back = make_plan(open_source(tmp_path / f"out{ending}"), {}).theme
        assert (text_of(back), back.pairs) == (text_of(theme), theme.pairs)


def test_a_loud_page_and_a_brand_named_by_its_hue_are_kept(tmp_path):
    sheet = ":root{--background:#ffe14d;--foreground:#111;--card:#fff3a8;--blue:#06c;--brand-plum:#7a1f5c}"
    assert look(plan_of(tmp_path, sheet), "bg-primary", "bg-secondary", "accent").startswith(
        "#ffe14d #fff3a8 #7a1f5c"
    )
