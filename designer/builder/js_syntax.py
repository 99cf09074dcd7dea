"""Parses JavaScript, and names what a built page cannot run."""

import re
from collections.abc import Iterator
from pathlib import Path

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser

from designer.base.errors import DesignerError
from designer.builder.js_scopes import CALLABLES, text_of

_LANGUAGE = Language(tree_sitter_javascript.language())
# An escape, with a group if it is a `\u` or a `\x` that lacks its digits.
_ESCAPE = re.compile(rb"\\(?:(u(?![\da-f]{4}|\{[\da-f]+\})|x(?![\da-f]{2}))|.)", re.IGNORECASE | re.DOTALL)
_REFUSED = {
    "var": "use let or const; var cannot be bundled",
    "using_declaration": "use try and finally; using cannot be bundled",
    "using": "use try and finally; using cannot be bundled",
    "import": "import() and import.meta cannot be bundled; use a named import",
    **dict.fromkeys(
        ("with_statement", "html_comment", "decorator", "jsx_element", "jsx_self_closing_element"),
        "this is not valid JavaScript in a module",
    ),
}
# The types of node that `refuse_unbundlable` looks at.
SUSPECT = {*_REFUSED, "field_definition"}


def parse(source: bytes) -> Node:
    parser = Parser(_LANGUAGE)
    root = parser.parse(source).root_node
    if root.has_error:
        # tree-sitter-javascript 0.25 refuses String.raw`C:\users`. So the tree is made from a copy with valid
        # escapes of the same length, and then given the real text.
        tree = parser.parse(_ESCAPE.sub(lambda found: rb"\n" if found[1] else found[0], source))
        places = [found.start() for found in _ESCAPE.finditer(source) if found[1]]
        escapes = [tree.root_node.descendant_for_byte_range(at, at + 1) for at in places]
        holders = [escape.parent for escape in escapes if escape and escape.parent]
        if not tree.root_node.has_error and all(one.type == "regex" or is_tagged(one) for one in holders):
            return parser.parse(source, tree).root_node
    return root


def is_tagged(template: Node) -> bool:
    call = template.parent if template.type == "template_string" else None
    return call is not None and call.child_by_field_name("arguments") == template


def mistake(cause: str, path: Path, node: Node) -> DesignerError:
    return DesignerError(cause, path, node.start_point[0] + 1)


def operands(node: Node) -> list[Node]:
    """Its children, without punctuation and comments."""
    return [child for child in node.named_children if child.type != "comment"]


def ancestors(node: Node) -> Iterator[Node]:
    while node.parent:
        yield (node := node.parent)


def refuse_unbundlable(node: Node, path: Path) -> None:
    if cause := _REFUSED.get(node.type):
        raise mistake(cause, path, node)
    # The parser takes such a word for a field, where the browser takes it as part of the next line.
    is_modifier = node.type == "field_definition" and text_of(node).split()[-1] in ("get", "set", "static")
    if is_modifier and (after := node.next_sibling) and after.type not in (";", "}"):
        raise mistake("join this line to the next, or end it with a semicolon", path, node)


def _outside_functions(node: Node) -> Iterator[Node]:
    pending = [node]
    while pending:
        yield (node := pending.pop())
        if node.type not in CALLABLES:
            pending += reversed(node.children)


def refuse_top_level_await(root: Node, path: Path) -> None:
    """Only a module may wait outside a function, and a page's scripts are not modules."""
    for node in _outside_functions(root):
        if (
            node.type == "await"
            and node.parent
            and node.parent.type in ("await_expression", "for_in_statement")
        ):
            raise mistake("await works only inside an async function; move this code into one", path, node)


def refuse_module_syntax(source: str, path: Path) -> None:
    """Any of it would stop the whole script. Other syntax errors are left to the browser, which knows best."""
    root = parse(source.encode())
    if root.has_error:
        return
    for node in root.children:
        if node.type in ("import_statement", "export_statement"):
            raise mistake("an app's script cannot import or export; put the code in this file", path, node)
    refuse_top_level_await(root, path)
