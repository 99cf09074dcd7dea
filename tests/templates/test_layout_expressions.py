"""Expressions run in the browser give what Jinja gives."""

import json

from jinja2 import Environment

from tests.templates.layouts import button, stack, text

DATA = {
    "n": 7,
    "word": "Harbour",
    "none": [],
    "rows": [
        {"name": "b", "size": 3, "kind": "X", "at": {"x": 2}, "on": True},
        {"name": "A", "size": 10, "kind": "y", "at": {"x": 1}, "on": False},
        {"name": "c", "size": 3, "kind": "x", "at": {"x": 3}, "on": True},
    ],
}
AS_IN_JINJA = """
data.n // 2; -data.n // 2; -data.n % 3; data.n % -3; data.n ** 2 / 2; data.n - 1 + 2 * 3; '*' * 3; [1] + [2]; 'a' + 'b'
1 < data.n < 5; 1 < data.n <= 7; data.n != 7; [1, [2]] == [1, [2]]; {'a': data.n}; 'a' ~ data.n; not data.none
data.none or 'x'; data.n and data.word; {} or 0; 'y' if data.none else 'n'; 'arb' in data.word; 3 not in [1, 2]
'n' in data; data.rows[-1].name; data.rows.0['at'].x; data.word[1:3]; data.word[::-1]; data.word[5:1:-2]
data.word[-3:]; data.rows[:2] | length; data.word | length; data.word | first; data.rows | last; data.word | upper
2.5 | round; 3.5 | round; 2.675 | round(2); 0.125 | round(2); 1250 | round(-2); 2.1 | round(0, 'ceil'); -2.5 | round
data.rows | sum(attribute='size'); data.rows | sum('at.x', 5); data.none | sum; data.rows | max(attribute='size')
data.rows | min(attribute='name'); data.rows | join(', ', attribute='name'); data.rows | sort(attribute='name')
data.rows | sort(attribute='size,name', reverse=true); data.rows | sort(true, attribute='size')
['b', 'a', 'C'] | sort(case_sensitive=true); data.rows | unique(attribute='kind') | list
data.rows | map(attribute='at.x') | list; ['a'] | map('upper') | list; [1.26] | map('round', 1) | list
data.rows | map(attribute='gone', default=1) | list; data.rows | selectattr('on') | list
data.rows | rejectattr('size', 'gt', 3) | list; data.rows | selectattr('name', 'in', ['A']) | list
data.rows | selectattr('size', 'odd') | list; data.rows | groupby('kind') | map(attribute='grouper') | list
(data.rows | groupby('size') | first).list; data.gone | default('d'); '' | default('d', true); 0 | default(1)
"""


def test_values_are_those_of_jinja(open_layout):
    sources = [each.strip() for line in AS_IN_JINJA.strip().split("\n") for each in line.split(";")]
    arguments = {source: f"{{{{ {source} }}}}" for source in sources}
    app = open_layout(stack(button("Go", {"tool": "t", "args": arguments}))).send(DATA)
    app.button("Go").click()
    expected = {source: Environment().compile_expression(source)(data=DATA) for source in sources}
    assert app.tool_calls(1) == [("t", json.loads(json.dumps(expected)))]


def test_missing_values_formats_and_markup_show_as_text(open_layout):
    shown = {
        "{{ data.a.b[3].c }}": "—",
        "Total {{ (data.gone * 2) | money }}": "Total —",
        "{{ data.gone | date | default('Never') }}": "Never",
        "{{ 1 / 0 }} {{ data.constructor }} {{ data.word.length }}": "— — —",
        "{{ 0.1 + 0.2 }} night{{ 's' if data.n < 2 }}": "0.3 night",
        "{{ 1250 | money(currency='EUR', minor_units=true) }}": "€12.50",
        "{{ 0.124 | percent(fraction=true) }} {{ 1234 | number }} {{ 'past_due' | words }}": "12.4% 1,234 Past due",
        "{{ '2025-03-12' | date }}": "Mar 12, 2025",
        "{{ data.html }}": "<b>Hi</b>",
        "{{ data.html | plain }}": "Hi",
        "{{ data.rows | each('item.size * data.n') | sum }} {{ data.rows | where('item.size > 3') | length }}": "112 1",
        "{{ input.period }} {{ host.display_mode }}": "30d inline",
    }
    app = open_layout(stack(*map(text, shown))).send(DATA | {"html": "<b>Hi</b>"})
    assert app(".ui-text").all_text_contents() == list(shown.values())


def test_a_value_in_an_address_is_encoded(open_layout):
    links = [
        "https://shop.test/{{ data.id }}?q={{ data.id }}",
        "{{ 'https://shop.test/' ~ data.id }}",
        "{{ data.url }}",
    ]
    app = open_layout(stack(button("Go", *({"link": link} for link in links))))
    app.send({"id": "a/b &c", "url": "https://shop.test/a?b=c"}).button("Go").click()
    assert [params["url"] for _, params in app.requests(3)] == [
        "https://shop.test/a%2Fb%20%26c?q=a%2Fb%20%26c",
        "https://shop.test/a%2Fb%20%26c",
        "https://shop.test/a?b=c",
    ]
