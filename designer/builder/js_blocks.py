"""Finds the blocks that can be written with less: without braces, or as one choice between values."""

from typing import NamedTuple

from tree_sitter import Node

from designer.builder.js_features import known_value
from designer.builder.js_forms import is_before_else
from designer.builder.js_scopes import bindings
from designer.builder.js_syntax import operands

SIMPLE = {f"{kind}_statement" for kind in ("expression", "return", "throw", "break", "continue", "debugger")}
_NESTING = {"if_statement", "for_statement", "for_in_statement", "while_statement", "try_statement"}

# None where a local name hides `uses`.
_Features = frozenset[str] | None


class Returns(NamedTuple):
    """A block that ends in `if (a) return b; … return c;`."""

    before: list[Node]
    # Each condition, and the value that is returned if it holds.
    choices: list[tuple[Node, Node]]
    otherwise: Node


def _steps(block: Node, features: _Features) -> list[Node]:
    """The statements of a block, but for an `if` of which nothing is left."""
    steps = operands(block)
    if features is None or b"uses(" not in (block.text or b"") or "uses" in bindings(block):
        return steps
    return [step for step in steps if known_value(_lone_condition(step), features) is not False]


def _lone_condition(step: Node) -> Node | None:
    """That of an `if` with no `else`."""
    is_lone = step.type == "if_statement" and not step.child_by_field_name("alternative")
    return step.child_by_field_name("condition") if is_lone else None


def without_braces(body: Node, features: _Features) -> Node:
    steps = _steps(body, features) if body.type == "statement_block" else []
    if len(steps) != 1:
        return body
    is_safe = steps[0].type in SIMPLE or (steps[0].type in _NESTING and not is_before_else(body))
    return steps[0] if is_safe else body


def _returned(step: Node) -> Node | None:
    return next(iter(operands(step)), None) if step.type == "return_statement" else None


def final_returns(block: Node, features: _Features) -> Returns | None:
    steps = _steps(block, features)
    if not steps or not (otherwise := _returned(steps.pop())):
        return None
    choices: list[tuple[Node, Node]] = []
    while steps and (condition := _lone_condition(steps[-1])):
        value = _returned(without_braces(operands(steps[-1])[-1], features))
        if not value or known_value(condition, features or frozenset()) is not None:
            break
        choices.insert(0, (condition, value))
        steps.pop()
    return Returns(steps, choices, otherwise)
