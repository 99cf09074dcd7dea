from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from designer.builder.css_syntax import check_syntax
from designer.styling.css_text import blocks_in, same_words
from designer.styling.own_rules import set_declaration
from designer.styling.plain_edits import set_in_place, with_text
from designer.styling.sources import DeclarationSpan
from designer.theme.colour import parse_colour


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (".a{gap:1px}", ".a{gap:2px}"),
        (".a { color: red }", ".a { color: red; gap: 2px; }"),
        ("/* } */\n.a {\n  content: ';}';\n}\n", "/* } */\n.a {\n  content: ';}';\n  gap: 2px;\n}\n"),
        ("@media print { .a { gap: 0 } }", "@media print { .a { gap: 0 } }\n\n.a {\n  gap: 2px;\n}\n"),
        (".b { .a { gap: 0 } }", ".b { .a { gap: 0 } }\n\n.a {\n  gap: 2px;\n}\n"),
        ("@container (width > 0) { .a {} }", "@container (width > 0) { .a {} }\n\n.a {\n  gap: 2px;\n}\n"),
        (".a * { gap: 0 }", ".a * { gap: 0 }\n\n.a {\n  gap: 2px;\n}\n"),
        ("@media (width<400px) {}", ".a {\n  gap: 2px;\n}\n\n@media (width<400px) {}"),
    ],
)
def test_a_declaration_goes_where_a_person_would_put_it(before, after):
    assert set_declaration(before, ".a", "gap", "2px") == after


@pytest.mark.parametrize(
    ("written", "named", "same"),
    [
        ("A>b ,\n*:before", "a > b, ::before", True),
        ("[x = 'y'] li:nth-child( odd )", '[x="y"] li:nth-child(2n+1)', True),
        ("> .b", "& > .b", True),
        ("@media(min-width:1px)and (max-width : 9px)", "(min-width: 1px) and (max-width: 9px)", True),
        (".a .b", ".a.b", False),
        (".a :hover", ".a:hover", False),
    ],
)
def test_a_selector_is_known_as_a_browser_respells_it(written, named, same):
    assert same_words(written, named) == same


edits = st.tuples(
    st.sampled_from([".a", "b > i"]), st.sampled_from(["gap", "top"]), st.integers(0, 9), st.booleans()
)


@given(st.lists(edits, max_size=8))
def test_any_run_of_edits_leaves_one_declaration_for_each(run):
    text, wanted = "", {}
    for selector, name, number, narrow in run:
        text = set_declaration(text, selector, name, f"{number}px", narrow=narrow)
        wanted[selector, name, narrow] = f"{number}px"
    check_syntax(Path("style.css"), text)
    found = [
        ((block.head, one.name, bool(block.conditions)), text[one.start : one.end])
        for block in blocks_in(text)
        for one in block.declarations
    ]
    assert sorted(found) == sorted(wanted.items())


@given(st.text("a{}();:'\"/*@!\\ \n\f", max_size=30))
def test_broken_css_is_read_without_an_exception(text):
    assert all(block.start <= block.close <= len(text) for block in blocks_in(text))


@pytest.mark.parametrize(
    ("declared", "name", "value", "result"),
    [
        ("padding: 8px", "padding-block", 2.0, "padding: 2px 8px"),
        ("padding: 1px 2px 3px", "padding-inline", 9.0, "padding: 1px 9px 3px"),
        ("margin: 0 auto", "margin-top", 4.0, "margin: 4px auto 0"),
        ("font: bold 13px/1.4 Arial", "font-size", 15.0, "font: bold 15px/1.4 Arial"),
        ("font: bold 13px/1.4 Arial", "font-weight", 500.0, "font: 500 13px/1.4 Arial"),
        (
            "background: url(a;b) rgb(1, 2, 3)",
            "background-color",
            parse_colour("#abcdef"),
            "background: url(a;b) #abcdef",
        ),
    ],
)
def test_only_the_meant_part_of_a_shorthand_changes(declared, name, value, result):
    text = f"a {{ {declared} }}"
    one = blocks_in(text)[0].declarations[0]
    files = set_in_place(DeclarationSpan(Path("a.css"), text, one.name, one.start, one.end), name, value)
    assert files == {Path("a.css"): f"a {{ {result} }}"}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("<title>Pay</title><h1>\n Pay\n</h1>", "<title>Pay</title><h1>\n Send\n</h1>"),
        ('<button title="Pay"><svg/> Pay</button>', '<button title="Send"><svg/> Send</button>'),
        ('<button title="Pay">x</button><p>Pay</p>', '<button title="Pay">x</button><p>Send</p>'),
        ("<h1>Pay</h1><p>Pay</p>", None),
    ],
)
def test_a_text_is_rewritten_where_there_is_no_doubt(before, after):
    assert with_text(before, "Pay", "Send") == after
