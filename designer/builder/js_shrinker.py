"""Shrinks one top-level statement. Each statement in it keeps a line, so that an error can be traced."""

import re
import string
from dataclasses import dataclass
from pathlib import Path

from tree_sitter import Node

from designer.base.errors import DesignerError
from designer.builder.js_scopes import (
    FUNCTIONS,
    NAMED_DECLARATIONS,
    SCOPES,
    SHORTHANDS,
    bindings,
    declared,
    text_of,
)

# Marks a name from outside the statement, which only the whole bundle can shorten.
_OUTER = "\0"
_WORD = frozenset(string.ascii_letters + string.digits + "_$" + _OUTER)
_ENDINGS = ["", *string.digits, *string.ascii_uppercase]
_SHORTER = {"const": "let", "true": "!0", "false": "!1"}
_NEEDS_FUNCTION = re.compile(r"\bthis\b|\barguments[.[)]|\bnew\.target\b")
_FEATURE = re.compile(r'uses\("([^"]+)"\)')
_STATEMENTS = ("_statement", "_declaration", "_definition", "switch_case", "switch_default", "else_clause")
_PAIRS = {"pair", "pair_pattern"}
_CLASS_MEMBERS = {"method_definition", "field_definition"}
# After these a line break means nothing to the parser.
_CONTINUING = {"{", "(", ",", "=>", ";"}
_CAN_THROW = re.compile(r"[\w)\]\0][(\[]|\0\.|\?\.|\.\.\.|throw|[}\]]=|for")
_CHOICES = {"if_statement", "ternary_expression", "binary_expression", "call_expression"}

_Names = dict[str, str]


@dataclass(frozen=True)
class Statement:
    # Code takes turns with what the bundle may shorten: a name, a "string", a .member, a ?.member or a :key.
    parts: tuple[str, ...]
    # The source line behind each line of the code.
    lines: tuple[int, ...]
    declares: tuple[str, ...]
    # A function that became a `let`, and so has to go before the code that calls it.
    hoisted: bool = False


def short_name(number: int, letters: str) -> str:
    """a to z, then a0 to zZ, then a36 and on: never a keyword."""
    lap, letter = divmod(number, len(letters))
    return letters[letter] + (_ENDINGS[lap] if lap < len(_ENDINGS) else str(lap - 1))


def mistake(cause: str, path: Path, node: Node) -> DesignerError:
    return DesignerError(cause, path, node.start_point[0] + 1)


def _code(node: Node) -> list[Node]:
    return [child for child in node.named_children if child.type != "comment"]


def _needs_no_brackets(node: Node) -> bool:
    """Those of a type cast, and those that the formatter puts round an arrow function's choice."""
    around, inner = node.parent.type if node.parent else "", _code(node)[0].type
    is_whole_value = around in ("arrow_function", "variable_declarator", "return_statement", "arguments")
    return is_whole_value and inner != "sequence_expression" and not text_of(_code(node)[0]).startswith("{")


def _ends_statement(node: Node) -> bool:
    """Whether it is a semicolon that a line break could replace: not one in a loop's head, or all alone."""
    if node.type != ";" or not (statement := node.parent) or not (owner := statement.parent):
        return False
    in_head = owner.type == "for_statement" and statement != owner.child_by_field_name("body")
    return not in_head and statement.type not in ("for_statement", "class_body")


def _would_merge(before: str, after: str) -> bool:
    return (before in _WORD and after in _WORD) or before + after in ("++", "--", "//", "<!")


