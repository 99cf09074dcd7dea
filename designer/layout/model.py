"""A compiled layout, and the errors that name a place in one."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

from designer.base.errors import DesignerError
from designer.base.json_edit import locate
from designer.layout.expressions import DataPath, Scope

Keys = tuple[str | int, ...]
VIEWS = ("root", "loading", "empty", "error", "fullscreen")
_parsed = lru_cache(maxsize=4)(json.loads)


def address_of(keys: Keys) -> str:
    return ".".join(map(str, keys))


def keys_of(address: str) -> Keys:
    return tuple(int(key) if key.isdecimal() else key for key in address.split("."))


class LayoutError(DesignerError):
    """`node` is the address of the node at fault in the problem's file, and `keys` lead to the value."""

    node = ""
    keys: Keys = ()


@dataclass(frozen=True)
class Place:
    """A value in a layout's or a block's file."""

    file: Path
    text: str = field(repr=False)
    keys: Keys = ()
    # The node that it belongs to.
    node: Keys = ()
    # Within a block: the address of the instance in the app's layout.
    instance: str = ""

    def at(self, *keys: str | int) -> "Place":
        return Place(self.file, self.text, (*self.keys, *keys), self.node, self.instance)

    def as_node(self) -> "Place":
        return Place(self.file, self.text, self.keys, self.keys, self.instance)

    @property
    def address(self) -> str:
        """The node's `data-node` on the page."""
        return self.instance or address_of(self.node)

    @property
    def nodes(self) -> list[dict[str, Any]]:
        """The file's object, and each node on the way down to this one, as they were written."""
        trail = [_parsed(self.text)]
        for key in self.node:
            trail.append(trail[-1][key])
        return [each for each in trail if isinstance(each, dict)]

    @property
    def line(self) -> int:
        return self.text.count("\n", 0, locate(self.text, self.keys)[-1].lead) + 1

    def error(self, cause: str) -> LayoutError:
        node, within = address_of(self.node), address_of(self.keys[len(self.node) :])
        where = ", ".join(filter(None, (node, within)))
        error = LayoutError(f"{where}: {cause}" if where else cause, self.file, self.line)
        error.node, error.keys = node, self.keys
        return error


@dataclass(frozen=True)
class Translated:
    """What a `rewrite` gives for a text that differs by language."""

    text: str
    # By language: a text, or the forms of a plural by category.
    texts: Mapping[str, str | Mapping[str, str]] = field(default_factory=dict)
    # The expression that chooses among those forms.
    count: str = "none"
    # Whether it is one value from the data, which a language may have a label for.
    is_label: bool = False


@dataclass(frozen=True)
class Read:
    """An expression reads this path, as any value or as a number, date, list, url or picture."""

    path: DataPath
    kind: str
    place: Place


@dataclass
class Layout:
    # What the runtime is given.
    program: dict[str, Any] = field(default_factory=dict)
    types: set[str] = field(default_factory=set)
    # What `uses("…")` is true of: `TYPE`, `TYPE.PROPERTY`, `filter.NAME`, `action.NAME` and so on.
    features: set[str] = field(default_factory=set)
    # The look properties' rules, by "", "narrow" or "wide", and then by class.
    rules: dict[str, dict[str, str]] = field(default_factory=lambda: {"": {}, "narrow": {}, "wide": {}})
    reads: list[Read] = field(default_factory=list)
    # The names that each node's expressions can use, by its address.
    scopes: dict[str, Scope] = field(default_factory=dict)
    # Each action as it was written, with its name.
    actions: list[tuple[str, Mapping[str, Any], Place]] = field(default_factory=list)
    # Each fixed text as it was written, with its `{{ }}` parts.
    words: list[tuple[str, Place]] = field(default_factory=list)

    @property
    def css(self) -> str:
        always, narrow, wide = ("".join(rules.values()) for rules in self.rules.values())
        queries = (("width<400px", narrow), ("width>=600px", wide))
        return always + "".join(f"@media ({query}){{{rules}}}" for query, rules in queries if rules)

    def targets(self, action: str) -> list[str]:
        """The tools that its `tool` actions name, the apps of its `app` actions, and so on."""
        return list(dict.fromkeys(keys[name] for name, keys, _ in self.actions if name == action))
