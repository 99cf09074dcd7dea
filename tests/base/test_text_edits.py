import json
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from designer.base.errors import DesignerError
from designer.base.json_edit import remove_json, set_json
from designer.base.toml_edit import remove_toml, set_toml

values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner, max_size=3),
    max_leaves=8,
)
objects = st.dictionaries(st.sampled_from('ab"{'), values, max_size=3)


def test_one_json_value_changes_and_no_other_character():
    text = '{\n\t"id": 9007199254740993,  "n": 1.50,\n\t"a": {"b": "\\u00e9", "c": [1,2]}\n}'
    assert set_json(text, ["a", "c", 1], 3) == text.replace("[1,2]", "[1,3]")
    assert set_json(text, ["new"], [True]) == text.replace("]}\n", ']},\n\t"new": [\n\t\ttrue\n\t]\n')
    assert remove_json(text, ["n"]) == text.replace(',  "n": 1.50', "")


@given(objects, st.sampled_from('ab"z'), values, st.sampled_from([None, 2, "\t"]))
def test_a_json_edit_equals_the_edit_of_the_value(document, key, value, indent):
    text = json.dumps({"at": document}, indent=indent)
    assert json.loads(set_json(text, ["at", key], value)) == {"at": document | {key: value}}
    document.pop(key, None)
    assert json.loads(remove_json(text, ["at", key])) == {"at": document}


SETTINGS = """# Mine
future = { kept = true }

[options]
density = "compact"  # why

[[mapping.fields]]
# The first
path = "a"

[[mapping.fields]]
path = "b"  # The second
"""


def test_toml_keeps_comments_and_unknown_keys():
    assert set_toml(SETTINGS, ["options", "density"], "roomy") == SETTINGS.replace("compact", "roomy")
    moved = set_toml(SETTINGS, ["mapping", "fields"], [{"path": "b"}, {"path": "a", "label": "A"}])
    assert tomllib.loads(moved)["mapping"]["fields"] == [{"path": "b"}, {"path": "a", "label": "A"}]
    assert moved.index("# The second") < moved.index("# The first")
    assert tomllib.loads(set_toml(SETTINGS, ["tool", "name"], "x"))["tool"] == {"name": "x"}
    assert remove_toml(SETTINGS, ["options", "absent"]) == SETTINGS


FIELDS = ["mapping", "fields"]
ENTRIES = {
    "a": '# About a\n[[mapping.fields]]\npath = "a"\n# label = "A"\n',
    "b": '[[mapping.fields]]\npath = "b"\nhelp = """\n[[mapping.fields]]\n"""\n',
    "c": '[[mapping.fields]]\npath = "c"\n\n[[mapping.fields.fields]]\npath = "inner"\n',
    "d": '[[mapping.fields]]\npath = "d"\n',
}


@pytest.mark.parametrize("order", ["cab", "bca", "ab", "c", "adbc", "abcd"])
@pytest.mark.parametrize("ending", ["", "\n", "\n\n# About the tool\n[tool]\n"])
def test_entries_move_whole_and_the_lines_between_them_stay(order, ending):
    def text(names):
        return "[mapping]\n\n" + "\n".join(ENTRIES[name] for name in names).rstrip() + ending

    assert set_toml(text("abc"), FIELDS, tomllib.loads(text(order))["mapping"]["fields"]) == text(order)


LAYOUTS = [
    "",
    "mapping.records = 'r'\nlater = nan",
    "mapping = {fields = [{path = 'a'}]}\n# Kept\n[tool]",
    "[mapping.colours]\nnew = 'info'\n[tool]\n[mapping]\nfields = []\n",
    f"{ENTRIES['d']}\n# Kept\n[tool]\nname = 'x'\n{ENTRIES['c']}",
]
entries = st.fixed_dictionaries(
    {"path": st.sampled_from("acd")},
    optional={"hidden": st.booleans(), "fields": st.lists(st.just({"path": "inner"}), max_size=2)},
)


@given(st.sampled_from(LAYOUTS), st.lists(entries, max_size=3))
def test_a_toml_edit_equals_the_edit_of_the_value_in_any_layout(text, fields):
    new = set_toml(text, FIELDS, fields)
    before, after = tomllib.loads(text, parse_float=str), tomllib.loads(new, parse_float=str)
    assert after == before | {"mapping": before.get("mapping", {}) | {"fields": fields}}
    removed = remove_toml(new, FIELDS)
    assert "fields" not in removed and removed.count("# Kept") == text.count("# Kept")


@pytest.mark.parametrize(("text", "told"), [("mapping =", "not valid TOML"), ("mapping = 1", "laid out")])
def test_toml_that_cannot_take_an_edit_is_refused(text, told):
    with pytest.raises(DesignerError, match=told):
        set_toml(text, FIELDS, [])
