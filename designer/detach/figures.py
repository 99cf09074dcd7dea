"""The metrics and the chart that the dashboard and the analytics templates share."""

import re
from typing import Any

from designer.detach.expressions import expression, formatted, values_at
from designer.detach.source import Node, Source, node
from designer.infer.bindings import braced, literal, members, quoted
from designer.infer.formats import to_number

# From a metric's own members in the data to its properties.
_DETAILS = {
    "change": "change",
    "lowerIsBetter": "lower_is_better",
    "neutral": "neutral",
    "sparkline": "trend",
    "target": "target",
}
_DESCRIBING = ("value", "label", "change", "sparkline")


def metrics(source: Source, opens: str = "") -> tuple[list[Node], str | None]:
    """The metrics' grid if there is one, and an expression that is true while it has any."""
    mapping = source.mapping
    taken = [path for slot, paths in mapping.items() if slot != "fields" for path in re.split(r",\s", paths)]
    fields = [one for one in mapping.get("fields", ()) if not re.search(r"\[(1:)?\]", one["path"])]
    fields = [one for one in fields if one["path"] not in taken]
    present, counts = "true", [sum(not one.get("hidden") for one in fields)]
    if fields:
        cards = [_mapped_metric(source, one["path"], opens) for one in fields if not one.get("hidden")]
    else:
        path = mapping.get("metrics") or "metrics"
        found = values_at(source.samples, path.replace("[]", ""))
        present, counts = expression(path), [len(one) for one in found if isinstance(one, dict | list)]
        cards = [_repeated_metric(present, found, opens)] if found or not source.samples else []
    if not cards:
        return [], None
    count = next(iter(counts), 4)
    columns = {"columns": 2, "min_width": 134, "wide": {"columns": 3 if count % 4 and count % 3 != 1 else 4}}
    return [
        node("grid", name="Metrics", when=None if fields else present, **columns, children=cards)
    ], present


def _opening(app: str, key: str, holder: str | None) -> list[Node]:
    """`key` is an expression. `holder` is the metric's object, where that may have a filter."""
    plain = f"{{'metric': {key}}}"
    with_filter = f"{{'metric': {key}, 'filter': {holder}.filter}} if {holder}.filter else {plain}"
    args = braced(with_filter) if holder else {"metric": braced(key)}
    return [{"app": app, "args": args}] if app else []


def _repeated_metric(path: str, found: list[Any], opens: str) -> Node:
    """The data decides which metrics there are, and says or suggests their formats."""
    each = [one for held in found if isinstance(held, dict | list) for one in _members(held)]
    details = {
        name: braced(f"metric.{key}")
        for key, name in _DETAILS.items()
        if values_at(each, key) or key == "change"
    }
    return node(
        "metric",
        repeat={"in": f"{path} | metrics", "as": "metric"},
        label="{{ metric.label }}",
        value="{{ metric.value }}",
        format="{{ metric.format }}",
        compact=True,
        **details,
        on_click=_opening(opens, "metric.key", "metric"),
        disabled="{{ metric.filter == false }}" if opens and False in values_at(each, "filter") else None,
    )


def _members(held: dict[str, Any] | list[Any]) -> list[Any]:
    return list(held.values()) if isinstance(held, dict) else held


def _mapped_metric(source: Source, path: str, opens: str) -> Node:
    entry, raw = source.entry(path, "", source.samples), expression(path, numeric=True)
    key, label = quoted(entry["key"]), literal(entry["label"])
    found = values_at(source.samples, path)
    if not any(isinstance(one, dict) and not set(one).isdisjoint(_DESCRIBING) for one in found):
        value = braced(formatted(entry, raw))
        as_text = {"format": "text"} if entry["format"] == "text" else {}
        return node(
            "metric", label=label, value=value, **as_text, compact=True, on_click=_opening(opens, key, None)
        )

    own = next(one for one in source.mapping["fields"] if one["path"] == path)
    style = source.entry(f"{path}.value", "", source.samples)
    if stated := values_at(found, "format"):
        style = {"format": stated[0]}
    if values_at(found, "currency"):
        style = {"format": next(iter(stated), "money"), "currency": f"{path}.currency"}
    if "label" not in own and values_at(found, "label"):
        label = braced(f"{raw}.label")
    if path.endswith("]"):
        key = f"{raw}.key or {raw}.name or {key}"
    details = {name: braced(f"{raw}.{held}") for held, name in _DETAILS.items() if values_at(found, held)}
    value = braced(formatted(style | own, f"{raw}.value"))
    opening = _opening(opens, key, raw if values_at(found, "filter") else None)
    return node("metric", label=label, value=value, compact=True, **details, on_click=opening)


