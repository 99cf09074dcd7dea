"""Joins JavaScript modules into one script that holds only what is used, under short names."""

import os
import re
import string
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

from designer.base.errors import DesignerError
from designer.base.files import read_text
from designer.builder.built import Origin
from designer.builder.js_forms import short_names
from designer.builder.js_inline import safe_in_script
from designer.builder.js_lines import without_needless_breaks
from designer.builder.js_module import Module, parse_module
from designer.builder.js_sharing import declaration, fixed_globals, repeated, sharing, with_whole_helpers
from designer.builder.js_shrinker import Statement
from designer.builder.js_usage import ANY
from designer.builder.js_words import without_marks
from designer.builder.script_cache import Bundle, Script

# A top-level name, and the file that declares it.
_Symbol = tuple[Path, str]
# A statement, and the file that it is in.
_Placed = tuple[Path, Statement]
_Scopes = dict[Path, dict[str, _Symbol]]


def link_modules(entries: Sequence[Path], within: Path, features: frozenset[str]) -> Bundle:
    modules: dict[Path, Module] = {}
    sources: dict[Path, str] = {}

    def collect(path: Path) -> None:
        """In the order in which modules run: each after those that it imports."""
        if path not in sources:
            sources[path] = read_text(path, within)
            source = without_marks(sources[path], path, translated="languages" in features)
            module = parse_module(path, source, features)
            for file in module.files:
                collect(_beside(path, file))
            modules[path] = module

    for path in entries:
        collect(path)
    script = _link(tuple(modules.items()))
    return without_needless_breaks(script) if features & {"layout", "lean"} else script, sources


@lru_cache(maxsize=1024)
def _beside(path: Path, relative: str) -> Path:
    file = Path(os.path.normpath(path.parent / relative))
    if file.parts[-3:-1] == ("shared", "js") and not file.exists():
        # A template written for an earlier release names the shared modules without their folders.
        return next((moved for moved in sorted(file.parent.glob("*/*.js")) if _is_moved(file, moved)), file)
    return file


def _is_moved(old: Path, new: Path) -> bool:
    """The chart kit had its folder all along."""
    return new.name == old.name and new.parent.name != "chart"


@lru_cache(maxsize=32)
def _link(modules: tuple[tuple[Path, Module], ...]) -> Script:
    statements = [(path, statement) for path, module in modules for statement in module.statements]
    homes = {(path, name): statement for path, statement in statements for name in statement.declares}
    scopes = {path: _scope(path, module, homes) for path, module in modules}

    # Declarations that nothing reaches are left out.
    uses: Counter[_Symbol] = Counter()
    queue = [(path, statement) for path, module in modules for statement in module.with_effects]
    kept = {id(statement) for _, statement in queue}
    while queue:
        path, statement = queue.pop()
        for symbol in filter(None, map(scopes[path].get, statement.parts[1::2])):
            uses[symbol] += 1
            if id(homes[symbol]) not in kept:
                kept.add(id(homes[symbol]))
                queue.append((symbol[0], homes[symbol]))

    written = [(path, statement) for path, statement in statements if id(statement) in kept]
    exact = _noticed(written, scopes, homes)
    written = [
        (path, each.exact() if any((path, name) in exact for name in each.declares) else each)
        for path, each in written
    ]
    fixed = fixed_globals([statement for _, statement in written])
    written, helpers = with_whole_helpers(written, scopes, fixed)
    others = [part for path, each in written for part in each.parts[1::2] if part not in scopes[path]]
    repeats = repeated(others, fixed | helpers)
    counts: dict[_Symbol | str, int] = dict([*uses.items(), *repeats.items()])
    ranked = sorted(counts, key=lambda key: -counts[key])
    short = _short_names(ranked, written, scopes, {*others, *fixed})

    def shortened(part: str, scope: dict[str, _Symbol]) -> str:
        value, form = sharing(part)
        name = short.get(scope.get(part) or value)
        return form.format(name) if name else part.removeprefix(":")

    code, origins = list[str](), list[Origin]()
    in_let = False
    for path, statement in sorted(written, key=lambda pair: not pair[1].hoisted):
        if statement.parts != (";",):
            parts, scope = list(statement.parts), scopes[path]
            parts[1::2] = (shortened(part, scope) for part in parts[1::2])
            _drop_spaces_at_quotes(parts)
            follows_let, in_let = in_let, parts[0].startswith(("let ", "let{", "let["))
            if follows_let and in_let:
                code[-1], parts[0] = code[-1][:-1] + ",", parts[0][3:].lstrip(" ")
            code.append("".join(parts))
            origins += ((path, line) for line in statement.lines)
    body = declaration({short[value]: value for value in repeats}) + "\n".join(code)
    texts = " ".join(text for _, statement in written for text in _texts(statement))
    return Script(safe_in_script(f'(()=>{{"use strict";{body}}})()'), tuple(origins), texts)


