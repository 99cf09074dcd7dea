"""Merges token documents and follows their aliases, `$ref` and `$extends`."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from designer.base.errors import DesignerError
from designer.theme.colour import Colour
from designer.theme.importing.literals import literal, modified
from designer.theme.importing.source import (
    DANGLING,
    MAX_VALUE_LENGTH,
    Tokens,
    UnusableError,
    refuse_circle,
    refuse_too_many,
    scheme_named,
    words_of,
)
from designer.theme.model import Scheme
from designer.theme.token_groups import pointer_steps as pointer_steps

ALIAS = re.compile(r"\{([^{}]+)\}")
_NOT_TOKENS = {"type", "description", "comment", "name", "version", "id"}
Node = dict[str, Any]


def is_token(node: Any) -> bool:
    """Older files write `value` with no `$`, which can also be the name of a token in a group."""
    if not isinstance(node, dict):
        return True
    inner = node.get("value")
    is_child = isinstance(inner, dict) and bool(inner.keys() & {"$value", "value"}) and "unit" not in inner
    return "$value" in node or "$ref" in node or ("value" in node and not is_child)


def merged(documents: Iterable[Mapping[str, Any]]) -> Node:
    """Groups join, and a later token replaces an earlier one."""
    result: Node = {}
    for document in documents:
        for key, child in document.items():
            both_groups = key in result and not is_token(child) and not is_token(result[key])
            result[key] = merged((result[key], child)) if both_groups else child
    return result


def mode_value(node: Any, scheme: Scheme, depth: int = 3) -> Any:
    """A token's value for one scheme, where it keeps several: under `$extensions`, or as `darkValue`."""
    if not isinstance(node, dict) or not depth:
        return None
    for key, inner in node.items():
        if scheme_named(key) == scheme and set(words_of(key)) <= {scheme, "mode", "theme", "value"}:
            return inner.get("$value", inner) if isinstance(inner, dict) else inner
    return next((found for inner in node.values() if (found := mode_value(inner, scheme, depth - 1))), None)


