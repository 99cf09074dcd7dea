"""The shorter ways to write a name or a token, and the places where brackets and braces matter."""

import re
import string
from collections.abc import Collection, Iterator
from itertools import chain, count

from tree_sitter import Node

from designer.builder.js_scopes import (
    text_of,
)
from designer.builder.js_syntax import ancestors
from designer.builder.js_usage import unbracketed
from designer.builder.js_writer import MARK

_ENDINGS = ["", *string.digits, *string.ascii_uppercase]
# Their first operand binds tighter than the `!` of `!0`.
_TIGHT = {"member_expression", "subscript_expression", "call_expression", "new_expression", "class_heritage"}
_NOT_AN_EXPRESSION_FIRST = re.compile(r"\{|(?:async\s+)?function\b|class\b")


def short_name(number: int, letters: str) -> str:
    """a to z, then a0 to zZ, then a36 and on: never a keyword."""
    lap, letter = divmod(number, len(letters))
    return letters[letter] + (_ENDINGS[lap] if lap < len(_ENDINGS) else str(lap - 1))


def short_names(letters: str, taken: Collection[str]) -> Iterator[str]:
    return (name for number in count() if (name := short_name(number, letters)) not in taken)


def shortest_token(node: Node, parent: Node | None) -> str:
    """A token in its shortest form, marked if it is a string or a key that the bundle may share."""
    kind, text = node.type, text_of(node)
    if kind in ("true", "false"):
        return boolean(kind == "true", parent)
    if kind == "null":
        return MARK + text + MARK
    if kind == "number":
        return re.sub(
            r"^0(?=\.\d)|(?<=^[1-9])0{3,}$", lambda zeros: f"e{len(zeros[0])}" * (zeros[0] != "0"), text
        )
    if kind not in ("string", "property_identifier") or "\n" in text:
        return text
    around = parent.type if parent else ""
    if parent and around in ("pair", "pair_pattern") and parent.children[0] == node:
        # A computed `__proto__` would no longer set the prototype.
        return text if "__proto__" in text or "\\" in text else f"{MARK}:{text}{MARK}"
    is_shared = kind == "string" and around not in ("method_definition", "field_definition")
    return MARK + text + MARK if is_shared else text


def boolean(value: bool, parent: Node | None) -> str:
    if parent and (parent.type in _TIGHT or text_of(parent.child_by_field_name("operator")) == "**"):
        return "true" if value else "false"
    return "!0" if value else "!1"


def needs_brackets(node: Node, *, is_first: bool) -> bool:
    text = text_of(node)
    if node.type == "sequence_expression" or (is_first and _NOT_AN_EXPRESSION_FIRST.match(text)):
        return True
    # In the head of a `for`, a bare `in` would start another kind of loop.
    return bool(re.search(r"\bin\b", text)) and any(
        above.type == "for_statement" for above in ancestors(node)
    )


def is_needlessly_bracketed(node: Node, parent: Node) -> bool:
    """A name in brackets, as a type cast leaves it."""
    return unbracketed(node).type == "identifier" and parent.type in (
        "member_expression",
        "subscript_expression",
        "binary_expression",
    )


def may_be_reference(choice: Node, side: Node) -> bool:
    """Whether its side, left alone in the brackets, would give a call its `this` or be deleted."""
    user = next(above for above in ancestors(choice) if above.type != "parenthesized_expression")
    is_member = unbracketed(side).type.startswith(("member", "subscript", "ternary", "binary"))
    if user.type == "unary_expression":
        return user.children[0].type in ("delete", "typeof")
    return user.type == "call_expression" and is_member


def is_before_else(node: Node) -> bool:
    """Without braces, an `if` at its end would take that `else` for its own."""
    for holder in chain([node], ancestors(node)):
        after = holder.next_sibling
        while after and after.type == "comment":
            after = after.next_sibling
        if after:
            return after.type == "else_clause"
    return False
