"""The node of a layout that suits one value of the data, or one list."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

from designer.infer import words
from designer.infer.bindings import Source, braced, filtered, literal, members
from designer.infer.columns import choose_columns
from designer.infer.fields import NUMERIC, WORTH_SHOWING, naming_field
from designer.infer.paths import EACH, Items, Steps, read_all, read_one, rows_of
from designer.infer.records import Records, find_lists
from designer.infer.values import PICTURES, Value, pick, values_of, without

Node = dict[str, Any]
Look = Literal["cards", "carousel", "table"]
# As in `layout.expressions`: ("data", "hotels", "*", "name"), and the names in force at a node.
DataPath = Sequence[str]
Scope = Mapping[str, DataPath | None]

_MOST_IN_CAROUSEL = 8
_MOST_UNPAGED = 10
_MOST_CARD_FACTS = 3
_PRICE = re.compile(r"\b(price|rate|cost|amount|total)\b")
_FORMER_PRICE = re.compile(r"\b(compare at|original|regular|list|was|old|msrp)\b")
_BOOKKEEPING = re.compile(r"^(handle|alias|permalink)$|\b(created|updated|modified)\b")
_UPRIGHT = re.compile(r"\b(poster|book|volume|movie|film)s?\b")


def field_node(data: Any, path: DataPath, scope: Scope | None = None) -> Node:
    """Draws the value at `path`. An object such as an address or an amount with its currency is one value."""
    source, steps = _source(data, path, scope), _steps(path)
    name, rest = source.nearest(steps)
    at = source.names[name]
    values = values_of(source, at, read_all(data, at))
    within = [value for value in values if value.leaf.steps[: len(rest)] == rest]
    exact = [value for value in within if value.leaf.steps == rest and " + " not in value.field.path]
    if not within:
        return text_node(braced(source.expression(steps)))
    worthy = [value for value in within if value.worth >= WORTH_SHOWING]
    if exact or len(worthy) < 2:
        return value_node((exact or [max(within, key=lambda value: value.worth)])[0], source)
    return facts_node(value for value in worthy if value.kind not in PICTURES)


def list_node(data: Any, path: DataPath, scope: Scope | None = None, look: Look | None = None) -> Node:
    """Draws the list at `path`, by default in the way that suits its items."""
    source, steps = _source(data, path, scope), _steps(path)
    steps = steps[:-1] if steps[-1:] == (EACH,) else steps
    rows = [row for held in read_all(data, steps) for row in rows_of(held)]
    known = (one for one in find_lists(data) if _list_steps(one) == steps)
    crosses = EACH in source.nearest(steps)[1]
    listing = Listing(source, next(known, Records((*steps, EACH) if crosses else steps, rows)))
    if rows and not isinstance(rows[0], dict | list) and not look:
        return field_node(data, (*path[: len(steps) + 1], "*"), scope)
    return listing.node(look)


def _steps(path: DataPath) -> Steps:
    return tuple(EACH if key == "*" else key for key in path[1:])


def _source(data: Any, path: DataPath, scope: Scope | None) -> Source:
    """Names for anything but this data lead nowhere in it, and stay taken."""
    root = path[0]
    names = {name: _steps(at) if at and at[0] == root else ("",) for name, at in (scope or {}).items()}
    return Source(data, names | {root: ()})


def _list_steps(records: Records) -> Steps:
    """To the list itself, where the records are a member of each of its items."""
    crossings = [at for at, step in enumerate(records.steps) if isinstance(step, Items)]
    return records.steps[: crossings[-1]] if crossings else records.steps


def text_node(text: str, style: str = "", **more: Any) -> Node:
    return {"type": "text", "text": text, **({"style": style} if style else {}), **more}


def group(kind: str, children: Iterable[Node | None], **properties: Any) -> Node:
    if "name" in properties:
        properties["name"] = properties["name"].replace("{", "(")
    return {"type": kind, **properties, "children": [child for child in children if child]}


def if_present(value: Value, node: Node) -> Node:
    """A dash says nothing where no label stands beside it."""
    return node | {
        "when": f"{value.raw} is not none"
        if value.kind in (*NUMERIC, "rating", "lowest price")
        else value.raw
    }


def facts_node(values: Iterable[Value]) -> Node:
    return {"type": "facts", "items": [_cell(value) for value in values]}


def labelled(value: Value) -> Node:
    return {"label": literal(value.label), "value": value.text}


def _cell(value: Value) -> Node:
    """Facts and tables draw a status or a link by themselves."""
    is_drawn = value.field.format in ("status", "email", "link") and EACH not in value.leaf.steps
    return labelled(value) | ({"value": braced(value.raw), "format": value.field.format} if is_drawn else {})


def _column(value: Value) -> Node:
    if value.kind != "rating":
        return _cell(value)
    scale = {key: best for key, best in (value.extras or {}).items() if key == "max"}
    return labelled(value) | {"value": braced(value.raw), "format": "rating", **scale}


def value_node(value: Value, source: Source) -> Node:
    if value.kind in PICTURES:
        return picture_node(value)
    if value.kind == "rating":
        return {"type": "rating", "value": braced(value.raw), **(value.extras or {})}
    if value.kind == "status":
        return {"type": "badge", "text": value.text, "tone": "auto"}
    if value.kind == "tags":
        name = source.item_name("tags")
        badge = {"type": "badge", "repeat": {"in": value.raw, "as": name}, "text": braced(name)}
        return group("row", [badge], name=value.label, gap="xs", when=value.raw)
    if value.kind == "flag":
        return {"type": "badge", "text": literal(value.label), "when": value.raw}
    if value.field.format == "link":
        return link_node(value)
    if value.kind in NUMERIC and re.match(r"data\b", value.raw) and EACH not in value.leaf.steps:
        return {"type": "metric", **labelled(value)}
    if value.kind in ("title", "prose", "money", "written amount"):
        style = "" if value.kind != "title" else "title" if value.leaf.rows == 1 else "heading"
        return text_node(
            value.text, style, **({} if value.kind in ("title", "prose") else {"weight": "semibold"})
        )
    return text_node(f"{literal(value.label)}: {value.text}")


def link_node(value: Value) -> Node:
    label = "Open" if value.label in ("Link", "URL") else literal(value.label.removesuffix(" URL"))
    return {"type": "button", "label": label, "when": value.raw, "on_click": [{"link": value.text}]}


def picture_node(value: Value, title: Value | None = None, subject: str = "") -> Node:
    node = {"type": "image", "src": value.text, "alt": ""}
    if value.kind == "avatar":
        return node | {"round": True} | ({"initials": title.text} if title else {})
    if value.kind == "emblem":
        return node | {"ratio": "1:1", "fit": "contain", "width": 40}
    upright = _UPRIGHT.search(f"{subject} {words.key_words(' '.join(value.leaf.names))}")
    return node | {"ratio": "2:3" if upright else "4:3"}


def title_of(values: Sequence[Value]) -> Value | None:
    named = naming_field([replace(value.field, worth=value.worth) for value in values if _is_text(value)])
    return next((value for value in values if named and value.leaf is named.leaf), None)


def _is_text(value: Value) -> bool:
    return value.kind not in (*PICTURES, "tags") and EACH not in value.leaf.steps


@dataclass(frozen=True)
class Listing:
    """A list of records, and the ways to draw it."""

    source: Source
    records: Records
    # The place of the thing that it is a part of. An order's `items` are not called after the order.
    within: Steps = ()

    @property
    def name(self) -> str:
        return replace(self.records, steps=self.records.steps[len(self.within) :]).name

    @property
    def label(self) -> str:
        return self.name.capitalize()

    @property
    def _steps(self) -> Steps:
        """Within a repeat, the way to a list passes through that repeat's item."""
        crosses = any(isinstance(step, Items) for step in self.source.nearest(self.records.steps)[1])
        return _list_steps(self.records) if crosses else self.records.steps

    @cached_property
    def expression(self) -> str:
        steps = self._steps
        name, rest = self.source.nearest(steps)
        if Items.AFTER_FIRST in self.records.steps:
            return members(name, (*rest, Items.AFTER_FIRST))
        if EACH in rest:
            return filtered(members(name, rest), "flatten")
        whole = members(name, rest)
        return filtered(whole, "rows") if isinstance(read_one(self.source.data, steps), dict) else whole

    def values(self, name: str) -> tuple[Source, list[Value]]:
        """With the item called `name`."""
        steps = self.records.steps
        at = (*steps, EACH) if steps == self._steps else steps
        source = self.source.with_name(name, at[: len(self._steps) + 1])
        return source, values_of(source, at, self.records.rows, self.records.headings)

    @cached_property
    def row_values(self) -> list[Value]:
        return self.values("row")[1]

    @property
    def picture(self) -> Value | None:
        return pick((value for value in self.row_values if value.leaf.fill >= 0.5), *PICTURES)

    def node(self, look: Look | None = None) -> Node:
        photos = self.picture is not None and self.picture.kind == "photo"
        if look is None:
            few = photos and len(self.records.rows) <= _MOST_IN_CAROUSEL
            # A table would cut short what people wrote.
            written = pick(self.row_values, "prose") and not pick(self.row_values, "money")
            is_feed = written and len(self.records.rows) <= _MOST_UNPAGED
            look = "carousel" if few else "cards" if self.picture or is_feed else "table"
        if look == "table":
            return self.table()
        name = self.source.item_name(self.name)
        source, values = self.values(name)
        repeat = {"in": self.expression, "as": name}
        unique = (one for one in values if one.leaf.words == "id" and one.leaf.distinct == one.leaf.rows)
        repeat |= {"key": key.raw} if (key := next(unique, None)) else {}
        card = {"type": "card", "repeat": repeat} | _card(values, source, self.name)
        label = literal(self.label or "Results")
        if look == "carousel":
            return group("carousel", [card], label=label)
        sizes = {"min_width": 170, "narrow": {"min_width": 116}} if photos else {"min_width": 220}
        return group("grid", [card | ({"narrow": {"padding": "sm"}} if photos else {})], label=label, **sizes)

    def table(self, columns: Sequence[Value] = ()) -> Node:
        node: Node = {"type": "table", "rows": braced(self.expression)}
        node["columns"] = [_column(value) for value in columns or self.columns()]
        node["columns"] = node["columns"] or [{"label": "Value", "value": "{{ row }}"}]
        return node | ({"page_size": _MOST_UNPAGED} if len(self.records.rows) > _MOST_UNPAGED else {})

    def columns(self) -> list[Value]:
        values = [value for value in self.row_values if value.kind not in PICTURES]
        chosen = choose_columns([replace(value.field, worth=value.worth) for value in values])
        return [value for one in chosen for value in values if value.leaf is one.leaf]


