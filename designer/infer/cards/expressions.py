"""Rewrites the Adaptive Expression Language as a layout's expressions.

The two differ only in their tokens, so after a change of those, jinja2's parser reads both.
"""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from jinja2 import nodes

from designer.infer.cards.functions import FUNCTIONS, LIST_FUNCTIONS, LOOPS, VARIADIC
from designer.layout.expressions import ExpressionError, parse_bare

STRING = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
_TOKEN = re.compile(rf"{STRING}|\.\s*[^\W\d]\w*|\d[\w.]*|[$@#]?[^\W\d]\w*|&&|\|\||!=|<>|=>|[!&^]")
# Unary plus binds as tightly as ! does, which Jinja's `not` does not.
_SIGNS = {"&&": " and ", "||": " or ", "<>": "!=", "=>": ",", "!": "+", "&": "~", "^": "**", "null": "none"}
_COMPARISONS = {"eq": "==", "ne": "!=", "lt": "<", "lteq": "<=", "gt": ">", "gteq": ">="}
# Put before each name, so that none is taken for one of Jinja's keywords.
_NAME, _SPECIAL = "name_", "special_"


@dataclass(frozen=True)
class Value:
    source: str
    # What it is in the sample data, where it is a plain path or a constant.
    samples: Sequence[Any] = ()
    is_list: bool = False
    # Whether it needs brackets to be part of another expression.
    is_compound: bool = False

    def __str__(self) -> str:
        return f"({self.source})" if self.is_compound else self.source

    def member(self, key: str | int) -> "Value":
        step = f".{key}" if isinstance(key, str) and key.isidentifier() else f"[{literal(key)}]"
        found = [_member(sample, key) for sample in self.samples]
        return known(f"{self}{step}", [one for one in found if one is not None])

    def items(self, name: str) -> "Value":
        return known(name, [item for one in self.samples if isinstance(one, list) for item in one])

    @property
    def is_text(self) -> bool:
        return any(isinstance(sample, str) for sample in self.samples)


def known(source: str, samples: Sequence[Any]) -> Value:
    return Value(source, samples, any(isinstance(sample, list) for sample in samples))


def _member(holder: Any, key: str | int) -> Any:
    if isinstance(holder, list):
        return holder[key] if isinstance(key, int) and 0 <= key < len(holder) else None
    return holder.get(key) if isinstance(holder, dict) else None


def literal(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{literal(key)}: {literal(item)}" for key, item in value.items()) + " }"
    return repr(value) if isinstance(value, str) else "none" if value is None else json.dumps(value)


