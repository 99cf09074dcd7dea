"""Suggests a template from the shape and meaning of the data."""

from typing import Any

from designer.infer import words
from designer.infer.fields import WORTH_SHOWING, Field, best, naming_field
from designer.infer.fit import shows_whole
from designer.infer.records import Records
from designer.infer.sample import Sample
from designer.infer.shape import Shape, holds_points, is_chart
from designer.project.scaffold import DEFAULT_TEMPLATE
from designer.project.templates import LAYOUT_TEMPLATE, template_names

_MOST_ROWS_UNSEARCHED = 50


def suggest_template(sample: Sample, shape: Shape | None = None) -> str:
    """A layout, where the closest template would not show the data whole."""
    shape = shape or Shape(sample.data, sample.units)
    closest = closest_template(sample, shape)
    is_native = closest == native_template(sample.data)
    return closest if shows_whole(closest, shape, native=is_native) else LAYOUT_TEMPLATE


def closest_template(sample: Sample, shape: Shape) -> str:
    wanted = "form" if sample.wants_form else native_template(sample.data) or _by_meaning(shape)
    return wanted if wanted in template_names() else DEFAULT_TEMPLATE


def _items(data: dict[str, Any], keys: str, *needs: str) -> bool:
    """Whether one of the keys holds objects that have, for each of `needs`, one of its keys."""
    return any(
        isinstance(items := data.get(key), list)
        and items
        and all(
            isinstance(item, dict) and item.keys() & set(need.split())
            for item in items[:20]
            for need in needs
        )
        for key in keys.split()
    )


def native_template(data: Any) -> str | None:
    """The template that takes this data as it is, with more in it than a mapping could point at."""
    if not isinstance(data, dict):
        return None
    if _items(data, "turns", "question"):
        return "chat"
    if (_items(data, "fields", "name") or _items(data, "steps", "fields")) and not data.keys() & {
        "id",
        "rows",
        "data",
        "records",
        "results",
    }:
        return "form"
    if _items(data, "stages pipeline", "name title", "items deals"):
        return "pipeline"
    if _items(data, "columns", "key", "label") and _items(data, "data items contacts results"):
        return "explorer"
    if _items(data, "chart series", "label name", "value count") and "recent" not in data:
        return "analytics"
    metrics = data.get("metrics")
    figures = metrics.values() if isinstance(metrics, dict) else metrics if isinstance(metrics, list) else []
    plain = all("value" in one if isinstance(one, dict) else not isinstance(one, list) for one in figures)
    known = {"title", "subtitle", "timeFrame", "metrics", "chart", "chartTitle", "recent"}
    if figures and plain and not any(isinstance(data[key], dict | list) for key in data.keys() - known):
        return None if "id" in data else "dashboard"
    return None


def _by_meaning(shape: Shape) -> str:
    if not shape.is_list and not shape.own_fields:
        return DEFAULT_TEMPLATE
    worthy = [field for field in shape.own_fields if field.worth >= WORTH_SHOWING]
    identified = any(field.leaf.words in ("id", "uuid", "number", "sku") for field in shape.own_fields)
    if len(shape.figures) >= (3 if shape.records else 2) and len(shape.figures) > len(worthy) * 0.55:
        summary = not shape.records or len(shape.records.rows) <= 12 or is_chart(shape.records, shape.fields)
        if summary and not identified:
            return "dashboard"
    if not shape.is_list or shape.records is None:
        return "detail" if worthy or len(shape.own_fields) > 3 else DEFAULT_TEMPLATE
    return _for_list(shape.records, shape.fields)


def _for_list(records: Records, fields: list[Field]) -> str:
    title, money = naming_field(fields), best(fields, "money")
    when = best(fields, "date")
    if is_chart(records, fields) or holds_points(records):
        return "analytics"
    start = best(fields, "date", saying=words.START)
    timed = start and start.format == "datetime" and start.leaf.distinct >= len(records.rows[:3])
    timed = timed and (best(fields, "date", saying=words.END) or (start and len(start.leaf.subject) == 1))
    planned = words.AGENDA.search(records.name) or (
        records.name == "events" and (start or best(fields, "place"))
    )
    if title and when and (planned or (timed and not money and not _is_log(records, fields))):
        return "calendar"
    stage = best(fields, "status", saying=words.STAGE)
    if title and stage and stage.leaf.distinct > 1:
        return "pipeline"
    if when and not money and _is_log(records, fields):
        return "timeline"
    return "explorer" if len(records.rows) > _MOST_ROWS_UNSEARCHED else "grid"


def _is_log(records: Records, fields: list[Field]) -> bool:
    """Things that happened, rather than things that are."""
    if words.HISTORY.search(records.name) or records.name == "events":
        return True
    happened = best(fields, "prose") or best(fields, "text", "category", saying=words.ACTION)
    actor = any(words.ACTOR.search(field.leaf.words) for field in fields)
    stamped = best(fields, "date", saying=words.STAMP)
    return bool(happened and (actor or stamped) and not best(fields, "title"))
