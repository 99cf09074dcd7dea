"""A template's app as its runtime reads it, with the fixtures standing in for the data that will come."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from designer.detach.expressions import expression, first_of, formatted, in_item, values_at
from designer.infer.bindings import braced, literal, members, quoted
from designer.infer.formats import guess_style
from designer.infer.leaves import leaves_of
from designer.infer.paths import parse_path, paths_in, rows_at
from designer.infer.words import humanise
from designer.layout.catalogue import load_component
from designer.project.model import App

Node = dict[str, Any]
_ID_KEYS = ("id", "_id", "Id", "ID", "uuid", "key")


@dataclass
class Parts:
    """What a template shows under its header. The texts are bare expressions."""

    nodes: list[Node]
    title: str | None = None
    subtitle: str | None = None
    empty_when: str | None = None
    state: dict[str, Any] = field(default_factory=dict)
    # The record on show, which fills in the links of the app's actions.
    record: str | None = None
    # The template's own options that stay in app.toml, because other apps read them.
    kept_options: tuple[str, ...] = ()
    empty_icon: str = "inbox"
    # In the header: a badge before the subtitle, and buttons beside Refresh.
    badge: Node | None = None
    tools: list[Node] = field(default_factory=list)


@dataclass
class Source:
    app: App
    options: Mapping[str, Any]
    mapping: Mapping[str, Any]
    # The fixtures' data, the default first.
    samples: Sequence[Any]
    # Sentences on what the layout does not carry.
    notes: list[str] = field(default_factory=list)

    def slot(
        self,
        slot: str,
        keys: Sequence[str],
        root: str = "data",
        list_path: str = "",
        rows: Sequence[Any] | None = None,
    ) -> str:
        """The mapping's path, else those of the template's own keys that the samples have, else the first."""
        holders = self.samples if root == "data" else rows
        seen = [key for key in keys if holders is None or values_at(holders, key)]
        path = self.mapping.get(slot) or "|".join(seen or keys[:1])
        found = values_at(holders or (), in_item(path, list_path) if root != "data" else path)
        return expression(path, root, list_path, numeric=any(isinstance(one, int | float) for one in found))

    def records(self, keys: Sequence[str]) -> tuple[str, str, list[Any]]:
        """The list that a list template shows: its path, its expression, and the samples' rows."""
        paths = [self._list_path(data, keys) for data in self.samples]
        found = [path for path in dict.fromkeys(paths) if path] or [self.mapping.get("records") or keys[0]]
        rows = [row for path in found for row in self.rows(path)]
        return found[0], first_of([self.list_expression(path) for path in found]), rows

    def _list_path(self, data: Any, keys: Sequence[str]) -> str | None:
        if mapped := self.mapping.get("records"):
            return str(mapped)
        if not isinstance(data, dict):
            return "[]" if data else None
        first = next((one["path"] for one in self.mapping.get("fields", ())), "")
        if "[]" in first:
            return f"{first.partition('[]')[0]}[]"
        lists = [key for key, value in data.items() if isinstance(value, list) and key != "columns"]
        with_records = (key for key in lists if any(isinstance(one, dict) for one in data[key]))
        return next((key for key in keys if key in lists), None) or next(with_records, None)

    def rows(self, path: str) -> list[Any]:
        return [row for data in self.samples for steps in paths_in(path) for row in rows_at(data, steps)]

    @staticmethod
    def list_expression(path: str) -> str:
        """A host may have had to wrap a bare list as `items`."""
        if path.startswith("[") and not path.startswith('["'):
            return members(
                "data['items'] | default(data)" if path == "[]" else "(data['items'] or data)",
                parse_path(path),
            )
        return expression(path)

    def list_subtitle(self, rows: str, noun: str = "record") -> str:
        """The data's subtitle, else "12 records", or "1–25 of 1,284 records" for one page of a longer list."""
        count = total = f"({rows} | length)"
        start = ""
        stated = self.mapping.get("total") or "total|meta.total"
        if self.mapping.get("total") or values_at(self.samples, stated):
            total = f"([{expression(stated)} | int, {count}] | max)"
            first, last = "1", count
            if values_at(self.samples, "meta.page"):
                skipped = f"([data.meta.page | int - 1, 0] | max) * data.meta.pageSize | default({count})"
                first, last = f"({skipped} + 1) | number", f"({skipped} + {count})"
            start = f"({first} ~ '–' ~ {last} | number ~ ' of ' if {total} > {count}) ~ "
        counted = (
            f"{start}{total} | number ~ ({quoted(f' {noun}')} if {total} == 1 else {quoted(f' {noun}s')})"
        )
        return f"{self.slot('subtitle', ['subtitle'])} or {counted}"

    def row_id(self, list_path: str, rows: Sequence[Any] | None = None, root: str = "row") -> dict[str, str]:
        """The arguments that tell another app which record is meant: its id, else its plain values."""
        if not rows or self.mapping.get("id") or values_at(rows, "|".join(_ID_KEYS)):
            return {"id": braced(self.slot("id", _ID_KEYS, root, list_path, rows))}
        records = [row for row in rows if isinstance(row, dict)]
        plain = (
            key for row in records for key, value in row.items() if not isinstance(value, dict | list | None)
        )
        return {key: braced(members(root, (key,))) for key in plain} or {"value": braced(root)}

    def entry(self, path: str, list_path: str, rows: Sequence[Any], usual: str = "") -> dict[str, Any]:
        """The mapped field at this path, with a label and a format: its own, else `usual`, else a guess."""
        inner = in_item(path, list_path).removeprefix(".")
        fields = self.mapping.get("fields", ())
        own: Node = next(
            (one for one in fields if in_item(one["path"], list_path).removeprefix(".") == inner), {}
        )
        steps = next(iter(paths_in(inner)), ())
        style: dict[str, Any] = {"format": usual or "text"}
        if not usual and "format" not in own:
            leaves = leaves_of(rows[:200])
            leaf = next((leaf for leaf in leaves if leaf.steps == steps and leaf.values), None)
            style = guess_style(leaf, leaves) if leaf else style
        key = next((step for step in reversed(steps) if isinstance(step, str)), "value")
        label = humanise(key)
        for said_by_format in (" at", " pct", " cents"):
            label = label.removesuffix(said_by_format)
        return {"path": path, "key": key, "label": label, **style, **own}

    def row_text(
        self, slot: str, keys: Sequence[str], list_path: str, rows: Sequence[Any], usual: str = ""
    ) -> str | None:
        """A slot of a list's items as a property. None where it is not mapped and no sample has it."""
        path = self.mapping.get(slot)
        keys = [key for key in keys if key != self.mapping.get("item_title")]
        if not path and (not keys or (rows and not values_at(rows, "|".join(keys)))):
            return None
        entry = self.entry(path, list_path, rows, usual) if path else {"format": usual}
        return braced(formatted(entry, self.slot(slot, keys, "row", list_path, rows), "row", list_path))

    def facts(self, list_path: str, rows: Sequence[Any]) -> list[Node]:
        """The mapped fields that are no slot's."""
        slots = [path for slot, path in self.mapping.items() if slot.startswith("item_") or slot == "group"]
        taken = {in_item(path, list_path) for path in slots}
        facts = []
        for one in self.mapping.get("fields", ()):
            if not one.get("hidden") and in_item(one["path"], list_path) not in taken:
                entry = self.entry(one["path"], list_path, rows)
                value = formatted(entry, expression(one["path"], "row", list_path), "row", list_path)
                shown_as = (
                    {"format": entry["format"]} if entry["format"] in ("status", "link", "email") else {}
                )
                facts.append({"label": literal(entry["label"]), "value": braced(value), **shown_as})
        return facts

    def properties(self, component: str, *names: str) -> Node:
        """The options that a component has under the same names, but for those that are its default."""
        declared = load_component(component).properties
        changed = (name for name in names if self.options[name] not in (declared[name].default, []))
        return {name: fixed(self.options[name]) for name in changed}


def fixed(value: Any) -> Any:
    """An option's value, none of whose texts is read as an expression."""
    if isinstance(value, dict):
        return {key: fixed(each) for key, each in value.items()}
    if isinstance(value, list):
        return [fixed(each) for each in value]
    if isinstance(value, bool | int | float):
        return value
    return literal(str(value))


def node(type_: str, **keys: Any) -> Node:
    """Without the keys that have no value."""
    return {"type": type_, **{key: value for key, value in keys.items() if value not in (None, [], "")}}
