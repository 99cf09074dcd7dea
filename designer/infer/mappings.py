"""Points a template at the data: its slots, its fields, and the options that follow from them."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from designer.infer import words
from designer.infer.columns import choose_columns, from_top, with_pictures_and_stars, worthiest
from designer.infer.detail import plan_detail, plan_form
from designer.infer.fields import WORTH_SHOWING, Field, best, naming_field, share_an_axis
from designer.infer.paths import EACH, Items, path_text
from designer.infer.plan import Plan
from designer.infer.records import Records
from designer.infer.shape import Shape, axis, holds_points, measures, series

_TOTAL = re.compile(
    r"^(meta |pagination |paging |hits |odata )?(total( count| results| size| items)?|count)$"
)
_HOUR = re.compile(r"\d\d?:\d\d(:\d\d)?")


def plan_for(template: str, shape: Shape) -> Plan:
    """A template that this module does not know is taken for a table."""
    plan = Plan()
    _PLANNERS.get(template, _table)(plan, shape)
    return plan


def _records(shape: Shape) -> tuple[Records, list[Field]] | None:
    return (shape.records, shape.fields) if shape.records else None


def _identity(fields: list[Field]) -> Field | None:
    """The id that another app is opened with, where it is not plain `id`."""
    if any(one.path == "id" for one in fields):
        return None
    ids = (one for one in fields if one.leaf.distinct == one.leaf.rows and len(one.leaf.subject) == 1)
    return next((one for one in ids if re.search(r"\b(id|uuid|sid|sha|key|sku)$", one.leaf.words)), None)


def _table(plan: Plan, shape: Shape, most: int = 6, spare: float = 0) -> None:
    if shape.records is None:
        members = shape.data.items() if isinstance(shape.data, dict) else ()
        if key := next(
            (key for key, member in members if member == [] and not words.ASIDE.search(key)), None
        ):
            plan.point(Records((key,), []), "records")
        return
    plan.point(shape.records, "records", id=_identity(shape.fields))
    columns = with_pictures_and_stars(choose_columns(shape.fields, most, spare), shape.fields, at=1)
    plan.list_fields(one for one in columns if one.path)
    _count(plan, shape)


def _count(plan: Plan, shape: Shape) -> None:
    """How many records there are on all pages."""
    totals = [one for one in shape.own_fields if _TOTAL.match(one.leaf.words)]
    is_page = shape.is_list and not any(one.path == "id" for one in shape.own_fields)
    total = next((one for one in totals if one.role == "number" and is_page), None)
    if total and total.path != "meta.total":
        plan.mapping["total"] = from_top(total, path_text(shape.subject)).path
    elif not total and any(one.path == "total" for one in totals):
        # The app would take an order's total for the count of its lines.
        plan.mapping["total"] = "meta.total"


def _explorer(plan: Plan, shape: Shape) -> None:
    _table(plan, shape, spare=60)
    if shape.records:
        taken = {one.path for one in plan.lists[-1][1]}
        plan.list_fields(
            worthiest((one for one in _others(shape.fields) if one.path not in taken), 8), expanded=True
        )


def _others(fields: list[Field], *taken: Field | None) -> list[Field]:
    return [
        one for one in fields if one.worth >= WORTH_SHOWING / 2 and not any(one is other for other in taken)
    ]


def _item_title(fields: list[Field]) -> Field | None:
    """A card needs a heading, even one that other cards share."""
    return naming_field(fields) or best(fields, "category", "text", "place", "reference", "prose")


def _party(fields: list[Field], saying: re.Pattern[str] | None = None) -> Field | None:
    return best(fields, "party", "email", saying=saying) or best(fields, "party", "email")


def _timeline(plan: Plan, shape: Shape) -> None:
    if not (found := _records(shape)):
        return
    records, fields = found
    told = [one for one in fields if one.role not in ("party", "email")]
    action = best(told, "text", "category", saying=words.ACTION)
    prose = best(told, "prose")
    brief = prose and prose.leaf.mostly(lambda value: len(str(value)) < 160)
    title = best(told, "title") or (prose if brief else action) or prose or _item_title(fields)
    rest = _others(fields, title)
    plan.point(
        records,
        "records",
        item_title=title,
        item_description=best(rest, "prose", "name"),
        item_date=best(fields, "date"),
        item_actor=_party(rest, words.ACTOR),
        item_value=best(rest, "money"),
        item_status=best(rest, "status") or (action if action is not title and _varies(action) else None),
    )
    plan.list_fields([best(rest, "money")])
    _count(plan, shape)


def _varies(one: Field | None) -> bool:
    return one is not None and one.leaf.distinct > 1


def _calendar(plan: Plan, shape: Shape) -> None:
    if not (found := _records(shape)):
        return
    records, fields = found
    title = _item_title(fields)
    start = best(fields, "date", saying=words.START) or best(fields, "date")
    end = best(fields, "date", saying=words.END)
    from_hour, to_hour = _hour(fields, words.START, "time", "from"), _hour(fields, words.END, "to")
    rest = _others(fields, title, start)
    plan.point(
        records,
        "records",
        id=_identity(fields),
        item_title=title,
        item_date=_at_hour(start, from_hour) or _or_day(start),
        item_end=_at_hour(end or start, to_hour) or _or_day(end),
        item_description=best((one for one in fields if one is not title), "prose"),
        item_location=best(rest, "place"),
        item_contact=_party(rest, re.compile("attendee|customer|client|guest|patient")),
        item_status=best(rest, "status"),
    )


def _hour(fields: list[Field], saying: re.Pattern[str], *keys: str) -> Field | None:
    """A time of day with no date."""
    named = (one for one in fields if saying.search(one.leaf.words) or one.leaf.words in keys)
    return next((one for one in named if one.leaf.mostly(lambda value: _HOUR.fullmatch(str(value)))), None)


def _at_hour(day: Field | None, hour: Field | None) -> Field | None:
    if day and hour and day.leaf.mostly(lambda value: len(str(value)) == len("2026-01-01")):
        return replace(day, path=f"{day.leaf.path} + {hour.path}")
    return None


def _or_day(moment: Field | None) -> Field | None:
    """Where timed events have `start.dateTime`, those that last all day have `start.date`."""
    if moment is None or moment.leaf.key != "date time" or len(moment.leaf.steps) < 2 or "|" in moment.path:
        return moment
    return replace(moment, path=f"{moment.path}|{path_text((*moment.leaf.steps[:-1], 'date'))}")


def _pipeline(plan: Plan, shape: Shape) -> None:
    if not (found := _records(shape)):
        return
    records, fields = found
    title, value = _item_title(fields), best(fields, "money")
    kinds = [one for one in _others(fields, title) if one.leaf.distinct <= 12]
    stage = best(kinds, "status", saying=words.STAGE) or best(kinds, "status", "category", "text", "place")
    rest = _others(fields, title, stage)
    plan.point(
        records,
        "records",
        id=_identity(fields),
        group=stage,
        item_title=title,
        item_value=value,
        item_contact=_party(rest),
        item_date=best(rest, "date", saying=re.compile("due|clos")) or best(rest, "date"),
        item_status=best(rest, "status"),
    )
    plan.list_fields([value])
    if stage and (order := _in_usual_order(stage.leaf.values)):
        plan.options["stage_order"] = order
    if (nouns := records.name).endswith("s"):
        plan.options |= {"item_noun": re.sub("ies$", "y", nouns).removesuffix("s"), "items_noun": nouns}


def _in_usual_order(values: list[Any]) -> list[str]:
    """The stages from first to last, if each has a name that tells its place."""
    places = {
        str(value): next(
            (at for at, step in enumerate(words.STAGE_ORDER) if step.search(str(value).lower())), -1
        )
        for value in values
    }
    return [] if -1 in places.values() else sorted(places, key=places.__getitem__)


def _chart(plan: Plan, records: Records, fields: list[Field], most: int) -> Field | None:
    """Returns what the points are labelled by."""
    label, figures = axis(fields), measures(fields)
    if not label or not figures:
        return None
    by = series(records, fields, label)
    first = figures[0]
    # Several lines share one axis, so they must be of one kind and of a like size.
    alike = [one for one in figures[1:] if share_an_axis(one, first)]
    alike = [one for one in alike if _varies(one) and one.worth >= WORTH_SHOWING / 2]
    plan.point(records, "chart", chart_label=label, chart_value=first, chart_series=by)
    # From the top of the data, so that a series is never taken for a metric of the same name.
    item = records.steps if EACH in records.steps else (*records.steps, EACH)
    prefix = "" if Items.AFTER_FIRST in item else path_text(item)
    lines = [from_top(one, prefix) for one in [first, *([] if by else alike[: most - 1])]]
    plan.mapping["chart_value"] = ", ".join(one.path for one in lines)
    plan.list_fields(lines)
    if len(lines) > 1:
        # Their sum would add temperatures to wind speeds.
        plan.options |= {"summary": False, "breakdown": "none"}
    is_time = label.role == "date" or words.PERIOD.match(label.leaf.words)
    several = by is not None or len(lines) > 1
    *others, last = [first.label, *(one.label.lower() for one in lines[1:])]
    title = f"{', '.join(others)} and {last}" if others else last
    title += f" by {by.label.lower()}" if by and is_time else ""
    if is_time:
        plan.options["chart_type"] = "line" if several else "area" if label.leaf.distinct > 7 else "column"
    else:
        plan.options["chart_type"] = "column" if several else "bar"
        title += f" by {label.label.lower()}" if label.label != "Key" else ""
    plan.options["chart_title"] = title
    return label


def _metrics(plan: Plan, shape: Shape, most: int) -> None:
    figures = worthiest(shape.figures, most)
    # Figures that all lie in one object, such as `totals`, need not each repeat its name.
    if len({one.leaf.subject[:-1] for one in figures}) == 1:
        figures = [
            replace(one, label=replace(one.leaf, names=one.leaf.subject[-1:]).label) for one in figures
        ]
    plan.shown += figures
    entries = [from_top(one, path_text(shape.subject)).entry() for one in figures]
    if entries:
        plan.mapping["fields"] = entries + plan.mapping.get("fields", [])


def _analytics(plan: Plan, shape: Shape) -> None:
    if shape.records and holds_points(shape.records):
        name = _item_title([one for one in shape.fields if EACH not in one.leaf.steps])
        # The chart kit finds these two by itself, and a point may have keys of the same names.
        plan.point(
            shape.records, "chart", chart_series=None if name and name.path in ("name", "label") else name
        )
        plan.options |= {"chart_type": "line", "summary": False, "breakdown": "none"}
    elif found := _records(shape):
        _chart(plan, *found, most=4)
    _metrics(plan, shape, 4)


def _dashboard(plan: Plan, shape: Shape) -> None:
    for records in shape.lists[:6]:
        fields = shape.fields_in(records)
        title, label = naming_field(fields), axis(fields)
        plottable = measures(fields) and label and len(records.rows) > 2
        only_figures = title is None or title is label
        # A lone list of sales is both the chart and the latest news.
        priced = len(shape.lists) == 1 and not shape.figures and best(fields, "money")
        if "chart" not in plan.mapping and plottable and (only_figures or priced):
            _chart(plan, records, fields, most=1)
            if only_figures:
                continue
        if "recent" not in plan.mapping and title:
            rest = _others(fields, title)
            plan.point(
                records,
                "recent",
                recent_title=title,
                recent_description=best(rest, "prose", "party", "email", "category"),
                recent_date=best(rest, "date"),
                recent_status=best(rest, "status"),
            )
            plan.options["recent_heading"] = records.name.capitalize() or "Latest"
    _metrics(plan, shape, 8)


_PLANNERS: dict[str, Callable[[Plan, Shape], None]] = {
    "explorer": _explorer,
    "timeline": _timeline,
    "calendar": _calendar,
    "pipeline": _pipeline,
    "analytics": _analytics,
    "dashboard": _dashboard,
    "detail": plan_detail,
    "form": plan_form,
}
