"""The lists of a response that are worth showing, and which of them are better drawn as charts."""

import re
from collections.abc import Sequence

from designer.infer import words
from designer.infer.bindings import braced, literal
from designer.infer.fields import NUMERIC, WORTH_SHOWING, Field, share_an_axis
from designer.infer.formats import is_currency
from designer.infer.nodes import Listing, Node, fact_line, group, labelled, text_node, value_node
from designer.infer.records import Records
from designer.infer.shape import Shape, axis, is_chart, measures, series
from designer.infer.values import Value, pick, without

_MOST_LISTS = 8
_MOST_LINES = 4
_MOST_RANKED = 20
_SETTINGS = re.compile(r"\b(default|settings|filters|sorts?|parameters|params)\b")
_UNTELLING = re.compile("Value|Count|Label|Name|Key|Series|Chart|Points|Date|Time|[XY]")
_TIME_LABEL = re.compile(
    r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?( ?'?\d+)?"
    r"|\d{4}(-\d\d|[- ]?[qw]\d+)?|(q|w|week )\d+( \d{4})?",
    re.IGNORECASE,
)


def shown_lists(shape: Shape) -> list[Records]:
    """In the data's order. A list of tags or pictures is one value of its record, and links are plumbing."""
    lists = [one for one in shape.lists[:40] if _says_something(shape, one)][:_MOST_LISTS]
    if shape.is_list and shape.records and not any(one is shape.records for one in lists):
        lists.append(shape.records)
    return sorted(lists, key=lambda one: _position(shape.data, one))


def _says_something(shape: Shape, records: Records) -> bool:
    keys = [words.key_words(step) for step in records.steps if isinstance(step, str)]
    if any(words.ASIDE.search(key) or words.ATTACHED.search(key) for key in keys):
        return False
    # Beside a page of results, such a list says how they were found.
    if shape.is_list and records is not shape.records and _SETTINGS.search(" ".join(keys)):
        return False
    fields = shape.fields_in(records) if isinstance(records.rows[0], dict | list) else []
    return sum(one.worth >= WORTH_SHOWING or one.role in NUMERIC for one in fields) > 1


def _position(value: object, records: Records) -> list[int]:
    places = []
    for step in records.steps:
        if not isinstance(value, dict) or step not in value:
            break
        places.append(list(value).index(step))
        value = value[step]
    return places


def is_over_time(label: Field) -> bool:
    named = label.leaf.mostly(lambda value: _TIME_LABEL.fullmatch(str(value)))
    return label.role == "date" or bool(words.PERIOD.match(label.leaf.words)) or named


def chart_nodes(listing: Listing) -> list[Node]:
    """One for each kind of figure, since those of one chart share an axis. None where a table says more."""
    values = listing.row_values
    fields = [value.field for value in values]
    label = axis(fields)
    if not label or not is_chart(listing.records, fields) or listing.picture:
        return []
    by, timely = series(listing.records, fields, label), is_over_time(label)
    figures = [one for one in measures(fields) if one.worth >= WORTH_SHOWING / 2] or measures(fields)[:1]
    mixed = any(is_currency(one.leaf) and one.leaf.distinct > 1 for one in fields)
    if not timely and (mixed or len(figures) > 1):
        return []

    def value_of(one: Field) -> Value:
        return next(value for value in values if value.field is one)

    charts = []
    for first, *others in _by_axis(figures[:_MOST_LINES], together=by is None):
        chart: Node = {"type": "chart", "kind": _kind(label, bool(by or others))}
        chart |= {"title": literal(title)} if (title := _title(listing, label, [first, *others])) else {}
        x = value_of(label)
        chart |= {"rows": braced(listing.expression), "x": braced(x.raw) if timely else x.text}
        chart |= {"y": value_of(first).text, "y_label": literal(first.label)}
        chart |= {"series": value_of(by).text} if by else {}
        charts.append(chart | ({"more": [labelled(value_of(one)) for one in others]} if others else {}))
    return charts


def ranking_node(listing: Listing) -> Node | None:
    """A short list as plain rows. Beside a chart, a table's code would take the app past its size limit."""
    name = listing.source.item_name(listing.name)
    source, values = listing.values(name)
    by_path = {value.field.path: value for value in values}
    columns = [by_path[value.field.path] for value in listing.columns()]
    if listing.picture or len(listing.records.rows) > _MOST_RANKED or not columns:
        return None
    title, *rest = columns
    figure, status = pick(rest, "money", "number", "percent"), pick(rest, "status")
    others = [fact_line(value) for value in without(rest, figure, status)]
    about = [text_node(title.text, weight="medium"), group("row", others, gap="sm") if others else None]
    amount = (
        [text_node(figure.text, weight="semibold"), text_node(literal(figure.label), "muted")]
        if figure
        else []
    )
    parts = [
        group("stack", about, gap="none"),
        value_node(status, source) if status else None,
        group("stack", amount, gap="none", align="end", width="hug") if amount else None,
    ]
    row = group("row", parts, repeat={"in": listing.expression, "as": name}, justify="between")
    return group("card", [row], gap="md")


def _title(listing: Listing, label: Field, figures: Sequence[Field]) -> str:
    """ "Revenue by month", or "Top products by units". Keys such as `value` and `series` say nothing."""
    name = "" if _UNTELLING.fullmatch(listing.label) else listing.label
    what = figures[0].label if len(figures) == 1 else ", ".join(one.label for one in figures).capitalize()
    if _UNTELLING.fullmatch(what):
        return name
    if name and not is_over_time(label):
        return f"{name} by {what.lower()}"
    return what if _UNTELLING.fullmatch(label.label) else f"{what} by {label.label.lower()}"


def _kind(label: Field, several: bool) -> str:
    if not is_over_time(label):
        return "column" if several else "bar"
    return "line" if several else "area" if label.leaf.distinct > 7 else "column"


def _by_axis(figures: Sequence[Field], *, together: bool) -> list[list[Field]]:
    groups: list[list[Field]] = []
    for one in figures:
        alike = (all_ for all_ in groups if share_an_axis(one, all_[0]))
        if together and (found := next(alike, None)):
            found.append(one)
        else:
            groups.append([one])
    return groups
