"""The detail template as groups of facts and tables of lines."""

import re
from dataclasses import dataclass
from typing import Any

from designer.detach.expressions import expression, formatted, in_item, values_at
from designer.detach.grid import columns_of, item_of
from designer.detach.source import Node, Parts, Source, fixed, node
from designer.infer.bindings import braced, literal
from designer.infer.paths import is_blank, paths_in, read_all

_NAMES = ["name", "title", "subject", "summary", "displayName", "fullName", "full_name"]
_WRAPPERS = ("properties", "attributes", "fields", "node", "data")
_FOR_MACHINES = re.compile(r"(^|_)(?i:ids?|uu?id|guid|etag|cursor|token|hash|sha|typename)$|[a-z](Ids?|ID)$")
_CONTACT = re.compile(r"(mail|phone|mobile|website|address|city|country)$", re.IGNORECASE)
_SET_BY_SERVER = re.compile("created|updated|modified|last", re.IGNORECASE)
_RULES = {"required": "required", "min": "min", "max": "max", "multipleOf": "step", "pattern": "pattern"}
_RULES |= {"minLength": "minlength", "maxLength": "maxlength", "options": "options"}
_FEW = 6


@dataclass
class _Record:
    source: Source
    # The start of a mapped path that leads to the record, its expression, and what the samples have there.
    path: str
    root: str
    rows: list[Any]

    def entry(self, path: str, usual: str = "") -> Node:
        return self.source.entry(path, self.path, self.rows, usual)

    def keys(self, entry: Node) -> list[str]:
        """Of the first alternative that the default sample fills."""
        choices = list(paths_in(in_item(entry["path"], self.path))) or [()]
        filled = (
            one for one in choices for row in self.rows[:1] if not all(map(is_blank, read_all(row, one)))
        )
        return [str(key) for key in next(filled, choices[0])]

    def found(self, entry: Node) -> list[Any]:
        return values_at(self.rows, in_item(entry["path"], self.path))

    def value(self, entry: Node) -> str:
        numeric = any(isinstance(one, int | float) for one in self.found(entry))
        return expression(entry["path"], self.root, self.path, numeric=numeric)

    def text(self, entry: Node) -> str:
        return formatted(entry, self.value(entry), self.root, self.path)

    def header(self, slot: str, keys: list[str], usual: str) -> Node:
        places = [*keys, *(f"{wrapper}.{key}" for wrapper in _WRAPPERS for key in keys)]
        seen = [place for place in places if values_at(self.rows, place)]
        return self.entry(self.source.mapping.get(slot) or "|".join(seen or keys[:1]), usual)

    def is_editable(self, entry: Node) -> bool:
        value = next(iter(self.found(entry)), None)
        is_day = value is None or not isinstance(value, str) or len(value) == len("2026-01-31")
        return bool(
            entry.get("editable", not _SET_BY_SERVER.match(entry["key"]))
            and not re.search(r" \+ |\[\d*:?\]", in_item(entry["path"], self.path))
            and not isinstance(value, dict | list)
            and entry["format"] != "plain"
            and (is_day or not entry["format"].startswith("date"))
            and self.keys(entry) != ["id"]
        )


def parts(source: Source) -> Parts:
    record, options = _record(source), source.options
    name = record.header("item_title", _NAMES, "text")
    about = record.header("item_description", ["description"], "")
    status = record.header("item_status", ["status", "stage"], "status")
    entries = _entries(record, [name, about, status])
    subject = source.row_id(record.path, record.rows, record.root)
    facts = [entry for entry in entries if entry["format"] != "table"]

    groups: dict[str, list[Node]] = (
        {} if source.mapping.get("fields") else {"Amounts": [], "Contact": [], "Details": []}
    )
    for entry in facts:
        groups.setdefault(entry.get("group", "Details"), []).append(entry)
    sections = [node("text", text=braced(record.text(about)), when=record.value(about))]
    for heading, members in groups.items():
        if members:
            items = [_fact(record, entry, subject) for entry in members]
            large = len(members) < 5 and all(entry["format"] == "money" for entry in members)
            listed = node("facts", items=items, large=large or None, record=subject.get("id"))
            sections.append(_section(heading, listed))
    lines = [_lines(record, entry) for entry in entries if entry["format"] == "table"]
    leading = entries.index(facts[0]) if facts and source.mapping.get("fields") else 0

    args: Node = dict(subject)
    for entry in (name, status, *facts, about):
        # The form would show cents and epochs as they are stored.
        epoch = entry["format"] == "date" and not all(isinstance(one, str) for one in record.found(entry))
        stored = epoch or entry.get("minor_units") or entry.get("fraction")
        if (
            record.is_editable(entry)
            and values_at(record.rows[:1], in_item(entry["path"], record.path))
            and not stored
        ):
            args = _with_value(args, record.keys(entry), braced(record.value(entry)))
    opens = [{"app": options["form_app"], "args": args}]
    edit = node("button", label=fixed(options["edit_label"]), icon="edit", primary=True, on_click=opens)
    title, kind = record.text(name), source.slot("title", ["title"])
    under = (
        title
        if options["title"]
        else f"({record.value(name)} and {kind})"
        if record.root != "data"
        else "none"
    )
    badge = node(
        "badge", text=braced(f"{record.value(status)} | words"), tone="auto", when=record.value(status)
    )
    return Parts(
        [*lines[:leading], node("card", padding="lg", gap="lg", children=sections), *lines[leading:]],
        title=f"{title} or {kind}",
        subtitle=f"{source.slot('subtitle', ['subtitle'])} or {under}",
        empty_when=f"not {record.root}",
        record=record.root,
        badge=badge,
        tools=[edit | {"narrow": {"hide_label": True}}] if options["form_app"] else [],
    )


