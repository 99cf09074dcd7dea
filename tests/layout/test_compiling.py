import json
from functools import reduce
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from designer.base.errors import DesignerError
from designer.builder.build import build_app
from designer.builder.built import SIZE_BUDGET
from designer.builder.changes import patch_between
from designer.layout.catalogue import components, icons
from designer.layout.contract import schema_of
from designer.layout.document import compile_layout
from designer.layout.reference import generated_files, json_schema
from designer.project.load import load_project
from designer.project.recipes import find_recipe
from designer.project.scaffold import add_app, create_project
from tests.templates.layouts import button, example, stack, text


@pytest.fixture
def compiled(tmp_path):
    return lambda layout: compile_layout(json.dumps(layout, indent=1), tmp_path / "layout.json", tmp_path)


@pytest.fixture
def built(tmp_path):
    create_project(tmp_path, empty=True)
    folder = add_app(tmp_path, "hotels", "layout")

    def build(layout):
        (folder / "layout.json").write_text(json.dumps(layout), encoding="utf-8")
        project = load_project(tmp_path)
        return build_app(project, project.app("hotels"))

    return build


@pytest.mark.parametrize(
    ("node", "cause"),
    [
        ({"type": "carusel"}, "Did you mean carousel?"),
        ({"type": ["text"]}, "there is no component"),
        ("text", "a node is an object"),
        ({"type": "text"}, "text is missing"),
        (text("a", colour="danger"), "Did you mean color?"),
        (text("a", narrow={"gap": "12px"}), "there is no choice '12px'"),
        (text("a", children=[text("b")]), "cannot hold children"),
        (text("{{ dat.a }}"), "Did you mean data?"),
        (text("{{ data.a | mony }}"), "Did you mean money?"),
        (text("{{ data.a | money(curency='EUR') }}"), "Did you mean currency?"),
        (text("{{ host.local }}"), "Did you mean locale?"),
        (text("{{ state.pick }}"), "Did you mean picked?"),
        (text("{{ data.a.upper() }}"), "functions cannot be called"),
        (text("{{ data.a"), "cannot be read"),
        (text("{% if a %}b{% endif %}"), "Use when and repeat"),
        (text("{{ " + "(" * 900 + "1" + ")" * 900 + " }}"), "too deeply nested"),
        (text("{{ " + "1+" * 900 + "1 }}"), "limited to 50 levels"),
        (text("a", repeat={"in": "data.a", "as": "data"}), "cannot be a name"),
        (button("a", {"tol": "x"}), "Did you mean tool?"),
        (button("a", {"tool": "x", "message": "y"}), "two actions"),
        (button("a", {"set": "data.a", "to": 1}), "data cannot be changed"),
        (button("a", {"open": "gone"}), "no dialog with the id"),
        ({"type": "icon", "icon": "hart"}, "Did you mean"),
        ({"type": "block", "block": "../layout"}, "there is no block"),
    ],
)
def test_a_mistake_names_its_node_and_cause(compiled, node, cause):
    with pytest.raises(DesignerError) as raised:
        compiled(stack(text("Fine"), node, state={"picked": None}))
    problem = raised.value.problem
    assert cause in problem.cause
    assert problem.cause.startswith("root.children.1")
    assert (problem.file.name, problem.line >= 9) == ("layout.json", True)


def test_limits_count_what_blocks_expand_to(compiled, tmp_path):
    def use(name):
        return {"type": "block", "block": name}

    blocks = {"a": stack(use("b")), "b": stack(use("a")), "n9": stack()}
    blocks |= {f"n{at}": stack(*[use(f"n{at + 1}")] * 10) for at in range(9)}
    (tmp_path / "blocks").mkdir()
    for name, block in blocks.items():
        (tmp_path / f"blocks/{name}.json").write_text(json.dumps(block), encoding="utf-8")
    deep = reduce(lambda node, _: stack(node)["root"], range(40), text("a"))
    for node, cause in ((use("a"), "a → b → a"), (use("n0"), "5,000 nodes"), (deep, "40 deep")):
        with pytest.raises(DesignerError, match=cause):
            compiled({"root": node})


def test_the_schema_follows_from_what_is_read(compiled):
    repeat = {"in": "(data.rows | selectattr('open') | groupby('day') | first).list", "as": "row"}
    schema = schema_of(compiled(stack(text("{{ row.size | number }} {{ data.by.name }}", repeat=repeat))))
    assert set(schema["properties"]["rows"]["items"]["properties"]) == {"open", "day", "size"}
    is_valid = Draft202012Validator(schema).is_valid
    assert is_valid({"rows": [{"size": "1.5"}, {}], "by": None})
    assert not any(map(is_valid, [{"rows": {}}, {"rows": [{"size": []}]}, {"by": "Ana"}]))


def test_the_published_schema_and_reference_are_current(compiled):
    """Run `python -m designer.layout.reference` to rewrite them."""
    for path, content in generated_files().items():
        assert path.read_text(encoding="utf-8") == content
    starts = stack(*(each.start for each in components() if each.type != "block"))
    compiled(starts)
    validator = Draft202012Validator(json_schema())
    for layout in (starts, example("hotels"), example("controls")):
        validator.validate(layout)
    assert not validator.is_valid(stack(text("a", colour="danger")))


def test_an_app_carries_only_what_it_uses(built):
    html = built(stack({"type": "icon", "icon": "{{ 'sun' if data.day else 'moon' }}"})).html
    assert [name for name, path in icons().items() if path in html] == ["inbox", "moon", "sun"]
    assert "scroll-snap" not in html


def test_moving_and_restyling_need_no_new_load(built):
    layout = example("hotels")
    before = built(layout)
    layout["root"]["children"].reverse()
    layout["root"]["gap"] = "xl"
    assert patch_between(before, built(layout))
    assert patch_between(before, built(example("controls"))) is None


def test_a_photo_carousel_is_under_25_kb(built):
    assert built(example("hotels")).size < 25_000
    assert built(json.loads(find_recipe("photo-carousel").files()[Path("layout.json")])).size < 25_000


@pytest.mark.parametrize(("theme", "kind"), [("host", "donut"), ("host", "column"), ("localbosses", "auto")])
def test_metrics_a_chart_and_a_table_are_under_50_kb(tmp_path, theme, kind):
    layout = json.loads(find_recipe("metrics").files()[Path("layout.json")])
    chart, table = layout["root"]["children"][2]["children"]
    layout["root"]["children"].pop()
    chart["kind"] = kind
    table |= {"sort": True, "search": True}
    table["columns"].append({"label": "Sold", "value": "{{ row.at | date }}"})
    create_project(tmp_path, empty=True, theme=theme)
    (add_app(tmp_path, "sales", "layout") / "layout.json").write_text(json.dumps(layout), encoding="utf-8")
    project = load_project(tmp_path)
    assert build_app(project, project.app("sales")).size < SIZE_BUDGET


def test_a_table_carries_only_the_formats_of_its_columns(built):
    def table(**column):
        columns = [{"label": "State", "value": "{{ row.state }}", **column}]
        return built({"root": {"type": "table", "rows": "{{ data.rows }}", "columns": columns}}).html

    for name, code in {"status": ".badge{", "link": "`mailto:"}.items():
        assert code in table(format=name)
        assert code not in table()
