"""Compiles Jinja expressions to the trees that shared/js/layout/evaluate.js runs.

A tree is a JSON scalar, an object of trees, or `[operation, *operands]`.
"""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from jinja2 import Environment, TemplateSyntaxError, nodes

from designer.base.limits import MAX_EXPRESSION_DEPTH, MAX_EXPRESSION_LENGTH
from designer.layout.catalogue import filters, unknown

Tree = Any
# From a root, such as ("data", "hotels", "*", "name"). "*" is any item of a list, and "?" any member.
DataPath = tuple[str, ...]
Scope = Mapping[str, DataPath | None]
ITEM, MEMBER, _GROUPS = "*", "?", "#groups"

ROOTS: Scope = {name: (name,) for name in ("data", "input", "state", "host")}
MEMBERS: Mapping[DataPath, tuple[str, ...]] = {
    ("host",): ("locale", "scheme", "display_mode", "touch"),
    ("loop",): ("index", "index0", "revindex", "revindex0", "first", "last", "length"),
    ("error",): ("title", "message"),
}
_COMPARISONS = {"eq": "==", "ne": "!=", "lt": "<", "lteq": "<=", "gt": ">", "gteq": ">=", "in": "in"}
_TESTS = (
    {sign: sign for sign in _COMPARISONS.values()}
    | {"eq": "==", "equalto": "==", "sameas": "==", "ne": "!=", "lt": "<", "lessthan": "<", "le": "<="}
    | {"gt": ">", "greaterthan": ">", "ge": ">="}
)
_PLAIN_TESTS: Mapping[str, Callable[[Tree], Tree]] = {
    "defined": lambda value: ["!=", value, None],
    "undefined": lambda value: ["==", value, None],
    "none": lambda value: ["==", value, None],
    "true": lambda value: ["==", value, True],
    "false": lambda value: ["==", value, False],
    "odd": lambda value: ["==", ["%", value, 2], 1],
    "even": lambda value: ["==", ["%", value, 2], 0],
}
# Of the filters that go through a list. No name in a layout can hide it, or be hidden by it.
_OWN_ITEM = "@"
_ENVIRONMENT = Environment(keep_trailing_newline=True)


class ExpressionError(ValueError):
    pass


class Compiled(NamedTuple):
    tree: Tree
    # Where in the data its value comes from, if it is taken from there unchanged.
    path: DataPath | None = None


@dataclass
class Usage:
    """What expressions were seen to use. A read's kind is any, number, date or list."""

    features: set[str] = field(default_factory=set)
    reads: list[tuple[DataPath, str]] = field(default_factory=list)


@lru_cache(maxsize=4096)
def parse_text(text: str) -> tuple[nodes.Expr, ...]:
    """Its fixed parts and its `{{ }}` parts, in order."""
    if len(text) > MAX_EXPRESSION_LENGTH:
        raise ExpressionError(f"a text with expressions is limited to {MAX_EXPRESSION_LENGTH:,} characters")
    try:
        body = _ENVIRONMENT.parse(text).body
    except TemplateSyntaxError as error:
        cause = str(error.message).replace("end of print statement", "}}").replace("template", "text")
        raise ExpressionError(f"{text[:80]!r} cannot be read: {cause}") from None
    except (RecursionError, ValueError):
        raise ExpressionError("this expression is too deeply nested, or has too long a number") from None
    if not all(isinstance(part, nodes.Output) for part in body):
        raise ExpressionError("{% %} cannot be used in a layout. Use when and repeat")
    return tuple(part for output in body if isinstance(output, nodes.Output) for part in output.nodes)


def parse_bare(text: str) -> nodes.Expr:
    """Braces round it are forgiven."""
    text = text.strip()
    parts = parse_text(text if text.startswith("{{") else f"{{{{ {text} }}}}")
    if len(parts) != 1:
        raise ExpressionError(f"{text[:80]!r} must be one expression")
    return parts[0]


def constants_in(tree: Tree) -> Iterator[str]:
    """The texts that a tree of conditions can give, or "" where it can give any."""
    if isinstance(tree, list) and tree[0] in ("if", "or", "and"):
        for branch in tree[-2:]:
            yield from constants_in(branch)
    elif isinstance(tree, list):
        yield ""
    elif isinstance(tree, str) and tree:
        yield tree


