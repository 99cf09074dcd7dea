"""Lays out one record: its heading, its fields in groups, and its own lists as tables."""

import re
from dataclasses import replace
from typing import Any

from designer.infer import words
from designer.infer.columns import choose_columns, with_pictures_and_stars, worthiest
from designer.infer.fields import WORTH_SHOWING, Field, best
from designer.infer.formats import has_clock, is_iso_date
from designer.infer.paths import Steps, path_text, paths_in, read_one
from designer.infer.plan import Plan
from designer.infer.records import Records
from designer.infer.shape import Shape

_GROUPS = {"money": "Amounts", "date": "Dates"}
_OTHER_GROUP = "Details"
_MOST_UNGROUPED = 6
_MOST_QUESTIONS = 10
# The members whose values the form reads as the record's own.
_OWN_VALUES = ((), ("properties",), ("attributes",), ("fields",))
_SET_BY_SERVER = re.compile(r"creat|updat|modif|^last (?!name)|\bcount$|^(number|key)$")
# The amounts that a bill or a price tag shows, among the many that a payment API sends.
_HEADLINE_AMOUNT = re.compile(
    r"^(total )?(amount|total|price|sub ?total|tax|balance)( price)?$|\b(due|paid)$"
)


def _one_record(shape: Shape) -> tuple[Steps, list[Field], list[Records]]:
    """The response's subject with its own lists, or else the first of its records."""
    if shape.is_list and shape.records:
        first = tuple(step if isinstance(step, str | int) else 0 for step in shape.records.steps)
        first = first if first != shape.records.steps else (*first, 0)
        if isinstance(read_one(shape.data, first), dict):
            return first, shape.fields_in(replace(shape.records, rows=shape.records.rows[:1])), []
    return shape.subject, shape.own_fields, shape.lists


def plan_form(plan: Plan, shape: Shape) -> None:
    """The form asks for those plain values of the record that a person would change."""
    at, fields, _ = _one_record(shape)
    plain = [one for one in fields if one.leaf.steps[:-1] in _OWN_VALUES and one.leaf.steps]
    asked = worthiest(filter(_is_typed_by_people, plain), _MOST_QUESTIONS)
    plan.shown += asked or plain[:_MOST_QUESTIONS]
    plan.mapping |= {"values": path_text(at)} if at and plan.shown else {}
    if asked:
        asked.sort(key=lambda one: (one.role != "title", one.role in ("prose", "flag")))
        plan.options["fields"] = [question for one in asked for question in _questions(one)]


def _is_typed_by_people(one: Field) -> bool:
    is_epoch = one.role == "date" and not is_iso_date(one.leaf.values[0])
    return not (one.role == "machine" or is_epoch or _SET_BY_SERVER.search(one.leaf.words))


def _questions(one: Field) -> list[dict[str, Any]]:
    """A name that was joined for showing is asked for in its parts."""
    if " + " in one.path:
        return [{"name": steps[-1]} for steps in paths_in(one.path)]
    value = one.leaf.values[0]
    if isinstance(value, str) and one.role == "date":
        kind = "datetime" if len(value) > len("2026-01-01") else "date"
    elif isinstance(value, str):
        kind = (
            "textarea" if one.role == "prose" else {"email": "email", "link": "url"}.get(one.format, "text")
        )
    else:
        kind = "checkbox" if isinstance(value, bool) else "number"
    hint = {"help": "In minor units, such as cents"} if one.style.get("minor_units") else {}
    return [{"name": one.leaf.steps[-1], "label": one.label, "type": kind, **hint}]


