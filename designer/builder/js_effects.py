"""Tells which top-level declarations can be left out when nothing uses them."""

from collections.abc import Collection

from tree_sitter import Node

from designer.builder.js_features import known_value
from designer.builder.js_scopes import CALLABLES, text_of
from designer.builder.js_syntax import operands

_LITERALS = {"string", "number", "true", "false", "null", "undefined", "string_fragment", "escape_sequence"}
_OPERATIONS = {"binary_expression", "unary_expression", "template_string", "template_substitution"}
_OPERATIONS |= {"parenthesized_expression", "computed_property_name"}
_CONTAINERS = {"array", "object", "pair", "arguments", "parenthesized_expression", "ternary_expression"}
_CONTAINERS |= {"class", "class_declaration", "class_body", "field_definition"}
_NAMES = {"identifier", "shorthand_property_identifier", "property_identifier", "private_property_identifier"}
_COLLECTIONS = {"Map", "Set", "WeakMap", "WeakSet", "AbortController", "CSSStyleSheet"}
# The mark by which other bundlers, too, are told that a call only makes a value.
_MARK = "__PURE__"


class Effects:
    """Reads one module's statements in order. What it cannot show to be harmless has an effect."""

    def __init__(self, own_names: Collection[str], features: frozenset[str]) -> None:
        self._own_names = own_names
        self._features = features
        # Constants that hold no object, so that arithmetic on them runs no code.
        self._primitives: set[str] = set()

    def has_effect(self, statement: Node) -> bool:
        if statement.type != "lexical_declaration":
            return not self._is_pure(statement)
        pure = True
        for declarator in operands(statement):
            name, *value = operands(declarator)
            pure &= name.type == "identifier" and all(map(self._is_pure, value))
            if statement.children[0].type == "const" and all(map(self._is_primitive, value)):
                self._primitives.add(text_of(name))
        return not pure

    def _is_primitive(self, node: Node) -> bool:
        if node.type in _LITERALS or known_value(node, self._features) is not None:
            return True
        if node.type in _OPERATIONS:
            return all(map(self._is_primitive, operands(node)))
        if node.type == "member_expression":
            return self._is_global(node.children[0], ("Math", "Number"))
        return node.type == "identifier" and text_of(node) in self._primitives

    def _is_global(self, node: Node, among: Collection[str]) -> bool:
        return text_of(node) in among and text_of(node) not in self._own_names

    def _is_pure(self, node: Node) -> bool:
        kind = node.type
        if kind == "method_definition":
            return self._is_pure(operands(node)[0])
        if kind in CALLABLES or kind in _NAMES or kind == "regex" or self._is_primitive(node):
            return True
        if (before := node.prev_sibling) and before.type == "comment" and _MARK in text_of(before):
            return True
        if kind == "new_expression":
            maker, *arguments = operands(node)
            given = [value for each in arguments for value in operands(each)]
            is_listed = all(value.type == "array" and self._is_pure(value) for value in given)
            return self._is_global(maker, _COLLECTIONS) and is_listed
        if kind == "binary_expression" and node.children[1].type in ("&&", "||", "??", "===", "!=="):
            left, right = operands(node)
            is_skipped = node.children[1].type == "&&" and known_value(left, self._features) is False
            return is_skipped or (self._is_pure(left) and self._is_pure(right))
        return kind in _CONTAINERS and all(map(self._is_pure, operands(node)))
