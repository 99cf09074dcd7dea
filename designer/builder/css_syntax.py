"""Finds the mistakes in a style sheet."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from designer.base.errors import DesignerError
from designer.builder.css_tokens import Token, descendants, items_in, split_declaration, tokenize

_NEVER_CLOSED = "what starts here is never closed; look for a missing or extra }, ) or */"
_CAUSES = {
    "bad-string": "a quote is never closed",
    "bad-url": "a url() is malformed",
    **{closer: f"this {closer} closes nothing" for closer in "})]"},
}


def check_syntax(path: Path, source: str) -> tuple[Token, ...]:
    """Browsers skip broken CSS in silence; a designer needs to hear of it. Returns the sheet's tokens."""
    try:
        tokens = tokenize(source)
    except RecursionError:
        raise DesignerError("the rules are nested too deeply", path) from None
    except ValueError:
        raise DesignerError("this is not valid CSS: a number is too long", path) from None
    for cause, token, has_column in _mistakes(tokens, len(source)):
        line = source.count("\n", 0, token.start) + 1
        column = token.start - source.rfind("\n", 0, token.start)
        raise DesignerError(cause, path, line, column if has_column else None)
    return tokens


def _mistakes(tokens: Sequence[Token], length: int) -> Iterator[tuple[str, Token, bool]]:
    for head, block, semicolon in items_in(tokens, top_level=True):
        if not semicolon and (not block or block.close == length):
            yield _NEVER_CLOSED, head[0] if head else tokens[-1], False
        yield from _mistakes_in_item(head, block)
    if tokens and tokens[-1].kind == "comment" and not tokens[-1].text[2:].endswith("*/"):
        yield _NEVER_CLOSED, tokens[-1], False


def _mistakes_in_item(head: Sequence[Token], block: Token | None) -> Iterator[tuple[str, Token, bool]]:
    for token in descendants(head):
        if token.kind == "error":
            yield f"this is not valid CSS: {_CAUSES.get(token.value, _NEVER_CLOSED)}", token, True
    if block:
        for item in items_in(block.children):
            yield from _mistakes_in_item(item.head, item.block)
    elif head and head[0].kind != "at-keyword":
        if not (declaration := split_declaration(head)):
            yield 'this is not valid CSS: expected "property: value;" here', head[0], True
        elif not head[0].value.startswith("--") and any(token.kind == ":" for token in declaration[1]):
            yield "this is not valid CSS: a ; is missing after this", head[0], False
