import subprocess
import sys

import pytest

from designer.base import bundled
from designer.base.errors import DesignerError
from designer.builder.css_cache import parsed_sheet
from designer.builder.styles import bundle_styles
from designer.builder.unused import without_unused_rules
from designer.styling.css_text import same_words
from designer.styling.own_rules import set_declaration
from tests.builder.test_build import build  # noqa: F401


def test_what_cannot_match_is_left_out():
    css = "@media print { .gone { top: 0 } } .gone:hover, p > b { top: 0.5px } @layer a { video { top: 0 } }"
    assert without_unused_rules(css, "<p><b>") == "p>b{top:.5px}@layer a{}"


@pytest.mark.parametrize(
    "files",
    [
        {"style_css": r"h1 { color: var(--\63 hart-6) }"},
        {"app_js": "style.getPropertyValue(`--chart${suffix}`)"},
        {"app_js": "style.getPropertyValue('--' + name)"},
        {"app_js": "style.getPropertyValue(row.token)"},
        {"app_js": "style.color = `var(${row.token})`"},
    ],
)
def test_a_token_is_kept_however_it_is_named(build, files):  # noqa: F811
    assert "--chart-6:" not in build(app_js="style.getPropertyValue('--accent')").html
    assert "--chart-6:" in build(**files).html


def test_a_class_of_the_users_own_is_kept_when_a_script_may_take_it_from_the_data(build):  # noqa: F811
    assert ".lapsed" not in build(template_css=".lapsed { top: 0 }").html
    assert ".lapsed{top:0}" in build(app_js="element.className = row.status").html


def test_a_file_imported_twice_appears_once(tmp_path):
    (tmp_path / "a.css").write_text('@import "b.css"; @import url(b.css); a { top: 0 }')
    (tmp_path / "b.css").write_text("b { top: 0 }")
    assert bundle_styles(tmp_path / "a.css", tmp_path) == "b{top:0}a{top:0}"


def test_imports_that_multiply_are_refused(tmp_path):
    for number in range(15):
        (tmp_path / f"{number}.css").write_text(f'@import "{number + 1}.css";' * 3 * (number < 14))
    with pytest.raises(DesignerError, match="too many imports"):
        bundle_styles(tmp_path / "0.css", tmp_path)


def test_a_later_launch_reads_the_templates_styles_without_the_parser(tmp_path, monkeypatch):
    monkeypatch.setenv("MCP_DESIGNER_CACHE", str(tmp_path))
    parsed_sheet.cache_clear()
    css = bundle_styles(bundled.TEMPLATES / "grid/style.css", bundled.TEMPLATES)
    code = """import sys
from designer.base.bundled import TEMPLATES
from designer.builder.styles import bundle_styles
print(ascii(bundle_styles(TEMPLATES / "grid/style.css", TEMPLATES)), "tinycss2" in sys.modules)"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == f"{css!a} False"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (".A { gap: 0 }", ".A { gap: 0 }\n\n.a {\n  gap: 2px;\n}\n"),
        (".a { top: 0 /* a; b */ }", ".a { top: 0 /* a; b */; gap: 2px; }"),
        (".a { GAP /* : */ : 0 /* why */ !important }", ".a { GAP /* : */ : 2px /* why */ !important }"),
        (".a { mask: url(a/*b); gap: 0 } /* */", ".a { mask: url(a/*b); gap: 2px } /* */"),
        (".a { --x: a {b} c; gap: 0 }", ".a { --x: a {b} c; gap: 2px }"),
    ],
)
def test_an_edit_changes_only_the_value_that_is_meant(before, after):
    assert set_declaration(before, ".a", "gap", "2px") == after


@pytest.mark.parametrize(("one", "other"), [("#A", "#a"), ('[x="a , b"]', '[x="a,b"]'), ("[x] b", "[x]b")])
def test_selectors_that_match_differently_are_told_apart(one, other):
    assert not same_words(one, other)