def _card(values: list[Value], source: Source, subject: str) -> Node:
    picture, title = pick(values, *PICTURES), title_of(values)
    rest = [_beside(title, value) for value in without(values, title) if value.kind not in PICTURES]
    single = [value for value in rest if EACH not in value.leaf.steps]
    under = pick(single, "address", "place", "party", "category", "name", "email")
    about, rating, tags = pick(single, "prose"), pick(rest, "rating"), pick(rest, "tags")
    status, link = pick(single, "status"), pick(single, "link")
    price, former = prices_of(rest)
    others = without(rest, under, about, rating, tags, status, link, price, former)
    facts = sorted(filter(_is_card_fact, others), key=lambda value: -value.worth)
    is_photo = picture is not None and picture.kind == "photo"
    facts = facts[: _MOST_CARD_FACTS - bool(about) - bool(is_photo and price)]

    head = [
        text_node(title.text, "heading", lines=2 if is_photo else 4) if title else None,
        if_present(under, text_node(under.text, "muted")) if under else None,
    ]
    if picture:
        image = picture_node(picture, title, subject)
        head = [image, *head] if is_photo else [group("row", [image, group("stack", head, gap="none")])]
    chips = [if_present(status, value_node(status, source))] if status else []
    chips += [value_node(value, source) for value in facts if value.kind == "flag"]
    chips += value_node(tags, source)["children"] if tags else []
    foot = price_nodes(price, former)
    # A button that is put beside a lone price then goes to the far end.
    spread = {"justify": "between"} if len(foot) == 1 else {}
    stars = if_present(rating, value_node(rating, source)) if rating else None
    children = [
        *head,
        stars,
        if_present(about, text_node(about.text, "muted", lines=2 if is_photo else 6)) if about else None,
        *(fact_line(value) for value in facts if value.kind != "flag"),
        group("row", chips, name="Tags", gap="xs") if chips else None,
        group("row", foot, name="Price", gap="xs", align="baseline", **spread) if foot else None,
    ]
    opens = {"on_click": [{"link": link.text}]} if link and link.leaf.fill == 1 else {}
    return group("card", children if any(children) else [text_node(braced(list(source.names)[-1]))], **opens)


