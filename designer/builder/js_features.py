"""Settles the conditions that ask `uses("feature")`."""

import re

from tree_sitter import Node

from designer.builder.js_scopes import text_of
from designer.builder.js_syntax import operands

_FEATURE = re.compile(r'uses\("([^"]*)"\)')


def known_value(node: Node | None, features: frozenset[str]) -> bool | None:
    """The value of a condition that the features settle, else None."""
    if node is None or b"uses(" not in (node.text or b""):
        return None
    field, operator = node.child_by_field_name, text_of(node.child_by_field_name("operator"))
    if node.type == "parenthesized_expression":
        return known_value(operands(node)[0], features)
    if operator == "!":
        return None if (inner := known_value(field("argument"), features)) is None else not inner
    if operator in ("&&", "||"):
        left = known_value(field("left"), features)
        return known_value(field("right"), features) if left is (operator == "&&") else left
    asked = _FEATURE.fullmatch(text_of(node))
    return asked[1] in features if asked else None
