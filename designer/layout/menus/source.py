"""Cuts the source of texts and expressions into parts, each of which keeps its spelling."""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from jinja2 import Environment, TemplateSyntaxError, nodes

from designer.layout.catalogue import filters
from designer.layout.expressions import ExpressionError, parse_bare

_LEXER = Environment(keep_trailing_newline=True)
_CALL = re.compile(r"(\w+)\s*(?:\((.*)\))?", re.DOTALL)
_KEYWORD = re.compile(r"(\w+)\s*=(?!=)\s*(.*)", re.DOTALL)
_OPERANDS = (nodes.Name, nodes.Getattr, nodes.Getitem, nodes.Filter, nodes.Const, nodes.Neg, nodes.List)
Steps = tuple[str | int, ...]


class Part(NamedTuple):
    """Fixed words, or a `{{ }}` with its braces."""

    source: str
    bound: bool = False

    @property
    def expression(self) -> str:
        return self.source[2:-2].strip()


@dataclass(frozen=True)
class Call:
    """A filter, with the source of each of its values by keyword."""

    name: str
    options: Mapping[str, str] = field(default_factory=dict)
    source: str = field(default="", compare=False)

    def __str__(self) -> str:
        options = ", ".join(f"{key}={value}" for key, value in self.options.items())
        return self.source or (f"{self.name}({options})" if options else self.name)


def braced(expression: str) -> str:
    return f"{{{{ {expression} }}}}"


def parts_of(text: str) -> list[Part]:
    """A text that cannot be cut without loss is one fixed part."""
    parts: list[Part] = []
    inside = False
    try:
        for _, kind, value in _LEXER.lex(text):
            if inside:
                parts[-1] = Part(parts[-1].source + value, kind == "variable_end")
            else:
                parts.append(Part(value))
            inside = (inside or kind == "variable_begin") and kind != "variable_end"
    except TemplateSyntaxError:
        return [Part(text)]
    whole = "".join(part.source for part in parts) == text and not re.search(r"\{\{[-+]|-\}\}", text)
    return parts if whole else [Part(text)]


def bare(text: str) -> str:
    """Without the braces that a bare expression is forgiven."""
    parts = parts_of(text.strip())
    return parts[0].expression if len(parts) == 1 and parts[0].bound else text.strip()


def parsed(expression: str) -> nodes.Expr | None:
    try:
        return parse_bare(expression)
    except ExpressionError:
        return None


def split(expression: str, *separators: str) -> list[str]:
    """At the separators that are in no bracket and no string."""
    pieces, depth, before = [""], 0, ""
    for _, kind, value in list(_LEXER.lex(braced(expression)))[1:-1]:
        if kind == "operator":
            depth += (value in "([{") - (value in ")]}")
        if not depth and value in separators and before != ".":
            pieces.append("")
        else:
            pieces[-1] += value
        before = value
    return [piece.strip() for piece in pieces]


def operand(expression: str) -> str:
    """In brackets, if a filter or a comparison would otherwise take only a part of it."""
    enclosed = expression.startswith("(") and parsed(expression[1:-1]) is not None
    return expression if enclosed or isinstance(parsed(expression), _OPERANDS) else f"({expression})"


def pipeline(expression: str) -> tuple[str, list[Call]]:
    """A value, and the filters that all of it goes through."""
    if not isinstance(parsed(expression), nodes.Filter):
        return expression, []
    value, *pieces = split(expression, "|")
    calls = []
    for piece in pieces:
        if not (found := _CALL.fullmatch(piece)) or found[1] not in filters():
            return expression, []
        keywords, options = iter(filters()[found[1]].keywords), {}
        for argument in filter(None, split(found[2] or "", ",")):
            named = _KEYWORD.fullmatch(argument)
            options[named[1] if named else next(keywords, "")] = named[2] if named else argument
        calls.append(Call(found[1], options, piece))
    return value, calls


def piped(value: str, calls: Iterable[Call]) -> str:
    rest = list(map(str, calls))
    return " | ".join([operand(value), *rest]) if rest else value


def literal(value: Any) -> str:
    if not isinstance(value, str):
        return "none" if value is None else json.dumps(value, ensure_ascii=False)
    plain = value.isprintable() and not {"'", "\\"} & set(value)
    return f"'{value}'" if plain else json.dumps(value, ensure_ascii=False)


def constant(expression: str) -> Any:
    """None unless it is a fixed text, number or boolean."""
    match parsed(expression):
        case nodes.Const(value=value):
            return value
        case nodes.Neg(node=nodes.Const(value=int() | float() as value)):
            return -value
    return None


def member(holder: str, *steps: str | int) -> str:
    for step in steps:
        plain = isinstance(step, str) and step.isidentifier() and step.isascii()
        holder += f".{step}" if plain else f"[{literal(step)}]"
    return holder


def steps_of(expression: str) -> Steps:
    """A name and its fixed keys, or nothing for any other expression."""
    node, steps = parsed(expression), list[str | int]()
    while True:
        match node:
            case nodes.Name(name=name):
                return (name, *steps)
            case (
                nodes.Getattr(node=holder, attr=key)
                | nodes.Getitem(node=holder, arg=nodes.Const(value=str() | int() as key))
            ):
                node = holder
                steps.insert(0, key)
            case _:
                return ()
