"""A script gives the same results in V8 before and after it is built."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from designer.base import bundled
from designer.base.errors import DesignerError
from designer.builder.scripts import bundle_script, inline_script, safe_in_script
from tests.builder.script_programs import program
from tests.support import needs

LIBRARY = """export function Plain() {}
export const arrow = () => 1;
export class Shape {}
const unused = log("library");"""
MODULES = [
    "log(/a/ instanceof RegExp, /a/g in box, 1 .toFixed(), 1. in [0, 1], true ** 2, false['toString']());",
    "function count() { return arguments; } function all() { return [...arguments]; } log(count(1), all(2));",
    "function Plain() {} log(new Plain() instanceof Plain, typeof Plain.prototype);",
    "function Plain() {} const make = (Kind) => new Kind(); log(make(Plain), Reflect.construct(Plain, []));",
    "function Base() {} class Sub extends Base {} log(new Sub(), Sub.name, new Sub().constructor.name);",
    "function f(one, two, three, four, five) { return [one, five, e, a, A, $]; } log(f(0, 0, 0, 0, 0));",
    "const été = 1; let ñ = typeof été; log(ñ, été in [1, 2]);",
    "function named() {} const arrow = () => {}, Kind = class {}; log(named.name, arrow.name, Kind.name);",
    "{ function inner() {} class A {} let f; f = () => {}; const { name } = inner; log(name, A.name, f.name); }",
    'import { Plain as P, arrow, Shape } from "./library.js"; log(new P(), P.name, arrow.name, Shape.name);',
    'import { Shape as S } from "./library.js"; class Shape {} log(S.name, Shape.name, S === Shape);',
    "const fixed = 1; T(() => fixed++); T(() => { const x = 1; [x] = [2]; }); log(fixed);",
    "const __proto__ = [1]; log(Object.keys({ __proto__ }));",
    "log(" + "Object.keys({ __proto__: null }), Object.keys({ '__proto__': null }), " * 6 + ");",
    "const unused = log(1), { x } = { get x() { log(2); } }; class K { static y = log(3); }",
    "const noisy = { valueOf() { log(1); } }; const sum = noisy + 1; const all = [...{ *[Symbol.iterator]() { log(2); } }];",
    "const key = 'k'; log({ [key](key) { return key; } }.k(2));",
    "for (let found = ('a' in box), f = () => ('b' in box); !found; found = true) log(f());",
    "class K { x\n y = 1; 'z' = 2\n static w\n g() {} }\nlet n = 1\nlet m = n\n++n\nlog(new K(), n, m)",
    "log(this, (() => this)(), ((undefined) => undefined)(1));",
    "log(typeof document === 'undefined' || [document, document, document, document, document]);",
    "globalThis.Math = 1; log(Math, Math, Math, Math, Math, Math, Math, Math);",
    'log((uses(\'on\') ? box.self : 0)(), uses("on") ** 2, ((uses) => uses("on"))(() => 5));',
    'log((uses("on") ? box.self : 0)()); uses("on") ? function () { log(1); }() : 0;',
    '{ const off = uses("off") && log(1); const gone = () => 1; if (off) gone(); log({ off }, off?.x, !off); }',
    '{ const on = uses("on"); log(on ** 2, on.toString(), ((on) => on)(5), uses("off") || on); T(() => on++); }',
    '{ T(early); const on = uses("on"); function early() { log(on); } const kept = log(1); }',
    "const a = 0; if (!a) log(1); if (a || box) log(2); if (a ?? 1) log(3); if ({ a }.a === 0) log(4); if (!(a, 1)) log(5);",
    "log(" + "Math.max(1, 2), Object.keys(box), Object.hasOwnProperty('keys'), null, " * 5 + ");",
    "#!/usr/bin/env node\nouter: for (const a of [1, 2]) { for (;;) { log(a); continue outer; } }",
    "log(early().next().value); function* early() { yield /a/.source; }",
]
INLINE = [
    r"log(String.raw`</script>`, String.raw`a\n${1}<!--${(2, 3)}</SCRIPT `, `</script>${'<!--'}`);",
    r"log(tag`\u</script>${tag`<!--`}`, '\</script>', '\\</script>', `\<!--`);",
    "const first = (texts) => texts, get = () => first`</script>`; log(get() === get(), Object.isFrozen(get()));",
    r"log(/<!--/.source, /(?<!--)x/.test('--x'), /[</script]/giu.flags, /[<!--]/.test('#'), 1</script/.lastIndex);",
    "/* </script> */ log(String.raw`\n</script>\n${1}\n`); // <!-- <script>",
]


def results(programs):
    command = [
        needs.program("node"),
        "--experimental-vm-modules",
        Path(__file__).with_name("run_scripts.mjs"),
    ]
    ran = subprocess.run(command, input=json.dumps(programs).encode(), capture_output=True, check=True)
    return json.loads(ran.stdout)


def assert_same(sources, built, **how):
    logs = results([{"code": code, **how} for code in sources] + [{"code": code} for code in built])
    for source, code, before, after in zip(sources, built, logs, logs[len(sources) :], strict=False):
        assert before, source
        assert not before[0].startswith("stopped"), source
        assert after == before, f"{source}\n\n{code}"
        assert not re.search("</script|<!--", code, re.IGNORECASE)


def bundle(folder, source):
    (folder / "library.js").write_text(LIBRARY)
    (folder / "entry.js").write_text(source, encoding="utf-8")
    script = bundle_script(folder / "entry.js", folder, frozenset(["on"]))
    assert script.text.count("\n") + 1 == len(script.origins)
    return script.text


@pytest.mark.parametrize(
    "sources", [MODULES + INLINE, list(map(program, range(200)))], ids=["known", "generated"]
)
def test_a_bundle_means_what_its_modules_mean(tmp_path, sources):
    assert_same(sources, [bundle(tmp_path, source) for source in sources], module=True, library=LIBRARY)


def test_an_inlined_script_means_the_same_and_keeps_its_lines():
    sources = [*INLINE, "log(1)\n<!-- an old comment\nlog(2)", *map(program, range(200, 300))]
    built = list(map(safe_in_script, sources))
    assert [code.count("\n") for code in built] == [source.count("\n") for source in sources]
    assert_same(sources, built)


@pytest.mark.parametrize(
    ("source", "told"),
    [
        ("const x = await 1;", "await works only inside an async function"),
        ("if (a) { for await (const x of []); }", "await works only inside an async function"),
        ("log(import.meta.url);", "import.meta cannot be bundled"),
        ("import('./library.js');", "cannot be bundled"),
        ("const x = 1; eval('x');", "eval cannot be bundled"),
        ("with (box) log(1);", "not valid JavaScript"),
        ("log(<p/>);", "not valid JavaScript"),
        ("log('\0');", "null character"),
        ("class K { static\nx = 1 }", "join this line to the next"),
        ('import { arrow } from "./library.js"; arrow = 1;', "arrow is imported"),
    ],
)
def test_what_a_bundle_cannot_keep_is_an_error_at_its_line(tmp_path, source, told):
    with pytest.raises(DesignerError, match=f"entry.js:2: .*{told}"):
        bundle(tmp_path, "log(1);\n" + source)


@pytest.mark.parametrize("source", ["await fetch('x');", "import a from './a.js';", "export const a = 1;"])
def test_module_syntax_in_an_own_script_is_an_error_at_its_line(source):
    with pytest.raises(DesignerError, match=r"app\.js:2: "):
        inline_script(Path("app.js"), "log(1);\n" + source)


def test_an_own_script_ships_as_written():
    source = "var wait = async () => { await import('x'); }; // export\n({ await: 1 }).await;"
    assert inline_script(Path("app.js"), source).text == source


def test_a_declaration_that_only_makes_a_value_is_left_out_when_unused(tmp_path):
    source = """const SIZE = 2, text = `GONE${SIZE * 2}`, table = new Map([["GONE", () => log(1)]]);
    const marked = /* @__PURE__ */ String("GONE");
    log(1);"""
    assert "GONE" not in bundle(tmp_path, source)


def test_shared_modules_are_found_by_their_released_paths(tmp_path):
    shutil.copytree(bundled.TEMPLATES / "shared" / "js", tmp_path / "shared" / "js")
    source = """import { isObject } from "./shared/js/values.js";
    import { isObject as same } from "./shared/js/data/values.js";
    log(isObject({}), isObject === same);"""
    assert results([{"code": bundle(tmp_path, source)}]) == [['["booleantrue","booleantrue"]']]
