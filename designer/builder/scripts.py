"""Joins a template's JavaScript modules into one script that holds only what is used.

This is no general bundler. It relies on the house style in docs/templates.md: named relative
imports, and top-level statements that start in the first column.
"""

import os
import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import rjsmin

from designer.base.errors import DesignerError
from designer.base.files import read_text
from designer.builder.built import Origin

_IMPORT = re.compile(r'^import\s+(?:\{[\w\s,$]*\}\s*from\s*)?"(\.[^"]+)";', re.MULTILINE)
_COMMENT = re.compile(r"^[ \t]*/\*(?:(?!\*/).)*\*/[ \t]*$", re.MULTILINE | re.DOTALL)
_DECLARATION = re.compile(r"(?:export\s+)?(?:async\s+)?(function\*?|class|const|let)\s+([\w$]+)")
_NAME = re.compile(r"(?:(?<![\w$.])|(?<=\.\.\.))[A-Za-z_$][\w$]*")


@dataclass(frozen=True)
class Script:
    text: str
    # One for each line of the text.
    origins: tuple[Origin, ...]


@dataclass(frozen=True)
class _Statement:
    declares: str | None
    removable: bool
    uses: frozenset[str]
    lines: tuple[tuple[str, Origin], ...]


@dataclass(frozen=True)
class _Module:
    imports: tuple[str, ...]
    statements: tuple[_Statement, ...]


def safe_in_script(code: str) -> str:
    """Escapes what would end a script element early. Inside strings the meaning is the same."""
    return re.sub(r"<(?=/script|!--)", r"\\x3C", code, flags=re.IGNORECASE)


def bundle_script(entry: Path, within: Path) -> Script:
    statements: list[_Statement] = []
    _collect(entry, within, set(), statements)
    lines = [line for statement in _used(statements) for line in statement.lines]
    body = "\n".join(text for text, _ in lines)
    return Script(safe_in_script(f'(()=>{{"use strict";{body}}})()'), tuple(origin for _, origin in lines))


def _collect(path: Path, within: Path, seen: set[Path], statements: list[_Statement]) -> None:
    if path in seen:
        return
    seen.add(path)
    module = _parse(path, read_text(path, within))
    for target in module.imports:
        _collect(Path(os.path.normpath(path.parent / target)), within, seen, statements)
    statements += module.statements


def _used(statements: list[_Statement]) -> list[_Statement]:
    declared: dict[str, _Statement] = {}
    for statement in statements:
        if (
            statement.declares
            and (first := declared.setdefault(statement.declares, statement)) is not statement
        ):
            other = first.lines[0][1][0].name
            raise DesignerError(f"{statement.declares} is declared in {other} too", *statement.lines[0][1])
    needed: set[str] = set()
    queue = [statement for statement in statements if not statement.removable]
    while queue:
        fresh = (queue.pop().uses & declared.keys()) - needed
        needed |= fresh
        queue += (declared[name] for name in fresh)
    return [statement for statement in statements if not statement.removable or statement.declares in needed]


def _blank(match: re.Match[str]) -> str:
    return "\n" * match[0].count("\n")


@lru_cache(maxsize=256)
def _parse(path: Path, source: str) -> _Module:
    source = _COMMENT.sub(_blank, source)
    groups: list[list[tuple[str, Origin]]] = []
    for number, line in enumerate(_IMPORT.sub(_blank, source).split("\n"), 1):
        if re.match(r"import\b|export\s+(default|\{|\*)", line):
            raise DesignerError(
                "only named, relative imports and exported declarations are bundled", path, number
            )
        if not line.strip() or line.lstrip().startswith("//"):
            continue
        if not groups or re.match(r"[A-Za-z_$(\[]", line):
            groups.append([])
        groups[-1].append((line, (path, number)))
    return _Module(tuple(_IMPORT.findall(source)), tuple(map(_statement, groups)))


def _statement(lines: list[tuple[str, Origin]]) -> _Statement:
    declaration = _DECLARATION.match(lines[0][0])
    kept: list[tuple[str, Origin]] = []
    for line, origin in lines:
        code: str = rjsmin.jsmin(line.removeprefix("export "))
        # Line breaks stay, so that an error can be traced to its source line; bare brackets need none.
        if kept and re.fullmatch(r"[)\]};,]*", code):
            before = kept[-1][0].removesuffix(";") if code.startswith("}") else kept[-1][0]
            kept[-1] = (before.removesuffix(",") + code, kept[-1][1])
        else:
            kept.append((code, origin))
    return _Statement(
        declares=declaration[2] if declaration else None,
        removable=declaration is not None and declaration[1] != "let",
        uses=frozenset(_NAME.findall("\n".join(code for code, _ in kept))),
        lines=tuple(kept),
    )
