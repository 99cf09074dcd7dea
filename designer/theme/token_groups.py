"""Finds the tokens in the groups of a theme's files, with those that a group takes from one it extends."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from designer.base.errors import DesignerError
from designer.base.limits import MAX_TOKENS
from designer.base.parsing import line_of_key
from designer.theme.model import SCHEMES, Scheme

Keys = tuple[str, ...]
_MAX_EXTENDS = 16


def schemes_of(file: Path) -> set[str]:
    """`dark.tokens.json` and `brand-dark.tokens.json` are dark; a file that names neither is for both."""
    return set(re.split(r"[._ -]", file.name.lower())) & set(SCHEMES)


def pointer_steps(pointer: str) -> list[str]:
    return [unquote(step).replace("~1", "/").replace("~0", "~") for step in pointer.split("/")[1:]]


def refuse_too_many(count: int, file: Path) -> None:
    if count > MAX_TOKENS:
        raise DesignerError(f"there are more tokens than the limit of {MAX_TOKENS:,}", file)


@dataclass(frozen=True)
class TokenFile:
    path: Path
    text: str

    def applies_to(self, scheme: Scheme) -> bool:
        return not self.schemes or scheme in self.schemes

    @property
    def schemes(self) -> set[str]:
        return schemes_of(self.path)

    def error(self, key: str, cause: str) -> DesignerError:
        return DesignerError(cause, self.path, line_of_key(self.text, key))


@dataclass(frozen=True)
class Entry:
    """A token or a group, as written."""

    file: TokenFile
    path: Keys
    kind: str | None
    node: dict[str, Any]

    @property
    def is_token(self) -> bool:
        return bool(self.path) and ("$value" in self.node or "$ref" in self.node)


Entries = dict[Keys, Entry]


def entries_of(documents: Mapping[TokenFile, dict[str, Any]]) -> Entries:
    """The tokens. A later file overrides an earlier one."""
    tokens: Entries = {}
    groups: Entries = {}
    for file, document in documents.items():
        for entry in _walk(file, document, (), None):
            if entry.is_token:
                tokens[entry.path] = entry
            elif entry.path not in groups or "$extends" in entry.node:
                groups[entry.path] = entry
            refuse_too_many(len(tokens), file.path)
    waiting = {path: group for path, group in groups.items() if "$extends" in group.node}
    while waiting:
        _extend(next(iter(waiting.values())), tokens, groups, waiting, ())
    for entry in list(tokens.values()):
        value = entry.node.get("$value")
        # CSS's `font` has no place for it.
        if entry.kind == "typography" and isinstance(value, dict) and "letterSpacing" in value:
            path = (*entry.path[:-1], f"{entry.path[-1]}-letter-spacing")
            tokens.setdefault(path, Entry(entry.file, path, "dimension", {"$value": value["letterSpacing"]}))
    return tokens


def _walk(file: TokenFile, node: dict[str, Any], path: Keys, kind: str | None) -> Iterator[Entry]:
    yield (entry := Entry(file, path, node.get("$type", kind), node))
    for key, child in () if entry.is_token else node.items():
        if key.startswith("$") and key != "$root":
            continue
        if not isinstance(child, dict):
            name = ".".join((*path, key))
            raise file.error(key, f'"{name}" is neither a group nor a token with a "$value"')
        yield from _walk(file, child, (*path, key), entry.kind)


def _extend(
    group: Entry, tokens: Entries, groups: Entries, waiting: Entries, trail: tuple[Keys, ...]
) -> None:
    named = group.node["$extends"]
    named = str(named.get("$ref") if isinstance(named, dict) else named)
    base = tuple(pointer_steps(named) if named.startswith("#") else named.strip("{}").split("."))
    key, name = group.path[-1] if group.path else "$extends", ".".join(group.path)
    if group.path in trail or len(trail) > _MAX_EXTENDS or _is_within(group.path, base):
        cause = f"extends groups in a circle, or more than {_MAX_EXTENDS} in a row"
        raise group.file.error(key, f'"{name}" {cause}')
    for path in list(waiting):
        if path in waiting and (_is_within(path, base) or _is_within(base, path)) and path != group.path:
            _extend(waiting[path], tokens, groups, waiting, (*trail, group.path))
    inherited = [token for path, token in tokens.items() if _is_within(path, base) and path != base]
    if not inherited and base not in groups:
        raise group.file.error(key, f'"{name}" extends {named}, which is not a group')
    for token in inherited:
        path = (*group.path, *token.path[len(base) :])
        own = tokens.get(path, Entry(group.file, path, None, token.node))
        tokens[path] = replace(own, kind=own.kind or token.kind)
    refuse_too_many(len(tokens), group.file.path)
    if base in groups:
        kind = group.kind or groups[base].kind
        groups[group.path] = replace(group, kind=kind)
        for path, token in tokens.items():
            if not token.kind and _is_within(path, group.path):
                tokens[path] = replace(token, kind=kind)
    del waiting[group.path]


def _is_within(path: Keys, group: Keys) -> bool:
    return path[: len(group)] == group
