"""Shrinks one top-level statement without changing what it does."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from tree_sitter import Node

from designer.builder.js_forms import short_name
from designer.builder.js_printer import Printer
from designer.builder.js_scopes import (
    FUNCTIONS,
    declared,
)
from designer.builder.js_syntax import mistake
from designer.builder.js_usage import Usage

__all__ = ["Shrinker", "Statement", "mistake", "short_name"]
from designer.builder.js_writer import MARK


@dataclass(frozen=True)
class Statement:
    # Code takes turns with what the bundle may shorten: a name, a "string", a .member, a ?.member or a :key.
    parts: tuple[str, ...]
    # The source line behind each line of the code.
    lines: tuple[int, ...]
    declares: tuple[str, ...]
    # A function that became a `let`, and so has to go before the code that calls it.
    hoisted: bool
    is_class: bool
    usage: Usage
    # The outer names that it does more with than call.
    values: frozenset[str]
    # The names that the code binds inside itself.
    local_names: frozenset[str]
    # The same statement, in which what it declares keeps its `const`, its `function` and its name.
    exact: Callable[[], "Statement"]


class Shrinker:
    """Drops comments, spaces and the branches that `uses("feature")` rules out, and shortens local names."""

    def __init__(self, path: Path, features: frozenset[str]) -> None:
        self._path = path
        self._features = features

    def statement(self, node: Node, *, exact: bool = False) -> Statement:
        """A use can follow its declaration, so a first pass that proves too bold is made again."""
        declares = tuple(declared(node))
        own = set(declares if exact else ())
        done = Printer(self._path, self._features, node, Usage(assigned=own, named=own), set(), exact)
        if done.needs_function or done.is_wrong():
            usage = Usage(assigned=own | done.usage.assigned, named=own | done.usage.named)
            taken = done.outer | done.function_names
            done = Printer(self._path, self._features, node, usage, taken, exact or done.needs_function)
        return Statement(
            parts=tuple(done.writer.text.split(MARK)),
            lines=tuple(done.writer.lines),
            declares=declares,
            hoisted=node.type in FUNCTIONS,
            is_class=node.type == "class_declaration",
            usage=done.usage,
            values=frozenset(done.values),
            local_names=frozenset([*done.kept_names, *done.short_names]),
            exact=cache(lambda: self.statement(node, exact=True)),
        )
