"""Writes a layout's expressions for places in the data."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from designer.infer.paths import EACH, Items, Steps

# The formats that a layout has a filter of the same name for.
FORMAT_FILTERS = ("money", "number", "percent", "date", "datetime", "words", "plain")
_NAME = re.compile(r"[A-Za-z_]\w*", re.ASCII)
_TAKEN = re.compile("data|input|state|host|loop|error|row|value|option|self|true|false|none|and|or|not|in|if")


def quoted(text: str) -> str:
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"


def literal(text: str) -> str:
    """Fixed text that came from the data, and so may hold a template's signs."""
    return braced(quoted(text)) if re.search(r"\{[{%#]", text) else text


def braced(expression: str) -> str:
    return f"{{{{ {expression} }}}}"


def filtered(expression: str, name: str, **keywords: str) -> str:
    """Each keyword's value is an expression."""
    given = ", ".join(f"{key}={value}" for key, value in keywords.items())
    return f"{expression} | {name}({given})" if given else f"{expression} | {name}"


def joined(expressions: Iterable[str], between: str) -> str:
    """Those of the values that are there."""
    return f"[{', '.join(expressions)}] | where('item') | join({quoted(between)})"


def members(base: str, steps: Steps) -> str:
    """Past a list, it gives that member of each item."""
    for at, step in enumerate(steps):
        if isinstance(step, Items):
            whole, rest = base if step is EACH else f"{base}[1:]", steps[at + 1 :]
            if not rest:
                return whole
            if all(isinstance(key, str) and _NAME.fullmatch(key) for key in rest):
                return filtered(whole, "map", attribute=quoted(".".join(map(str, rest))))
            each = f"{whole} | each({quoted(members('item', rest))})"
            return filtered(each, "flatten") if EACH in rest else each
        if isinstance(step, int):
            base += f"[{step}]"
        else:
            base += f".{step}" if _NAME.fullmatch(step) else f"[{quoted(step)}]"
    return base


@dataclass(frozen=True)
class Source:
    """The sample data, and the names that stand for places in it."""

    data: Any
    names: Mapping[str, Steps] = field(default_factory=lambda: {"data": ()})
    units: Mapping[str, str] = field(default_factory=dict)

    def nearest(self, steps: Steps) -> tuple[str, Steps]:
        """The name that is closest to this place, and the way on from it."""
        around = [name for name, start in self.names.items() if steps[: len(start)] == start]
        name = max(reversed(around), key=lambda name: len(self.names[name]))
        return name, steps[len(self.names[name]) :]

    def expression(self, steps: Steps) -> str:
        return members(*self.nearest(steps))

    def with_name(self, name: str, steps: Steps) -> "Source":
        return Source(self.data, {**self.names, name: steps}, self.units)

    def item_name(self, plural: str) -> str:
        """`hotel` for hotels, unless that name is in use."""
        last = plural.rpartition(" ")[2]
        name = re.sub(r"(?<=ss)es$|(?<=[cs]h)es$|(?<!s)s$", "", re.sub(r"(?<!mov)ies$", "y", last))
        base = name if name != last and _NAME.fullmatch(name) and not _TAKEN.fullmatch(name) else "item"
        numbered = (f"{base}{number}" for number in range(2, len(self.names) + 3))
        return next(free for free in (base, *numbered) if free not in self.names)
