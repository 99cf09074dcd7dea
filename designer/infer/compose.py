"""Composes a whole layout for a response: its heading, its figures, its facts and each of its lists."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from designer.infer import words
from designer.infer.bills import bill_node, lines_among, totals_among, with_priced_total
from designer.infer.bindings import Source, literal
from designer.infer.fields import NUMERIC, WORTH_SHOWING
from designer.infer.formats import to_number
from designer.infer.lists import chart_nodes, ranking_node, shown_lists
from designer.infer.nodes import (
    Listing,
    Node,
    fact_line,
    facts_node,
    group,
    if_present,
    labelled,
    link_node,
    picture_node,
    price_nodes,
    prices_of,
    text_node,
    value_node,
)
from designer.infer.paths import EACH, Steps, read_one
from designer.infer.records import Records
from designer.infer.shape import Shape
from designer.infer.values import PICTURES, Value, pick, values_of, without

_MOST_METRICS = 8
_MOST_FACTS = 14
_MOST_OTHER_AMOUNTS = 3
_MOST_SUBTITLES = 3
_IDENTIFIES = re.compile(r"(\w+ )?(id|uuid|number)|sku|login|username")


class Composition:
    def __init__(self, shape: Shape) -> None:
        self._shape, self._source = shape, Source(shape.data, units=shape.units)
        within = () if shape.is_list else shape.subject
        self.listings = [Listing(self._source, records, within) for records in shown_lists(shape)]
        self.lines = lines_among(self.listings)
        self.values = with_priced_total(self._own_values(), self.lines) if self.lines else self._own_values()
        self.totals = totals_among(self.values, fewest=2 if shape.is_list else 1) if self.lines else []

    def _own_values(self) -> list[Value]:
        shape = self._shape
        subject = read_one(shape.data, shape.subject)
        if not isinstance(subject, dict):
            return []
        listed = [listing.records for listing in self.listings]
        values = values_of(self._source, shape.subject, [subject])
        amounts = [value for value in values if value.kind == "money" and EACH not in value.leaf.steps]
        # Beside a page of results and their currency, a lone whole `total` counts them.
        if shape.is_list and [(one.leaf.key, type(one.leaf.values[0])) for one in amounts] == [
            ("total", int)
        ]:
            values = without(values, *amounts)
        return [
            value
            for value in values
            if not any(_lies_in((*shape.subject, *value.leaf.steps), records) for records in listed)
            and not self._is_envelope(value)
        ]

    def _is_envelope(self, value: Value) -> bool:
        first = words.key_words(value.leaf.subject[0]) if value.leaf.subject else ""
        if value.kind in NUMERIC and words.PAGING.search(value.leaf.words):
            return True
        if not self._shape.is_list:
            return first in ("ok", "success", "cod", "object", "links")
        if value.kind == "number" and re.search(r"^hits total$|\bmax score$", value.leaf.words):
            return True
        is_outcome = first == "status" and str(value.leaf.values[0]).lower() in ("ok", "success", "200")
        wraps = words.ENVELOPE.match(first) or first == "info" or words.PAGING.search(value.leaf.words)
        return bool(wraps and value.kind != "money") or is_outcome

    @property
    def picture(self) -> Value | None:
        return pick(self.values, *PICTURES)

    @property
    def picture_addresses(self) -> list[Any]:
        pictures = (self.picture, *(listing.picture for listing in self.listings))
        return [address for picture in pictures if picture for address in picture.leaf.values]

    @property
    def metrics(self) -> list[Value]:
        """A report's figures. Those of an order or a product are facts about it."""
        is_thing = self.picture or any(_IDENTIFIES.fullmatch(value.leaf.words) for value in self.values)
        figures = [
            value
            for value in without(self.values, *self.totals)
            if value.kind in NUMERIC and value.worth > 1 and EACH not in value.leaf.steps
            if not re.search(r"\b(ms|cnt|elevation|shards)\b", value.leaf.words)
        ]
        if self.totals or (len(figures) < 2 if self._shape.is_list else is_thing):
            return []
        kept = sorted(figures, key=lambda value: -value.worth)[:_MOST_METRICS]
        return [value for value in figures if any(value is other for other in kept)]

    def layout(self, title: str) -> Node:
        totals, metrics = self.totals, self.metrics
        rest = without(self.values, *totals, *metrics)
        header, rest = self._header(rest, title)
        if totals:
            # A payment API sends every amount that it knows of, most of them the total again.
            rest = [value for value in rest if value.kind not in NUMERIC or to_number(value.leaf.values[0])]
            amounts = [value for value in rest if value.kind == "money"]
            rest = without(rest, *amounts) if len(amounts) > _MOST_OTHER_AMOUNTS else rest
        addresses = [value for value in rest if value.kind == "address"]
        notes = [value for value in rest if value.kind == "prose" and value.worth >= WORTH_SHOWING]
        bullets = [value for value in rest if _is_bulleted(value)]
        link, notes = pick(rest, "link"), without(notes, *bullets)
        facts = _facts(without(rest, *addresses, *notes, *bullets, link))
        names = [fact for fact in facts if any(fact.label == address.label for address in addresses)]
        facts = without(facts, *names)
        # What a list says of itself, such as the city that was searched, is its subtitle.
        if self._shape.is_list and 0 < len(facts) <= _MOST_SUBTITLES:
            header, facts = group("stack", [header, group("row", map(fact_line, facts))], gap="xs"), []
        children = [
            header,
            _metrics(metrics) if metrics else None,
            facts_node(facts) if facts else None,
            group("grid", (_passage(address, names) for address in addresses), name="Addresses")
            if addresses
            else None,
            *map(_bullets, bullets[:4]),
            *self._lists(totals),
            *map(_passage, notes[:3]),
            group("row", [link_node(link)]) if link else None,
        ]
        layout: Node = {"root": group("stack", children, gap="lg" if len(self.listings) > 1 else "md")}
        # An order with no lines yet still has something to show.
        is_more = not self._shape.is_list or metrics
        return layout | ({"empty_when": "not data"} if is_more and len(self.listings) == 1 else {})

    def _header(self, values: list[Value], app_title: str) -> tuple[Node, list[Value]]:
        """Also returns the values that it leaves."""
        own = [value for value in values if len(value.leaf.subject) == 1 and EACH not in value.leaf.steps]
        is_list, source, picture = self._shape.is_list, self._source, self.picture
        title = pick(own, "title") or (None if is_list else pick(own, "reference", "name"))
        title = title or (pick(values, "title", "name") if picture else None)
        status, rating, tags = pick(own, "status"), pick(values, "rating"), pick(values, "tags")
        about = None if self.totals else pick(own, "prose")
        price, former = prices_of(values) if picture and not self.totals else (None, None)
        listed = self.listings[0].label if is_list and len(self.listings) == 1 and not self.metrics else ""
        heading = text_node(title.text if title else literal(listed or app_title), "title")
        if title and title.kind == "reference" and (noun := self._noun(title)):
            heading["text"] = f"{literal(noun)} {title.text}"
        if status:
            heading = group("row", [heading, if_present(status, value_node(status, source))])
        lines = [
            heading,
            if_present(rating, value_node(rating, source)) if rating else None,
            group("row", price_nodes(price, former), gap="sm") if price else None,
            if_present(about, text_node(about.text, color="secondary")) if about else None,
            value_node(tags, source) if tags else None,
        ]
        header = group("stack", lines, gap="sm") if any(lines[1:]) else heading
        if picture:
            image = picture_node(picture, title)
            size = {"width": 240, "narrow": {"width": 400}} if picture.kind == "photo" else {"width": 56}
            header = group("row", [image | size, header | {"width": "fill"}], align="start", gap="md")
            header |= {"align": "center"} if not any(lines[1:]) else {}
        return header, without(values, title, status, rating, tags, about, price, former)

    @staticmethod
    def _noun(number: Value) -> str:
        """ "Order", for an `order_number`. A bare number says little as a title."""
        return re.sub(r" ?\b(number|no|nr|id|reference|ref)$", "", number.label, flags=re.IGNORECASE)

    def _lists(self, totals: Sequence[Value]) -> Iterator[Node]:
        alone = len(self.listings) == 1 and self._shape.is_list and not self.metrics
        charted = [chart_nodes(listing) for listing in self.listings]
        for listing, charts in zip(self.listings, charted, strict=True):
            if totals and listing is self.lines:
                yield bill_node(listing, totals)
            elif charts:
                yield (
                    charts[0]
                    if len(charts) == 1
                    else group("grid", charts, name=listing.label or "Charts", min_width=300)
                )
            else:
                node = (ranking_node(listing) if any(charted) else None) or listing.node()
                heading = text_node(literal(listing.label), "heading")
                titled = group("stack", [heading, node], gap="sm", when=listing.expression)
                yield node if alone or not listing.label else titled