def plan_detail(plan: Plan, shape: Shape) -> None:
    at, fields, lists = _one_record(shape)
    record = read_one(shape.data, at)
    if not fields:
        return
    own = [one for one in fields if len(one.leaf.subject) == 1]
    title = best(own, "title", "reference", "name", "email") or best(fields, "title")
    status = best(own, "status") or best(fields, "status")
    about = best(own, "prose")
    parts = {"item_title": title, "item_description": about, "item_status": status}
    heading = [part for part in parts.values() if part]
    plan.mapping |= {"record": path_text(at)} if at else {}
    # A draft has no number yet, and the next record will.
    unset = [key for key in record if words.key_words(key) in ("name", "title", "number") and not title]
    plan.mapping |= {"item_title": path_text(unset[:1])} if unset else {}
    plan.mapping |= {slot: part.path for slot, part in parts.items() if part}

    rest = [one for one in fields if not any(one is part for part in heading)]
    chosen = _references(rest, record, named=title is not None) + _balanced(rest)
    chosen = with_pictures_and_stars(chosen, fields)
    plan.shown += [*heading, *chosen]
    plan.mapping["fields"] = _grouped(chosen) + _tables(shape, lists, at)


def _references(fields: list[Field], record: dict[str, Any], *, named: bool) -> list[Field]:
    """Ids are better than nothing, for a record or a customer that the data gives no name."""
    found = []
    for one in (one for one in fields if one.role == "machine" and len(one.leaf.steps) == 1):
        said = one.leaf.words
        if said == "id" and not named:
            found.append(one)
        elif words.PARTY.fullmatch(said):
            better = [key for key in record if words.key_words(key) in (f"{said} name", f"{said} email")]
            if not any(record[key] for key in better):
                better.sort(key=lambda key: not key.lower().endswith("name"))
                found.append(replace(one, path="|".join([*(path_text([key]) for key in better), one.path])))
    return found


def _is_news(one: Field) -> bool:
    """A flag that is off, or the type of some inner object, is a setting."""
    if one.leaf.words in ("ok", "success", "cod"):
        return False
    inner = len(one.leaf.subject) > 1
    if one.worth < WORTH_SHOWING or (inner and one.leaf.key in ("type", "object", "key", one.leaf.values[0])):
        return False
    return one.leaf.values[0] not in (False, "none") or (one.role == "money" and not inner)


def _balanced(fields: list[Field]) -> list[Field]:
    """The best of each kind, so that twenty amounts do not crowd out the one name."""
    fields = list(filter(_is_news, fields))
    amounts = [one for one in fields if one.role == "money"]
    headline = [one for one in amounts if _HEADLINE_AMOUNT.search(one.leaf.words)]
    amounts = headline if len(headline) > 2 else amounts
    totals = [one.leaf.values for one in amounts if one.leaf.words == "total"]
    kept = worthiest(
        (one for one in amounts if one.leaf.words != "subtotal" or one.leaf.values not in totals), 6
    )
    kept += worthiest((one for one in fields if one.role == "date"), 3)
    kept += worthiest((one for one in fields if one.role not in _GROUPS), 14)
    return [one for one in fields if any(one is other for other in kept)]


def _grouped(fields: list[Field]) -> list[dict[str, Any]]:
    if len(fields) <= _MOST_UNGROUPED:
        return list(map(_entry, fields))
    kinds = {role: group for role, group in _GROUPS.items() if sum(one.role == role for one in fields) > 1}
    entries = [_entry(one) | {"group": kinds.get(one.role, _OTHER_GROUP)} for one in fields]
    order = [_GROUPS["money"], _OTHER_GROUP, _GROUPS["date"]]
    return sorted(entries, key=lambda entry: order.index(entry["group"]))


def _entry(one: Field) -> dict[str, Any]:
    """One record has room for the time of day."""
    timed = one.role == "date" and isinstance(one.leaf.values[0], str) and has_clock(one.leaf)
    return one.entry() | ({"format": "datetime"} if timed else {})


def _tables(shape: Shape, lists: list[Records], at: Steps) -> list[dict[str, Any]]:
    tables = []
    for records in [one for one in lists if one.steps[: len(at)] == at and not one.headings][:2]:
        columns = choose_columns(
            [one for one in shape.fields_in(records) if len(one.leaf.subject) == 1 and one.role != "flag"], 4
        )
        if len(columns) > 1:
            table = {
                "path": path_text(records.steps[len(at) :]),
                "label": records.name.capitalize() or "Items",
            }
            tables.append(table | {"format": "table", "fields": [one.entry() for one in columns]})
    return tables
