"""Reads one JavaScript module into top-level statements, shrunk but still traceable to their lines."""

import string
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser

from designer.base.errors import DesignerError

# Marks a name from outside the statement, which only the whole bundle can shorten.
OUTER = "\0"
_LANGUAGE = Language(tree_sitter_javascript.language())
_FUNCTIONS = {"function_declaration", "generator_function_declaration"}
_NAMED_DECLARATIONS = {*_FUNCTIONS, "class_declaration"}
_NAMED_EXPRESSIONS = {"function_expression", "generator_function", "class"}
_BLOCKS = {"statement_block", "for_statement", "switch_body"}
_SCOPES = {*_FUNCTIONS, *_NAMED_EXPRESSIONS, *_BLOCKS, "arrow_function", "method_definition"}
_SCOPES |= {"catch_clause", "for_in_statement"}
_SHORTHANDS = {"shorthand_property_identifier", "shorthand_property_identifier_pattern"}
_WORD = frozenset(string.ascii_letters + string.digits + "_$" + OUTER)


@dataclass(frozen=True)
class Statement:
    # Code and outer names take turns: the odd items are the names.
    parts: tuple[str, ...]
    # The source line behind each line of the code.
    lines: tuple[int, ...]
    declares: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Module:
    # The files that it imports, in order, and for each imported name its file and its name there.
    files: tuple[str, ...]
    imports: dict[str, tuple[str, str]]
    statements: tuple[Statement, ...]


def short_name(number: int, letters: str) -> str:
    """a to z, then a0 and on: never a keyword."""
    lap, letter = divmod(number, len(letters))
    return letters[letter] + (str(lap - 1) if lap else "")


def _text(node: Node | None) -> str:
    return node.text.decode() if node and node.text else ""


def _mistake(cause: str, path: Path, node: Node) -> DesignerError:
    return DesignerError(cause, path, node.start_point[0] + 1)


@lru_cache(maxsize=256)
def parse_module(path: Path, source: str) -> Module:
    root = Parser(_LANGUAGE).parse(source.encode()).root_node
    if root.has_error:
        while not root.is_error and (
            inner := next((child for child in root.children if child.has_error), None)
        ):
            root = inner
        raise _mistake("this is not valid JavaScript", path, root)
    files, imports, statements = [], dict[str, tuple[str, str]](), []
    for node in root.named_children:
        if node.type == "import_statement":
            files.append(_text(node.child_by_field_name("source"))[1:-1])
            imports |= {local: (files[-1], name) for local, name in _imported(node, path)}
        elif node.type == "export_statement":
            declaration = node.child_by_field_name("declaration")
            if declaration is None or node.children[1].type == "default":
                raise _mistake("only declarations can be exported, and none as the default", path, node)
            statements.append(_Shrinker(path).statement(declaration))
        elif node.type != "comment":
            statements.append(_Shrinker(path).statement(node))
    return Module(tuple(files), imports, tuple(statements))


def _imported(statement: Node, path: Path) -> Iterator[tuple[str, str]]:
    for clause in (child for child in statement.named_children if child.type == "import_clause"):
        if [child.type for child in clause.named_children] != ["named_imports"]:
            raise _mistake("only named imports can be bundled", path, statement)
        for specifier in clause.named_children[0].named_children:
            if name := _text(specifier.child_by_field_name("name")):
                yield _text(specifier.child_by_field_name("alias")) or name, name


def _bound(pattern: Node | None) -> Iterator[str]:
    """The names that a parameter list or a destructuring pattern binds."""
    if pattern is None:
        return
    if pattern.type == "identifier" or pattern.type in _SHORTHANDS:
        yield _text(pattern)
    elif target := pattern.child_by_field_name("left") or pattern.child_by_field_name("value"):
        yield from _bound(target)
    else:
        for child in pattern.named_children:
            yield from _bound(child)


def _declared(statement: Node) -> Iterator[str]:
    if statement.type in _NAMED_DECLARATIONS:
        yield _text(statement.child_by_field_name("name"))
    elif statement.type in ("lexical_declaration", "switch_case", "switch_default"):
        for child in statement.named_children:
            is_declarator = child.type == "variable_declarator"
            yield from _bound(child.child_by_field_name("name")) if is_declarator else _declared(child)


def _bindings(scope: Node) -> Iterator[str]:
    field = scope.child_by_field_name
    if scope.type in _BLOCKS:
        for child in scope.named_children:
            yield from _declared(child)
    elif scope.type == "for_in_statement":
        yield from _bound(field("left") if field("kind") else None)
    else:
        yield from _bound(field("name") if scope.type in _NAMED_EXPRESSIONS else None)
        yield from _bound(field("parameters") or field("parameter"))


class _Shrinker:
    """Drops comments and spaces and shortens local names. Line breaks stay, for tracing errors."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._out = [""]
        self._lines: list[int] = []
        self._row = 0
        self._optional = False
        self._locals = 0

    def statement(self, node: Node) -> Statement:
        self._row = node.start_point[0]
        self._lines = [self._row + 1]
        self._visit(node, {})
        if self._out[-1] != ";" and node.type not in _NAMED_DECLARATIONS:
            self._out.append(";")
        return Statement(tuple("".join(self._out).split(OUTER)), tuple(self._lines), tuple(_declared(node)))

    def _visit(self, node: Node, names: dict[str, str]) -> None:
        kind = node.type
        if kind == "identifier" or kind in _SHORTHANDS:
            name = _text(node)
            key = "" if kind == "identifier" else f"{name}:"
            self._emit(node, key + names.get(name, OUTER + name + OUTER))
        elif kind == "var":
            raise _mistake("use let or const; var cannot be bundled", self._path, node)
        elif kind == "template_string":
            self._template(node, names)
        elif kind in ("string", "regex") or not node.child_count:
            if kind != "comment":
                self._emit(node, _text(node))
        elif kind == "empty_statement":
            self._emit(node, ";")
            self._optional = False
        else:
            outside = self._locals
            if kind in _SCOPES:
                # A function's own name belongs to the scope around it, even if a parameter shares it.
                around, names = names, dict(names)
                for name in _bindings(node):
                    names[name] = short_name(self._locals, string.ascii_lowercase)
                    self._locals += 1
            own_name = node.child_by_field_name("name") if kind in _FUNCTIONS else None
            for child in node.children:
                self._visit(child, around if child == own_name else names)
            self._locals = outside

    def _template(self, node: Node, names: dict[str, str]) -> None:
        self._emit(node.children[0], "`")
        for child in node.children[1:]:
            if child.type == "template_substitution":
                self._out.append("${")
                for inner in child.children[1:]:
                    self._visit(inner, names)
            else:
                self._append(child, _text(child))

    def _emit(self, node: Node, text: str) -> None:
        last = self._out[-1]
        if text in ("}", ")", "]"):
            if self._optional and (last == "," or text == "}"):
                self._out.pop()
        elif node.start_point[0] > self._row:
            self._out.append("\n")
            self._lines.append(node.start_point[0] + 1)
        elif (last[-1:] in _WORD and text[0] in _WORD) or last[-1:] + text[0] in ("++", "--", "//", "<!"):
            self._out.append(" ")
        self._append(node, text)
        # A last semicolon or comma can go, unless the comma marks a hole in an array.
        self._optional = text == ";" or (text == "," and last not in ("[", ","))

    def _append(self, node: Node, text: str) -> None:
        self._out.append(text)
        self._row = node.end_point[0]
        self._lines += range(node.start_point[0] + 2, self._row + 2)
