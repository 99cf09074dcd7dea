import json

import pytest

from designer.base.errors import DesignerError
from designer.project.app_files import fixture_files
from designer.project.fixtures import FixtureFile, load_fixture
from designer.project.load import load_project
from designer.project.schema import load_schema, violations
from tests.support import needs

DATA = {"name": "é", "id": 9007199254740993}
TEXT = json.dumps(DATA, indent=1)


def load(tmp_path, text, encoding="utf-8"):
    (tmp_path / "f.json").write_bytes(text.encode(encoding))
    return load_fixture(FixtureFile("f", tmp_path / "f.json"))


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        "\ufeff" + TEXT.replace("\n", "\r\n"),
        json.dumps({"content": [], "structuredContent": DATA}),
        json.dumps({"content": [{"type": "text", "text": TEXT}], "structuredContent": None}),
        json.dumps({"jsonrpc": "2.0", "id": 1, "result": {"structuredContent": DATA}}),
        f"Here you are.\n<!--APP_DATA:\n{TEXT}\n:END_APP_DATA-->\nAnything else?",
        f"```html\n<!--APP_DATA:{TEXT}:END_APP_DATA-->\n```",
        json.dumps(f"Sure. <!--APP_DATA:{TEXT}:END_APP_DATA-->"),
    ],
    ids=["bare", "notepad", "structured", "text-block", "envelope", "reply", "fenced", "quoted-reply"],
)
def test_every_form_gives_the_same_data(tmp_path, text):
    assert load(tmp_path, text).data == DATA


@pytest.mark.parametrize(
    "data",
    [{"content": [{"type": "article"}]}, {"content": "text"}, {"note": "<!--APP_DATA:1:END_APP_DATA-->"}],
)
def test_data_that_only_resembles_a_result_stays_data(tmp_path, data):
    fixture = load(tmp_path, json.dumps(data))
    assert (fixture.data, fixture.result) == (data, None)


def test_nulls_that_break_sdk_apps_are_dropped_from_a_result(tmp_path):
    saved = {"_meta": None, "content": [{"type": "text", "text": "hi", "annotations": None}]}
    assert load(tmp_path, json.dumps(saved)).result == {"content": [{"type": "text", "text": "hi"}]}


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ('Here.\n<!--APP_DATA:{"a": [1, 2', "f.json:2:1: the APP_DATA block is cut short"),
        ('Here.\n<!--APP_DATA:\n{"a": 1,}:END_APP_DATA-->', "f.json:3:8: JSON allows no comma"),
    ],
)
def test_a_broken_block_is_named(tmp_path, text, told):
    with pytest.raises(DesignerError, match=told):
        load(tmp_path, text)


def test_real_api_responses_load_unchanged():
    paths = sorted(needs.reference_data("payloads").glob("*.json"))
    assert paths
    for path in paths:
        assert load_fixture(FixtureFile("f", path)).data == json.loads(path.read_bytes())


def test_every_place_where_plain_html_keeps_fixtures(tmp_path):
    places = [
        "ui/a[1].json",
        "ui/fixtures/a[1]/long.json",
        "fixtures/a[1]/long.json",
        "test-fixtures/edge/x/a[1].json",
    ]
    for name in ["ui/a[1].html", *places, "test-fixtures/a[1]/exported.json", "ui/fixtures/other/no.json"]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("{}")
    project = load_project(tmp_path / "ui")
    assert [file.name for file in fixture_files(project, project.apps[0])] == [
        "default",
        "long",
        "x",
        "long-2",
        "exported",
    ]


def schema_of(project_dir, document):
    (project_dir / "apps/grid/schema.json").write_text(json.dumps(document, indent=1))
    project = load_project(project_dir)
    return load_schema(project, project.app("grid"))


def test_a_violation_has_its_path_and_empty_data_has_none(project_dir):
    schema = schema_of(
        project_dir, {"required": ["rows"], "properties": {"rows": {"items": {"type": "object"}}}}
    )
    assert [found.path for found in violations(schema, {"rows": [{}, 7]})] == ["$.rows[1]"]
    assert [violations(schema, empty) for empty in (None, {}, [])] == [[], [], []]


@pytest.mark.parametrize(
    ("document", "told"),
    [
        ({"type": "objekt"}, "schema.json:2: this is not a valid JSON Schema"),
        ({"$ref": "other.json"}, "is not in this file"),
        ({"$ref": "#"}, "without end"),
        ({"$ref": "#/required", "required": ["a"]}, "not a schema"),
        ({"$schema": "http://[x"}, "not an address"),
        ({"pattern": "[a"}, "schema.json:2: the pattern .* cannot be read"),
        ({"pattern": "((a{200}){200}){200}"}, "repeats more than 100,000 times"),
        (
            {"$schema": "http://json-schema.org/draft-04/schema#", "patternProperties": {"(": {}}},
            "cannot be read",
        ),
    ],
)
def test_a_faulty_schema_is_named(project_dir, document, told):
    with pytest.raises(DesignerError, match=told):
        violations(schema_of(project_dir, document), {"a": 1})


ENDLESS, NEAR_MISS = "^(a|aa)+$", "a" * 80 + "!"
DOUBLING = {f"d{at}": {"allOf": [{"$ref": f"#/$defs/d{at + 1}"}] * 2} for at in range(40)} | {"d40": {}}


@pytest.mark.parametrize(
    ("document", "told"),
    [
        ({"additionalProperties": {"$ref": "#"}, "pattern": ENDLESS}, "the pattern"),
        ({"additionalProperties": False, "patternProperties": {ENDLESS: {}}}, "the pattern"),
        ({"$ref": "#/$defs/d0", "$defs": DOUBLING}, "refs that multiply"),
    ],
)
def test_a_schema_that_would_never_finish_is_given_up(project_dir, document, told):
    schema = schema_of(project_dir, {"$schema": "https://json-schema.org/draft/2020-12/schema"} | document)
    with pytest.raises(DesignerError, match=f"takes too long, because of .*{told}"):
        violations(schema, {NEAR_MISS: NEAR_MISS})


def test_patterns_may_name_classes_of_letters(project_dir):
    word = {"pattern": r"^(?<first>\p{Lu})\p{L}*$"}
    schema = schema_of(project_dir, {"patternProperties": {r"^\p{L}+$": word}, "additionalProperties": False})
    found = violations(schema, {"名前": "Émile", "city": "köln", "7": "Seven"})
    assert [one.path for one in found] == ["$.city", "$"]
    assert found[1].message == 'the schema does not allow "7" here'
