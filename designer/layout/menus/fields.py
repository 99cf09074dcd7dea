"""The fields of the sample data, as the names in a scope reach them."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

from designer.layout.expressions import ITEM, MEMBER, DataPath, Scope
from designer.layout.menus.source import literal, member, steps_of

_SAMPLED, _MAX_MEMBERS, _MAX_SHOWN = 200, 500, 60
_GROUPS = "#groups"
_QUANTITIES = ("quantity", "qty", "hours", "nights", "units", "count")
_BUILT_IN = {
    "host": {"locale": "en-US", "scheme": "light", "display_mode": "inline", "touch": False},
    "loop": {"index": 1, "first": True, "last": False, "length": None},
    "error": {"title": None, "message": None},
}


@dataclass(frozen=True)
class Field:
    name: str
    expression: str
    # What it holds in the sample data: one value, or one for each item of the lists round it.
    values: tuple[Any, ...] = ()
    # For a figure that is worked out from a list: the field of `item` whose unit it has.
    like: str = ""

    @property
    def sample(self) -> Any:
        return next((value for value in self.values if value is not None), None)

    @property
    def is_list(self) -> bool:
        return isinstance(self.sample, list)

    @property
    def is_object(self) -> bool:
        return isinstance(self.sample, dict)

    @property
    def is_number(self) -> bool:
        return type(self.sample) in (int, float)

    @property
    def summary(self) -> str:
        sample = self.sample
        if isinstance(sample, list):
            return f"{len(sample):,} item{'s' * (len(sample) != 1)}"
        if sample is None or isinstance(sample, dict):
            return ""
        if isinstance(sample, bool):
            return "yes" if sample else "no"
        text = " ".join(sample[: _MAX_SHOWN * 2].split()) if isinstance(sample, str) else json.dumps(sample)
        return text if len(text) <= _MAX_SHOWN else f"{text[:_MAX_SHOWN]}…"

    def at(self, key: str | int) -> "Field":
        if isinstance(key, int):
            values = [each[key] for each in self.values if isinstance(each, list) and key < len(each)]
        else:
            values = [each[key] for each in self.values if isinstance(each, dict) and key in each]
        return Field(str(key), member(self.expression, key), tuple(values))

    def members(self) -> list["Field"]:
        keys = dict.fromkeys(key for each in self.values if isinstance(each, dict) for key in each)
        return [self.at(key) for key in islice(keys, _MAX_MEMBERS)]

    def item(self, name: str) -> "Field":
        items = (item for each in self.values if isinstance(each, list) for item in each)
        return Field(name, name, tuple(islice(items, _SAMPLED)))

    def leaves(self, depth: int = 3) -> Iterator["Field"]:
        """The plain values in it, other than within lists."""
        if not self.is_object and not self.is_list:
            yield self
        for each in self.members() if depth else ():
            yield from each.leaves(depth - 1)

    def figures(self) -> list["Field"]:
        """What can be worked out from a list."""
        found, item = [Field(f"count of {self.name}", f"{self.expression} | length")], self.item("item")
        if isinstance(item.sample, str):
            found.append(Field(f"all {self.name}", f"{self.expression} | join(', ')"))
        for leaf in item.leaves():
            if (by := attribute_of(leaf)) is not None and _is_figure(leaf):
                each = f"{self.expression} | map(attribute={literal(by)})" if by else self.expression
                total = f"sum(attribute={literal(by)})" if by else "sum"
                name = leaf.name if by else self.name
                found.append(Field(f"sum of {name}", f"{self.expression} | {total}", like=leaf.expression))
                for word, end in (("lowest", "min"), ("highest", "max")):
                    found.append(Field(f"{word} {name}", f"{each} | {end}", like=leaf.expression))
        for product in item.products():
            total = f"{self.expression} | each({literal(product.expression)}) | sum"
            found.append(Field(f"sum of {product.name}", total, like=product.like))
        return found

    def products(self) -> list["Field"]:
        """Its quantity times each of its other figures, as on a line of a bill."""
        figures = [each for each in self.members() if _is_figure(each)]
        counts = [each for each in figures if each.name.lower() in _QUANTITIES]
        return [
            Field(
                f"{count.name} × {each.name}", f"{count.expression} * {each.expression}", like=each.expression
            )
            for count in counts[:1]
            for each in figures
            if each is not count and each.name.lower() != "id"
        ]


def _is_figure(field: Field) -> bool:
    """APIs often give amounts as decimal strings."""
    whole, point, part = str(field.sample).lstrip("-").partition(".")
    return field.is_number or bool(point and whole.isdecimal() and part.isdecimal())


def attribute_of(field: Field) -> str | None:
    """As `sort` and `sum` name a field of an item. They cannot name a key that has a dot or a comma."""
    keys = [str(key) for key in steps_of(field.expression)[1:]]
    return None if {".", ","} & set("".join(keys)) else ".".join(keys)


class Samples:
    def __init__(self, data: Any, arguments: Mapping[str, Any], state: Mapping[str, Any]) -> None:
        self._roots = {"data": data, "input": dict(arguments), "state": dict(state), **_BUILT_IN}

    def at(self, path: DataPath | None, name: str = "") -> Field:
        found = Field(name, name, (self._roots.get(path[0]),) if path else ())
        for step in path[1:] if path else ():
            if step == _GROUPS:
                found = Field(name, name, ([{"grouper": None, "list": found.sample}],))
            elif step == MEMBER:
                found = Field(name, name, tuple(each.sample for each in found.members()))
            else:
                found = found.item(name) if step == ITEM else found.at(step)
        return Field(name, name, found.values)

    def names(self, scope: Scope) -> list[Field]:
        """The innermost item comes first, and names whose values are unknown follow the data."""
        own = [name for name in reversed(list(scope)) if name not in self._roots]
        order = dict.fromkeys((*filter(scope.get, own), "data", *own, *self._roots))
        return [self.at(scope[name], name) for name in order if name in scope]

    def find(self, scope: Scope, expression: str) -> Field | None:
        """The field that an expression names, or the figure that it works out."""
        if product := re.fullmatch(r"\(?(([\w.]+)\.\w+ \* [\w.]+)\)?", expression):
            holder = self.find(scope, product[2])
            return (
                next((each for each in holder.products() if each.expression == product[1]), None)
                if holder
                else None
            )
        head, pipe, _ = expression.partition(" | ")
        steps = steps_of(head)
        if not steps or (name := str(steps[0])) not in scope:
            return None
        found = self.at(scope[name], name)
        for step in steps[1:]:
            found = found.at(step)
        if pipe:
            return next((each for each in found.figures() if each.expression == expression), None)
        return found

    def nearest(self, scope: Scope) -> Field:
        """The item that repeats here, or else the data."""
        return self.names(scope)[0]


def reach(scope: Scope, path: DataPath) -> tuple[str, DataPath]:
    """The name that comes nearest to a path, and the steps that are left from there."""
    fitting = [(name, own) for name, own in scope.items() if own and path[: len(own)] == own]
    fitting += [
        (f"{name}.list", own[:-2])
        for name, own in scope.items()
        if own and own[-2:] == (_GROUPS, ITEM) and path[: len(own) - 2] == own[:-2]
    ]
    name, own = max(reversed(fitting), key=lambda each: len(each[1]))
    return name, path[len(own) :]


def key_of(item: Field) -> Field | None:
    """The field that tells a list's items apart."""
    for each in sorted(item.members(), key=lambda each: each.name.lower() != "id"):
        named = each.name.lower() in ("id", "uuid", "key", "sku", "slug", "code")
        is_unique = isinstance(each.sample, str | int) and len(set(map(str, each.values))) == len(item.values)
        if is_unique and (named or each.name.endswith(("_id", "Id", "ID"))):
            return each
    return None