def chart(source: Source) -> tuple[Node | None, str | None]:
    """The chart if there is one, and an expression that is true while it has rows."""
    options, mapping = source.options, source.mapping
    settings = source.properties("chart", "combine", "series_limit")
    settings |= {"kind": options["chart_type"], "stacked": options["stacked"] or None}
    path = mapping.get("chart") or "|".join(
        key for key in ("chart", "series") if values_at(source.samples, key)
    )
    if not path and any(
        isinstance(data, list) or set(data or ()) == {"items"}
        for data in source.samples
        if isinstance(data, dict | list)
    ):
        path = "[]"
    if not path:
        return None, None
    rows = source.list_expression(path)
    if any(mapping.get(slot) for slot in ("chart_value", "chart_label", "chart_series")):
        return node("chart", when=rows, rows=rows, **_mapped_chart(source, path), **settings), rows
    described = "data"
    if mapping.get("chart") or mapping.get("chart_title"):
        title = source.slot("chart_title", ["chartTitle"])
        described = f"{{'chart': {rows}, 'chartTitle': {title}, 'labels': data.labels}}"
    chosen = options["chart_format"].replace("auto", "")
    return node(
        "chart",
        when=rows,
        source=braced(described),
        title=literal(options["chart_title"]),
        format=chosen,
        **settings,
    ), rows


def _mapped_chart(source: Source, path: str) -> Node:
    mapping, rows = source.mapping, source.rows(path)
    first = next((row for row in rows if isinstance(row, dict)), {})
    texts = [
        key for key, value in first.items() if isinstance(value, str) and key not in ("series", "currency")
    ]
    x = source.slot("chart_label", ["label", "name", "date", "year", *texts[:1]], "row", path, rows)
    figures = [
        key for key, value in first.items() if to_number(value) is not None and members("row", (key,)) != x
    ]
    guessed = [key for key in ("value", "count") if key in first][:1] or figures or ["value"]
    paths = re.split(r",\s", mapping["chart_value"]) if mapping.get("chart_value") else guessed
    entries = [source.entry(one, path, rows) for one in paths]

    def measure(entry: dict[str, Any]) -> str:
        name = source.options["chart_format"].replace("auto", entry["format"])
        style = entry | {"format": name if name in ("money", "percent") else "number"}
        return braced(formatted(style, expression(entry["path"], "row", path, numeric=True), "row", path))

    unnamed = not mapping.get("fields") and entries[0]["key"] in ("value", "count")
    title = literal(usual := "Trend" if unnamed else entries[0]["label"])
    if mapping.get("chart_title") or values_at(source.samples, "chartTitle"):
        title = braced(f"{source.slot('chart_title', ['chartTitle'])} or {quoted(usual)}")
    has_series = mapping.get("chart_series") or values_at(rows, "series")
    return {
        "title": literal(source.options["chart_title"]) or title,
        "x": braced(x),
        "y": measure(entries[0]),
        "y_label": literal(entries[0]["label"]),
        "series": braced(source.slot("chart_series", ["series"], "row", path, rows)) if has_series else None,
        "more": [{"label": literal(one["label"]), "value": measure(one)} for one in entries[1:]],
    }


def none_of(*conditions: str | None) -> str:
    """When the app is empty. Mapped metrics are always there, so then only no data at all is."""
    given = [one for one in conditions if one]
    return "not data" if "true" in given or not given else f"not ({' or '.join(given)})"