class Expressions:
    """Compiles within one scope, and notes what is used."""

    def __init__(self, scope: Scope, usage: Usage, depth: int = 0) -> None:
        self._scope, self._usage, self._depth = scope, usage, depth

    def bare(self, text: str, kind: str = "any") -> Compiled:
        return self.compile(parse_bare(text), kind)

    def text(self, text: str, kind: str = "any") -> Compiled:
        """One `{{ }}` alone keeps its type."""
        if "{{" not in text and "{%" not in text:
            return Compiled(text)
        parts = parse_text(text)
        if len(parts) == 1:
            return self.compile(parts[0], kind)
        return Compiled(["~", *(self.compile(part).tree for part in parts)])

    def url(self, text: str) -> Compiled:
        """What follows the start of an address is encoded."""
        compiled = self.text(text)
        return Compiled(self._encoded(compiled.tree), compiled.path)

    def _encoded(self, tree: Tree) -> Tree:
        match tree:
            case ["~", *parts]:
                self._usage.features.add("op.url")
                first = self._encoded(parts[0])
                return [
                    "url",
                    first,
                    *(["encode", part] if isinstance(part, list) else part for part in parts[1:]),
                ]
            case ["+", left, right]:
                return self._encoded(["~", left, right])
            case ["if", test, *branches]:
                return ["if", test, *map(self._encoded, branches)]
            case ["or" | "and" as operation, *branches]:
                return [operation, *map(self._encoded, branches)]
        return tree

    def target(self, text: str) -> list[Tree]:
        """A place in state, as its name and then its keys."""
        node, keys = parse_bare(text), list[Tree]()
        while isinstance(node, nodes.Getattr | nodes.Getitem):
            keys.insert(0, node.attr if isinstance(node, nodes.Getattr) else self.compile(node.arg).tree)
            node = node.node
        if isinstance(node, nodes.Name) and node.name != "state":
            keys.insert(0, node.name)
        if not isinstance(node, nodes.Name) or not keys or not isinstance(keys[0], str):
            raise ExpressionError(f"{text[:80]!r} is not a name in state, such as picked or counts[item.id]")
        if node.name in ROOTS and node.name != "state":
            raise ExpressionError(f"{node.name} cannot be changed. Name something in state")
        return keys

    def compile(self, node: nodes.Node, kind: str = "any") -> Compiled:
        self._depth += 1
        if self._depth > MAX_EXPRESSION_DEPTH:
            raise ExpressionError(f"an expression is limited to {MAX_EXPRESSION_DEPTH} levels")
        compiled = self._compile(node)
        self._depth -= 1
        self._read(compiled.path, kind)
        return compiled

    def _read(self, path: DataPath | None, kind: str) -> None:
        if path and _GROUPS not in path:
            self._usage.reads.append((path, kind))
        # A host wraps a bare list as `{items}`.
        if path and path[:2] == ("data", ITEM):
            self._usage.features.add("bare_list")

    def _operation(self, name: str, *operands: Tree) -> Tree:
        self._usage.features.add(f"op.{name}")
        return [name, *operands]

    def _tree(self, node: nodes.Node | None, kind: str = "any") -> Tree:
        return None if node is None else self.compile(node, kind).tree

    def _compile(self, node: nodes.Node) -> Compiled:
        match node:
            case nodes.Name():
                if node.name not in self._scope:
                    raise ExpressionError(unknown("name", node.name, self._scope))
                return Compiled(["var", node.name], self._scope[node.name])
            case nodes.Getattr():
                return self._member(self.compile(node.node), node.attr)
            case nodes.Getitem(arg=nodes.Slice() as part):
                whole = self.compile(node.node)
                ends = map(self._tree, (part.start, part.stop, part.step))
                return Compiled(self._operation("slice", whole.tree, *ends), whole.path)
            case nodes.Getitem():
                return self._member(self.compile(node.node), self._tree(node.arg))
            case nodes.Filter() if node.node:
                return self._filter(node, node.node)
        return Compiled(self._computed(node))

    def _member(self, holder: Compiled, key: Tree) -> Compiled:
        path = holder.path
        self._usage.features |= set() if isinstance(key, str) else {"op.index"}
        if path and path in MEMBERS and isinstance(key, str) and key not in MEMBERS[path]:
            raise ExpressionError(unknown(f"{path[0]} value", key, MEMBERS[path]))
        if path and path[-2:] == (_GROUPS, ITEM):
            path = path[:-2] if key in ("list", 1) else None
        elif path:
            path = (*path, key if isinstance(key, str) else ITEM if isinstance(key, int) else MEMBER)
        is_path = isinstance(holder.tree, list) and holder.tree[0] in ("var", "get")
        return Compiled([*holder.tree, key] if is_path else ["get", holder.tree, key], path)

    def _computed(self, node: nodes.Node) -> Tree:
        match node:
            case nodes.TemplateData():
                return node.data
            case nodes.Const() if not isinstance(node.value, float) or math.isfinite(node.value):
                return node.value
            case nodes.List() | nodes.Tuple():
                return ["list", *map(self._tree, node.items)]
            case nodes.Dict():
                pairs = (["list", self._tree(pair.key), self._tree(pair.value)] for pair in node.items)
                return self._operation("object", *pairs)
            case nodes.CondExpr():
                otherwise = self._tree(node.expr2) if node.expr2 else ""
                return self._operation("if", self._tree(node.test), self._tree(node.expr1), otherwise)
            case nodes.Concat():
                return ["~", *map(self._tree, node.nodes)]
            case nodes.Not():
                return self._operation("not", self._tree(node.node))
            case nodes.UnaryExpr():
                value = self._tree(node.node, "number")
                if type(value) in (int, float):
                    return -value if node.operator == "-" else value
                return self._operation("*", value, -1 if node.operator == "-" else 1)
            case nodes.BinExpr():
                kind = "any" if node.operator in ("and", "or", "+") else "number"
                return self._operation(
                    node.operator, self._tree(node.left, kind), self._tree(node.right, kind)
                )
            case nodes.Compare():
                return self._comparison(node)
            case nodes.Test():
                return self._test(node.name, self._tree(node.node), [self._tree(each) for each in node.args])
            case nodes.Call():
                name = getattr(node.node, "attr", None) or getattr(node.node, "name", "")
                raise ExpressionError(f"functions cannot be called, and {unknown('filter', name, filters())}")
        raise ExpressionError("this kind of expression cannot be used in a layout")

    def _comparison(self, node: nodes.Compare) -> Tree:
        left, whole = self._tree(node.expr), None
        for operand in node.ops:
            right = self._tree(operand.expr)
            step = self._operation(_COMPARISONS.get(operand.op, "in"), left, right)
            step = self._operation("not", step) if operand.op == "notin" else step
            left, whole = right, self._operation("and", whole, step) if whole else step
        return whole

    def _test(self, name: Tree, value: Tree, arguments: list[Tree]) -> Tree:
        if not isinstance(name, str) or name not in (*_TESTS, *_PLAIN_TESTS):
            raise ExpressionError(unknown("test", name, [*_TESTS, *_PLAIN_TESTS]))
        if len(arguments) != (name in _TESTS):
            raise ExpressionError(f"the test {name} takes {'one' if name in _TESTS else 'no'} value")
        self._usage.features |= {"op.==", "op.!="} | ({"op.%"} if name in ("odd", "even") else set())
        return self._operation(_TESTS[name], value, *arguments) if arguments else _PLAIN_TESTS[name](value)

    def _filter(self, node: nodes.Filter, operand: nodes.Node) -> Compiled:
        if (declared := filters().get(node.name)) is None:
            raise ExpressionError(unknown("filter", node.name, filters()))
        if node.dyn_args or node.dyn_kwargs:
            raise ExpressionError("* and ** cannot be used in a filter")
        value = self.compile(operand, declared.takes)
        item = Compiled(["var", _OWN_ITEM], value.path and (*value.path, ITEM))
        if node.name == "map" and node.args:
            name = str(self._tree(node.args[0]))
            each = nodes.Filter(nodes.Name(_OWN_ITEM, "load"), name, node.args[1:], node.kwargs, None, None)
            return self._for_each("each", value, self._with(_OWN_ITEM, item).compile(each))
        given = self._keywords(node)
        if node.name in ("each", "where"):
            if not isinstance(given["expression"], str):
                raise ExpressionError(f"{node.name} takes an expression in quotes, such as 'item.price * 2'")
            body = self._with("item", item).bare(given["expression"])
            return self._for_each(node.name, value, body, "item")
        attribute = self._attribute(item, given.get("attribute"), "number" if node.name == "sum" else "any")
        if "test" in declared.keywords:
            test = attribute.tree
            if "test" in given:
                test = self._test(given["test"], test, [given["value"]] if "value" in given else [])
            return self._for_each(
                "where", value, Compiled(self._operation("not", test) if "reject" in node.name else test)
            )
        self._usage.features |= {f"filter.{node.name}", *(f"keyword.{key}" for key in given)}
        paths = {"same": value.path, "item": item.path, "groups": value.path and (*value.path, _GROUPS)}
        return Compiled(["|", node.name, value.tree, *[given] * bool(given)], paths.get(declared.gives))

    def _with(self, name: str, item: Compiled) -> "Expressions":
        return Expressions({**self._scope, name: item.path}, self._usage, self._depth)

    def _for_each(self, name: str, value: Compiled, body: Compiled, item: str = _OWN_ITEM) -> Compiled:
        self._usage.features.add(f"filter.{name}")
        tree = ["|", name, value.tree, {"name": item, "body": self._operation("fn", body.tree)}]
        return Compiled(tree, value.path if name == "where" else None)

    def _attribute(self, item: Compiled, attribute: Tree, kind: str) -> Compiled:
        """Notes that a filter reads this of each item. `sort` takes several, with commas."""
        if not isinstance(attribute, str):
            return item if attribute is None else self._member(item, attribute)
        for dotted in attribute.split(","):
            found = item
            for key in dotted.strip().split("."):
                found = self._member(found, int(key) if key.isdecimal() else key)
            self._read(found.path, kind)
        return found

    def _keywords(self, node: nodes.Filter) -> dict[str, Tree]:
        declared = filters()[node.name]
        if len(node.args) > len(declared.keywords):
            raise ExpressionError(
                f"the filter {node.name} takes {', '.join(declared.keywords) or 'no values'}"
            )
        given = dict(zip(declared.keywords, map(self._tree, node.args), strict=False))
        for keyword in node.kwargs:
            if (key := str(keyword.key)) not in declared.keywords:
                raise ExpressionError(unknown(f"{node.name} option", key, declared.keywords))
            given[key] = self._tree(keyword.value)
        if missing := [key for key in declared.keywords[: declared.required] if key not in given]:
            raise ExpressionError(f"the filter {node.name} needs its {missing[0]}")
        return given
