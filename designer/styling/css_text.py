"""A style sheet's rules and declarations, with their offsets in the text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from designer.builder.css_tokens import BLANK, Item, Token, items_in, significant, split_declaration, tokenize

# White space beside these means nothing.
_SEPARATORS = (">", "+", "~", ",", "<", "=", "/", "*=", "^=", "$=", "|=", "~=")
_NTH = {"even": ["2n"], "odd": ["2n", "+", "1"]}


@dataclass(frozen=True)
class Declaration:
    name: str
    # Of its name; then of its value, without `!important`.
    lead: int
    start: int
    end: int
    important: bool = False
    has_semicolon: bool = True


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
        return tuple(head for head in self.within if head.lower().startswith(("@media", "@supports")))


def _tokens(text: str) -> tuple[Token, ...]:
    """A sheet that the build refuses for its depth or its numbers has nothing to edit."""
    try:
        return tokenize(text)
    except (RecursionError, ValueError):
        return ()


def components(text: str, start: int, end: int) -> list[tuple[int, int]]:
    """The spans of a value's parts, which white space, comments, commas and slashes divide."""
    runs = groupby(_tokens(text[start:end]), lambda token: token.kind in (*BLANK, ",", "/"))
    parts = [list(run) for divides, run in runs if not divides]
    return [(start + part[0].start, start + part[-1].end) for part in parts]


def same_words(one: str, other: str) -> bool:
    """Whether two selectors or conditions differ only in ways that a browser respells."""
    return _normalised(one) == _normalised(other)


@lru_cache(maxsize=2048)
def _normalised(head: str) -> tuple[str, ...]:
    tokens = [token for token in _tokens(head) if token.kind != "comment"]
    kinds = [token.kind for token in tokens]
    # A browser names a condition without its keyword, and puts `&` before a nested selector.
    has_prefix = kinds[:1] == ["at-keyword"] or kinds[:2] in (["&", kind] for kind in ("whitespace", *">+~"))
    return tuple(_words(tokens[has_prefix:]))


def _words(tokens: Sequence[Token], *, spaces: bool = True) -> list[str]:
    """A space between two parts of a selector stays: `.a .b` is not `.a.b`. So does the case of a class."""
    words: list[str] = []
    for token in tokens:
        last = words[-1] if words else ","
        if token.kind in BLANK:
            words += [" "] * (token.kind == "whitespace" and spaces and last not in (" ", *_SEPARATORS))
            continue
        after_bracket = words[-2:] == [")", " "] and token.value.lower() in ("and", "or")
        after_star = last == "*" and token.kind in (".", "hash", ":", "[] block")
        after_space = last == " " and token.kind in _SEPARATORS
        if after_bracket or after_star or after_space or last == token.kind == ":":
            words.pop()
        words += _spelling(token, last)
    return words[:-1] if words[-1:] == [" "] else words


def _spelling(token: Token, before: str) -> list[str]:
    if token.close is not None:
        inside = _words(token.children, spaces=token.kind == "function")
        if token.value.lower().startswith("nth-") and inside:
            inside = _NTH.get(inside[0], inside[:1]) + inside[1:]
        return [f"{token.value.lower()}{'[' if token.kind == '[] block' else '('}", *inside, ")"]
    if token.kind == "string" or (token.kind == "ident" and before.endswith("=")):
        return [f'"{token.value}"']
    if token.kind == "hash":
        return [f"#{token.value}"]
    if token.kind == "ident":
        return [token.value if before == "." else token.value.lower()]
    # `2n+1` and `2n + 1` are different tokens.
    return ["+", token.text[1:]] if token.kind == "number" and token.text[0] == "+" else [token.text.lower()]


@lru_cache(maxsize=64)
def blocks_in(text: str) -> tuple[Block, ...]:
    """Outer before inner, in the order of the text."""

    def walk(items: list[Item], within: tuple[str, ...]) -> Iterator[Block]:
        for tokens, block, _ in items:
            if block is None or block.close is None:
                continue
            start = tokens[0].start if tokens else block.start
            head, inner = text[start : block.start].strip(), list(items_in(block.children))
            yield Block(head, within, start, block.close, tuple(filter(None, map(_declaration, inner))))
            yield from walk(inner, (*within, head))

    return tuple(walk(list(items_in(_tokens(text), top_level=True)), ()))


def _declaration(item: Item) -> Declaration | None:
    if item.block or not (parts := split_declaration(item.head)):
        return None
    name, value = parts[0], significant(parts[1])
    important = len(value) > 1 and value[-2].kind == "!" and value[-1].value.lower() == "important"
    value = value[:-2] if important else value
    after_colon = significant(item.head)[1].end
    start, end = (value[0].start, value[-1].end) if value else (after_colon, after_colon)
    spelt = name.value if name.value.startswith("--") else name.value.lower()
    return Declaration(spelt, name.start, start, end, important, item.semicolon is not None)
