"""The dashboard as metrics, a chart and a repeated row of activity."""

from designer.detach.expressions import values_at
from designer.detach.figures import chart, metrics, none_of
from designer.detach.source import Node, Parts, Source, node
from designer.infer.bindings import braced, literal


def parts(source: Source) -> Parts:
    cards, has_cards = metrics(source, source.options["drilldown_app"])
    picture, has_rows = chart(source)
    activity, has_activity = _activity(source)
    return Parts(
        [*cards, *filter(None, (picture, activity))],
        subtitle=source.slot("subtitle", ["timeFrame", "subtitle"]),
        empty_when=none_of(has_cards, has_rows, has_activity),
        empty_icon="chart",
    )


def _activity(source: Source) -> tuple[Node | None, str | None]:
    path, limit = source.mapping.get("recent") or "recent", int(source.options["recent_limit"])
    if not limit or not (source.mapping.get("recent") or values_at(source.samples, path)):
        return None, None
    items, rows = source.list_expression(path), source.rows(path)
    title, text, status, date = (
        source.slot(f"recent_{key}", [key], "item", path, rows)
        for key in ("title", "description", "status", "date")
    )
    if source.options["status_labels"]:
        source.notes.append(
            "The activity's badges show each status in words, and not its name from status_labels."
        )
    words = [
        node("text", text=braced(f"{title} or none"), color="heading", weight="medium"),
        node("text", when=text, text=braced(text), style="muted"),
    ]
    marks = [
        node("badge", when=status, text=braced(f"{status} | words"), tone="auto"),
        node("text", when=date, text=braced(f"{date} | datetime"), style="muted"),
    ]
    sides = [
        node("stack", gap="none", width="fill", children=words),
        node("stack", gap="none", align="end", narrow={"align": "start", "width": 400}, children=marks),
    ]
    row = node("row", align="start", children=sides)
    repeat = {"in": f"{items}[:{limit}]", "as": "item"}
    entry = node(
        "stack", repeat=repeat, when="item", gap="sm", children=[node("divider", when="not loop.first"), row]
    )
    heading = node("text", text=literal(source.options["recent_heading"]) or " ", style="heading")
    card = node(
        "card", name="Activity", when=items, padding="lg", narrow={"padding": "md"}, children=[heading, entry]
    )
    return card, items