def _lies_in(steps: Steps, records: Records) -> bool:
    start = records.steps[: records.steps.index(EACH)] if EACH in records.steps else records.steps
    start = start[:-1] if start and not isinstance(start[-1], str | int) else start
    return steps[: len(start)] == start


def _metrics(figures: Sequence[Value]) -> Node:
    # Figures that all lie in one object, such as `totals`, need not each repeat its name.
    if len({value.leaf.subject[:-1] for value in figures}) == 1:
        figures = [
            replace(value, label=replace(value.leaf, names=value.leaf.subject[-1:]).label)
            for value in figures
        ]
    nodes = [{"type": "metric", **labelled(value), "narrow": {"compact": True}} for value in figures]
    return group("grid", nodes, name="Figures", min_width=170, narrow={"min_width": 116})


def _facts(values: Sequence[Value]) -> list[Value]:
    """A flag that is off, or the type of some inner object, is a setting."""
    worthy = [
        value
        for value in values
        if value.kind not in PICTURES
        and (value.worth >= WORTH_SHOWING or (value.kind == "rating" and value.worth > 1))
        and value.leaf.values[0] is not False
        and value.leaf.values[0] != "none"
        and not (len(value.leaf.subject) > 1 and value.leaf.key in ("type", "object", value.leaf.values[0]))
    ]
    dates = sorted((value for value in worthy if value.kind == "date"), key=lambda value: -value.worth)
    kept = sorted(without(worthy, *dates[3:]), key=lambda value: -value.worth)[:_MOST_FACTS]
    return [value for value in worthy if any(value is other for other in kept)]


def _passage(value: Value, names: Sequence[Value] = ()) -> Node:
    """An address goes under the name that has its label, as both do under `ship_to`."""
    above = [text_node(name.text) for name in names if name.label == value.label]
    lines = [text_node(literal(value.label), "muted"), *above, text_node(value.text)]
    return if_present(value, group("stack", lines, name=value.label, gap="none"))


def _is_bulleted(value: Value) -> bool:
    """A list of plain texts that is too long for one line, such as a recipe's steps."""
    is_texts = value.leaf.steps[-1:] == (EACH,) and value.kind in ("text", "prose") and value.worth > 5
    return is_texts and sum(len(str(item)) for item in value.leaf.values) > 36


def _bullets(value: Value) -> Node:
    mark = "{{ loop.index }}." if re.search(r"instructions|steps|directions", value.leaf.words) else "•"
    shown = "{{ item | plain }}" if value.field.format == "plain" else "{{ item }}"
    items = text_node(f"{mark} {shown}", repeat={"in": value.raw, "as": "item"})
    return if_present(value, group("stack", [text_node(literal(value.label), "heading"), items], gap="xs"))
