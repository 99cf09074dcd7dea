"""Guesses how a value is shown, from its key, its values and what stands beside it."""

import re
from collections.abc import Sequence
from typing import Any

from designer.infer import words
from designer.infer.leaves import Leaf
from designer.project.cells import CURRENCIES, PERCENT

Style = dict[str, Any]

_ISO_DATE = re.compile(
    r"\d{4}-\d\d-\d\d([T ]\d\d?:\d\d[\d:.]* ?(Z|UTC|GMT|[+-]\d\d(:?\d\d)?)?( UTC)?(\[.+\])?)?", re.IGNORECASE
)
_EMAIL = re.compile(r"[^\s@<>?&]+@[^\s@<>?&]+\.\w+")
_HTML = re.compile(
    r"<(p|div|span|a|b|i|u|em|strong|li|h\d|td|font|code|pre|blockquote)[\s>].*</\1>"
    r"|<(br|p|hr) ?/?>|<img\s"
    r"|&(amp|lt|gt|quot|apos|nbsp|[lr][sd]quo|[mn]dash|hellip|#\d+|#x[\da-f]+);",
    re.I | re.S,
)
_SOURCE_CODE = re.compile(r"</?script|<!--", re.I)
_SOURCE_WORDS = re.compile(r"\b(code|source|snippet|diff|patch|markup|xml)$")
_CONSTANT = re.compile(r"[a-z]+([_.][a-z]+)*|[A-Z]{4,}|[A-Z]+(_[A-Z]+)+")
_DECIMAL = re.compile(r"[-+]?(0|[1-9]\d{0,14})(\.\d+)?")
# 1990 to 2100.
_EPOCH_SECONDS = (6.3e8, 4.1e9)
_EPOCH_WORDS = re.compile(r"\b(next|last|until|since|sunrise|sunset|epoch|unix|deadline|t)\b|ed$")


def to_number(value: Any) -> float | None:
    """Also from the decimal strings that APIs use for amounts."""
    if isinstance(value, str):
        return float(value) if _DECIMAL.fullmatch(value) else None
    return float(value) if type(value) in (int, float) and abs(value) < 1e300 else None


def is_iso_date(value: Any) -> bool:
    return isinstance(value, str) and bool(_ISO_DATE.fullmatch(value))


def is_epoch(value: Any) -> bool:
    low, high = _EPOCH_SECONDS
    number = to_number(value) or 0
    return low < number < high or low < number / 1000 < high


def is_link(value: Any) -> bool:
    return isinstance(value, str) and value.startswith(("http://", "https://"))


def has_clock(leaf: Leaf) -> bool:
    return any(
        not isinstance(value, str) or re.search(r"[T ](?!00:00)|^\d{9}", value) for value in leaf.values
    )


def _is_rich_text(leaf: Leaf) -> bool:
    """Text with a script or a comment is source code, which would lose parts if it were read as HTML."""
    texts = [value[:5000] for value in leaf.values if isinstance(value, str)]
    return any(map(_HTML.search, texts)) and not any(map(_SOURCE_CODE.search, texts))


def guess_style(leaf: Leaf, beside: Sequence[Leaf], unit: str | None = None) -> Style:
    """`unit` is the sign that the figures had in a spreadsheet."""
    said = leaf.words
    if unit:
        return {"format": "percent"} if unit == PERCENT else {"format": "money", "currency": unit}
    timely = words.TIME.search(f"{said} {leaf.key}") or _EPOCH_WORDS.search(said)
    if leaf.mostly(is_iso_date) or (timely and not words.MONEY.search(said) and leaf.mostly(is_epoch)):
        by_the_hour = re.search(r"^(start|end|begin|time|ts\b)|\b(timestamp|(start|end) time)", said)
        return {"format": "datetime" if by_the_hour and has_clock(leaf) else "date"}
    if leaf.mostly(is_link):
        return {"format": "link"}
    if leaf.mostly(lambda value: isinstance(value, str) and _EMAIL.fullmatch(value)):
        return {"format": "email"}
    if not _SOURCE_WORDS.search(said) and _is_rich_text(leaf):
        return {"format": "plain"}
    if words.MACHINE.search(said) or words.CODE.search(said) or words.REFERENCE.search(said):
        return {"format": "text"}
    if leaf.mostly(lambda value: to_number(value) is not None):
        return _figure_style(leaf, beside)
    short = leaf.mostly(lambda value: isinstance(value, str) and len(value) <= 32)
    # A "state" beside a city is part of an address.
    in_address = said.endswith("state") and any(
        other.key in ("city", "zip", "postal code", "capital", "population")
        for other in beside
        if other.steps[:-1] == leaf.steps[:-1]
    )
    is_status = words.STATUS.search(said) or words.STAGE.search(said)
    if short and is_status and not in_address:
        return {"format": "status"}
    constants = leaf.mostly(lambda value: _CONSTANT.fullmatch(str(value)))
    is_kind = words.CATEGORY.search(said) or any(
        re.fullmatch(r"[a-zA-Z]+(_[a-zA-Z]+)+", str(one)) for one in leaf.values
    )
    names_something = words.PARTY.search(said) or words.NAMED.search(leaf.key) or leaf.key == "login"
    return {"format": "words" if constants and is_kind and not names_something else "text"}