def _short_names(
    ranked: list[_Symbol | str], written: list[_Placed], scopes: _Scopes, taken: set[str]
) -> dict[_Symbol | str, str]:
    """Each gets the first free name that is not a local one in a statement that mentions it."""
    hidden: defaultdict[_Symbol | str, set[str]] = defaultdict(set)
    for path, statement in written:
        for part in set(statement.parts[1::2]):
            hidden[scopes[path].get(part) or sharing(part)[0]] |= statement.local_names
    fresh = short_names(string.ascii_uppercase + "$_" + string.ascii_lowercase, taken)
    passed_over, short = list[str](), dict[_Symbol | str, str]()
    for key in ranked:
        while not (name := next((one for one in passed_over if one not in hidden[key]), "")):
            passed_over.append(next(fresh))
        passed_over.remove(name)
        short[key] = name
    return short


def _texts(statement: Statement) -> Iterator[str]:
    """Its strings, and the keys of a table of constants. Names and members never become text."""
    code = " ".join(statement.parts[::2])
    is_table = not statement.hoisted and "=>" not in code
    yield from (part for part in statement.parts[1::2] if part[-1] in "\"'" or (is_table and part[0] == ":"))
    if "`" in code or '"' in code:
        yield re.sub(r"(?<![\w-])[a-z](?![\w-])", "", code)


def _noticed(written: list[_Placed], scopes: _Scopes, homes: dict[_Symbol, Statement]) -> set[_Symbol]:
    """The declarations whose `const`, `function` or name some statement could miss."""
    noticed, functions, constructs_any = set[_Symbol](), set[_Symbol](), False
    for path, statement in written:
        scope, usage = scopes[path], statement.usage
        outer = {name: scope[name] for name in statement.values if name in scope}
        for name, symbol in outer.items():
            if name in usage.assigned and symbol[0] != path:
                raise DesignerError(
                    f"{name} is imported, so it cannot be assigned to", path, statement.lines[0]
                )
            if name in usage.assigned or name in usage.named:
                noticed.add(symbol)
            if homes[symbol].hoisted:
                functions.add(symbol)
            constructs_any |= name in usage.constructed and not homes[symbol].is_class
        constructs_any |= ANY in usage.constructed
    return noticed | functions if constructs_any else noticed


def _drop_spaces_at_quotes(parts: list[str]) -> None:
    """A string was given the spaces that a name in its place would need."""
    for at in range(1, len(parts), 2):
        if parts[at][0] in "\"'":
            parts[at - 1], parts[at + 1] = parts[at - 1].removesuffix(" "), parts[at + 1].removeprefix(" ")


def _scope(path: Path, module: Module, homes: dict[_Symbol, Statement]) -> dict[str, _Symbol]:
    """What each top-level name means in one module. Any other name is the browser's."""
    scope = {name: (path, name) for statement in module.statements for name in statement.declares}
    for local, (file, name) in module.imports.items():
        scope[local] = (_beside(path, file), name)
        if scope[local] not in homes:
            raise DesignerError(f"{name} is imported from {file}, which does not declare it", path)
    return scope
