import json
from pathlib import Path

import pytest

from designer.base.errors import DesignerError
from designer.theme.edits import edited, set_token
from designer.theme.exporting import tokens_text
from designer.theme.importing.own import own_tokens
from designer.theme.importing.plan import make_plan
from designer.theme.importing.reading import open_source
from designer.theme.token_files import theme_from_texts

PX = {"value": 2, "unit": "px"}


def theme_of(document):
    return theme_from_texts({Path("own.tokens.json"): json.dumps(document, indent=1)})


def variables(theme):
    return {name: token.css for name, token in theme.tokens["dark"].items()}


@pytest.mark.parametrize(
    ("kind", "value", "css"),
    [
        ("fontWeight", "semi-bold", {"a": "600"}),
        ("fontWeight", "Extra Light", {"a": "200"}),
        ("border", {"color": "#f00", "width": PX, "style": "solid"}, {"a": "2px solid #ff0000"}),
        (
            "typography",
            {"fontFamily": ["Open Sans"], "fontSize": "1rem", "fontWeight": "heavy", "letterSpacing": PX},
            {"a": '900 1rem/normal "Open Sans"', "a-letter-spacing": "2px"},
        ),
        (
            "transition",
            {"duration": "1s", "timingFunction": [0, 0, 1, 1]},
            {"a": "1s cubic-bezier(0,0,1,1) 0s"},
        ),
        ("gradient", [{"color": "#000", "position": 0.5}], {"a": "linear-gradient(#000000 50%)"}),
    ],
)
def test_each_type_becomes_css_and_survives_an_export(kind, value, css):
    theme = theme_of({"a": {"$type": kind, "$value": value}})
    assert variables(theme) == css
    assert variables(own_tokens(json.loads(tokens_text(theme)), Path("t.json"))) == css


def test_a_group_inherits_tokens_and_one_of_them_can_be_changed_alone():
    theme = theme_of(
        {
            "c": {"$extends": "{b}"},
            "b": {"$extends": "{a}", "y": {"$value": "#00f"}},
            "a": {"$type": "color", "x": {"$value": "#f00"}, "y": {"$value": "#0f0"}},
        }
    )
    assert [variables(theme)[name] for name in ("c-x", "c-y", "a-y")] == ["#ff0000", "#0000ff", "#00ff00"]
    after = variables(edited(theme, set_token(theme, None, "c-x", "#fff")))
    assert (after["c-x"], after["b-x"]) == ("#ffffff", "#ff0000")


def test_a_pointer_is_decoded():
    theme = theme_of({"1/2": {"$value": "4px"}, "half": {"$ref": "#/1~12/$value"}})
    assert variables(theme)["half"] == "4px"


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        ({"a": {"b": {"$value": 1}}, "a-b": {"$value": 2}}, '"a.b" and "a-b" would both be --a-b'),
        ({"a": {"$extends": "{b}"}, "b": {"$extends": "{a}"}}, "in a circle"),
        ({"a": {"$extends": "{b}"}}, "not a group"),
        ({f"t{at}": {"$value": 1} for at in range(50_001)}, "limit of 50,000"),
    ],
    ids=["collision", "circle", "no group", "limit"],
)
def test_a_file_that_would_lose_a_token_is_refused(document, cause):
    with pytest.raises(DesignerError, match=cause):
        theme_of(document)


def imported(tmp_path, name, text, **options):
    (tmp_path / name).write_text(text)
    return make_plan(open_source(tmp_path / name), {}, **options)


def test_an_import_names_a_missing_semicolon_and_components_out_of_range(tmp_path):
    with pytest.raises(DesignerError, match=r"t\.css:2: a semicolon is missing between --a and --b"):
        imported(tmp_path, "t.css", ":root {\n--a: #fff\n--b: #000; }")
    brand = {"$type": "color", "$value": {"colorSpace": "srgb", "components": [255, 198, 41]}}
    with pytest.raises(DesignerError, match="from 0 to 1, and not to 255"):
        imported(tmp_path, "t.json", json.dumps({"brand": brand}))


@pytest.mark.parametrize("name", ["background", "bg-primary"])
@pytest.mark.parametrize("page", ["#00008c", "#0000ff"])
def test_an_import_keeps_a_vivid_page(tmp_path, name, page):
    plan = imported(tmp_path, "t.css", f":root {{ --{name}: {page}; --text: #fff }}", exact=True)
    assert plan.theme.colours("dark")["bg-primary"].hex == page