def _record(source: Source) -> _Record:
    first = next((data for data in source.samples if isinstance(data, dict)), {})
    wrappers = (
        key for key in ("data", "contact", "item") if "id" not in first and isinstance(first.get(key), dict)
    )
    key = source.mapping.get("record") or next(wrappers, "")
    rows = [one for one in values_at(source.samples, key) if isinstance(one, dict)]
    return _Record(source, f"{key}.", expression(key) if key else "data", rows)


def _entries(record: _Record, header: list[Node]) -> list[Node]:
    """The mapped fields, or else those of the first sample."""
    mapping = record.source.mapping
    if mapping.get("fields"):
        taken = [in_item(path, record.path) for slot, path in mapping.items() if slot.startswith("item_")]
        shown = (one for one in mapping["fields"] if not one.get("hidden"))
        return [record.entry(one["path"]) for one in shown if in_item(one["path"], record.path) not in taken]
    record.source.notes.append(
        "The facts are those of the default sample. The template chose them for each record."
    )
    heading = [record.keys(entry) for entry in header]
    own = {
        path: value for path, value in _members(next(iter(record.rows), {})) if path.split(".") not in heading
    }
    entries: list[Node] = []
    for path, value in own.items():
        entry = record.entry(path)
        inner = [key for key, one in _members(value) if not is_blank(one)]
        if _rows_of(value):
            entries.append(entry | {"format": "table"})
        elif len(inner) > 2 and not {"name", "title", "label", "email", "amount", "value"} & set(value):
            entries += [
                record.entry(f"{path}.{key}") | {"group": entry["label"], "editable": False} for key in inner
            ]
        else:
            entries.append(entry | {"group": _group(entry) if len(own) > _FEW else "Details"})
    return entries


def _members(value: Any) -> list[tuple[str, Any]]:
    members: list[tuple[str, Any]] = []
    for key, one in value.items() if isinstance(value, dict) else ():
        if key in _WRAPPERS and isinstance(one, dict):
            members += [(f"{key}.{path}", each) for path, each in _members(one)]
        elif not _FOR_MACHINES.search(key):
            members.append((f'["{key}"]' if re.search(r"[.\[\]|+]", key) else key, one))
    return members


def _rows_of(value: Any) -> list[Any]:
    rows = value.get("data") if isinstance(value, dict) else value
    return [row for row in rows if isinstance(row, dict)] if isinstance(rows, list) else []


def _group(entry: Node) -> str:
    if entry["format"] == "money":
        return "Amounts"
    if entry["format"] == "email" or _CONTACT.search(entry["key"]):
        return "Contact"
    return "Dates" if entry["format"].startswith("date") else "Details"


def _section(heading: str, content: Node, **keys: Any) -> Node:
    title = node("text", text=literal(heading), style="heading")
    return node("stack", name=heading, gap="sm", children=[title, content], **keys)


def _fact(record: _Record, entry: Node, subject: Node) -> Node:
    options = record.source.options
    if entry["format"] == "money" and not entry.get("currency"):
        codes = (key for key in ("currency", "currencyCode", "currency_code") if values_at(record.rows, key))
        entry = entry | {"currency": next(codes, None)}
    fact = item_of(entry, record.value(entry), record.root, record.path)
    if not options["update_tool"] or not record.is_editable(entry):
        return fact
    keys = record.keys(entry)
    stated = (
        rule for rule in options["rules"] if isinstance(rule, dict) and rule.get("name") == ".".join(keys)
    )
    rule = next(stated, {}) | entry
    fact |= {name: fixed(rule[key]) for key, name in _RULES.items() if rule.get(key) is not None}
    if rule.get("type") in ("integer", "number", "email", "url"):
        fact["kind"] = rule["type"]
    args = _with_value(subject, keys, "{{ value }}")
    return fact | {"on_change": [{"tool": fixed(options["update_tool"]), "args": args, "success": "Saved"}]}


def _lines(record: _Record, entry: Node) -> Node:
    found = record.found(entry)
    rows = [row for value in found for row in _rows_of(value) or [value]]
    listed = record.value(entry) + ".data" * any(
        isinstance(one, dict) and _rows_of(one) != [] for one in found
    )
    table = node("table", label=literal(entry["label"]), rows=braced(listed), show_more=True)
    table["page_size"] = record.source.options["page_size"]
    if entry.get("fields"):
        table["columns"] = columns_of(record.source, entry["fields"], entry["path"], rows)
    else:
        table["max_columns"] = _FEW
    if values_at(record.rows, "currency"):
        table["currency"] = braced(expression("currency", record.root))
    return _section(entry["label"], table, when=listed)


def _with_value(values: Node, keys: list[str], value: str) -> Node:
    key, *rest = keys
    inner = values.get(key)
    return values | {
        key: _with_value(inner if isinstance(inner, dict) else {}, rest, value) if rest else value
    }
