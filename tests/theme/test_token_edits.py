import json
from pathlib import Path

import pytest

from designer.base import bundled
from designer.base.errors import DesignerError
from designer.theme.colour import Colour
from designer.theme.edits import edited, set_token
from designer.theme.token_files import load_theme, theme_from_texts

THEME = load_theme(bundled.THEMES / "localbosses", bundled.THEMES)


def changed_lines(files):
    ((file, text),) = files.items()
    pairs = zip(THEME.sources[file].split("\n"), text.split("\n"), strict=True)
    return file.name, [new.strip() for old, new in pairs if old != new]


def test_only_the_characters_of_the_value_change():
    assert changed_lines(set_token(THEME, "light", "--info", "#ff0033")) == (
        "light.tokens.json",
        ['"components": [1.0, 0.0, 0.2],', '"hex": "#ff0033"', '"hex": "#ff0033"'],
    )
    assert changed_lines(set_token(THEME, "dark", "gap-md", 10)) == (
        "base.tokens.json",
        ['"$value": { "value": 10, "unit": "px" }'],
    )
    assert changed_lines(set_token(THEME, None, "font-sans", "'Open Sans', serif"))[1] == [
        '"$value": ["Open Sans", "serif"]'
    ]
    assert set_token(THEME, "dark", "accent", "#ff6d5a") == {}


def test_a_tint_follows_until_it_is_given_another_colour():
    fainter = edited(THEME, set_token(THEME, "dark", "accent-subtle", Colour(255, 109, 90, 0.1)))
    assert fainter.tokens["dark"]["accent-subtle"].follows == "accent"
    own = edited(THEME, set_token(THEME, "dark", "accent-subtle", Colour(1, 2, 3, 0.1)))
    assert own.tokens["dark"]["accent-subtle"].css == "rgb(1 2 3/0.1)"


def test_a_shared_colour_changes_in_one_scheme_and_an_alias_gets_its_own_value():
    document = {"brand": {"a": {"$type": "color", "$value": "#111"}, "b": {"$value": "{brand.a}"}}}
    theme = theme_from_texts({Path("all.tokens.json"): json.dumps(document)})
    after = edited(theme, set_token(theme, "light", "brand-a", "#222"))
    assert [after.tokens[scheme]["brand-b"].css for scheme in ("dark", "light")] == ["#111111", "#222222"]
    assert edited(theme, set_token(theme, None, "brand-b", "red")).colours("dark")["brand-b"].hex == "#ff0000"


@pytest.mark.parametrize(("name", "value"), [("accent", "nope"), ("nope", "red"), ("gap-md", "1px}")])
def test_a_bad_name_or_value_is_refused(name, value):
    with pytest.raises(DesignerError, match=name):
        set_token(THEME, "dark", name, value)
