"""A style sheet's rules and declarations, with their offsets in the text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from typing import Any

import tinycss2

# tinycss2 tells where things start. These find where they end.
_PIECE = re.compile(r"""/\*.*?\*/|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\\.|.""", re.DOTALL)


@dataclass(frozen=True)
class Declaration:
    name: str
    # Of its name; then of its value, without `!important`.
    lead: int
    start: int
    end: int


@dataclass(frozen=True)
class Block:
    """A rule, or an at-rule such as `@media (…)`. `close` is the offset of its last brace."""

    head: str
    # The heads of the blocks round it.
    within: tuple[str, ...]
    start: int
    close: int
    declarations: tuple[Declaration, ...]

    @property
    def conditions(self) -> tuple[str, ...]:
        return tuple(head for head in self.within if head.startswith(("@media", "@supports")))


def _find_outside(text: str, start: int, stops: str) -> int:
    depth = 0
    for piece in _PIECE.finditer(text, start):
        if depth == 0 and len(piece[0]) == 1 and piece[0] in stops:
            return piece.start()
        depth += (piece[0] in ("(", "[", "{")) - (piece[0] in (")", "]", "}"))
    return len(text)


def components(text: str, start: int, end: int) -> list[tuple[int, int]]:
    """The spans of a value's parts, which white space, commas and slashes divide."""
    spans = []
    while start < end:
        stop = min(_find_outside(text[:end], start, " \t\n,/"), end)
        if stop > start:
            spans.append((start, stop))
        start = stop + 1
    return spans


def same_words(one: str, other: str) -> bool:
    """Whether two selectors or conditions differ only in ways that a browser respells."""

    def plain(text: str) -> str:
        text = re.sub(
            r"""/\*.*?\*/|["']|^@\w+|^&(?=[\s>+~])|\*(?=[.#:\[])""", "", text.lower(), flags=re.DOTALL
        )
        # A space between two parts of a selector stays: `.a .b` is not `.a.b`.
        text = re.sub(
            r" ?([>+~,<=/]|[*^$|]=) ?|(?<=[(\[:]) | (?=[)\]]|: )|(?<=\)) (?=and |or )",
            r"\1",
            " ".join(text.split()),
        )
        return text.replace("::", ":").replace("(even)", "(2n)").replace("(odd)", "(2n+1)")

    return plain(one) == plain(other)


@lru_cache(maxsize=64)
def blocks_in(text: str) -> tuple[Block, ...]:
    """Outer before inner, in the order of the text."""
    starts = [0, *accumulate(len(line) + 1 for line in re.split(r"[\n\f]", text))]

    def offset(node: Any) -> int:
        return int(starts[node.source_line - 1] + node.source_column - 1)

    def declaration(node: Any) -> Declaration:
        start = text.index(":", offset(node)) + 1
        value = text[start : _find_outside(text, start, ";}!")]
        return Declaration(
            node.name, offset(node), start + len(value) - len(value.lstrip()), start + len(value.rstrip())
        )

    def walk(nodes: list[Any], within: tuple[str, ...]) -> Iterator[Block]:
        for node in nodes:
            if node.type not in ("qualified-rule", "at-rule") or node.content is None:
                continue
            opener = _find_outside(text, offset(node), "{")
            head = text[offset(node) : opener].strip()
            inner = tinycss2.parse_blocks_contents(node.content, skip_comments=True, skip_whitespace=True)
            own = tuple(declaration(part) for part in inner if part.type == "declaration")
            yield Block(head, within, offset(node), _find_outside(text, opener + 1, "}"), own)
            yield from walk(inner, (*within, head))

    return tuple(walk(tinycss2.parse_stylesheet(text, skip_comments=True, skip_whitespace=True), ()))