def _figure_style(leaf: Leaf, beside: Sequence[Leaf]) -> Style:
    said = f"{leaf.words} {leaf.key}" if leaf.key == "amount" else leaf.words
    numbers = [number for value in leaf.values if (number := to_number(value)) is not None]
    fractions = all(abs(number) <= 1 for number in numbers) and any(number % 1 for number in numbers)
    if words.PERCENT.search(said):
        fraction = fractions and len(numbers) > 2 and min(numbers) >= 0 and not words.COUNT.search(said)
        return {"format": "percent"} | ({"fraction": True} if fraction else {})
    if words.RATIO.search(said) and (fractions or (max(numbers) <= 100 and not said.endswith("ratio"))):
        return {"format": "percent"} | ({"fraction": True} if fractions else {})
    currency = _currency_beside(leaf, beside)
    named = next((code for code in said.upper().split() if code in CURRENCIES), None)
    maybe_money = words.MAYBE_MONEY.search(said) or words.MAYBE_MONEY.search(leaf.key)
    tallied = words.TALLY.search(said) and not any(number % 1 for number in numbers)
    # A currency is that of some figure.
    figures = (one for one in beside if not one.key.endswith("id") and one.mostly(_is_plain_number))
    is_only_figure = [one.path for one in figures] == [leaf.path] and currency and currency.distinct > 1
    priced = (currency and (maybe_money or is_only_figure) and not tallied) or (
        said == "value" and _is_deal(beside)
    )
    if (words.MONEY.search(said) or priced or named) and not words.COUNT.search(said):
        style: Style = {"format": "money"}
        if named or currency:
            style["currency"] = named or (currency and currency.path)
        if minor_units := _minor_units(leaf, beside, currency):
            style["minor_units"] = minor_units
        return style
    # Whole numbers in quotes are more often codes than quantities.
    quoted = leaf.mostly(lambda value: isinstance(value, str) and "." not in value)
    counted = words.COUNT.search(said) or re.search(r"(s|volume|value|total)$", said)
    return {"format": "text" if (quoted and not counted) or words.STATUS.search(said) else "number"}


def _is_plain_number(value: object) -> bool:
    return type(value) in (int, float)


def _is_deal(leaves: Sequence[Leaf]) -> bool:
    """A pipeline shows a deal's value as money, so every other template must."""
    keys = {leaf.key for leaf in leaves}
    return "close date" in keys or bool(keys & {"stage", "company"} and keys & {"name", "title"})


def is_currency(leaf: Leaf) -> bool:
    if words.CURRENCY.search(leaf.key) or words.CURRENCY.search(leaf.words):
        return leaf.mostly(lambda value: isinstance(value, str) and re.fullmatch("[A-Za-z]{3}", value))
    return leaf.values[0] in CURRENCIES and leaf.key != "key" and leaf.mostly(CURRENCIES.__contains__)


def _currency_beside(leaf: Leaf, beside: Sequence[Leaf]) -> Leaf | None:
    """The currency in the same object, else in the nearest one round it."""

    def is_around(other: Leaf) -> bool:
        holder = other.steps[: -2 if other.key in ("value", "code") else -1]
        return leaf.steps[: len(holder)] == holder

    around = [other for other in beside if is_around(other) and is_currency(other)]
    return min(around, key=lambda other: (-len(other.steps), len(other.key)), default=None)


def _minor_units(leaf: Leaf, beside: Sequence[Leaf], currency: Leaf | None) -> bool | int:
    said = " ".join(map(words.key_words, leaf.names))
    if re.search(r"\bmicros\b", said):
        return 6
    if re.search(r"\b(cents?|minor|pence)\b", said):
        return True
    amounts = [other for other in beside if other is leaf or words.MONEY.search(other.key)]
    whole = all(type(value) is not float for other in amounts for value in other.values)
    if not currency or not whole or not leaf.mostly(lambda value: type(value) is int):
        return False
    # Whole amounts alone prove nothing: a deal of 5000 is not one of 50.00.
    return (
        currency.mostly(str.islower)
        or bool(re.search(r"\b(money|unit amount)\b", said))
        or any(words.PAYMENTS.search(" ".join(map(words.key_words, other.names))) for other in beside)
    )
