"""Finds the blocks that can be written with less: without braces, or as one choice between values."""

from typing import NamedTuple

from tree_sitter import Node

from designer.builder.js_features import known_value
from designer.builder.js_forms import is_before_else, needs_brackets
from designer.builder.js_scopes import bindings, text_of
from designer.builder.js_syntax import operands
from designer.builder.js_usage import unbracketed

SIMPLE = {f"{kind}_statement" for kind in ("expression", "return", "throw", "break", "continue", "debugger")}
_NESTING = {"if_statement", "for_statement", "for_in_statement", "while_statement", "try_statement"}
# Nothing in these binds less tightly than `&&`, unless its operator does.
_TIGHT = {"identifier", "member_expression", "subscript_expression", "call_expression", "binary_expression"}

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


class GuardedCall(NamedTuple):
    """`if (a) b();` as `a && b()`, and `if (!a) b();` as `a || b()`."""

    condition: Node
    operator: str
    call: Node


def guarded_call(step: Node, features: _Features) -> GuardedCall | None:
    if not (condition := _lone_condition(step)):
        return None
    body = without_braces(operands(step)[-1], features)
    if body.type != "expression_statement" or (call := operands(body)[0]).type != "call_expression":
        return None
    condition, operator = unbracketed(condition), "&&"
    if condition.type == "unary_expression" and condition.children[0].type == "!":
        condition, operator = operands(condition)[0], "||"
    is_loose = text_of(condition.child_by_field_name("operator")) in ("||", "??")
    if is_loose or condition.type not in _TIGHT or needs_brackets(condition, is_first=True):
        return None
    return GuardedCall(condition, operator, call)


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
