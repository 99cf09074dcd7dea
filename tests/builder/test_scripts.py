"""The bundler is held to what Node makes of the same modules."""

import subprocess

import pytest

from designer.base.errors import DesignerError
from designer.builder import js_linker, script_cache
from designer.builder.scripts import bundle_script
from tests.support import needs

LIBRARY = """
/** Shares its private name with the entry module. */
const secret = "library";
export function reveal(reveal = secret) { return reveal; }
export let counter = 0;
export const bump = () => ++counter + +counter - -1;
export function neverCalled() { return "UNUSED"; }
export class Box {
  static made = 0
  #value;
  constructor({ value, extra: { depth = secret } = {} }, ...rest) { this.#value = [value, depth, rest]; }
  get value() { return this.#value; }
}
"""
ENTRY = r"""
import { Box, bump, counter, reveal as show } from "./library.js";
const secret = "entry", [first, , third = 3, ...others] = [1, 2, undefined, 4,];
function shadow(JSON) { { const JSON = 2; if (JSON) ; } return JSON; }
const results = [show(), secret, first, third, others, bump(), counter, shadow(7), [1, , ].length, [,].length];
for (const [key, value] of Object.entries({ secret, first })) results.push(`${key}: ${`${value}`}
  // not a comment ${ { a: 1 }.a }`);
for (let index = 0, a = 1; index < 2; index++) results.push(index in [a] ? typeof a : void 0);
try { null.x } catch ({ name }) { results.push(name) }
switch (first) { case 1: const inner = 5; results.push(inner / 1 / 1, /[/]\/ +/.test("// ")); }
results.push((function again(n) { return n ? again(n - 1) + n : 0 })(3), new Box({ value: 1 }, 2).value)
for (let at = 0;
  at < 2;
  at++) results.push(Math.abs(at));
const keyed = [1, 2, 3].map((wholeNumber) => ({ wholeNumber, "two-words": undefined, inner: { wholeNumber: 0 } }));
for (const { wholeNumber, "two-words": words = "two-words", inner } of keyed) {
  results.push(wholeNumber, words, inner?.wholeNumber, inner.gone?.wholeNumber, Math.max(Math.PI, Math.E));
  if (Math.min(wholeNumber, 2) === 1);
  results.push({ ["two-words"]: 1, wholeNumber() {} }["two-words"], Math.sign(-1), Math.sqrt(4));
  [wholeNumber].forEach((Math) => results.push(Math));
}
outer: for (;;) { break outer; }
const later = async (a) => { let b = a
  b++
  return b };
later(1).then((value) => console.log(JSON.stringify([...results, value, "</script><!--"])));
"""


def bundle(tmp_path, entry):
    (tmp_path / "package.json").write_text('{"type": "module"}')
    (tmp_path / "library.js").write_text(LIBRARY)
    (tmp_path / "entry.js").write_text(entry)
    return bundle_script(tmp_path / "entry.js", tmp_path)


def test_a_bundle_does_what_its_modules_do(tmp_path):
    script = bundle(tmp_path, ENTRY)
    (tmp_path / "bundle.js").write_text(script.text)
    modules, bundled = (
        subprocess.run(
            [needs.program("node"), tmp_path / name], capture_output=True, text=True, check=True
        ).stdout
        for name in ("entry.js", "bundle.js")
    )
    assert bundled == modules != ""
    assert not any(word in script.text for word in ("UNUSED", "results", "private name", "</script"))


def test_each_line_knows_its_source(tmp_path):
    script = bundle(tmp_path, ENTRY)
    lines = script.text.split("\n")
    assert len(lines) == len(script.origins)
    [number] = [number for number, line in enumerate(lines) if "null.x" in line]
    file, line = script.origins[number]
    assert "null.x" in file.read_text().split("\n")[line - 1]


@pytest.mark.parametrize(
    ("entry", "told"),
    [
        ("const a = 1;\nconst b = (;", "entry.js:2: this is not valid JavaScript"),
        ('import { gone } from "./library.js";', "gone is imported from ./library.js"),
        ('import all from "./library.js";', "only named imports"),
        ("\nvar old = 1;", "entry.js:2: use let or const"),
    ],
)
def test_what_cannot_be_bundled_is_named(tmp_path, entry, told):
    with pytest.raises(DesignerError, match=told):
        bundle(tmp_path, entry)


def test_what_a_feature_rules_out_is_left_out(tmp_path):
    source = """const uses = () => { throw new Error("FOLDED") };
    const rare = () => "RARE";
    function pick() { return (
      uses("off") ? rare() : { kept: uses("on") && !uses("off") && "yes" }
    ); }
    function steps(log = []) {
      if (uses("off")) log.push(rare());
      if (log) if (uses("off") || uses("a=b")) log.push(1); else log.push(rare());
      for (const n of [2]) if (uses("off")) log.push(n);
      return [...log, uses("off") && rare()];
    }
    if (uses("off")) rare();
    console.log(JSON.stringify([pick(), steps()]));"""
    (tmp_path / "entry.js").write_text(source)
    script = bundle_script(tmp_path / "entry.js", tmp_path, frozenset(["on", "a=b"])).text
    ran = subprocess.run([needs.program("node"), "-e", script], capture_output=True, text=True, check=True)
    assert ran.stdout == '[{"kept":"yes"},[1,false]]\n'
    assert "RARE" not in script
    assert "FOLDED" not in script


def test_a_kept_bundle_is_used_only_while_every_module_reads_the_same(tmp_path, monkeypatch):
    (tmp_path / "main.js").write_text('import { word } from "./word.js";\nconsole.log(word);')
    (tmp_path / "word.js").write_text('export const word = "old";')
    first = bundle_script(tmp_path / "main.js", tmp_path)
    with monkeypatch.context() as later_run:
        later_run.setattr(script_cache, "_held", {})
        later_run.delattr(js_linker, "link_modules")
        assert bundle_script(tmp_path / "main.js", tmp_path) == first
    (tmp_path / "word.js").write_text('export const word = "new";')
    assert "new" in bundle_script(tmp_path / "main.js", tmp_path).text


def test_only_the_latest_bundles_are_kept(tmp_path, monkeypatch):
    monkeypatch.setenv("MCP_DESIGNER_CACHE", str(tmp_path))
    monkeypatch.setattr(script_cache, "_MAX_KEPT", 2)
    (tmp_path / "main.js").write_text("console.log(1);")
    for feature in "abcd":
        bundle_script(tmp_path / "main.js", tmp_path, frozenset(feature))
    assert len(list((tmp_path / "scripts").iterdir())) == 2
