"""A list with its filter, its order and its limit."""

import re
from dataclasses import dataclass

from designer.layout.menus.conditions import Clause
from designer.layout.menus.source import (
    Call,
    constant,
    literal,
    member,
    operand,
    parsed,
    piped,
    pipeline,
    steps_of,
)

ITEM_NAME = "item"
_LIMITED = re.compile(r"(.+)\[0?:(\d+)\]", re.DOTALL)
_TESTS = {
    "is": ("==", "eq", "equalto"),
    "is not": ("!=", "ne"),
    "is more than": (">", "gt", "greaterthan"),
    "is at least": (">=", "ge"),
    "is less than": ("<", "lt", "lessthan"),
    "is at most": ("<=", "le"),
}


@dataclass(frozen=True)
class Query:
    # With any filters that the menus do not know.
    source: str
    # An expression of `item`.
    where: str = ""
    # An attribute, such as `price.amount`. With "" the items themselves are compared.
    sort: str | None = None
    descending: bool = False
    limit: int | None = None

    def __str__(self) -> str:
        calls = []
        if self.where:
            calls.append(Call("where", source=f"where({literal(self.where)})"))
        if self.sort is not None:
            by = {"attribute": literal(self.sort)} if self.sort else {}
            calls.append(Call("sort", by | ({"reverse": "true"} if self.descending else {})))
        whole = piped(self.source, calls)
        if self.limit is None:
            return whole
        return f"{whole if steps_of(whole) else f'({whole})'}[:{self.limit}]"


def _condition(call: Call) -> str | None:
    given = call.options
    if call.name == "where":
        return written if isinstance(written := constant(given.get("expression", "")), str) else None
    attribute = constant(given.get("attribute", ""))
    if call.name not in ("selectattr", "rejectattr") or not isinstance(attribute, str):
        return None
    field = member(ITEM_NAME, *(int(key) if key.isdecimal() else key for key in attribute.split(".")))
    if "test" not in given:
        return field if call.name == "selectattr" else f"not {field}"
    test = next((words for words, names in _TESTS.items() if constant(given["test"]) in names), None)
    if call.name == "rejectattr":
        test = {"is": "is not", "is not": "is"}.get(test or "")
    # Within `where`, an outer item of the same name would be out of reach.
    if not test or re.search(rf"\b{ITEM_NAME}\b", value := given.get("value", ITEM_NAME)):
        return None
    return str(Clause(field, test, value))


def _order(call: Call) -> tuple[str, bool] | None:
    by, reverse = (
        constant(call.options.get("attribute", "''")),
        constant(call.options.get("reverse", "false")),
    )
    simple = call.name == "sort" and call.options.keys() <= {"attribute", "reverse"}
    return (by, reverse) if simple and isinstance(by, str) and isinstance(reverse, bool) else None


def read_query(expression: str) -> Query:
    limit = None
    if found := _LIMITED.fullmatch(expression):
        inner = found[1][1:-1] if found[1].startswith("(") and found[1].endswith(")") else found[1]
        if parsed(inner) and parsed(f"({inner})[:{found[2]}]") == parsed(f"{found[1]}[:{found[2]}]"):
            expression, limit = inner, int(found[2])
    value, calls = pipeline(expression)
    order = _order(calls[-1]) if calls else None
    if order:
        calls.pop()
    conditions: list[str] = []
    while calls and (condition := _condition(calls[-1])):
        conditions.insert(0, condition)
        calls.pop()
    if len(conditions) > 1:
        conditions = [operand(each) if re.search(r"\b(or|if)\b", each) else each for each in conditions]
    sort, descending = order or (None, False)
    return Query(piped(value, calls), " and ".join(conditions), sort, descending, limit)
