"""An invoice or an order: its lines, with its totals under them."""

import re
from collections.abc import Sequence
from dataclasses import replace

from designer.infer import words
from designer.infer.bindings import filtered, literal
from designer.infer.fields import NUMERIC
from designer.infer.formats import to_number
from designer.infer.nodes import Listing, Node, group, picture_node, text_node, title_of
from designer.infer.paths import EACH
from designer.infer.values import PICTURES, Value, pick, without

# The foot of a bill, in order. The words round them, as in `amount_paid`, say nothing more.
_TOTALS = tuple(
    re.compile(rf"((total|amount) )?({line})( (amount|price|total|cost|fee))?")
    for line in (
        "sub ?total|net|items",
        "discounts?",
        "shipping|delivery",
        "service|handling|fees?|tip",
        "(sales )?tax(es)?|vat",
        "(grand |order |invoice )?total|gross",
        "paid",
        "refunded",
        "(balance )?due|balance",
    )
)
_TOTAL, _DUE = _TOTALS[5], _TOTALS[-1]
_COUNT = re.compile(r"quantity|qty|hours|units|count")
_UNIT_PRICE = re.compile(r"\b(unit|price|rate)\b")
_LINE_TOTAL = re.compile(r"(line |total )?(amount|total|sub ?total)( (?!tax|discount|refund).+)?|total price")


def lines_among(listings: Sequence[Listing]) -> Listing | None:
    named = (one for one in listings if words.LINES.search(one.name or "items"))
    return next((one for one in named if pick(one.row_values, "money")), None)


def with_priced_total(values: Sequence[Value], lines: Listing) -> list[Value]:
    """A `total` with no currency may be a count, but not if it is what the lines come to."""
    whole = _figures(lines.row_values)[2]
    if not whole or whole.field.style != {"format": "money"}:
        return list(values)
    added = sum(to_number(amount) or 0 for amount in whole.leaf.values)
    return [
        replace(value, kind="money", shown=filtered(value.raw, "money"))
        if (value.kind, value.leaf.words) == ("number", "total")
        and abs((to_number(value.leaf.values[0]) or 0) - added) < 0.005
        else value
        for value in values
    ]


def totals_among(values: Sequence[Value], fewest: int) -> list[Value]:
    """In a bill's order. None, unless they end in a total or in what is due."""
    amounts = [value for value in values if value.kind == "money" and EACH not in value.leaf.steps]
    found = {
        line: min(fit, key=lambda value: (len(value.leaf.steps), len(value.leaf.words)))
        for line in _TOTALS
        if (fit := [value for value in amounts if line.fullmatch(_line_words(value))])
    }
    return list(found.values()) if found.keys() & {_TOTAL, _DUE} and len(found) >= fewest else []


def bill_node(lines: Listing, totals: Sequence[Value]) -> Node:
    if lines.picture:
        return group(
            "card", [_pictured_lines(lines), {"type": "divider"}, _foot(totals)], name="Lines", gap="md"
        )
    named = [value for value in lines.columns() if value.kind not in (*NUMERIC, "date", "flag")][:1]
    columns = [*named, *filter(None, _figures(lines.row_values))]
    return group("stack", [lines.table(columns), _foot(totals) | {"padding": "lg"}], name="Lines", gap="none")


def _figures(values: Sequence[Value]) -> tuple[Value | None, Value | None, Value | None]:
    """How many, at what price, and what that comes to."""
    count = next((value for value in values if _COUNT.fullmatch(value.leaf.words)), None)
    amounts = [value for value in values if value.kind == "money" and EACH not in value.leaf.steps]
    whole = next((one for one in amounts if _LINE_TOTAL.fullmatch(one.leaf.words)), None)
    each = next((one for one in without(amounts, whole) if _UNIT_PRICE.search(one.leaf.words)), None)
    return count, each, whole or (None if each else next(iter(amounts), None))


def _pictured_lines(lines: Listing) -> Node:
    name = lines.source.item_name(lines.name)
    values = lines.values(name)[1]
    picture, title, (count, each, whole) = pick(values, *PICTURES), title_of(values), _figures(values)
    sum_ = " × ".join(value.text for value in (count, each) if value) if count and each else ""
    about = [
        text_node(title.text, weight="medium") if title else None,
        text_node(sum_ or f"× {count.text}", "muted") if count else None,
    ]
    amount = whole or (None if count else each)
    parts = [
        picture_node(picture) | {"ratio": "1:1", "width": 48} if picture else None,
        group("stack", about, gap="none"),
        text_node(amount.text) if amount else None,
    ]
    return group("row", parts, repeat={"in": lines.expression, "as": name})


def _line_words(value: Value) -> str:
    said = re.sub(r"^(totals|summary|amounts|pricing|current) ", "", value.leaf.words)
    return re.sub(r" (in )?(cents|minor|micros|money|set)$", "", said)


def _foot(totals: Sequence[Value]) -> Node:
    def line(value: Value) -> Node:
        said = _line_words(value)
        main = _TOTAL.fullmatch(said) or _DUE.fullmatch(said)
        look = {"weight": "bold"} if main else {"color": "secondary"}
        label = literal(
            re.sub(
                r"^(Totals|Summary|Amounts|Pricing|Amount(?! due| paid)) (.)",
                lambda found: found[2].upper(),
                value.label,
            )
        )
        row = group("row", [text_node(label), text_node(value.text)], justify="between", **look)
        return row if main else row | {"when": f"{value.raw} | float"}

    foot = group("stack", map(line, totals), name="Totals", gap="xs", width=260, narrow={"width": "fill"})
    return group("row", [foot], justify="end")
