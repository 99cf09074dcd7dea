import json
from pathlib import Path

from designer.infer.stress import stress_data, stress_files
from designer.project.load import load_project
from designer.project.schema import Schema, load_schema, violations

DATA = {
    "orders": [
        {"id": n, "name": f"Order {n}", "state": "new", "total": 10 * n, "note": "Gift", "currency": "EUR"}
        for n in range(1, 7)
    ]
}


def column(data, key):
    return [row.get(key, "gone") for row in data["orders"]]


def test_each_kind_does_what_its_name_says():
    made = {name.removeprefix("stress-"): data for name, data in stress_data(DATA).items()}
    assert len(made["one-row"]["orders"]) == 1
    assert len(set(column(made["many-rows"], "id"))) == 1000
    assert all(max(map(len, name.split())) > 60 for name in column(made["long-text"], "name"))
    assert "gone" in column(made["missing-fields"], "note") and None in column(made["null-fields"], "note")
    assert min(column(made["zero-and-negative"], "total")) < 0 and 0 in column(
        made["zero-and-negative"], "total"
    )
    for kind, start, end in (
        ("arabic", 0x600, 0x6FF),
        ("chinese", 0x4E00, 0x9FFF),
        ("emoji", 0x1F000, 0x1FAFF),
    ):
        assert all(start <= ord(name[0]) <= end for name in column(made[kind], "name"))
        assert set(column(made[kind], "currency")) == {"EUR"}
    assert "<" in "".join(column(made["markup"], "name"))


def test_large_rows_are_not_multiplied_past_the_limit_of_a_file():
    assert len(stress_data([{"id": 1, "body": "x" * 40_000}])["stress-many-rows"]) == 100


def test_the_seed_decides():
    assert stress_data(DATA, seed=1) == stress_data(DATA, seed=1) != stress_data(DATA, seed=2)


def test_only_what_the_schema_forbids_is_spared():
    parts = {"state": {"enum": ["new"]}, "total": {"type": "number", "minimum": 0}}
    rows = {"maxItems": 100, "items": {"required": ["name"], "properties": parts}}
    document = {"properties": {"orders": rows}}
    schema = Schema(Path("schema.json"), json.dumps(document), document)
    made = stress_data(DATA, schema)
    assert [violations(schema, data) for data in made.values()] == [[]] * 9
    assert len(made["stress-many-rows"]["orders"]) == 100
    assert "gone" in column(made["stress-missing-fields"], "note")


def test_every_template_has_stress_fixtures_that_fit_its_schema(starter_dir):
    project = load_project(starter_dir)
    for app in project.apps:
        files = stress_files(project, app)
        assert len(files) >= 8, app.name
        small = [json.loads(text) for path, text in files.items() if path.stem != "stress-many-rows"]
        assert not any(violations(load_schema(project, app), data) for data in small), app.name