def _beside(title: Value | None, value: Value) -> Value:
    """Where the title lies in an inner object, that object is the record."""
    if not title or len(title.leaf.subject) < 2 or value.leaf.subject[:-1] != title.leaf.subject[:-1]:
        return value
    label = replace(value.leaf, names=value.leaf.subject[-1:]).label
    return replace(value, label=label, worth=value.worth + 18) if value.worth > 5 else value


def price_nodes(price: Value | None, former: Value | None) -> list[Node]:
    if not price:
        return []
    nodes = [if_present(price, text_node(price.text, weight="bold", size="lg"))]
    if per := re.search(r"\bper \w+$|\b(night|month|hour|dai|week|year)ly\b|\bmin\b", price.leaf.words):
        said = "and up" if per[0] == "min" else per[0]
        nodes.append(if_present(price, text_node(literal(said), "muted")))
    if price.kind == "lowest price":
        nodes.append(text_node("and up", "muted") | dict(price.extras or {}))
    if former:
        is_reduced = f"{former.raw} | float > {price.raw} | float"
        nodes.append(text_node(former.text, "muted", strike=True, when=is_reduced))
    return nodes


def prices_of(values: list[Value]) -> tuple[Value | None, Value | None]:
    """What it costs, and what it did. Any other amount needs its label."""
    amounts = [
        value
        for value in values
        if value.kind in ("money", "written amount") and value.worth > 1 and EACH not in value.leaf.steps
    ]
    former = next((value for value in amounts if _FORMER_PRICE.search(value.leaf.words)), None)
    prices = [value for value in without(amounts, former) if _PRICE.search(value.leaf.words)]
    if price := max(prices, key=lambda value: value.worth, default=None):
        return price, former if former and former.kind == price.kind == "money" else None
    return former or pick(values, "lowest price"), None


def _is_card_fact(value: Value) -> bool:
    if value.kind == "flag":
        return value.worth >= WORTH_SHOWING / 2 and any(value.leaf.values)
    if _BOOKKEEPING.search(value.leaf.words):
        return False
    return value.worth >= 40 and value.kind not in ("reference", "link", "prose", "title")


def fact_line(value: Value) -> Node:
    speaks = value.kind in ("email", "place", "address")
    return if_present(
        value, text_node(value.text if speaks else f"{literal(value.label)}: {value.text}", "muted")
    )
