"""tinycss2's tokens, each with its place in the source, so that it can be copied as it was written."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

MAX_DEPTH = 100
BLANK = ("whitespace", "comment")
_SAME_LENGTH_BREAKS = str.maketrans("\r\f", "\n\n")


class Token(NamedTuple):
    # tinycss2's type, or for punctuation the characters themselves.
    kind: str
    # A name or a string with its escapes read; for an error, its kind.
    value: str
    text: str
    start: int
    # For brackets and functions: what is inside, and the offset of the closing bracket.
    children: tuple["Token", ...] = ()
    close: int | None = None

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class Item(NamedTuple):
    """A rule, which has a block, or a declaration or statement, which may have a semicolon."""

    head: Sequence[Token]
    block: Token | None = None
    semicolon: Token | None = None


def tokenize(source: str) -> tuple[Token, ...]:
    """Raises RecursionError past MAX_DEPTH."""
    import tinycss2

    # The last line break falls inside whatever was left open, which tells that it was.
    padded = source.replace("\r\n", " \n").translate(_SAME_LENGTH_BREAKS) + "\n"
    lines = [0, *accumulate(len(line) + 1 for line in padded.split("\n"))]

    def convert(nodes: list[Any], limit: int, depth: int) -> tuple[Token, ...]:
        if depth > MAX_DEPTH:
            raise RecursionError
        starts = [lines[node.source_line - 1] + node.source_column - 1 for node in nodes]
        tokens = []
        for node, start, end in zip(nodes, starts, [*starts[1:], limit], strict=False):
            kind, text = node.type, source[start:end]
            if kind == "literal":
                tokens.append(Token(node.value, "", text, start))
            elif kind == "function" or kind.endswith("block"):
                name, inside = (node.name, node.arguments) if kind == "function" else ("", node.content)
                close = end if end == len(padded) else end - 1
                children = convert(inside, close, depth + 1)
                tokens.append(Token(kind, name, text, start, children, min(close, len(source))))
            elif text:
                value = node.kind if kind == "error" else getattr(node, "value", "")
                tokens.append(Token(kind, value if isinstance(value, str) else "", text, start))
        return tuple(tokens)

    return convert(tinycss2.parse_component_value_list(padded), len(padded), 0)


def significant(tokens: Sequence[Token]) -> list[Token]:
    return [token for token in tokens if token.kind not in BLANK]


def descendants(tokens: Sequence[Token]) -> Iterator[Token]:
    for token in tokens:
        yield token
        if token.children:
            yield from descendants(token.children)


def split_declaration(head: Sequence[Token]) -> tuple[Token, Sequence[Token]] | None:
    """The name, and all that follows the colon."""
    if head and head[0].kind == "ident":
        for index, token in enumerate(head[1:], 1):
            if token.kind not in BLANK:
                return (head[0], head[index + 1 :]) if token.kind == ":" else None
    return None


def items_in(tokens: Sequence[Token], *, top_level: bool = False) -> Iterator[Item]:
    """tinycss2's own division loses the offsets, and cuts a custom property short at a brace."""
    head: list[Token] = []
    for token in tokens:
        if token.kind == ";" and (not top_level or (head and head[0].kind == "at-keyword")):
            yield Item(head, semicolon=token)
            head = []
        elif token.kind == "{} block" and (top_level or not _is_custom_property(head)):
            yield Item(head, token)
            head = []
        elif head or not (token.kind in BLANK or (top_level and token.kind in ("<!--", "-->"))):
            head.append(token)
    if head:
        yield Item(head)


def _is_custom_property(head: Sequence[Token]) -> bool:
    return split_declaration(head) is not None and head[0].value.startswith("--")
