"""What a response holds, worked out once for the suggestion and for every template's mapping."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from designer.infer import words
from designer.infer.fields import NUMERIC, WORTH_SHOWING, Field, best, fields_of
from designer.infer.formats import to_number
from designer.infer.paths import EACH, Steps, read_one
from designer.infer.records import Records, find_lists, find_subject, is_one_thing

_MAX_SERIES = 100
# Where the chart kit looks for the points of a series.
_POINT_KEYS = ("points", "data", "values")


class Shape:
    def __init__(self, data: Any, units: Mapping[str, str] | None = None) -> None:
        self.data, self.units = data, units or {}
        self.lists = find_lists(data)
        self.records = self.lists[0] if self.lists else None

    @cached_property
    def is_list(self) -> bool:
        return self.records is not None and not is_one_thing(self.data, self.records)

    @cached_property
    def fields(self) -> list[Field]:
        """Of the records."""
        return self.fields_in(self.records) if self.records else []

    def fields_in(self, records: Records) -> list[Field]:
        return fields_of(records.rows, records.headings, self.units)

    @cached_property
    def subject(self) -> Steps:
        return find_subject(self.data)

    @cached_property
    def own_fields(self) -> list[Field]:
        """Of the response's subject, outside its lists of records."""
        subject = read_one(self.data, self.subject)
        if not isinstance(subject, dict):
            return []
        listed = [
            records.steps[len(self.subject) :] for records in self.lists if records.steps != self.subject
        ]
        return [
            field
            for field in fields_of([subject])
            if (EACH not in field.leaf.steps or field.role == "category")
            and (field.role == "category" or not any(_begins(field.leaf.steps, steps) for steps in listed))
        ]

    @cached_property
    def figures(self) -> list[Field]:
        """The subject's numbers, but for those that count pages or time the request."""
        return [
            field
            for field in self.own_fields
            if field.role in NUMERIC
            and not words.PAGING.search(field.leaf.words)
            and not any(words.ENVELOPE.match(words.key_words(name)) for name in field.leaf.subject[:1])
            and not re.search(r"\b(ms|cnt|elevation|shards)\b", field.leaf.words)
        ]


def _begins(steps: Steps, start: Steps) -> bool:
    return steps[: len(start)] == start


def holds_points(records: Records) -> bool:
    """Whether each record is a series, with its own list of figures or of labelled figures."""

    def is_series(row: Any) -> bool:
        points = (
            next((row[key] for key in _POINT_KEYS if row.get(key)), None) if isinstance(row, dict) else None
        )
        if not isinstance(points, list) or len(points) < 3:
            return False
        return all(map(_is_point, points[:20]))

    return all(map(is_series, records.rows[:20]))


def _is_point(point: Any) -> bool:
    if isinstance(point, dict):
        return sorted(isinstance(part, str) for part in point.values()) == [False, True] and any(
            to_number(part) is not None for part in point.values()
        )
    figure = point[1] if isinstance(point, list) and len(point) == 2 else point
    return figure is None or to_number(figure) is not None


def measures(fields: list[Field]) -> list[Field]:
    """The numbers worth a chart, the best first."""
    found = [
        field
        for field in fields
        if field.role in NUMERIC and EACH not in field.leaf.steps and not words.PERIOD.match(field.leaf.words)
    ]
    return sorted(found, key=_measure_rank)


def _measure_rank(field: Field) -> tuple[bool, bool, bool]:
    """Otherwise the data's order holds. A few whole numbers over many rows are classes, not quantities."""
    leaf = field.leaf
    is_class = len(leaf.values) > 30 and leaf.distinct <= 8 and leaf.mostly(lambda value: type(value) is int)
    return is_class or leaf.distinct == 1, field.role != "money", field.worth < 40


def axis(fields: list[Field]) -> Field | None:
    """What a chart's points are labelled by: a time if there is one, else a name."""
    varied = [field for field in fields if field.leaf.distinct > 1 and EACH not in field.leaf.steps]
    periods = [field for field in varied if words.PERIOD.match(field.leaf.words)]
    named = [field for field in varied if field.role not in (*NUMERIC, "machine", "link", "flag")]
    return (
        best(varied, "date")
        or max(periods, key=lambda field: (field.leaf.key == "year", field.leaf.distinct), default=None)
        or max(named, key=lambda field: (field.leaf.distinct, field.worth), default=None)
    )


def series(records: Records, fields: list[Field], label: Field) -> Field | None:
    """The field that tells apart rows with the same label."""
    labels = [str(read_one(row, label.leaf.steps)) for row in records.rows[:20000]]
    if len(set(labels)) > len(labels) * 0.7:
        return None
    kinds = [
        field
        for field in fields
        if field is not label
        and field.role in ("title", "name", "category", "text", "place", "status", "reference", "party")
        and 1 < field.leaf.distinct <= _MAX_SERIES
        and EACH not in field.leaf.steps
    ]
    return max(kinds, key=lambda field: field.worth, default=None)


def is_chart(records: Records, fields: list[Field]) -> bool:
    """Figures by time or by kind, with little else that a table would show."""
    label, figures = axis(fields), measures(fields)
    if not label or not figures or len(records.rows) < 3:
        return False
    others = [
        field
        for field in fields
        if field is not label
        and field.worth >= WORTH_SHOWING
        and field.role not in (*NUMERIC, "flag", "date")
        if not words.PERIOD.match(field.leaf.words)
    ]
    kinds = [field for field in others if field.leaf.distinct <= max(len(field.leaf.values) / 3, 1)]
    if label.role == "date" or words.PERIOD.match(label.leaf.words):
        named = [field for field in others if field not in kinds]
        things = best(others, "party", "email", "status") or best(named, "title")
        return not things and (len(others) == len(kinds) <= 2 or len(figures) > 2 * len(others))
    if label.role in ("email", "party") and others:
        return False
    identified = any(field.leaf.words.split()[-1:] == ["id"] and not field.worth for field in fields)
    return (
        len(others) == len(kinds) <= 1
        and len(figures) <= 3
        and len(records.rows) <= 40
        and not (identified or best(others, "status"))
    )
