"""Writes tokens as they were spelt, without the comments and white space that mean nothing."""

from collections.abc import Sequence
from typing import Literal

from designer.builder.css_tokens import BLANK, Token, split_declaration

Context = Literal["selector", "value", "query", "feature", "other"]
SELECTOR_FUNCTIONS = ("is", "not", "has", "where")
# The punctuation that needs no space on either side.
_TIGHT: dict[Context, tuple[str, ...]] = {
    "selector": (",", ">", "+", "~"),
    "value": (",", "/", "!"),
    "query": (",",),
    "feature": (",", ":", "<", ">", "=", "/"),
    "other": (",",),
}
# Without a space these would become one token, such as `<=`, `/*`, `-->` or the range `u+a`.
_JOINS_NEXT, _JOINS_PREVIOUS = ("u", "U", "-", "--"), {"=": ("<", ">", "~"), "*": ("/",), "*=": ("/",)}
# A script or a style query can read these values letter for letter.
_VERBATIM_DESCRIPTORS = ("initial-value", "result")


def minify(tokens: Sequence[Token], context: Context) -> str:
    parts: list[str] = []
    previous: Token | None = None
    gap: set[str] = set()
    for token in tokens:
        if token.kind in BLANK:
            gap.add(token.kind)
            continue
        if previous and gap:
            parts.append(_separator(previous, token, gap, context))
        gap.clear()
        parts.append(_spelling(token, context))
        previous = token
    return "".join(parts)


def minify_declaration(name: Token, value: Sequence[Token]) -> str:
    if not name.value.startswith("--") and name.value.lower() not in _VERBATIM_DESCRIPTORS:
        return f"{name.text}:{minify(value, 'value')}"
    filled = [index for index, token in enumerate(value) if token.kind != "whitespace"]
    if not filled:
        # Older browsers take an empty value only when it is a space.
        return f"{name.text}:{' ' * bool(value)}"
    text = "".join(token.text for token in value[filled[0] : filled[-1] + 1])
    return f"{name.text}:{text}" + "\n" * (value[filled[-1]].kind == "\\")


def _separator(left: Token, right: Token, gap: set[str], context: Context) -> str:
    joins = left.text in _JOINS_NEXT or left.kind in _JOINS_PREVIOUS.get(right.kind, ())
    if not joins and (left.kind in _TIGHT[context] or right.kind in _TIGHT[context]):
        return ""
    if "whitespace" not in gap:
        return "/**/"
    # An escape such as `\31` would take the space as its own end.
    return "/**/ " if "comment" in gap and "\\" in left.text else " "


def _spelling(token: Token, context: Context) -> str:
    if token.close is None:
        if context == "value" and token.text.startswith("0."):
            return token.text[1:]
        # A backslash is a token of its own only before a line break.
        return "\\\n" if token.kind == "\\" else token.text
    name = token.value.lower()
    if not token.children or name == "style" or name.startswith("--"):
        return token.text
    opener = token.text[: token.children[0].start - token.start]
    return opener + minify(token.children, _context_inside(token, context)) + token.text[-1]


def _context_inside(token: Token, outer: Context) -> Context:
    if outer == "selector":
        # Bare brackets hold the selectors of `@scope`.
        return outer if token.kind == "() block" or token.value.lower() in SELECTOR_FUNCTIONS else "other"
    if outer in ("query", "feature"):
        return "feature" if token.kind == "() block" else "other"
    return outer


def minify_head(head: Sequence[Token], *, has_block: bool) -> str:
    """All of a rule before its block, or of a declaration or statement before its semicolon."""
    if head and head[0].kind == "at-keyword":
        contexts: dict[str, Context] = {"media": "query", "container": "query", "scope": "selector"}
        return minify(head, contexts.get(head[0].value.lower(), "other"))
    if not has_block and (declaration := split_declaration(head)):
        return minify_declaration(*declaration)
    return minify(head, "selector")
