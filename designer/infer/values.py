"""The values of a record as a layout shows them: each with a kind, a label and an expression."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from designer.infer import recognise, words
from designer.infer.bindings import FORMAT_FILTERS, Source, braced, filtered, joined, quoted
from designer.infer.fields import WORTH_SHOWING, Field, fields_of
from designer.infer.formats import Style, has_clock, is_currency
from designer.infer.leaves import Leaf, leaves_of
from designer.infer.paths import EACH, Items, Steps, parse_path, paths_in, read_all
from designer.project.cells import CURRENCIES

PICTURES = ("photo", "avatar", "emblem")
# Rows that have no currency are read as if they had that of the data round them, under this key.
_INHERITED = "inherited_currency"
_SAYS_ITS_UNIT = re.compile(r"\b(cents?|minor|pence|micros)\b")
_BILLED = re.compile(r"(line |grand )?total|tax|vat|shipping|tip")
_OFFERED = re.compile(r"^(variants|offers|skus|prices|plans|rooms) (price|amount|unit amount)$")
_BILLS = re.compile(r"\b(sub ?total|unit price)\b")


@dataclass(frozen=True)
class Value:
    field: Field
    # The field's role, a kind of picture, or rating, tags, address or lowest price.
    kind: str
    label: str
    worth: float
    # Expressions: of the value as it came, and as people read it.
    raw: str
    shown: str
    # Further properties of the node that draws it.
    extras: Mapping[str, Any] | None = None

    @property
    def text(self) -> str:
        return braced(self.shown)

    @property
    def leaf(self) -> Leaf:
        return self.field.leaf


def values_of(
    source: Source, at: Steps, rows: Sequence[Any], headings: Mapping[Steps, str] | None = None
) -> list[Value]:
    """Of the records `rows`, each of which lies at `at`. An address or a name comes whole, and in its parts."""
    outer = _outer_currency(source, at, rows)
    if outer:
        rows = [{**row, _INHERITED: outer.code} if isinstance(row, dict) else row for row in rows]
    fields = _with_amounts(fields_of(rows, headings, source.units), outer)
    fields = [one for one in fields if one.leaf.steps != (_INHERITED,)]
    reader = _Reader(source, at, [one.leaf for one in fields], outer)
    values = [reader.value(one) for one in fields]
    counts = {value.extras.get("count") for value in values if value.extras}
    values = [replace(value, worth=1) if braced(value.raw) in counts else value for value in values]
    for address in recognise.addresses([one.leaf for one in fields if " + " not in one.path]):
        values = reader.with_address(values, address)
    return values


def pick(values: Iterable[Value], *kinds: str, saying: re.Pattern[str] | None = None) -> Value | None:
    """The worthiest value of the first of these kinds that has one worth showing."""
    fit = [
        value
        for value in values
        if value.kind in kinds
        and value.worth >= WORTH_SHOWING
        and (not saying or saying.search(value.leaf.words))
    ]
    return min(fit, key=lambda value: (kinds.index(value.kind), -value.worth), default=None)


def without(values: Iterable[Value], *taken: Value | None) -> list[Value]:
    return [value for value in values if not any(value is other for other in taken)]


@dataclass(frozen=True)
class _Currency:
    code: str
    expression: str
    # Whether the amounts beside it count in its smallest unit.
    minor: bool


def _outer_currency(source: Source, at: Steps, rows: Sequence[Any]) -> _Currency | None:
    """An invoice names its currency once, and not on each line."""
    if any(map(is_currency, leaves_of(rows[:20]))):
        return None
    for start in (at[:length] for length in reversed(range(len(at)))):
        holders = [holder for holder in read_all(source.data, start) if isinstance(holder, dict)]
        if not holders or any(isinstance(step, Items) for step in source.nearest(start)[1]):
            continue
        fields = [one for one in fields_of(holders[:20]) if EACH not in one.leaf.steps]
        named = sorted(
            (one.leaf for one in fields if is_currency(one.leaf)), key=lambda leaf: len(leaf.steps)
        )
        if named and (len(named[0].steps) == 1 or len({leaf.values[0] for leaf in named}) == 1):
            minor = any(one.style.get("minor_units") and not _says_its_unit(one) for one in fields)
            return _Currency(named[0].values[0], source.expression((*start, *named[0].steps)), minor)
    return None


def _says_its_unit(one: Field) -> bool:
    return bool(_SAYS_ITS_UNIT.search(" ".join(map(words.key_words, one.leaf.names))))


def _with_amounts(fields: list[Field], outer: _Currency | None) -> list[Field]:
    """The amounts of one bill are all money, and all in one unit."""
    amounts = [one for one in fields if one.role == "money"]
    counted = any(one.leaf.words in ("quantity", "qty") for one in fields)
    billed = (
        one for one in amounts if _BILLS.search(one.leaf.words) or (counted and one.leaf.words == "price")
    )
    if model := next(billed, None):
        fields = [
            replace(one, style=model.style, role="money", worth=model.worth)
            if one.role == "number"
            and (_BILLED.fullmatch(one.leaf.key) or (one.leaf.key == "discount" and "sub" in model.leaf.key))
            and one.leaf.steps[:-1] == model.leaf.steps[:-1]
            and not _says_its_unit(model)
            else one
            for one in fields
        ]
    whole = all(type(value) is int for one in amounts for value in one.leaf.values)
    if outer and outer.minor and whole:
        return [
            replace(one, style={"minor_units": True} | one.style) if one.role == "money" else one
            for one in fields
        ]
    return fields


@dataclass(frozen=True)
class _Reader:
    source: Source
    at: Steps
    leaves: list[Leaf]
    outer: _Currency | None

    def value(self, one: Field) -> Value:
        leaf, raw = one.leaf, self._raw(one)
        if recognise.is_picture(leaf):
            first = self._expression(tuple(0 if step is EACH else step for step in leaf.steps))
            kind = recognise.picture_kind(leaf, self.leaves)
            return Value(one, kind, one.label, recognise.picture_worth(leaf), first, first)
        if scale := recognise.rating_scale(leaf):
            count = recognise.raters(leaf, self.leaves)
            extras: dict[str, Any] = {} if scale == 5 else {"max": scale}
            extras |= {"count": braced(self._expression(count.steps))} if count else {}
            label = re.sub(r" (rate|value)$", "", one.label)
            return Value(
                one, "rating", label, 86 - 16 * len(leaf.subject), raw, filtered(raw, "number"), extras
            )
        name, keywords = self._filter(one)
        if name == "plain" and one.role == "text" and EACH not in leaf.steps:
            one = replace(one, role="prose")
        # Markup ranks low as the likely repeat of another field, but may be all the text there is.
        if one.role == "prose" and name == "plain" and not self._has_plain_prose:
            one = replace(one, worth=max(one.worth, WORTH_SHOWING))
        if EACH not in leaf.steps:
            return Value(
                one, one.role, one.label, one.worth, raw, filtered(raw, name, **keywords) if name else raw
            )
        if recognise.is_tags(leaf) and one.role != "machine":
            return Value(one, "tags", one.label, one.worth, raw, f"{raw} | join(', ')")
        whole = self._expression(leaf.steps[: leaf.steps.index(EACH)])
        within = leaf.steps[leaf.steps.index(EACH) + 1 :]
        if (
            name == "money"
            and _OFFERED.search(leaf.words)
            and all(str(step).isidentifier() for step in within)
        ):
            cheapest = f"({filtered(whole, 'min', attribute=quoted('.'.join(map(str, within))))})"
            lowest = self._in_item(one, cheapest)
            varies = {"when": f"{raw} | unique | length > 1"}
            return Value(one, "lowest price", "Price", 50, *lowest, varies)
        each = f"{whole} | each({quoted(self._in_item(one, 'item')[1])})" if name else raw
        return Value(one, one.role, one.label, one.worth, raw, f"{each} | join(', ')")

    @property
    def _has_plain_prose(self) -> bool:
        return any(words.PROSE.search(leaf.words) and not leaf.words.endswith("html") for leaf in self.leaves)

    def _in_item(self, one: Field, item: str) -> tuple[str, str]:
        """A value in one item of the record's own list, as it came and formatted. Its currency may lie there too."""
        place = (*self.at, *one.leaf.steps[: one.leaf.steps.index(EACH) + 1])
        inner = replace(self, source=self.source.with_name(item, place))
        name, keywords = inner._filter(one)
        return inner._raw(one), filtered(inner._raw(one), name, **keywords)

    def _expression(self, steps: Steps) -> str:
        inherited = self.outer and steps == (_INHERITED,) and self.outer.expression
        return inherited or self.source.expression((*self.at, *steps))

    def _raw(self, one: Field) -> str:
        steps = one.leaf.steps
        # The object holds the time's zone, or the day of an event that has no time.
        if one.role == "date" and one.leaf.key == "date time" and len(steps) > 1:
            return self._expression(steps[:-1])
        parts = [self._expression(steps) for steps in paths_in(one.path) or [()]]
        if len(parts) == 1 or EACH in steps:
            return parts[0]
        return joined(parts, " ") if " + " in one.path else f"({' or '.join(parts)})"

    def _filter(self, one: Field) -> tuple[str, dict[str, str]]:
        style: Style = one.style
        name = "words" if one.format == "status" else one.format if one.format in FORMAT_FILTERS else ""
        if (
            name == "date"
            and one.leaf.rows == 1
            and isinstance(one.leaf.values[0], str)
            and has_clock(one.leaf)
        ):
            name = "datetime"
        keywords = {key: str(style[key]).lower() for key in ("minor_units", "fraction") if style.get(key)}
        if currency := style.get("currency"):
            is_path = any(leaf.path == currency for leaf in self.leaves) or currency == _INHERITED
            is_code = currency in CURRENCIES or not is_path
            keywords = {
                "currency": quoted(currency) if is_code else self._expression(parse_path(currency))
            } | keywords
        return name, keywords

    def with_address(self, values: list[Value], address: recognise.Address) -> list[Value]:
        parts = {part: self._expression(leaf.steps) for part, leaf in address.parts.items()}
        country = next(iter(address.parts["country"].values), "") if "country" in parts else ""
        order = (
            ("street", "house")
            if words.NUMBER_AFTER_STREET.match(str(country).lower())
            else ("house", "street")
        )
        lines = [order, ("unit",), ("city",), ("state", "postcode"), ("country",)]
        present = filter(None, ([parts[part] for part in line if part in parts] for line in lines))
        whole = joined((line[0] if len(line) == 1 else joined(line, " ") for line in present), ", ")
        street = next(value for value in values if value.leaf is address.parts["street"])
        leaf = replace(street.leaf, steps=address.holder, names=(address.label,))
        one = Field(leaf, f"{street.field.path}…", address.label, {"format": "text"}, "place", 64)
        merged = Value(one, "address", address.label, 64 - 30 * (1 - leaf.fill), whole, whole)
        result = []
        for value in values:
            is_part = any(value.leaf is part for part in address.parts.values())
            result += [merged] * (value is street) + [replace(value, worth=1) if is_part else value]
        return result
