"""The engine computes the same styles from a sheet as written and as built."""

import json
import random
from pathlib import Path
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QUrl
from PySide6.QtWebEngineCore import QWebEnginePage, QWebEngineProfile

from designer.base import bundled
from designer.builder.css_rules import css_of
from designer.builder.styles import load_styles
from designer.builder.unused import used_styles
from designer.styling.template_copy import copy_styles
from designer.web.engine.page import delete_now

BODY = """<header><div><h1 id="top" title="a;b">T</h1></div></header>
<main style="container-type:inline-size;width:300px"><p class="card a1" data-tone="good"><b>x</b><u>u</u><abbr>y</abbr></p>
<div class="card md:w-1/2 10 caf&eacute;"><BUTTON class="Big">b</BUTTON><p>z</p></div>
<table><td>c</table><svg><foreignObject/></svg></main>"""
SNAPSHOT = """[...document.querySelectorAll('html, body, body *')].flatMap((element) =>
  [null, '::before'].map((part) => {
    const style = getComputedStyle(element, part);
    return element.localName + (part ?? '') + ' ' + [
      'color', 'top', 'left', 'z-index', 'content', 'font-family', 'aspect-ratio', 'opacity', 'display',
      'margin-left', 'padding-left', 'background-image', 'grid-template-areas', '--x', '--y', '--length',
    ].map((name) => name + '=' + style.getPropertyValue(name)).join('|');
  })).join('\\n')"""


@pytest.fixture(scope="module")
def page(qapp):
    profile = QWebEngineProfile()
    page = QWebEnginePage(profile)
    yield page
    delete_now(page)
    delete_now(profile)


@pytest.fixture
def engine(page, qtbot, tmp_path):
    class Engine:
        def run(self, code):
            results = []
            page.runJavaScript(code, 0, results.append)
            qtbot.waitUntil(lambda: bool(results), timeout=60000)
            return results[0]

        def load(self, head):
            (tmp_path / "page.html").write_text(f'<!doctype html><meta charset="utf-8">{head}{BODY}', "utf-8")
            with qtbot.waitSignal(page.loadFinished, timeout=60000):
                page.setUrl(QUrl.fromLocalFile(str(tmp_path / "page.html")))
            return self.run(SNAPSHOT)

        def styles(self, sheets):
            self.load("<style></style>")
            # New elements each time, since a paused animation outlives its sheet.
            swap = f"""(css) => {{
              document.querySelector('style').textContent = css;
              document.body.innerHTML = {json.dumps(BODY)};
              return {SNAPSHOT} }}"""
            return json.loads(self.run(f"JSON.stringify({json.dumps(sheets)}.map({swap}))"))

    return Engine()


def built(folder: Path, css: str):
    """As an app's style.css, and as its template.css."""
    (folder / "style.css").write_text(css, encoding="utf-8")
    rules = load_styles(folder / "style.css", folder)
    return css_of(rules), used_styles(rules, BODY)[0]


def assert_same_meaning(engine, folder, sheets):
    """Returns the sheets that do nothing."""
    versions = [version for css in sheets for version in (css, *built(folder, css))]
    unstyled, *styles = engine.styles(["", *versions])
    for at in range(0, len(versions), 3):
        for other in (at + 1, at + 2):
            assert styles[other] == styles[at], f"{versions[at]}\nbecame\n{versions[other]}"
    return [css for css, style in zip(sheets, styles[::3], strict=True) if style == unstyled]


CASES = [
    "body { header :is(h1,h2) { top: 1px } }",
    "@layer x { main :first-child { top: 1px } }",
    "@container (width>1px) { .card :first-child { top: 1px } }",
    "main:has(p,video:not(:nth-child(2))){top:1px} h1{top:2px}",
    ".card:not(li:not(:nth-child(2))){top:1px}",
    "BUTTON{top:1px} foreignObject{top:2px} tbody tr{top:3px} HTML{top:4px}",
    'p::before{content:"@x{}"}',
    "@layer a{.absent{top:0}} @layer b{p{top:1px}} @layer a{p{top:2px}}",
    "@media all{@layer a{.absent{top:0}}} @layer b{p{top:1px}} @layer a{p{top:2px}}",
    ".absent{@layer a{top:0}} @layer b{p{top:1px}} @layer a{p{top:2px}}",
    ".absent{p:not(&){top:1px}}",
    "#absent,p{b{top:1px}} .card b{top:2px}",
    ".absent::-moz-range-thumb,p{top:1px} .absent:bogus,p{top:2px} #1,p{top:3px} .absent>,p{top:4px} b{top:0}",
    r".md\:w-1\/2{top:1px} .\31 0{left:1px} .caf\e9 {z-index:1} .a\31/**/ b{top:2px}",
    "p{--x: a  ,  0.50 /* c */ 'q' ; --y: {a : b} c}",
    "p{--x: ; top: var(--x) 1px; left: var(--none, ) 2px}",
    "p{top: calc( 1px + 2px * ( 3 - -1 ) / 2 ); aspect-ratio: 1 / 2; opacity: 0.5 ! important}",
    "p{--x: a  , b} @container style(--x: a  , b){b{top:1px}}",
    "@property --length{syntax:'<length>';inherits:false;initial-value:3px} p{top:var(--length)}",
    "@keyframes k{FROM,50.5%{top:7px}TO{top:7px}} p{animation:k 9s paused}",
    "@keyframes k{from{top:7px}} @keyframes k{} p{animation:k 9s paused;left:0}",
    "@scope (main > .card) to (.absent){:scope > b{top:1px} left:2px}",
    "@supports selector(p :is(b)) and (not (top: red)){p{top:1px}}",
    "@media (width < = 1px){p{top:1px}} @media not all and (width<0px){p{left:1px}}",
    "u + abbr{top:1px} b+u+abbr{left:1px}",
    "[title='A;B' i]{top:1px} [data-tone='GOOD' i]{left:1px} :not([data-tone=\"absent\"]){z-index:1}",
    "p{background-image:url( data:,a/*b*/;{c} )}",
    ".absent{top:0} @namespace url(other); p{top:1px}",
    "@media all{;.absent{top:0} p{top:1px}} b{top:0}; u{top:0}",
]


