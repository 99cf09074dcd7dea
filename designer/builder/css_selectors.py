"""Reads from a selector the names that a page must hold for it to match."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from designer.builder.css_minify import SELECTOR_FUNCTIONS, minify
from designer.builder.css_tokens import Token, significant

# The states that are named in full wherever they are set.
_STATE_ATTRIBUTES = ("data-tone", "data-density")
_COMBINATORS = (">", "+", "~")
_PSEUDO_CLASSES = (
    *("hover", "active", "focus", "focus-visible", "focus-within", "checked", "disabled", "empty", "root"),
    *("first-child", "last-child", "only-child", "first-of-type", "last-of-type"),
)
_PSEUDO_ELEMENTS = ("before", "after", "placeholder", "backdrop", "marker")


class Selector(NamedTuple):
    text: str
    # Classes, ids and states; then tags, in lower case.
    names: tuple[str, ...]
    tags: tuple[str, ...]
    # One selector that a browser rejects disables its whole list, so only these may be taken out of one.
    surely_valid: bool


def selectors_in(head: Sequence[Token]) -> tuple[Selector, ...]:
    return tuple(_selector(tokens) for tokens in _split_list(head))


def _split_list(tokens: Sequence[Token]) -> list[list[Token]]:
    parts: list[list[Token]] = [[]]
    for token in tokens:
        if token.kind == ",":
            parts.append([])
        else:
            parts[-1].append(token)
    return parts


def _selector(written: Sequence[Token]) -> Selector:
    """Inside `:is()`, `:where()` and `:has()`, a name is needed if every choice needs it."""
    tokens = [token for token in written if token.kind != "comment"]
    names, tags = [], []
    for before, token in zip(["", *(token.kind for token in tokens)], tokens, strict=False):
        if token.kind == "hash" or (token.kind == "ident" and before == "."):
            names.append(token.value)
        elif token.kind == "ident" and before != ":":
            tags.append(token.value.lower())
        elif token.kind == "function" and before == ":" and token.value in ("is", "where", "has"):
            first, *others = selectors_in(token.children)
            names += [name for name in first.names if all(name in other.names for other in others)]
        elif token.kind == "[] block" and _is_plain_attribute(parts := significant(token.children)):
            names += [part.value for part in parts[2:] if parts[0].value in _STATE_ATTRIBUTES]
    # A namespace is no tag, and tinycss2 reads the start of `u+abbr` as a range of characters.
    if any(token.kind in ("|", "unicode-range") for token in tokens):
        names, tags = [], []
    return Selector(minify(written, "selector"), tuple(names), tuple(tags), _is_surely_valid(tokens))


def _is_plain_attribute(parts: Sequence[Token]) -> bool:
    return [part.kind for part in parts] in (["ident"], ["ident", "=", "ident"], ["ident", "=", "string"])


def _is_surely_valid(tokens: Sequence[Token], *, may_end_in_element: bool = True) -> bool:
    runs = [
        (between, list(run))
        for between, run in groupby(tokens, lambda token: token.kind in ("whitespace", *_COMBINATORS))
    ]
    compounds = [run for between, run in runs if not between]
    if not compounds or any(
        between and len(significant(run)) > (0 < index < len(runs) - 1)
        for index, (between, run) in enumerate(runs)
    ):
        return False
    last = compounds[-1]
    if may_end_in_element and [token.kind for token in last[-3:]] == [":", ":", "ident"]:
        compounds[-1] = last[:-3] if last[-1].value in _PSEUDO_ELEMENTS else last
    return all(map(_is_plain_compound, compounds))


def _is_plain_compound(tokens: Sequence[Token]) -> bool:
    rest = iter(tokens[1:] if tokens and tokens[0].kind in ("ident", "*") else tokens)
    for token in rest:
        if token.kind in (".", ":"):
            name = next(rest, token)
            is_plain = name.kind == "ident" if token.kind == "." else _is_plain_pseudo_class(name)
        elif token.kind == "hash":
            is_plain = token.text[1].isalpha() and token.text[1].isascii()
        else:
            is_plain = token.kind == "[] block" and _is_plain_attribute(significant(token.children))
        if not is_plain:
            return False
    return True


def _is_plain_pseudo_class(name: Token) -> bool:
    if name.kind == "function" and name.value in SELECTOR_FUNCTIONS and name.value != "has":
        return all(_is_surely_valid(part, may_end_in_element=False) for part in _split_list(name.children))
    return name.kind == "ident" and name.value in _PSEUDO_CLASSES
