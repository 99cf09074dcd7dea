"""Reads style sheets: imports inlined, mistakes named, white space removed."""

import os
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from urllib.parse import unquote

from designer.base import bundled
from designer.base.errors import DesignerError
from designer.base.files import read_text
from designer.builder.css_cache import parsed_sheet
from designer.builder.css_rules import Rule, Rules, css_of, walk

# In an app's folder, it stands in for the template's style sheet.
STYLE_COPY = "template.css"
MAX_IMPORTS, MAX_IMPORT_DEPTH = 500, 20
# A browser ignores these after any other rule but a `@layer` statement.
LEADING = ("import", "namespace")


def bundle_styles(path: Path, within: Path, seen: set[Path] | None = None) -> str:
    return css_of(load_styles(path, within, seen))


def load_styles(path: Path, within: Path, seen: set[Path] | None = None) -> Rules:
    """A template's part appears once, where it is first asked for. The user's imports act as in a browser."""
    seen = set() if seen is None else seen
    leading: list[Rule] = []
    loads = count()

    def load(file: Path, importers: tuple[Path, ...], *, conditional: bool) -> Iterator[Rule]:
        if file in importers or (file in seen and within == bundled.TEMPLATES):
            return
        if next(loads) > MAX_IMPORTS or len(importers) > MAX_IMPORT_DEPTH:
            limits = f"{MAX_IMPORTS} in all, {MAX_IMPORT_DEPTH} deep"
            raise DesignerError(f"there are too many imports (the limit is {limits})", path)
        seen.add(file)
        opening, rest = _split_opening(parsed_sheet(file, read_text(file, within)))
        for rule in opening:
            if imported := imported_file(file, rule):
                heads = rule.imports[1:]
                inner = tuple(load(imported, (*importers, file), conditional=conditional or bool(heads)))
                for head in heads:
                    inner = (Rule(head, inner, head[1:].partition(" ")[0]),)
                yield from inner
            elif rule.keyword not in LEADING:
                yield rule
            elif conditional:
                cause = f"move this @{rule.keyword} to {path.name}: this file is imported with a layer or a condition"
                raise DesignerError(cause, file)
            else:
                leading.append(rule)
                yield rule
        yield from rest

    return _without_repeats(_hoisted(list(load(path, (), conditional=False)), leading))


def imported_file(importer: Path, rule: Rule) -> Path | None:
    """None unless the rule imports a file, as against an address with a scheme or a host."""
    address = rule.imports[0].strip() if rule.imports else ""
    name = address.partition("#")[0].partition("?")[0]
    if not name or name.startswith("//") or ":" in name.partition("/")[0]:
        return None
    return Path(os.path.normpath(importer.parent / unquote(name).replace("\0", "\ufffd")))


def _split_opening(rules: Rules) -> tuple[list[Rule], list[Rule]]:
    """The statements that open a sheet, and the rest. A file imported too late counts as imported in time."""
    opening: list[Rule] = []
    rest: list[Rule] = []
    for rule in rules:
        in_time = not rest and rule.body is None and rule.keyword in (*LEADING, "layer")
        if rule.keyword != "charset":
            (opening if in_time or imported_file(Path(), rule) else rest).append(rule)
    return opening, rest


def _hoisted(rules: list[Rule], leading: list[Rule]) -> list[Rule]:
    """Moves the imports that stay imports above the rules that were inlined before them."""
    if not leading:
        return rules
    start = next(at for at, rule in enumerate(rules) if rule.keyword != "layer" or rule.body is not None)
    moved = set(map(id, leading))
    first = sorted(leading, key=lambda rule: rule.keyword)
    return [*rules[:start], *first, *(rule for rule in rules[start:] if id(rule) not in moved)]


def _without_repeats(rules: list[Rule]) -> Rules:
    """Of a file imported twice the later copy wins, so the earlier only matters for the order of layers."""
    last = {id(rule): at for at, rule in enumerate(rules)}
    return tuple(
        rule
        for at, rule in enumerate(rules)
        if last[id(rule)] == at or any(inner.keyword in ("layer", "import") for inner in walk((rule,)))
    )