@dataclass(frozen=True)
class Scope:
    root: Value
    data: Value
    # The names that the repeats round it have taken.
    repeats: tuple[str, ...] = ()
    # The variable of a function such as `select`.
    variables: Mapping[str, Value] = field(default_factory=dict)

    def translate(self, text: str) -> Value:
        """Raises ExpressionError for what a layout cannot say."""
        try:
            tree = parse_bare(_TOKEN.sub(_as_jinja, text))
        except ExpressionError:
            raise ExpressionError("it cannot be read") from None
        return self._value(tree)

    def _value(self, node: nodes.Node) -> Value:
        match node:
            case nodes.Const():
                return Value(literal(node.value), [node.value])
            case nodes.Name():
                return self._named(node.name)
            case nodes.Getattr():
                return self._value(node.node).member(node.attr)
            case nodes.Getitem(arg=nodes.Const(value=str() | int() as key)):
                return self._value(node.node).member(key)
            case nodes.Getitem():
                return Value(f"{self._value(node.node)}[{self._value(node.arg).source}]")
            case nodes.List():
                return Value(f"[{', '.join(self._value(item).source for item in node.items)}]", is_list=True)
            case nodes.Call(node=nodes.Name(name=name)):
                return self._call(name.removeprefix(_NAME), node.args)
            case nodes.UnaryExpr():
                sign = "not " if node.operator == "+" else "-"
                return Value(f"{sign}{self._value(node.node)}", is_compound=True)
            case nodes.Concat():
                return _joined("~", [self._value(part) for part in node.nodes])
            case nodes.BinExpr():
                return _joined(node.operator, [self._value(node.left), self._value(node.right)])
            case nodes.Compare(ops=[operand]) if operand.op in _COMPARISONS:
                return _joined(_COMPARISONS[operand.op], [self._value(node.expr), self._value(operand.expr)])
        raise ExpressionError("layouts have no such kind of expression")

    def _named(self, name: str) -> Value:
        if name.startswith(_NAME):
            name = name.removeprefix(_NAME)
            return self.variables.get(name) or self.data.member(name)
        index = Value("loop.index0" if self.repeats else "0")
        specials = {"root": self.root, "data": self.data, "index": index}
        if (name := name.removeprefix(_SPECIAL)) not in specials:
            raise ExpressionError(f"layouts have no ${name}")
        return specials[name]

    def _call(self, name: str, arguments: Sequence[nodes.Node]) -> Value:
        if name in LOOPS and len(arguments) == 3 and isinstance(variable := arguments[1], nodes.Name):
            items = self._value(arguments[0])
            # Layouts call every such variable `item`, so an inner one hides an outer one.
            if self.variables.keys() & {
                one.name.removeprefix(_NAME) for one in arguments[2].find_all(nodes.Name)
            } - {variable.name.removeprefix(_NAME)}:
                raise ExpressionError(f"{name} cannot use the variable of another loop round it")
            inner = replace(self, variables={variable.name.removeprefix(_NAME): items.items("item")})
            source = LOOPS[name].format(items, literal(inner._value(arguments[2]).source))
            return Value(source, items.samples if name == "where" else (), name in LIST_FUNCTIONS, True)
        values = [self._value(argument) for argument in arguments]
        if name in VARIADIC and len(values) > 1:
            return _joined(VARIADIC[name], values)
        if name in ("createArray", "min", "max", "coalesce") and (len(values) != 1 or name == "createArray"):
            values = [Value(f"[{', '.join(value.source for value in values)}]")]
        if name == "json" and len(arguments) == 1 and isinstance(arguments[0], nodes.Const):
            try:
                constant = json.loads(str(arguments[0].value))
            except ValueError:
                raise ExpressionError("its JSON cannot be read") from None
            return known(literal(constant), [constant])
        if (form := FUNCTIONS.get((name, len(values)))) is None:
            raise ExpressionError(f"layouts have no function {name} with {len(values)} values")
        if form == "{0}":
            return values[0]
        return Value(form.format(*values), is_list=name in LIST_FUNCTIONS, is_compound=True)


def _as_jinja(found: re.Match[str]) -> str:
    token = found[0]
    if token in _SIGNS:
        return _SIGNS[token]
    if token[0] in "$@#":
        return _SPECIAL + token[1:]
    return _NAME + token if token.isidentifier() and token not in ("true", "false") else token


def _joined(sign: str, values: Sequence[Value]) -> Value:
    if sign == "/":
        return values[0] if len(values) == 1 else _joined("/", [_quotient(*values[:2]), *values[2:]])
    if sign == "~" and all(value.is_list for value in values):
        return Value(" + ".join(map(str, values)), is_list=True, is_compound=True)
    is_text = sign == "~" or (sign == "+" and any(value.is_text for value in values))
    source = f" {'~' if is_text else sign} ".join(map(str, values))
    return Value(source, [""] * is_text, is_compound=True)


def _quotient(left: Value, right: Value) -> Value:
    """A card divides two whole numbers to a whole number."""
    unsure = [one for one in (left, right) if not one.source.isdecimal()]
    test = " and ".join(f"{one} % 1 == 0" for one in unsure) or "true"
    return Value(f"{left} // {right} if {test} else {left} / {right}", is_compound=True)
