"""Points a template at the data: its slots, its fields, and the options that follow from them."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from designer.infer import words
from designer.infer.columns import choose_columns, from_top, worthiest
from designer.infer.fields import NUMERIC, WORTH_SHOWING, Field, best, naming_field
from designer.infer.formats import has_clock
from designer.infer.paths import is_blank, path_text, read_one
from designer.infer.records import Records
from designer.infer.shape import Shape, axis, measures, series

_TOTAL = re.compile(
    r"^(meta |pagination |paging |hits |odata )?(total( count| results| size| items)?|count)$"
)
_GROUPS = {"money": "Amounts", "date": "Dates"}


@dataclass
class Plan:
    """`lists` and `shown` are what the schema describes."""

    mapping: dict[str, Any] = field(default_factory=dict)
    options: dict[str, Any] = field(default_factory=dict)
    lists: list[tuple[Records, list[Field]]] = field(default_factory=list)
    shown: list[Field] = field(default_factory=list)

    def point(self, records: Records, slot: str, **parts: Field | None) -> None:
        """Sets a list's slot and those of its items' parts."""
        found = {name: part for name, part in parts.items() if part}
        self.mapping |= {slot: records.path} | {name: part.path for name, part in found.items()}
        self.lists.append((records, list(found.values())))

    def list_fields(self, fields: Iterable[Field | None], **extra: Any) -> None:
        """Of the list that was pointed at last."""
        for one in filter(None, fields):
            self.mapping.setdefault("fields", []).append(one.entry() | extra)
            self.lists[-1][1].append(one)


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


def _table(plan: Plan, shape: Shape, most: int = 6, room: float = 540) -> None:
    if shape.records is None:
        members = shape.data.items() if isinstance(shape.data, dict) else ()
        if key := next(
            (key for key, member in members if member == [] and not words.ASIDE.search(key)), None
        ):
            plan.point(Records((key,), []), "records")
        return
    plan.point(shape.records, "records", id=_identity(shape.fields))
    plan.list_fields(one for one in choose_columns(shape.fields, most, room) if one.path)
    totals = (one for one in shape.own_fields if _TOTAL.match(one.leaf.words) and one.role == "number")
    if (total := next(totals, None)) and total.path != "meta.total":
        plan.mapping["total"] = from_top(total, path_text(shape.subject)).path


def _explorer(plan: Plan, shape: Shape) -> None:
    _table(plan, shape, room=500)


def _others(fields: list[Field], *taken: Field | None) -> list[Field]:
    return [
        one for one in fields if one.worth >= WORTH_SHOWING / 2 and not any(one is other for other in taken)
    ]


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
    title = best(told, "title") or (prose if brief else action) or prose or naming_field(fields)
    rest = _others(fields, title)
    plan.point(
        records,
        "records",
        item_title=title,
        item_description=best(rest, "prose", "name"),
        item_date=best(fields, "date"),
        item_actor=_party(rest, words.ACTOR),
        item_status=best(rest, "status") or (action if action is not title and _varies(action) else None),
    )


def _varies(one: Field | None) -> bool:
    return one is not None and one.leaf.distinct > 1


def _calendar(plan: Plan, shape: Shape) -> None:
    if not (found := _records(shape)):
        return
    records, fields = found
    title = naming_field(fields)
    start = best(fields, "date", saying=words.START) or best(fields, "date")
    rest = _others(fields, title, start)
    plan.point(
        records,
        "records",
        id=_identity(fields),
        item_title=title,
        item_date=start,
        item_end=best(fields, "date", saying=words.END),
        item_description=best(rest, "prose"),
        item_location=best(rest, "place"),
        item_contact=_party(rest, re.compile("attendee|customer|client|guest|patient")),
        item_status=best(rest, "status"),
    )


def _pipeline(plan: Plan, shape: Shape) -> None:
    if not (found := _records(shape)):
        return
    records, fields = found
    title, value = naming_field(fields), best(fields, "money")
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
    if not value or not re.search("deal|opportun|^$", records.name):
        nouns = records.name if records.name.endswith("s") else "items"
        plan.options |= {"item_noun": re.sub("ies$", "y", nouns).removesuffix("s"), "items_noun": nouns}


def _chart(plan: Plan, records: Records, fields: list[Field], most: int) -> Field | None:
    """Returns what the points are labelled by."""
    label, figures = axis(fields), measures(fields)
    if not label or not figures:
        return None
    by = series(records, fields, label)
    first = figures[0]
    # Several lines share one axis, so they must be of one kind and of a like size.
    alike = [one for one in figures[1:] if one.style == first.style and 0.1 < _size(one) / _size(first) < 10]
    plan.point(records, "chart", chart_label=label, chart_value=first, chart_series=by)
    prefix = records.path if "[" in records.path[-4:] or "[]" in records.path else f"{records.path}[]"
    plan.mapping["chart_value"] = from_top(first, prefix).path
    plan.list_fields(from_top(one, prefix) for one in [first, *([] if by else alike[: most - 1])])
    return label


def _size(one: Field) -> float:
    return max((abs(float(value)) for value in one.leaf.values if _is_figure(value)), default=0) or 1e-9


def _is_figure(value: Any) -> bool:
    return bool(re.fullmatch(r"-?\d{1,18}(\.\d+)?", str(value)))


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
    if found := _records(shape):
        _chart(plan, *found, most=4)
    _metrics(plan, shape, 4)


def _dashboard(plan: Plan, shape: Shape) -> None:
    for records in shape.lists[:6]:
        fields = shape.fields_in(records)
        title, label = naming_field(fields), axis(fields)
        plottable = measures(fields) and label and len(records.rows) > 2
        if "chart" not in plan.mapping and plottable and (title is None or title is label):
            _chart(plan, records, fields, most=1)
        elif "recent" not in plan.mapping and title:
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


def _detail(plan: Plan, shape: Shape) -> None:
    at, fields, lists = shape.subject, shape.own_fields, shape.lists
    if shape.is_list and shape.records and not fields:
        first = tuple(step if isinstance(step, str | int) else 0 for step in shape.records.steps)
        at, lists = first if first != shape.records.steps else (*first, 0), []
        fields = shape.fields_in(replace(shape.records, rows=shape.records.rows[:1]))
    if at:
        plan.mapping["record"] = path_text(at)
    own = [one for one in fields if len(one.leaf.subject) == 1]
    title = best(own, "title", "reference", "name", "email") or best(fields, "title")
    status = best(own, "status") or best(fields, "status")
    about = best(_others(own, title), "prose")
    parts = {"item_title": title, "item_description": about, "item_status": status}
    plan.mapping |= {slot: part.path for slot, part in parts.items() if part}
    rest = [one for one in _others(fields, title, status, about) if _tells_something(one)]
    chosen = _balanced(rest)
    grouped = len(chosen) > 6
    order = ["Details", *_GROUPS.values()]
    entries = [
        _dated(one).entry() | ({"group": _GROUPS.get(one.role, "Details")} if grouped else {})
        for one in chosen
    ]
    entries.sort(key=lambda entry: order.index(entry.get("group", "Details")))
    plan.shown += [*filter(None, parts.values()), *chosen]
    for records in [one for one in lists if one.steps[: len(at)] == at and isinstance(one.rows[0], dict)][:2]:
        columns = choose_columns(shape.fields_in(records), 4)
        if len(columns) > 1 and not is_blank(read_one(shape.data, records.steps)):
            table = {
                "path": path_text(records.steps[len(at) :]),
                "label": records.name.capitalize() or "Items",
            }
            entries.append(table | {"format": "table", "fields": [one.entry() for one in columns]})
    plan.mapping["fields"] = entries


def _tells_something(one: Field) -> bool:
    """A flag that is off, or the type of some inner object, is a setting and no news."""
    nested = len(one.leaf.subject) > 1
    return one.leaf.values[0] not in (False, "none") or (one.role in NUMERIC and not nested)


def _balanced(fields: list[Field]) -> list[Field]:
    """The best of each kind, so that twenty amounts do not crowd out the one name."""
    kept = [one for role, most in (("money", 4), ("date", 4)) for one in _top(fields, role, most)]
    others = [one for one in fields if one.role not in _GROUPS and one.worth >= WORTH_SHOWING + 2]
    kept += worthiest(others, 10) if others else []
    return [one for one in fields if any(one is other for other in kept)]


def _top(fields: list[Field], role: str, most: int) -> list[Field]:
    return worthiest([one for one in fields if one.role == role], most)


def _dated(one: Field) -> Field:
    """One record has room for the time of day."""
    timed = one.role == "date" and isinstance(one.leaf.values[0], str) and has_clock(one.leaf)
    return replace(one, style={"format": "datetime"}) if timed else one


_PLANNERS: dict[str, Callable[[Plan, Shape], None]] = {
    "explorer": _explorer,
    "timeline": _timeline,
    "calendar": _calendar,
    "pipeline": _pipeline,
    "analytics": _analytics,
    "dashboard": _dashboard,
    "detail": _detail,
}