def test_hard_cases_keep_their_meaning(engine, tmp_path):
    assert assert_same_meaning(engine, tmp_path, CASES) == []


PARTS = {
    "simple": [
        *(
            "p",
            "P",
            "b",
            "u",
            "abbr",
            "main",
            "video",
            "*",
            ".card",
            ".Big",
            ".big",
            ".absent",
            "#top",
            "#absent",
        ),
        *(
            r".md\:w-1\/2",
            r".a\31 ",
            "[title]",
            '[title="a;b"]',
            "[data-tone = good]",
            '[data-tone="bad"]',
            "&",
        ),
        *(":first-child", ":nth-child( 2n + 1 )", ":nth-child(1 of .card, .absent)", ":bogus", "::before"),
    ],
    "combinator": [" ", " ", " > ", ">", " + ", "~", "", "/**/", " /* } */ ", "\n"],
    "declaration": [
        *("top: Npx", "TOP : 0.Npx", "left: calc(Npx + 1px)", "left: calc(Npx+1px)", "z-index: N !important"),
        *("color: rgb(N 0 0 / 0.5)", "content: '@x{}N; /* */'", r'content: "\"N\A"', "--x: N ,  0.5", "--x:"),
        *(
            "--y: {N} [ a ]",
            "top: var(--x, Npx)",
            "font-family: A  B , 'N'",
            "top: N/**/px",
            "--y: var( --x )",
        ),
    ],
    "group": [
        *(
            "@layer a",
            "@layer b",
            "@layer a.b",
            "@layer",
            "@LAYER c",
            "@media (width >= 0px)",
            "@media print",
        ),
        *("@supports (top : 0)", "@container (width > 1px)", "@scope (.card)", "@scope (main) to (p > b)"),
    ],
}


def generated_sheet(seed):
    pick = random.Random(seed)

    def several(make, most, between):
        return between.join(make() for _ in range(pick.randint(1, most)))

    def simple(depth):
        if depth and pick.random() < 0.25:
            return f":{pick.choice(['is', 'not', 'has', 'where', 'NOT'])}( {selectors(depth - 1)} )"
        return pick.choice(PARTS["simple"])

    def selectors(depth):
        return several(lambda: several(lambda: simple(depth), 2, pick.choice(PARTS["combinator"])), 3, " , ")

    def item(depth, nested):
        chance = pick.random()
        if nested and (not depth or chance < 0.65):
            return pick.choice(PARTS["declaration"]).replace("N", str(pick.randint(1, 99))) + " ;"
        if depth > 1 and chance > 0.7:
            return f"{pick.choice(PARTS['group'])} {{ {several(lambda: item(depth - 1, nested), 2, ' ')} }}"
        return f"{selectors(2)} {{ {several(lambda: item(depth - 1, True), 3, ' ')} }}"

    return several(lambda: item(3, False), 10, "\n")


def test_generated_sheets_keep_their_meaning(engine, tmp_path):
    sheets = [generated_sheet(seed) for seed in range(150)]
    assert len(assert_same_meaning(engine, tmp_path, sheets)) < len(sheets) / 3
    assert sum(len(set(built(tmp_path, css))) == 2 for css in sheets) > len(sheets) / 2


def test_the_templates_keep_their_meaning(engine, tmp_path):
    sheets = [
        copy_styles(SimpleNamespace(path=tmp_path, template=file.parent.name))[tmp_path / "template.css"]
        for file in bundled.TEMPLATES.glob("*/style.css")
    ]
    assert sheets
    assert assert_same_meaning(engine, tmp_path, sheets) == []


@pytest.mark.parametrize(
    "css",
    [
        '@import "one.css"; @import "two.css"; @import "one.css";',
        "@IMPORT url(one.css); @import url( 'sub/my%20file.css?v=2' );",
        '@layer b, a; @import "one.css" layer(a); @import "two.css" layer(b);',
        '@import "one.css" layer; @import "two.css" print; b { top: 0 }',
        '@import "one.css" supports(top: 0) (width >= 0px); @import "two.css" supports(top: red);',
        '@import "layers.css"; @import "two.css" layer(b); @import "layers.css";',
        '@charset "utf-8"; @import "style.css"; @import "one.css"; @import "data:text/css,b{top:5px}";',
        "p::before { content: \";@import 'one.css';</style><!--</STYLE >\" }",
    ],
)
def test_imports_and_closing_tags_mean_what_they_would_in_a_linked_file(engine, tmp_path, css):
    (tmp_path / "sub").mkdir()
    (tmp_path / "one.css").write_text("p { top: 1px }")
    (tmp_path / "two.css").write_text("p { top: 2px }")
    (tmp_path / "layers.css").write_text("@layer a { p { top: 3px } }")
    (tmp_path / "sub/my file.css").write_text('@import "../two.css"; b { top: 4px }')
    inlined, _ = built(tmp_path, css)
    linked = engine.load('<link rel="stylesheet" href="style.css">')
    for file in tmp_path.rglob("*.css"):
        file.unlink()
    assert engine.load(f"<style>{inlined}</style>") == linked != engine.load("")
