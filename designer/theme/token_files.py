"""Reads a folder of W3C design-token files (format 2025.10) into a Theme."""

import math
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Any

from designer.base.errors import DesignerError
from designer.base.files import read_text, visible
from designer.base.parsing import parse_json
from designer.theme.colour import Colour
from designer.theme.model import SCHEMES, Pair, Scheme, Theme, Token
from designer.theme.token_groups import Entries, Entry, TokenFile, entries_of, pointer_steps
from designer.theme.token_groups import schemes_of as schemes_of
from designer.theme.values import plain_css, to_colour, to_css

EXTENSION = "mcp-app-designer"
_ALIAS = re.compile(r"\{([^{}]+)\}")
_MAX_HOPS = 16
# For one token. Lists of references to such lists would multiply without end.
_MAX_REFERENCES = 200
# Stands for a token's own value in the CSS by which it follows the host.
OWN_VALUE = "$value"


def our_extension(node: Mapping[str, Any]) -> dict[str, Any]:
    extensions = node.get("$extensions")
    ours = extensions.get(EXTENSION) if isinstance(extensions, dict) else None
    return ours if isinstance(ours, dict) else {}


def load_theme(folder: Path, within: Path) -> Theme:
    paths = visible(folder, "*.tokens.json")
    if not paths:
        raise DesignerError("there is no *.tokens.json file here, so the project has no theme", folder)
    return theme_from_texts({path: read_text(path, within) for path in paths})


def theme_from_texts(texts: Mapping[Path, str]) -> Theme:
    return _read_theme(tuple(TokenFile(path, texts[path]) for path in sorted(texts)))


@lru_cache(maxsize=8)
def _read_theme(files: tuple[TokenFile, ...]) -> Theme:
    # Files for both schemes come first, so that a scheme's own file overrides them.
    documents = {file: _document(file) for file in sorted(files, key=lambda file: bool(file.schemes))}
    tokens = {
        scheme: _read_scheme(tuple(file for file in documents if file.applies_to(scheme)))
        for scheme in SCHEMES
    }
    # The light rule only overrides the dark one, so an app in light sees dark's values for the rest.
    tokens["light"] = tokens["dark"] | tokens["light"]
    tokens["dark"] = tokens["dark"] | {n: t for n, t in tokens["light"].items() if n not in tokens["dark"]}

    name, pairs, banned = "Untitled", list[Pair](), list[Colour]()
    for file, document in documents.items():
        ours = our_extension(document)
        name = str(ours.get("name", name))
        pairs += _pairs(file, ours.get("pairs", []), tokens)
        banned += _banned(file, ours.get("banned", []))
    return Theme(name, tokens, tuple(pairs), tuple(banned), {file.path: file.text for file in files})


# A step of a colour drag changes one file, and so one scheme.
@lru_cache(maxsize=8)
def _read_scheme(files: tuple[TokenFile, ...]) -> dict[str, Token]:
    entries = entries_of({file: _document(file) for file in files})
    tokens: dict[str, Token] = {}
    for path, entry in entries.items():
        token = _token(path, entries)
        other = tokens.get(token.name, token)
        # One file may override another's token under either spelling.
        if other.file == token.file and other.css != token.css:
            both = f'"{".".join(other.keys)}" and "{".".join(path)}"'
            raise entry.file.error(path[-1], f"{both} would both be --{token.name}. Rename one of them")
        tokens[token.name] = token
    return tokens


@lru_cache(maxsize=16)
def _document(file: TokenFile) -> dict[str, Any]:
    document = parse_json(file.text, file.path)
    if not isinstance(document, dict):
        raise DesignerError("a token file holds one JSON object", file.path, 1)
    return document


def _name(path: tuple[str, ...]) -> str:
    return re.sub(r"[^\w-]+", "-", "-".join(part for part in path if part != "$root"))


def _token(path: tuple[str, ...], entries: Entries) -> Token:
    entry, name = entries[path], _name(path)
    try:
        kind, value = _resolve(entry, entries, 0, count())
        colour = to_colour(value) if kind == "color" else None
        css = own_css = to_css(kind, value)
        leader = _leader(entry, entries) if colour else None
        if pattern := _host_css(entry):
            plain_css(pattern.replace(OWN_VALUE, "0"))
            css = pattern.replace(OWN_VALUE, own_css)
        elif colour and leader and _host_css(leader):
            css = f"var(--{_name(leader.path)})"
            if colour.alpha < 1:
                css = f"rgb(from {css} r g b/{colour.alpha:.4g})"
    except ValueError as error:
        raise entry.file.error(path[-1], f"token {name}: {error}") from error
    return Token(
        name=name,
        css=css,
        colour=colour,
        description=str(entry.node.get("$description", "")),
        file=entry.file.path,
        keys=path,
        kind=kind,
        follows=_name(leader.path) if leader else None,
        from_host=css != own_css,
        own_css=own_css,
        value=value,
        host_css=pattern,
    )


