import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from designer.base import files
from designer.base.errors import DesignerError
from designer.base.parsing import parse_json, parse_toml, pretty_json

FILE = Path("f.json")
TEXT = st.text('a1 "\\/{}[],:.-e\n\0é\u2028😀', max_size=6)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=8,
)


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ('{\n  "a": 1,\n}', "f.json:2:9: JSON allows no comma after the last item"),
        ("[1,\n 2", "f.json:2:3: the JSON is cut short"),
        ('{\n// note\n"a": 1}', "f.json:2:1: JSON allows no comments"),
        ("{“a”: 1}", "f.json:1:2: JSON needs straight double quotes"),
        ('{"NaN": 1,\n "b": NaN}', "f.json:2:7: NaN is not a number"),
        ("[1e999]", "1e999 is not a number"),
        (" \n", "the file is empty"),
        ("```json\n{}\n```", "remove the Markdown code fence"),
        ("[" * 101 + "]" * 101, "deeper than the limit of 100"),
        ("[" * 100_000, "deeper than the limit of 100"),
        ("9" * 10_000, "too many digits"),
        ('{\n\u00a0"a": 1}', "f.json:2:1: remove the invisible character here (no-break space)"),
        ('{"a": 1}\n{"a": 2}', "f.json:2:1: a second JSON value starts here"),
    ],
    ids=range(13),
)
def test_bad_json_is_named_with_its_place(text, told):
    with pytest.raises(DesignerError) as raised:
        parse_json(text, FILE)
    assert told in str(raised.value)


@pytest.mark.parametrize(
    ("value", "told"),
    [
        ("oops", "a.toml:2:5: this is not valid TOML"),
        ("“x”", "straight quotes"),
        ("\u00a01", "no-break space"),
        ("9" * 10_000, "too many digits"),
    ],
    ids=range(4),
)
def test_bad_toml_is_named_with_its_place(value, told):
    with pytest.raises(DesignerError, match=told):
        parse_toml(f"a = 1\nb = {value}", Path("a.toml"))


@given(JSON, st.integers(0, 60), TEXT)
def test_json_comes_back_whole_and_when_damaged_as_the_standard_says_or_not_at_all(value, place, junk):
    assert parse_json(pretty_json(value)) == value
    text = json.dumps(value)
    damaged = text[:place] + junk + text[place + 1 :]
    try:
        read = parse_json(damaged, FILE)
    except DesignerError as error:
        assert error.problem.line >= 1
    else:
        assert read == json.loads(damaged)


def test_half_a_surrogate_pair_can_still_be_written():
    assert json.loads(pretty_json("\ud83d").encode()) == "\ud83d"


def test_text_reads_the_same_however_it_was_saved(tmp_path):
    (tmp_path / "a").write_bytes("\ufeffé\r\nb\r\n".encode())
    assert files.read_text(tmp_path / "a") == "é\nb\n"
    (tmp_path / "a").write_bytes("a\né".encode("cp1252"))
    with pytest.raises(DesignerError, match=r":2: this is not UTF-8"):
        files.read_text(tmp_path / "a")


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "big").open("wb") as stream:
        stream.truncate(files.MAX_FILE_BYTES + 1)
    with pytest.raises(DesignerError, match="limit of 32 MB"):
        files.read_bytes(tmp_path / "big")


def test_a_failed_write_leaves_what_was_there_and_no_draft(tmp_path):
    (tmp_path / "taken").mkdir()
    with pytest.raises(DesignerError, match="cannot be written"):
        files.write_atomically(tmp_path / "taken", "text")
    assert [path.name for path in tmp_path.iterdir()] == ["taken"]


def test_a_write_outlasts_a_reader_that_holds_the_file_as_on_windows(tmp_path, monkeypatch):
    def refuse_once(*_):
        monkeypatch.undo()
        raise PermissionError(13, "Access is denied")

    monkeypatch.setattr(Path, "replace", refuse_once)
    files.write_atomically(tmp_path / "a", "text")
    assert (tmp_path / "a").read_text() == "text"
