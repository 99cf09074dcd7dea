import json

import pytest

from designer.layout.edits.tree import Slot
from designer.layout.expressions import ROOTS
from designer.layout.menus.bindings import read_binding
from designer.layout.menus.conditions import TESTS, Clause, Condition, read_condition
from designer.layout.menus.fields import Samples, key_of, reach
from designer.layout.menus.patch import NULL, patch, with_value
from designer.layout.menus.queries import Query, read_query
from designer.layout.menus.scopes import scope_in, scope_of
from designer.layout.menus.source import constant, literal, member, parsed, parts_of, steps_of
from tests.support.properties import BOOK, CARD, HOTELS, LAYOUT


@pytest.mark.parametrize(
    ("text", "bound"),
    [
        ("Book for {{hotel.price|money}} a night\n", ["hotel.price|money"]),
        ("{{ '}}' }}{{ {'a': {'b': 1}} }}", ["'}}'", "{'a': {'b': 1}}"]),
        ("Half {{ typed", []),
        ("a {{- b }}", []),
        ("two\r\nlines {{ a }}", []),
    ],
)
def test_a_text_is_cut_without_loss(text, bound):
    parts = parts_of(text)
    assert "".join(part.source for part in parts) == text
    assert [part.expression for part in parts if part.bound] == bound


@pytest.mark.parametrize(
    "value", ["O'Hare", 'say "hi"', "back\\slash", "}} {{", "Pátio 🌊", "a\nb", "", -3, 2.5, True]
)
def test_a_fixed_value_comes_back_from_a_filter(value):
    written = str(Query("data.rows", str(Clause("item.a", "is", literal(value)))))
    (clause,) = read_condition(read_query(written).where).clauses
    assert constant(clause.value) == value


@pytest.mark.parametrize("key", ["first name", "größe", "a.b", "in", "0", "it's", 0])
def test_any_key_can_be_named(key):
    assert steps_of(member("data", key)) == ("data", key)


@pytest.mark.parametrize(
    ("source", "change", "written"),
    [
        ("a.b", "money", "a.b | money"),
        ("a * b", "money", "(a * b) | money"),
        ("a + b | money", "number", "(a + b | money) | number"),
        ("(a * b) | money('EUR', decimals=0)", "number", "(a * b) | number(decimals=0)"),
        ("rows | sum(attribute='x|y') | number", "", "rows | sum(attribute='x|y')"),
        ("a | date | default('Soon')", "relative", "a | relative | default('Soon')"),
        ("a if b else c", "upper", "(a if b else c) | upper"),
    ],
)
def test_a_format_applies_to_the_whole_value(source, change, written):
    assert str(read_binding(source).with_format(change)) == written


@pytest.mark.parametrize("test", TESTS)
@pytest.mark.parametrize("joiner", ["and", "or"])
def test_each_condition_that_menus_write_is_read_back(test, joiner):
    clause = Clause("hotel.notes | length", test, "state.x" if "{value}" in TESTS[test] else "''")
    condition = Condition((clause, Clause("notable.x")), joiner)
    assert read_condition(str(condition)) == condition


@pytest.mark.parametrize(
    "source",
    [
        "a and b or c",
        "1 < a < 3",
        "a * 2 > b",
        "not (a or b)",
        "a is odd",
        "a in ['x']",
        "a if b else c",
        "a =",
    ],
)
def test_a_condition_that_menus_cannot_show_is_left_alone(source):
    assert read_condition(source) is None


@pytest.mark.parametrize(
    ("source", "query"),
    [
        ("data.rows[:3]", Query("data.rows", limit=3)),
        ("data.rows[1:3]", Query("data.rows[1:3]")),
        ("(data.rows | sort(attribute='a.b', reverse=true))[:2]", Query("data.rows", "", "a.b", True, 2)),
        (
            "data.rows | selectattr('a', '>', 2) | rejectattr('b')",
            Query("data.rows", "item.a > 2 and not item.b"),
        ),
        ("data.rows | groupby('a') | where('item.list')", Query("data.rows | groupby('a')", "item.list")),
        ("data.rows | selectattr('a', '==', item.id)", Query("data.rows | selectattr('a', '==', item.id)")),
        ("data.a or data.b[:2]", Query("data.a or data.b[:2]")),
    ],
)
def test_a_list_is_read_into_filter_order_and_limit(source, query):
    assert read_query(source) == query
    assert read_query(str(query)) == query
    assert parsed(str(query))


def test_fields_are_reached_from_the_nearest_name():
    document, samples = json.loads(LAYOUT), Samples(HOTELS, {}, {})
    scope = scope_of(document, BOOK)
    assert scope == scope_in(document, Slot(CARD, 0))
    assert reach(scope, ("data", "hotels", "*", "price")) == ("hotel", ("price",))
    assert reach(ROOTS, ("data", "hotels", "*", "price")) == ("data", ("hotels", "*", "price"))
    assert key_of(samples.nearest(scope)).expression == "hotel.id"
    assert samples.find(scope, "data.hotels[1].name").summary == "The Tide House"
    assert samples.find(scope, "data.hotels | sum(attribute='price')").name == "sum of price"


@pytest.mark.parametrize(
    ("path", "value", "before", "after"),
    [
        (("a", 1), None, "[1,  2,  3]", "[1,  3]"),
        (("a", 0), True, "[1,  2]", "[true,  2]"),
        (("a", "x.y"), NULL, '{"x.y":  1}', '{"x.y":  null}'),
        (("a",), {"q": 1, "z": 2}, '{"p":  1, "z":  2}', '{"q":  1, "z":  2}'),
    ],
)
def test_a_patch_touches_only_what_differs(path, value, before, after):
    text = f'{{ "a": {before} }}'
    old = json.loads(text)
    assert patch(text, (), old, with_value(old, path, value)) == f'{{ "a": {after} }}'