class TokenTree:
    def __init__(self, document: Node, file: Path, mode: Scheme | None = None) -> None:
        self._document, self._file, self._mode = document, file, mode
        self._known: dict[str, Any] = {}
        self._groups: dict[tuple[str, ...], Node] = {}
        self._visited = self._count = 0
        self.nodes: dict[str, tuple[Node, str]] = dict(self._walk(document, (), "", []))

    def _walk(
        self, group: Node, path: tuple[str, ...], kind: str, extended: list[str]
    ) -> Iterator[tuple[str, tuple[Node, str]]]:
        if (base := self._base_of(group)) is not None:
            refuse_circle(".".join(base), extended, self._file)
            extended, group = [*extended, ".".join(base)], self._inherited(group, [".".join(path)])
        kind = str(group.get("$type", group["type"] if isinstance(group.get("type"), str) else kind))
        for key, child in group.items():
            self._visited += 1
            refuse_too_many(self._visited // 4, self._file)
            if (key.startswith("$") and key != "$root") or (
                key in _NOT_TOKENS and not isinstance(child, dict)
            ):
                continue
            if is_token(child) and self._base_of(child) is None:
                self._count += 1
                refuse_too_many(self._count, self._file)
                node = child if isinstance(child, dict) else {"$value": child}
                yield ".".join((*path, key)), (node, str(node.get("$type", node.get("type", kind))))
            else:
                yield from self._walk(child, (*path, key), kind, extended)

    def _base_of(self, node: Any) -> tuple[str, ...] | None:
        """The group that this one extends, by `$extends` or by a `$ref` to a group."""
        if not isinstance(node, dict) or not (named := node.get("$extends", node.get("$ref"))):
            return None
        named = str(named.get("$ref") if isinstance(named, dict) else named)
        steps = tuple(pointer_steps(named) if named.startswith("#") else named.strip("{}").split("."))
        if "$extends" in node:
            return steps
        target: Any = self._document
        for step in steps:
            target = None if is_token(target) else target.get(step)
        return None if is_token(target) or not named.startswith("#") else steps

    def _inherited(self, group: Node, trail: list[str]) -> Node:
        if (base := self._base_of(group)) is None:
            return group
        refuse_circle(".".join(base), trail, self._file)
        if base not in self._groups:
            target: Any = self._document
            for at, step in enumerate(base):
                if isinstance(target, dict) and step not in target:
                    target = self._inherited(target, [*trail, ".".join(base[:at])])
                target = target.get(step) if isinstance(target, dict) else None
            if not isinstance(target, dict):
                raise DesignerError(f"{trail[-1]} extends {'.'.join(base)}, which is not a group", self._file)
            self._groups[base] = self._inherited(target, [*trail, ".".join(base)])
        own = {key: child for key, child in group.items() if key not in ("$extends", "$ref")}
        return merged((self._groups[base], own))

    def tokens(self) -> Tokens:
        tokens = Tokens()
        for name, (_, kind) in self.nodes.items():
            shown = name.removesuffix(".$root")
            try:
                raw = self._value(name, [])
                # A text style is of use for its font and its size.
                is_style = isinstance(raw, dict) and "fontFamily" in raw
                parts = [
                    (f"{shown}.{key}", key, raw.get(key)) for key in ("fontFamily", "fontSize") if is_style
                ]
                for part, part_kind, value in parts or [(shown, kind, raw)]:
                    tokens.values[part], tokens.kinds[part] = literal(part, part_kind, value), part_kind
            except UnusableError as error:
                tokens.unusable[shown] = str(error)
        return tokens

    def _value(self, name: str, trail: list[str]) -> Any:
        names = (name, f"{name}.$root", name.removesuffix(".value"), name.removesuffix(".$value"))
        if not (found := next((each for each in names if each in self.nodes), None)):
            raise UnusableError(DANGLING)
        refuse_circle(found, trail, self._file)
        if found not in self._known:
            self._known[found] = self._own_value(self.nodes[found][0], [*trail, found])
        return self._known[found]

    def _own_value(self, node: Node, trail: list[str]) -> Any:
        written = (self._mode and mode_value(node, self._mode)) or node.get("$value", node.get("value", node))
        value = self._filled(written, trail)
        extensions = node.get("$extensions")
        studio = extensions.get("studio.tokens") if isinstance(extensions, dict) else None
        change = studio.get("modify") if isinstance(studio, dict) else None
        change = {"type": "alpha", "value": node["alpha"]} if "alpha" in node else change
        if isinstance(change, dict) and isinstance(colour := literal("", "color", value), Colour):
            parts = {key: self._as_text(self._filled(part, trail)) for key, part in change.items()}
            return modified(colour, parts).css
        return value

    def _filled(self, value: Any, trail: list[str]) -> Any:
        if isinstance(value, str):
            if whole := ALIAS.fullmatch(value.strip()):
                return self._value(whole[1], trail)
            if value.startswith("$") and value[1:] in self.nodes:
                return self._value(value[1:], trail)
            text = ALIAS.sub(
                lambda alias: self._as_text(self._value(alias[1], trail)), value[:MAX_VALUE_LENGTH]
            )
            return text[: MAX_VALUE_LENGTH + 1]
        if isinstance(value, list):
            return [self._filled(item, trail) for item in value]
        if not isinstance(value, dict):
            return value
        if "$ref" in value:
            return self._pointed_at(str(value["$ref"]), trail)
        return {key: self._filled(item, trail) for key, item in value.items()}

    def _pointed_at(self, pointer: str, trail: list[str]) -> Any:
        if not pointer.startswith("#"):
            cause = f"{trail[-1]} refers to another file, {pointer}"
            raise DesignerError(f"{cause}. Join files with a resolver, or import their folder", self._file)
        steps = pointer_steps(pointer)
        end = steps.index("$value") if "$value" in steps else len(steps)
        part = self._value(".".join(steps[:end]), trail)
        try:
            for step in steps[end + 1 :]:
                part = part[int(step) if isinstance(part, list) else step]
        except (LookupError, TypeError, ValueError):
            raise UnusableError(DANGLING) from None
        return part

    @staticmethod
    def _as_text(value: Any) -> str:
        """For an alias inside a sum or a colour function."""
        if isinstance(value, dict | list):
            value = literal("", "", value)
        return value.css if isinstance(value, Colour) else str(value)
