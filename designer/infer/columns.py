"""Chooses the few fields that a table or a card has room for."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from designer.infer import recognise
from designer.infer.fields import WORTH_SHOWING, Field, naming_field

# In pixels: the room inside a table at widths of 600 and 760, and what a column needs of it.
_ROOM, _WIDE_ROOM, _CHARACTER, _PADDING = 540, 700, 7.5, 20
_WIDTHS = {"date": 105, "datetime": 165, "money": 95, "percent": 70, "number": 70}
_MOST_OF_A_KIND = {
    "date": 2,
    "status": 2,
    "money": 2,
    "party": 2,
    "link": 1,
    "flag": 1,
    "prose": 1,
    "reference": 1,
}
_COMPARED = ("money", "date", "status", "reference")
_ORDER = ["title", "reference", "status", "party", "email", "name", "category", "place", "text", "prose"]
_ORDER += ["flag", "link", "date", "number", "percent", "money", "written amount", "machine"]


def worthiest(fields: Iterable[Field], most: int) -> list[Field]:
    """In the data's order, with no two of one label."""
    fields = list(fields)
    ranked = sorted(fields, key=lambda field: -field.worth)
    worthy = [field for field in ranked if field.worth >= WORTH_SHOWING] or ranked[:3]
    by_label: dict[str, str] = {}
    for field in worthy:
        by_label.setdefault(field.label, field.path)
    paths = list(by_label.values())[:most]
    return [field for field in fields if field.path in paths]


def choose_columns(fields: Sequence[Field], most: int = 6, spare: float = 0) -> list[Field]:
    """The record's name, then the best fields that fit without scrolling and leave `spare` pixels."""
    lead = naming_field(fields) or next((field for field in fields if field.leaf.words == "id"), None)
    # A second name for the same record says little, and so does a second number.
    numbered = lead and lead.leaf.mostly(lambda value: re.fullmatch(r"#\w+|[A-Z]+-[\d-]+", str(value)))
    said_already = ("title", "reference") if numbered else ("title",)
    fields = [
        replace(one, worth=one.worth - 60) if one.role in said_already and one is not lead else one
        for one in fields
    ]
    if not numbered and (number := _record_number(fields, lead)):
        fields = [replace(one, role="reference", worth=100) if one is number else one for one in fields]
    chosen, kinds = dict[str, Field](), Counter[str]()
    used = spare + (130 if lead else 0)
    others = worthiest((field for field in fields if field is not lead), len(fields))
    few = len(fields) <= most
    for field in sorted(others, key=lambda field: -_worth_beside(field, others)):
        repeats = kinds[field.role] >= _MOST_OF_A_KIND.get(field.role, most) and not few
        repeats = repeats or (field.role == "money" and kinds["money"] > 0 and field.worth < 62 and not few)
        faint = field.worth < WORTH_SHOWING + 12 and len(chosen) >= 3 and not few
        if (
            len(chosen) + bool(lead) < most
            and not repeats
            and not faint
            and used + _width(field) <= _WIDE_ROOM
        ):
            used += _width(field)
            kinds[field.role] += 1
            chosen[field.path] = field
    # Amounts, dates and statuses are compared down a column, so they are the last to leave theirs.
    worst_first = list(chosen.values())[::-1]
    for field in sorted(worst_first, key=lambda field: field.role in _COMPARED):
        if used > _ROOM:
            used -= _width(field)
            chosen[field.path] = replace(field, style=field.style | {"wideOnly": True})
    rest = [chosen[field.path] for field in fields if field.path in chosen]
    # A spreadsheet's columns are in the order that somebody chose; an API's are not.
    if not all(len(field.leaf.names) == 1 and not field.leaf.names[0][:1].islower() for field in rest):
        rest.sort(key=lambda field: (_ORDER.index(field.role), field.role == "status" and -field.worth))
    # A badge makes a poor name for a row.
    if not lead and (first := next((field for field in rest if field.role != "status"), None)):
        lead = rest.pop(rest.index(first))
    return [*([lead] if lead else []), *rest]


def _record_number(fields: Sequence[Field], lead: Field | None) -> Field | None:
    """What tells apart records that have no name of their own, such as the orders of one customer."""
    if not lead or lead.role not in ("party", "email"):
        return None
    numbers = [
        field
        for field in fields
        if len(field.leaf.subject) == 1
        and (field.role == "reference" or re.search(r"(^| )id$", field.leaf.words))
        and not re.search(r"phone|mobile|zip|postal", field.leaf.words)
        and field.leaf.fill > 0.9
        and field.leaf.distinct == len(field.leaf.values)
        and field.leaf.mostly(lambda value: re.fullmatch(r"(?=.*\d)[#\w/-]{3,16}", str(value)))
    ]
    return max(numbers, key=lambda field: field.role == "reference", default=None)


def _worth_beside(field: Field, others: Sequence[Field]) -> float:
    """A second date says less than a first category."""
    better = sum(other.role == field.role and other.worth > field.worth for other in others)
    return field.worth - 12 * min(better, 3)


def _width(field: Field) -> float:
    longest = max(len(str(value)) for value in field.leaf.values) * _CHARACTER + _PADDING
    body = (
        min(longest + 12, 130) if field.format == "status" else _WIDTHS.get(field.format, min(longest, 100))
    )
    return max(body, min(len(field.label) * _CHARACTER + _PADDING, 130), 72)


def from_top(field: Field, prefix: str) -> Field:
    """The same field by its path from the top of the data."""

    def joined(path: Any) -> str:
        return f"{prefix}{'' if path.startswith('[') or not prefix else '.'}{path}"

    currency = field.style.get("currency", "")
    style = field.style | ({"currency": joined(currency)} if currency and not _is_code(currency) else {})
    return replace(field, path=joined(field.leaf.path), style=style)


def _is_code(currency: str) -> bool:
    return len(currency) == 3 and currency.isupper()


def with_pictures_and_stars(chosen: Sequence[Field], fields: Sequence[Field], at: int = 0) -> list[Field]:
    """Ratings among the chosen fields are drawn as stars, and the record's own picture is put in `at`."""

    def starred(field: Field) -> Field:
        if not (scale := recognise.rating_scale(field.leaf)):
            return field
        return replace(
            field, style=field.style | {"format": "rating"} | ({} if scale == 5 else {"max": scale})
        )

    pictures = [one for one in fields if one.leaf.fill >= 0.5 and recognise.is_picture(one.leaf)]
    shown = [starred(field) for field in chosen if not recognise.is_picture(field.leaf)]
    best = max(pictures, key=lambda one: recognise.picture_worth(one.leaf), default=None)
    if best and recognise.picture_worth(best.leaf) >= WORTH_SHOWING:
        label = re.sub(r" (URL|src|link|medium|large|small)$", "", best.label)
        shown.insert(at, replace(best, path=best.leaf.path, label=label, style={"format": "image"}))
    return shown
