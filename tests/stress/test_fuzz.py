"""Each reader of ours, on good input with pieces cut out and stray ones put in. A refusal is fine; a crash is not."""

import json
from contextlib import suppress

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from designer.base.errors import DesignerError
from designer.builder.js_linker import link_modules
from designer.infer import parse_sample, suggest_template
from designer.infer.questions import generate_questions
from designer.live.analysis import candidates_in
from designer.project.fixtures import parse_fixture
from designer.theme.importing.plan import make_plan
from designer.theme.importing.reading import open_source

STRAYS = [
    *"{}[]()\"',;:|\n\t\\-$#*/. \0é",
    "null",
    "1e999",
    "-0",
    "\r",
    "-->",
    "var(--a)",
    "{a}",
    "99999999999999999999",
]
TOKENS = {
    "a": {"$type": "color", "$value": "#123456"},
    "primary": {"$value": "{a}"},
    "background": {"value": "rgba({a}, 0.5)", "type": "color"},
    "radius": {"$type": "dimension", "$value": "2 * 4px"},
}
SCENARIO = {
    "scenario": 1,
    "input": {},
    "result": {"a": [1]},
    "replies": [{"tool": "t", "error": "no", "delay": 5}],
}


def _import(file):
    make_plan(open_source(file), {})


def _sample(file):
    suggest_template(parse_sample(file.read_text(encoding="utf-8"), file))


def _fixture(file):
    parse_fixture("x", file, file.read_text(encoding="utf-8"))


READERS = {
    "table.csv": (
        _sample,
        'Report\n\nName;Amount (€);Date\n"A; B";1.234,50;31.12.2026\nC;(7,00);01.01.2027\nTotal;1;\n',
    ),
    "reply.txt": (_fixture, 'Here:\n```\n<!--APP_DATA:{"a": [1, {"b": null}]}:END_APP_DATA-->\n```'),
    "scenario.json": (_fixture, json.dumps(SCENARIO)),
    "tokens.json": (_import, json.dumps(TOKENS)),
    "theme.css": (
        _import,
        ":root{--a:222 47% 11%;--primary:hsl(var(--a));--radius:calc(.5rem - 2px)}.dark{--a:0 0% 9%}",
    ),
    "analysis.md": (
        lambda file: candidates_in(file.read_text(encoding="utf-8")),
        "## App Candidates\n| App | Type |\n|---|---|\n| a-grid | Data Grid |\n\n- card (Detail): one\n",
    ),
    "chunks.jsonl": (
        generate_questions,
        '{"text": "# Billing\\nHow to pay", "metadata": {"source_name": "a.md"}}\n',
    ),
    "main.js": (
        lambda file: link_modules([file], file.parent, frozenset()),
        "const a = (b, {c = 1}) => `${b}` + c;\nfunction d() { return a(1, {}); }\nd();",
    ),
}


@pytest.mark.parametrize("name", READERS)
@settings(max_examples=60)
@given(st.lists(st.tuples(st.floats(0, 1), st.integers(0, 8), st.sampled_from(["", *STRAYS])), max_size=3))
@example(damage=[])
def test_a_damaged_file_is_read_or_refused(tmp_path_factory, name, damage):
    read, text = READERS[name]
    for place, length, stray in damage:
        at = int(place * len(text))
        text = text[:at] + stray + text[at + length :]
    file = tmp_path_factory.getbasetemp() / name
    file.write_text(text, encoding="utf-8")
    # Undamaged, it must be read.
    with suppress(*[DesignerError] * bool(damage)):
        read(file)
