"""Notes the uses of a name that would notice if its declaration were shortened."""

from dataclasses import dataclass, field

from tree_sitter import Node

from designer.builder.js_scopes import bound_by, text_of
from designer.builder.js_syntax import operands

# Stands for a constructor that is not named directly, and so may be any function.
ANY = "*"
_ASSIGNMENTS = {"assignment_expression", "augmented_assignment_expression", "for_in_statement"}
_READS = {"member_expression", "subscript_expression"}
NOTED = {*_ASSIGNMENTS, *_READS, "update_expression", "variable_declarator", "unary_expression"}
NOTED |= {"new_expression", "binary_expression", "class_heritage"}


def unbracketed(node: Node) -> Node:
    return unbracketed(operands(node)[0]) if node.type == "parenthesized_expression" else node


@dataclass
class Usage:
    """Names as the source spells them."""

    # Assigned to, which a `const` refuses.
    assigned: set[str] = field(default_factory=set)
    # Asked for their `name`.
    named: set[str] = field(default_factory=set)
    # Under `typeof`, and so perhaps not defined.
    tested: set[str] = field(default_factory=set)
    # Used as a constructor, which an arrow function cannot be.
    constructed: set[str] = field(default_factory=set)

    # Local constants that hold one of the browser's `Intl` constructors, with their short names.
    _formatters: set[tuple[str, str | None]] = field(default_factory=set)

    def note(self, node: Node, local_names: dict[str, str]) -> None:
        kind, child = node.type, node.child_by_field_name
        if kind in _READS:
            member = text_of(child("property") or child("index")).strip("\"'`")
            # `table[name]` reads whatever that variable holds.
            if member == "name" and text_of(child("index")) != "name":
                self.named.add(text_of(unbracketed(node.children[0])))
            elif member == "prototype":
                self._construct(node.children[0], local_names)
            elif member == "construct":
                self.constructed.add(ANY)
        elif kind == "variable_declarator":
            pattern, value = node.children[0], child("value")
            if value and pattern.type == "object_pattern" and "name" in text_of(pattern):
                self.named.add(text_of(unbracketed(value)))
            elif value and _is_from_intl(value) and text_of(node.prev_sibling) == "const":
                self._formatters.add((text_of(pattern), local_names.get(text_of(pattern))))
        elif kind == "unary_expression":
            if node.children[0].type == "typeof":
                self.tested.add(text_of(unbracketed(node.children[-1])))
        elif kind == "binary_expression":
            if text_of(child("operator")) == "instanceof":
                self._construct(node.children[-1], local_names)
        elif kind in ("new_expression", "class_heritage"):
            self._construct(operands(node)[0], local_names)
        elif not child("kind"):
            self.assigned.update(bound_by(child("left") or child("argument")))

    def _construct(self, maker: Node, local_names: dict[str, str]) -> None:
        maker = unbracketed(maker)
        name = text_of(maker)
        if not _is_from_intl(maker) and (name, local_names.get(name)) not in self._formatters:
            self.constructed.add(name if maker.type == "identifier" and name not in local_names else ANY)


def _is_from_intl(node: Node) -> bool:
    node = unbracketed(node)
    return node.type in _READS and text_of(unbracketed(node.children[0])) == "Intl"
