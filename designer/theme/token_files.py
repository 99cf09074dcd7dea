"""Reads a folder of W3C design-token files (format 2025.10) into a Theme."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from designer.base.errors import DesignerError
from designer.base.files import read_text, visible
from designer.base.parsing import line_of_key, parse_json
from designer.theme.model import SCHEMES, Pair, Scheme, Theme, Token
from designer.theme.values import to_colour, to_css

EXTENSION = "mcp-app-designer"
_ALIAS = re.compile(r"\{([^{}]+)\}")
_MAX_HOPS = 16


@dataclass(frozen=True)
class _File:
    path: Path
    text: str

    def applies_to(self, scheme: Scheme) -> bool:
        return not self.schemes or scheme in self.schemes

    @property
    def schemes(self) -> set[str]:
        """`dark.tokens.json` and `brand-dark.tokens.json` are dark; a file that names neither is both."""
        return set(re.split(r"[._ -]", self.path.name.lower())) & set(SCHEMES)

    def error(self, key: str, cause: str) -> DesignerError:
        return DesignerError(cause, self.path, line_of_key(self.text, key))


@dataclass(frozen=True)
class _Entry:
    file: _File
    kind: str | None
    node: dict[str, Any]


_Entries = dict[tuple[str, ...], _Entry]


def load_theme(folder: Path, within: Path) -> Theme:
    paths = visible(folder, "*.tokens.json")
    if not paths:
        raise DesignerError("there is no *.tokens.json file here, so the project has no theme", folder)
    return _read_theme(tuple(_File(path, read_text(path, within)) for path in paths))


@lru_cache(maxsize=4)
def _read_theme(files: tuple[_File, ...]) -> Theme:
    # Files for both schemes come first, so that a scheme's own file overrides them.
    documents = {file: _document(file) for file in sorted(files, key=lambda file: bool(file.schemes))}
    tokens: dict[Scheme, dict[str, Token]] = {}
    for scheme in SCHEMES:
        entries: _Entries = {}
        for file, document in documents.items():
            if file.applies_to(scheme):
                entries.update(_walk(file, document, (), None))
        tokens[scheme] = {token.name: token for token in (_token(path, entries) for path in entries)}
    # The light rule only overrides the dark one, so an app in light sees dark's values for the rest.
    tokens["light"] = tokens["dark"] | tokens["light"]
    tokens["dark"] = tokens["dark"] | {n: t for n, t in tokens["light"].items() if n not in tokens["dark"]}

    name, pairs = "Untitled", list[Pair]()
    for file, document in documents.items():
        extensions = document.get("$extensions")
        ours = extensions.get(EXTENSION) if isinstance(extensions, dict) else None
        if isinstance(ours, dict):
            name = str(ours.get("name", name))
            pairs += _pairs(file, ours.get("pairs", []), tokens)
    return Theme(name, tokens, tuple(pairs))


def _document(file: _File) -> dict[str, Any]:
    document = parse_json(file.text, file.path)
    if not isinstance(document, dict):
        raise DesignerError("a token file holds one JSON object", file.path, 1)
    return document


def _walk(
    file: _File, node: dict[str, Any], path: tuple[str, ...], kind: str | None
) -> Iterator[tuple[tuple[str, ...], _Entry]]:
    kind = node.get("$type", kind)
    if path and ("$value" in node or "$ref" in node):
        yield path, _Entry(file, kind, node)
        return
    for key, child in node.items():
        if key.startswith("$") and key != "$root":
            continue
        if not isinstance(child, dict):
            raise file.error(
                key, f'"{".".join((*path, key))}" is neither a group nor a token with a "$value"'
            )
        yield from _walk(file, child, (*path, key), kind)


def _token(path: tuple[str, ...], entries: _Entries) -> Token:
    entry = entries[path]
    name = re.sub(r"[^\w-]+", "-", "-".join(part for part in path if part != "$root"))
    try:
        kind, value = _resolve(entry, entries, 0)
        colour = to_colour(value) if kind == "color" else None
        css = to_css(kind, value)
    except ValueError as error:
        raise entry.file.error(path[-1], f"token {name}: {error}") from error
    return Token(name, css, colour, str(entry.node.get("$description", "")), entry.file.path)


def _resolve(entry: _Entry, entries: _Entries, hops: int) -> tuple[str | None, Any]:
    """A token's type and value, with every alias and `$ref` followed."""
    if hops > _MAX_HOPS:
        raise ValueError("its references go round in a circle")
    value = entry.node.get("$value", entry.node)
    target = _target(value, entries)
    if target and not target[1]:
        kind, resolved = _resolve(target[0], entries, hops + 1)
        return entry.kind or kind, resolved
    components = _target(value.get("components"), entries) if isinstance(value, dict) else None
    if components and components[1] == ["components"]:
        # A tint follows the colour whose components it borrows; its own hex is only a fallback.
        source = to_colour(_resolve(components[0], entries, hops + 1)[1])
        value = {"hex": source.hex, "alpha": value.get("alpha", 1)}
    return entry.kind, _expand(value, entries, hops)


def _expand(value: Any, entries: _Entries, hops: int) -> Any:
    if target := _target(value, entries):
        part = _resolve(target[0], entries, hops + 1)[1]
        try:
            for step in target[1]:
                part = part[int(step) if isinstance(part, list) else step]
        except (LookupError, TypeError, ValueError):
            raise ValueError(f"{value['$ref']} points at nothing") from None
        return part
    if isinstance(value, dict):
        return {key: _expand(item, entries, hops) for key, item in value.items()}
    return [_expand(item, entries, hops) for item in value] if isinstance(value, list) else value


def _target(value: Any, entries: _Entries) -> tuple[_Entry, list[str]] | None:
    """The token that a reference names and the steps into its value; None for a plain value."""
    if isinstance(value, str) and (alias := _ALIAS.fullmatch(value)):
        reference, path, steps = value, alias[1].split("."), []
    elif isinstance(value, dict) and "$ref" in value:
        reference = str(value["$ref"])
        token, _, inner = reference.removeprefix("#/").partition("/$value")
        path, steps = token.split("/"), inner.split("/")[1:]
    else:
        return None
    if tuple(path) not in entries:
        raise ValueError(f"{reference} names no token")
    return entries[tuple(path)], steps


def _pairs(file: _File, declared: Any, tokens: dict[Scheme, dict[str, Token]]) -> list[Pair]:
    try:
        pairs = [
            Pair(
                item["foreground"],
                background,
                item.get("tint"),
                float(item["ratio"]),
                str(item.get("use", "")),
            )
            for item in declared
            for background in item["backgrounds"]
        ]
    except (LookupError, TypeError, ValueError):
        raise file.error("pairs", 'each pair needs a "foreground", "backgrounds" and a "ratio"') from None
    for pair in pairs:
        for name in (pair.foreground, pair.background, pair.tint or pair.background):
            found = [tokens[scheme].get(str(name)) for scheme in SCHEMES]
            if not all(token and token.colour for token in found):
                raise file.error("pairs", f"a pair names {name!r}, which is not a colour token")
    return pairs
