"""Which names a piece of JavaScript binds."""

from collections.abc import Iterator

from tree_sitter import Node

FUNCTIONS = {"function_declaration", "generator_function_declaration"}
NAMED_DECLARATIONS = {*FUNCTIONS, "class_declaration"}
SHORTHANDS = {"shorthand_property_identifier", "shorthand_property_identifier_pattern"}
_NAMED_EXPRESSIONS = {"function_expression", "generator_function", "class"}
_BLOCKS = {"statement_block", "for_statement", "switch_body"}
CALLABLES = {*FUNCTIONS, "function_expression", "generator_function", "arrow_function", "method_definition"}
SCOPES = {*CALLABLES, *_BLOCKS, "class", "catch_clause", "for_in_statement"}


def text_of(node: Node | None) -> str:
    return node.text.decode() if node and node.text else ""


def bound_by(pattern: Node | None) -> Iterator[str]:
    """The names that a parameter list or a destructuring pattern binds or assigns to."""
    if pattern is None:
        return
    if pattern.type in ("identifier", "undefined") or pattern.type in SHORTHANDS:
        yield text_of(pattern)
    elif target := pattern.child_by_field_name("left") or pattern.child_by_field_name("value"):
        yield from bound_by(target)
    elif pattern.type not in ("member_expression", "subscript_expression"):
        for child in pattern.named_children:
            yield from bound_by(child)


def declared(statement: Node) -> Iterator[str]:
    if statement.type in NAMED_DECLARATIONS:
        yield text_of(statement.child_by_field_name("name"))
    elif statement.type in ("lexical_declaration", "switch_case", "switch_default"):
        for child in statement.named_children:
            is_declarator = child.type == "variable_declarator"
            yield from bound_by(child.child_by_field_name("name")) if is_declarator else declared(child)


def bindings(scope: Node) -> Iterator[str]:
    field = scope.child_by_field_name
    if scope.type in _BLOCKS:
        for child in scope.named_children:
            yield from declared(child)
    elif scope.type == "for_in_statement":
        yield from bound_by(field("left") if field("kind") else None)
    else:
        yield from bound_by(field("name") if scope.type in _NAMED_EXPRESSIONS else None)
        yield from bound_by(field("parameters") or field("parameter"))


def function_kinds(scope: Node) -> dict[str, str]:
    """The type of node of each function and class that has its name in the scope."""
    holders = [scope] if scope.type in _NAMED_EXPRESSIONS else []
    if scope.type == "statement_block":
        holders = scope.named_children
    elif scope.type == "switch_body":
        holders = [statement for case in scope.named_children for statement in case.named_children]
    return {
        text_of(holder.child_by_field_name("name")): holder.type
        for holder in holders
        if holder.type in NAMED_DECLARATIONS or holder.type in _NAMED_EXPRESSIONS
    }
