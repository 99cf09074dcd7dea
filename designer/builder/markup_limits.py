"""Keeps a stranger's markup from taking much time or memory.

Every value that the markup computes is paid for from one allowance, by its size. What could make a huge
value from small ones is paid for beforehand. No clock is involved, so a verdict never depends on the machine.
"""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import wraps
from itertools import islice
from typing import Any

from jinja2 import Undefined, nodes, pass_context
from jinja2.exceptions import SecurityError
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.utils import Namespace
from jinja2.visitor import NodeTransformer

# In characters, on top of what the markup and its inputs hold already. Anything but text counts as _STEP.
_LARGEST_VALUE = 1_000_000
_ALL_WORK = 10_000_000
_STEP = 100
_FORMATTERS = {"%", "format", "format_map"}
_MULTIPLIERS = _FORMATTERS | {"*", "batch", "center", "expandtabs", "indent", "join", "ljust", "replace"}
_MULTIPLIERS |= {"rjust", "round", "slice", "to_bytes", "tojson", "translate", "urlize", "wordwrap", "zfill"}
# Their time grows with the square of their input.
_SLOW = {"generate_lorem_ipsum", "pprint", "striptags", "sum", "urlize", "wordwrap"}
_METERED = (nodes.Name, nodes.Const, nodes.Getattr, nodes.Getitem, nodes.Call, nodes.BinExpr, nodes.Concat)
_METERED_COLLECTIONS = (nodes.List, nodes.Dict, nodes.Tuple)


@dataclass
class _Allowance:
    largest: float
    left: float


_allowance: ContextVar[_Allowance] = ContextVar("allowance")


@contextmanager
def metered(given: int) -> Iterator[None]:
    """`given` is the size of the markup and its inputs."""
    token = _allowance.set(_Allowance(_LARGEST_VALUE + given, _ALL_WORK + 4 * given))
    try:
        yield
    finally:
        _allowance.reset(token)


def _pay(cost: float) -> None:
    allowance = _allowance.get()
    allowance.left -= cost
    if allowance.left < 0:
        raise SecurityError("this markup takes too many steps or makes too much text, and is past the limit")


def _size(value: Any) -> int:
    """Shared parts count each time, as they would when printed."""
    total, pending = 0, [value]
    while pending:
        item = pending.pop()
        total += _STEP
        if isinstance(item, Namespace):
            item = item._Namespace__attrs
        if isinstance(item, str | bytes):
            total += len(item)
        elif isinstance(item, int):
            total += item.bit_length() * 10
        elif isinstance(item, Collection) and not isinstance(item, Undefined):
            pending += islice(item.items() if isinstance(item, Mapping) else item, _LARGEST_VALUE // _STEP)
        if total > _allowance.get().largest:
            raise SecurityError("this makes a value that is too large, and is past the limit")
    return total


def _paid(value: Any) -> Any:
    _pay(_size(value))
    return value


def _pay_ahead(name: str, subject: Any, arguments: list[Any]) -> None:
    if name not in _MULTIPLIERS and name not in _SLOW:
        return
    factors = [abs(one) if isinstance(one, int) else max(_size(one) - _STEP, 1) for one in arguments]
    if name in _FORMATTERS and isinstance(subject, str | bytes):
        # A width is in the format, or with * and nested braces among the values.
        widths = str([subject, arguments] if re.search(r"\*|\{[^}]*\{", str(subject)) else subject)
        factors = [_size(arguments) // _STEP, *(int(run[:12]) for run in re.findall(r"[1-9]\d*", widths))]
    length = max(len(subject), 1) if isinstance(subject, str) else _size(subject)
    if name == "generate_lorem_ipsum":
        length = max(factors, default=1) * 10_000
    _pay(length * max(factors, default=1) + (name in _SLOW) * length**2 / 1000)


def _metered_filter(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    skipped = int(hasattr(function, "jinja_pass_arg"))

    @wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        _pay_ahead(name, args[skipped], [*args[skipped + 1 :], *kwargs.values()])
        result = function(*args, **kwargs)
        # A lazy result has no size until it is run.
        return _paid(
            list(islice(result, _LARGEST_VALUE // _STEP)) if isinstance(result, Iterator) else result
        )

    return call


class _Meter(NodeTransformer):
    """Sends each computed value through a filter that pays for it, and charges each round of a loop."""

    def generic_visit(self, node: nodes.Node, *args: Any, **kwargs: Any) -> nodes.Node:
        node = super().generic_visit(node, *args, **kwargs)
        if isinstance(node, nodes.For | nodes.Macro | nodes.CallBlock | nodes.Block):
            fixed = sum(len(text.data) for text in node.find_all(nodes.TemplateData))
            node.body.insert(0, nodes.ExprStmt(self._through("_pay", nodes.Const(_STEP + fixed), node)))
        if isinstance(node, _METERED + _METERED_COLLECTIONS) and getattr(node, "ctx", "load") == "load":
            return self._through("_paid", node, node)
        return node

    def visit_CallBlock(self, node: nodes.CallBlock) -> nodes.Node:
        """Its call has to stay a call."""
        call = node.call
        self.generic_visit(node)
        node.call = call
        return node

    def _through(self, name: str, value: nodes.Node, place: nodes.Node) -> nodes.Filter:
        return nodes.Filter(value, name, [], [], None, None, lineno=place.lineno)


class LimitedEnvironment(ImmutableSandboxedEnvironment):
    """Compile and render inside `metered()`."""

    intercepted_binops = frozenset(["*", "**", "%"])

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.filters = {name: _metered_filter(name, function) for name, function in self.filters.items()}
        # Taking the context keeps Jinja from running these once, at compile time.
        self.filters["_pay"] = pass_context(lambda _, cost: _pay(cost))
        self.filters["_paid"] = pass_context(lambda _, value: _paid(value))

    def with_meters(self, tree: nodes.Template) -> nodes.Template:
        _Meter().visit(tree)
        tree.set_environment(self)
        return tree

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if operator == "**" and isinstance(left, int) and isinstance(right, int):
            _pay(max(right, 0) * left.bit_length() * 10)
        elif not (isinstance(left, int | float) and isinstance(right, int | float)):
            subject, other = (right, left) if isinstance(left, int) else (left, right)
            _pay_ahead(operator, subject, [other])
        return super().call_binop(context, operator, left, right)

    def call(self, context: Context, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        if not isinstance(function, Undefined):
            # The sandbox hands out str.format in a wrapper.
            method = getattr(function, "__wrapped__", function)
            name, subject = getattr(method, "__name__", ""), getattr(method, "__self__", "")
            _pay_ahead(name, subject, [*args, *(value for key, value in kwargs.items() if key[0] != "_")])
        return super().call(context, function, *args, **kwargs)