class Shrinker:
    """Drops comments, spaces and the branches that `uses("feature")` rules out, and shortens local names."""

    def __init__(self, path: Path, features: frozenset[str]) -> None:
        self._path = path
        self._features = features
        self._out = [""]
        self._lines: list[int] = []
        self._row = 0
        self._line_start = 0
        self._starts_statement = False
        self._optional = False
        self._ended_statement = False
        self._locals = 0
        # The length of the output when a `let` last ended, which the next one can join.
        self._let_end = -1

    def statement(self, node: Node) -> Statement:
        self._row = node.start_point[0]
        self._lines = [self._row + 1]
        hoisted = node.type == "function_declaration" and not _NEEDS_FUNCTION.search(text_of(node))
        if hoisted:
            self._as_arrow(node)
        else:
            self._visit(node, {})
        if self._out[-1] != ";" and (hoisted or node.type not in NAMED_DECLARATIONS):
            self._out.append(";")
        parts = tuple("".join(self._out).split(_OUTER))
        return Statement(parts, tuple(self._lines), tuple(declared(node)), hoisted)

    def _as_arrow(self, node: Node) -> None:
        name, parameters, body = _code(node)
        self._out.append(f"let {_OUTER}{text_of(name)}{_OUTER}=")
        if node.children[0].type == "async":
            self._out.append("async")
        names = self._entering(node, {})
        self._parameters(parameters, names)
        self._out.append("=>")
        steps = _code(body)
        if [step.type for step in steps] == ["return_statement"] and _code(steps[0]):
            self._starts_statement = True
            self._operand(_code(steps[0])[0], names)
        else:
            self._visit(body, names)

    def _parameters(self, node: Node, names: _Names) -> None:
        each = _code(node)
        self._visit(each[0] if [one.type for one in each] == ["identifier"] else node, names)

    def _operand(self, node: Node, names: _Names) -> None:
        """An expression moved to where a brace would open a block, or a comma would end it."""
        bracketed = node.type == "sequence_expression" or text_of(node).startswith("{")
        self._out += ["("] * bracketed
        self._visit(node, names)
        self._out += [")"] * bracketed

    def _entering(self, scope: Node, around: _Names) -> _Names:
        names = dict(around)
        for name in bindings(scope):
            names[name] = short_name(self._locals, string.ascii_lowercase)
            self._locals += 1
        return names

    def _visit(self, node: Node, names: _Names) -> None:
        kind = node.type
        self._starts_statement |= kind.endswith(_STATEMENTS)
        if kind in ("identifier", "undefined") or kind in SHORTHANDS:
            name = text_of(node)
            key = f"{_OUTER}:{name}{_OUTER}:" if kind in SHORTHANDS else ""
            self._emit(node, key + names.get(name, _OUTER + name + _OUTER))
        elif kind == "var":
            raise mistake("use let or const; var cannot be bundled", self._path, node)
        elif kind == "template_string":
            self._template(node, names)
        elif kind in ("string", "property_identifier") and node.start_point[0] == node.end_point[0]:
            self._shareable(node)
        elif kind == "member_expression" and [one.type for one in node.children[2:]] == [
            "property_identifier"
        ]:
            subject, dot, member = node.children
            self._visit(subject, names)
            self._emit(member, _OUTER + text_of(dot) + text_of(member) + _OUTER, joins=True)
        elif kind in ("string", "regex") or not node.child_count:
            self._token(node)
        elif kind == "parenthesized_expression" and _needs_no_brackets(node):
            self._visit(_code(node)[0], names)
        elif kind == "empty_statement":
            self._emit(node, ";")
            self._optional = False
        elif kind not in _CHOICES or not self._folded(node, names):
            self._children(node, names)

    def _shareable(self, node: Node) -> None:
        """A string or a property's name."""
        parent, text = node.parent, text_of(node)
        if parent and parent.type in _PAIRS and parent.children[0] == node:
            self._emit(node, f"{_OUTER}:{text}{_OUTER}")
        elif node.type == "string" and parent and parent.type not in _CLASS_MEMBERS:
            self._emit(node, _OUTER + text + _OUTER)
        else:
            self._emit(node, text)

    def _token(self, node: Node) -> None:
        kind = node.type
        if kind in ("let", "const") and self._let_end == len(self._out) and self._out[-1] == ";":
            self._out[-1] = ","
        elif kind in _SHORTER and node.parent and node.parent.type != "member_expression":
            self._emit(node, _SHORTER[kind])
        elif kind != "comment":
            self._emit(node, text_of(node))

    def _children(self, node: Node, around: _Names) -> None:
        kind, outside = node.type, self._locals
        names = self._entering(node, around) if kind in SCOPES else around
        # A function's own name belongs to the scope around it, even if a parameter shares it.
        own_name = node.child_by_field_name("name") if kind in FUNCTIONS else None
        for child in node.children:
            if kind == "arrow_function" and child.type == "formal_parameters":
                self._parameters(child, names)
            else:
                self._visit(child, around if child == own_name else names)
            if kind == "statement_block" and child.type == "lexical_declaration" and self._out[-1] == ";":
                self._let_end = len(self._out)
        self._locals = outside

    def _known(self, node: Node | None) -> bool | None:
        """The value of a condition that the features settle, else None."""
        if node is None or b"uses(" not in (node.text or b""):
            return None
        field, operator = node.child_by_field_name, text_of(node.child_by_field_name("operator"))
        if node.type == "parenthesized_expression":
            return self._known(_code(node)[0])
        if operator == "!":
            return None if (inner := self._known(field("argument"))) is None else not inner
        if operator in ("&&", "||"):
            left = self._known(field("left"))
            return self._known(field("right")) if left is (operator == "&&") else left
        asked = _FEATURE.fullmatch(text_of(node))
        return asked[1] in self._features if asked else None

    def _folded(self, node: Node, names: _Names) -> bool:
        """Writes only the side that is taken, if that is known."""
        field = node.child_by_field_name
        if (known := self._known(field("condition") or node)) is None:
            return False
        taken = field("consequence" if known else "alternative")
        if node.type == "ternary_expression" and taken:
            self._operand(taken, names)
        elif node.type != "if_statement":
            self._emit(node.children[0], "!0" if known else "!1", spans=False)
        elif taken:
            self._visit(taken if known else _code(taken)[0], names)
        elif node.parent and node.parent.type not in ("statement_block", "program"):
            self._out.append("{}")
            self._optional = False
        return True

    def _template(self, node: Node, names: _Names) -> None:
        self._emit(node.children[0], "`")
        for child in node.children[1:]:
            if child.type == "template_substitution":
                self._out.append("${")
                for inner in child.children[1:]:
                    self._visit(inner, names)
            else:
                self._append(child, text_of(child))

    def _emit(self, node: Node, text: str, *, spans: bool = True, joins: bool = False) -> None:
        last = self._out[-1]
        if text in ("}", ")", "]"):
            if self._optional and (last == "," or text == "}"):
                self._out.pop()
        elif node.start_point[0] > self._row and self._starts_statement:
            self._break_line(node, text)
        elif not joins and _would_merge(last[-1:], text[0]):
            self._out.append(" ")
        self._starts_statement = False
        if spans:
            self._append(node, text)
        else:
            self._out.append(text)
        # A last semicolon or comma can go, unless the comma marks a hole in an array.
        self._optional = text == ";" or (text == "," and last not in ("[", ","))
        self._ended_statement = _ends_statement(node)

    def _break_line(self, node: Node, text: str) -> None:
        """A line in which nothing can throw needs no number."""
        line = node.start_point[0] + 1
        if self._out[-1] in _CONTINUING and not _CAN_THROW.search("".join(self._out[self._line_start :])):
            self._lines[-1] = line
        else:
            # A line break before a word ends a statement as well as a semicolon does.
            if self._ended_statement and self._out[-1] == ";" and text[0] in _WORD:
                self._out.pop()
            self._out.append("\n")
            self._lines.append(line)
            self._line_start = len(self._out)

    def _append(self, node: Node, text: str) -> None:
        self._out.append(text)
        self._row = node.end_point[0]
        self._lines += range(node.start_point[0] + 2, self._row + 2)
