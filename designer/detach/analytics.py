"""Analytics as metrics and a chart that filters."""

from designer.detach.figures import chart, metrics, none_of
from designer.detach.source import Parts, Source
from designer.infer.bindings import braced


def parts(source: Source) -> Parts:
    options = source.options
    cards, has_cards = metrics(source)
    picture, has_rows = chart(source)
    if picture:
        picture |= {"filter": True, "wide": {"height": 208}}
        if options["summary"] and has_cards != "true":
            picture["summary"] = braced(f"not {has_cards}") if has_cards else True
        if (breakdown := options["breakdown"]) != "none":
            # The template draws a donut unasked only where its main chart can be one.
            may_be_round = options["chart_type"] == "auto" and not source.mapping.get("chart_value")
            picture["breakdown"] = "bar" if breakdown == "auto" and not may_be_round else breakdown
            picture |= source.properties("chart", "breakdown_heading")
        if options["drilldown_app"]:
            picture["on_open"] = [{"app": options["drilldown_app"], "args": {"filter": "{{ filter }}"}}]
            picture |= source.properties("chart", "drilldown_label")
    return Parts(
        [*cards, *filter(None, [picture])],
        subtitle=source.slot("subtitle", ["subtitle", "timeFrame"]),
        empty_when=none_of(has_cards, has_rows),
        empty_icon="chart",
    )
