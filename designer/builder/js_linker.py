"""Joins JavaScript modules into one script that holds only what is used, under short names."""

import os
import re
import string
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path

from designer.base.errors import DesignerError
from designer.base.files import read_text
from designer.builder.built import Origin
from designer.builder.js_module import Module, parse_module
from designer.builder.js_shrinker import Statement, short_name
from designer.builder.script_cache import Bundle, Script
from designer.builder.scripts import safe_in_script

# A top-level name, and the file that declares it.
_Symbol = tuple[Path, str]
# Globals that no page replaces, so that a shorter name for one stays true.
_FIXED = {"Array", "JSON", "Map", "Math", "Number", "Object", "Set", "document", "undefined"}
# How a member or a key is written once its name is in a variable.
_COMPUTED = {"?.": "?.[{}]", ".": "[{}]", ":": "[{}]"}


def link_modules(entries: Sequence[Path], within: Path, features: frozenset[str]) -> Bundle:
    modules: dict[Path, Module] = {}
    sources: dict[Path, str] = {}

    def collect(path: Path) -> None:
        """In the order in which modules run: each after those that it imports."""
        if path not in sources:
            sources[path] = read_text(path, within)
            module = parse_module(path, sources[path], features)
            for file in module.files:
                collect(_beside(path, file))
            modules[path] = module

    for path in entries:
        collect(path)
    return _link(tuple(modules.items())), sources


@lru_cache(maxsize=1024)
def _beside(path: Path, relative: str) -> Path:
    return Path(os.path.normpath(path.parent / relative))


@lru_cache(maxsize=32)
def _link(modules: tuple[tuple[Path, Module], ...]) -> Script:
    statements = [(path, statement) for path, module in modules for statement in module.statements]
    homes = {(path, name): statement for path, statement in statements for name in statement.declares}
    scopes = {path: _scope(path, module, homes) for path, module in modules}

    # Declarations that nothing reaches are left out.
    uses: Counter[_Symbol] = Counter()
    queue = [(path, statement) for path, statement in statements if not statement.declares]
    kept = {id(statement) for _, statement in queue}
    while queue:
        path, statement = queue.pop()
        for symbol in filter(None, map(scopes[path].get, statement.parts[1::2])):
            uses[symbol] += 1
            if id(homes[symbol]) not in kept:
                kept.add(id(homes[symbol]))
                queue.append((symbol[0], homes[symbol]))

    written = [(path, statement) for path, statement in statements if id(statement) in kept]
    repeats = _repeats(part for _, statement in written for part in statement.parts[1::2])
    # Capitals, because local names are in lower case.
    ranked = sorted([*uses.items(), *repeats.items()], key=lambda pair: -pair[1])
    short = {key: short_name(rank, string.ascii_uppercase + "$_") for rank, (key, _) in enumerate(ranked)}

    def shortened(part: str, scope: dict[str, _Symbol]) -> str:
        value, form = _sharing(part)
        name = short.get(scope.get(part) or value)
        return form.format(name) if name else part.removeprefix(":")

    code, origins = list[str](), list[Origin]()
    in_let = False
    for path, statement in sorted(written, key=lambda pair: not pair[1].hoisted):
        if statement.parts != (";",):
            parts, scope = list(statement.parts), scopes[path]
            parts[1::2] = (shortened(part, scope) for part in parts[1::2])
            follows_let, in_let = in_let, parts[0].startswith(("let ", "let{", "let["))
            if follows_let and in_let:
                code[-1], parts[0] = code[-1][:-1] + ",", parts[0][3:].lstrip(" ")
            code.append("".join(parts))
            origins += ((path, line) for line in statement.lines)
    body = _declaration({short[value]: value for value in repeats}) + "\n".join(code)
    return Script(safe_in_script(f'(()=>{{"use strict";{body}}})()'), tuple(origins))


@lru_cache(maxsize=4096)
def _sharing(part: str) -> tuple[str, str]:
    """The value that a variable would hold for it, and how that variable would be written in its place."""
    for mark, form in _COMPUTED.items():
        if part.startswith(mark):
            name = part.removeprefix(mark)
            return name if name[0] in "\"'" else f'"{name}"', form
    return part, "{}"


def _repeats(parts: Iterable[str]) -> Counter[str]:
    """The strings, property names and globals that take less room when written once and given a name."""
    counts, saved = Counter[str](), Counter[str]()
    for part, count in Counter(parts).items():
        value, form = _sharing(part)
        if value[0] in "\"'" or value in _FIXED:
            counts[value] += count
            saved[value] += count * (len(part.removeprefix(":")) - len(form.format("A0")))
    return Counter({value: count for value, count in counts.items() if saved[value] > len(f"A0,{value}") - 1})


def _declaration(values: dict[str, str]) -> str:
    """Plain strings are shortest as one text that is split."""
    plain = {name: value[1:-1] for name, value in values.items() if re.fullmatch(r'"[^|\\]*"', value)}
    parts = [f"{name}={value}" for name, value in values.items() if name not in plain]
    if plain:
        parts.append(f'[{",".join(plain)}]="{"|".join(plain.values())}".split("|")')
    return f"const {','.join(parts)};" if parts else ""


def _scope(path: Path, module: Module, homes: dict[_Symbol, Statement]) -> dict[str, _Symbol]:
    """What each top-level name means in one module. Any other name is the browser's."""
    scope = {name: (path, name) for statement in module.statements for name in statement.declares}
    for local, (file, name) in module.imports.items():
        scope[local] = (_beside(path, file), name)
        if scope[local] not in homes:
            raise DesignerError(f"{name} is imported from {file}, which does not declare it", path)
    return scope
