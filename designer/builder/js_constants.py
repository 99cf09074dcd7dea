"""Takes out of a module the local constants that `uses("feature")` settles, and those that are then unused."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from designer.builder.js_effects import Effects
from designer.builder.js_features import known_value
from designer.builder.js_scopes import FUNCTIONS, SCOPES, SHORTHANDS, bindings, text_of
from designer.builder.js_syntax import ancestors, operands, parse
from designer.builder.js_usage import unbracketed

# No feature has the empty name.
_SETTLED = {False: 'uses("")', True: '(!uses(""))'}
# What may stand right above a name that is only read.
_READERS = {"binary_expression", "ternary_expression", "arguments", "pair", "array", "return_statement"}
_READERS |= {"member_expression", "call_expression", "if_statement"}
_COMMENT = re.compile(rb"^\s*(//|/?\*).*", re.MULTILINE)

_Edit = tuple[Node, str]


def without_settled(root: Node, source: bytes, features: frozenset[str]) -> Node:
    """Each round can settle more. Every statement stays on its line."""
    while edits := [edit for each in root.named_children for edit in _edits(each, features)]:
        pieces, done = list[bytes](), 0
        for node, text in sorted(edits, key=lambda edit: edit[0].start_byte):
            if node.start_byte >= done:
                breaks = b"\n" * source.count(b"\n", node.start_byte, node.end_byte)
                pieces += (source[done : node.start_byte], text.encode(), breaks)
                done = node.end_byte
        root = parse(source := b"".join([*pieces, source[done:]]))
    return root


def _edits(statement: Node, features: frozenset[str]) -> Iterator[_Edit]:
    text = statement.text or b""
    # Where `uses` is anything but asked, a local name may hide it.
    if b'uses("' not in text or re.search(rb'\buses\b(?!\(")|function\W+uses\b', _COMMENT.sub(b"", text)):
        return
    names: dict[str, list[Node]] = {}
    constants = []
    for node in _live(statement, features):
        if node.type == "identifier" or node.type in SHORTHANDS:
            names.setdefault(text_of(node), []).append(node)
        elif node.type == "lexical_declaration" and _is_lone_constant(node):
            constants.append(node)
    for constant in constants:
        name, value = operands(operands(constant)[0])
        block = constant.parent or constant
        reads = [
            use
            for use in names[text_of(name)]
            if use != name and block.start_byte <= use.start_byte < block.end_byte
        ]
        if (known := known_value(value, features)) is None:
            if not reads and not Effects(names, features).has_effect(constant):
                yield constant, ""
        elif all(_is_later_read(use, constant) for use in reads):
            yield constant, ""
            for use in reads:
                yield use, f"{text_of(use)}:" * (use.type in SHORTHANDS) + _SETTLED[known]


def _is_lone_constant(node: Node) -> bool:
    """Between semicolons or braces, so that its neighbours do not run together without it."""
    before = node.prev_sibling
    while before and before.type == "comment":
        before = before.prev_sibling
    if not node.parent or node.parent.type != "statement_block" or node.children[0].type != "const":
        return False
    parts = [[part.type for part in operands(each)] for each in operands(node)]
    is_apart = text_of(before)[-1:] in ("{", ";") or (before is not None and before.type in FUNCTIONS)
    return is_apart and len(parts) == 1 and len(parts[0]) == 2 and parts[0][0] == "identifier"


def _is_later_read(use: Node, constant: Node) -> bool:
    user = next(above for above in ancestors(use) if above.type != "parenthesized_expression")
    is_read = (
        user.type in _READERS
        or (user.type == "object" and text_of(use) != "__proto__")
        or (user.type == "unary_expression" and user.children[0].type == "!")
    )
    for above in ancestors(use):
        if above == constant.parent:
            break
        # A function declaration may be called before the constant has its value.
        if above.type in FUNCTIONS or (above.type in SCOPES and text_of(use) in bindings(above)):
            return False
    return is_read and use.start_byte >= constant.end_byte


def _live(node: Node, features: frozenset[str]) -> Iterator[Node]:
    """The node and all inside it, but for the sides of a choice that are never taken."""
    pending = [node]
    while pending:
        yield (node := pending.pop())
        children, field = node.named_children, node.child_by_field_name
        if node.type in ("if_statement", "ternary_expression"):
            condition = field("condition")
            if condition and (known := known_value(unbracketed(condition), features)) is not None:
                children = list(filter(None, [field("consequence" if known else "alternative")]))
        elif node.type == "binary_expression" and known_value(node, features) is not None:
            children = []
        pending += children