def _host_css(entry: Entry) -> str:
    return str(our_extension(entry.node).get("css", ""))


def _leader(entry: Entry, entries: Entries) -> Entry | None:
    """The token that an alias names, or whose components a tint borrows."""
    value = entry.node.get("$value", entry.node)
    target = _target(value, entries)
    if not target and isinstance(value, dict):
        target = _target(value.get("components"), entries)
    return target[0] if target and target[1] in ([], ["components"]) else None


def _resolve(entry: Entry, entries: Entries, hops: int, followed: Iterator[int]) -> tuple[str | None, Any]:
    """A token's type and value, with every alias and `$ref` followed."""
    if hops > _MAX_HOPS:
        raise ValueError(f"its references go round in a circle, or are more than {_MAX_HOPS} in a row")
    if next(followed) > _MAX_REFERENCES:
        raise ValueError(f"it leads to more than {_MAX_REFERENCES} references")
    value = entry.node.get("$value", entry.node)
    target = _target(value, entries)
    if target and not target[1]:
        kind, resolved = _resolve(target[0], entries, hops + 1, followed)
        return entry.kind or kind, resolved
    components = _target(value.get("components"), entries) if isinstance(value, dict) else None
    if components and components[1] == ["components"]:
        # A tint follows the colour whose components it borrows; its own hex is only a fallback.
        source = to_colour(_resolve(components[0], entries, hops + 1, followed)[1])
        value = {"hex": source.hex, "alpha": value.get("alpha", 1)}
    return entry.kind, _expand(value, entries, hops, followed)


def _expand(value: Any, entries: Entries, hops: int, followed: Iterator[int]) -> Any:
    if target := _target(value, entries):
        part = _resolve(target[0], entries, hops + 1, followed)[1]
        try:
            for step in target[1]:
                part = part[int(step) if isinstance(part, list) else step]
        except (LookupError, TypeError, ValueError):
            raise ValueError(f"{value['$ref']} points at nothing") from None
        return part
    if isinstance(value, dict):
        return {key: _expand(item, entries, hops, followed) for key, item in value.items()}
    return [_expand(item, entries, hops, followed) for item in value] if isinstance(value, list) else value


def _target(value: Any, entries: Entries) -> tuple[Entry, list[str]] | None:
    """The token that a reference names and the steps into its value; None for a plain value."""
    if isinstance(value, str) and (alias := _ALIAS.fullmatch(value)):
        reference, path, steps = value, alias[1].split("."), []
    elif isinstance(value, dict) and "$ref" in value:
        reference = str(value["$ref"])
        token, _, inner = reference.removeprefix("#/").partition("/$value")
        path, steps = pointer_steps(f"/{token}"), pointer_steps(inner)
    else:
        return None
    if tuple(path) not in entries:
        raise ValueError(f"{reference} names no token")
    return entries[tuple(path)], steps


def _pairs(file: TokenFile, declared: Any, tokens: dict[Scheme, dict[str, Token]]) -> list[Pair]:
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
    except (LookupError, TypeError, ValueError, OverflowError):
        raise file.error("pairs", 'each pair needs a "foreground", "backgrounds" and a "ratio"') from None
    for pair in pairs:
        if not math.isfinite(pair.required):
            raise file.error("pairs", "a pair's ratio is a number such as 4.5")
        for name in (pair.foreground, pair.background, pair.tint or pair.background):
            found = [tokens[scheme].get(str(name)) for scheme in SCHEMES]
            if not all(token and token.colour for token in found):
                raise file.error("pairs", f"a pair names {name!r}, which is not a colour token")
    return pairs


def _banned(file: TokenFile, declared: Any) -> list[Colour]:
    try:
        return [to_colour(value) for value in (declared if isinstance(declared, list) else [declared])]
    except ValueError as error:
        raise file.error("banned", f"banned: {error}") from None
