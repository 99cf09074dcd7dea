"""Chooses the rows for a property by its declared type."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from designer.gui.controls.binding.chip_box import ChipBox, Text
from designer.gui.controls.binding.controls import Command, Picker
from designer.gui.controls.binding.menus import LINE, Item
from designer.gui.controls.binding.repointing import with_list
from designer.gui.panels.element_tab.layout import names
from designer.gui.panels.element_tab.layout.action_rows import action_rows, argument_rows
from designer.gui.panels.element_tab.layout.choice_rows import choice_rows, switch_rows
from designer.gui.panels.element_tab.layout.condition_rows import condition_rows
from designer.gui.panels.element_tab.layout.entry import Entry, Form, order_tools
from designer.gui.panels.element_tab.layout.list_rows import list_rows
from designer.gui.panels.element_tab.layout.text_rows import (
    chip_format_rows,
    suggesting,
    text_rows,
    value_row,
)
from designer.infer.words import humanise
from designer.layout.catalogue import Property, load_component
from designer.layout.edits.tree import Slot, title_of
from designer.layout.menus.fields import Field
from designer.layout.menus.patch import NULL
from designer.layout.menus.scopes import property_scope
from designer.layout.menus.source import braced

_RATIOS = ("1:1", "4:3", "3:2", "16:9", "3:4", "auto")
_EXAMPLES = {"tool": "The tool's name", "link": "https://…"}
_FEW = 4


def property_rows(form: Form, entry: Entry, declared: Property) -> None:
    entry = entry.within(property_scope(entry.data.scope, declared, form.node))
    entry = replace(entry, tip=declared.help.replace("`", ""))
    if entry.inherited is None and declared.type in ("text", "number"):
        entry = replace(entry, inherited=declared.default)
    needed = declared.required and not entry.at_width
    match declared.type:
        case "choice" | "icon":
            choice_rows(form, entry, declared)
        case "boolean":
            switch_rows(form, entry, declared)
        case "number" | "any":
            value_row(form, entry, empty=NULL if needed and declared.type == "any" else None)
            # A chart's figures give its axis their format.
            if declared.type == "number" and declared.scope:
                chip_format_rows(form, entry)
        case "expression":
            condition_rows(form, entry, "Not set", "When")
        case "list":
            fixed = Item(
                "A fixed list", list if isinstance(entry.value, list) else partial(entry.save, ["Item 1"])
            )
            others = [*[Item("None", partial(entry.save, None))] * (not needed), fixed]
            is_own = len(entry.path) == 1 and len(form.workspace.layout.selection) == 1
            list_rows(form, entry, others, partial(_repoint, form, entry) if is_own else None)
        case "actions":
            action_rows(form, entry, property_rows)
        case "arguments":
            is_block = form.node.get("type") == "block" and len(entry.path) == 1
            argument_rows(form, entry, fixed_names=names.block_parameters(form) if is_block else None)
        case "target" | "name":
            _name_row(form, entry, declared)
        case "object":
            if form.fold(entry.key, entry.caption, at_first=entry.value is not None):
                _member_rows(form, entry, declared)
        case "items":
            _item_rows(form, entry, declared)
        case "nodes":
            _node_rows(form, entry)
        case _:
            _words_or_address_rows(form, entry, declared)


def _repoint(form: Form, entry: Entry, rows: Field) -> None:
    entry.write(entry.caption, (), with_list(form.node, entry.key, rows, entry.data))


def _words_or_address_rows(form: Form, entry: Entry, declared: Property) -> None:
    name = str(entry.path[-1])
    lists: dict[str, Callable[[], Sequence[str]]] = {
        "tool": partial(names.tools, form),
        "ratio": lambda: _RATIOS,
    }
    known = partial(names.pictures, form) if declared.type == "picture" else lists.get(name)
    start = load_component(form.node["type"]).start.get(name) if len(entry.path) == 1 else None
    is_read = declared.translate or bool(declared.scope) or name == "value"
    text_rows(
        form,
        entry,
        empty="" if (declared.required and not entry.at_width) or start == "" else None,
        placeholder=start if isinstance(start, str) else _EXAMPLES.get(name, ""),
        suggestions=suggesting(known, entry.save) if known else list,
        words=declared.type == "text" and is_read,
    )


def _name_row(form: Form, entry: Entry, declared: Property) -> None:
    name = entry.path[-1]
    lists = {"app": names.apps, "open": names.dialogs, "close": names.dialogs, "block": names.blocks}
    if declared.type == "name" and name in lists:

        def items() -> Iterator[Item]:
            for title, handle in lists[str(name)](form).items():
                yield Item(title, partial(lambda handle: entry.save(handle()), handle))

        form.add(entry.key, entry.caption, Picker, tip=entry.tip).present(str(entry.value or "Choose"), items)
        return
    known = partial(names.state_places, entry) if declared.type == "target" else None
    known = partial(names.tools, form) if name == "tool" else known
    suggestions = suggesting(known, entry.save) if known else list
    spec = Text(
        str(entry.value or ""), lambda text: entry.save(text.strip() or None), suggestions=suggestions
    )
    form.add(entry.key, entry.caption, ChipBox, tip=entry.tip).present(spec)


def _member_rows(form: Form, entry: Entry, declared: Property) -> None:
    with form.nested():
        some_rows(form, entry, dict(declared.properties), f"{entry.key}.more", _FEW - 1)


def some_rows(form: Form, holder: Entry, declared: dict[str, Property], more: str, few: int = _FEW) -> None:
    """Those that come first, are needed or are set. The rest are folded away, if they are several."""
    given = holder.value if isinstance(holder.value, dict) else {}
    rest = [
        name
        for at, (name, each) in enumerate(declared.items())
        if (at >= few or (each.type == "boolean" and at > 1))
        and each.type != "items"
        and not each.required
        and (name not in given or form.switches.get(more))
    ]
    rest = rest if len(rest) > 1 else []
    for name, each in declared.items():
        if name not in rest:
            property_rows(form, holder.at(name, each.label), each)
    if rest and form.fold(more, "More options"):
        for name in rest:
            property_rows(form, holder.at(name, declared[name].label), declared[name])


def _item_rows(form: Form, entry: Entry, declared: Property) -> None:
    items = entry.value if isinstance(entry.value, list) else []
    members = declared.properties
    titled = next((name for name, each in members.items() if each.translate), "")
    valued = next(
        (name for name, each in members.items() if name != titled and each.type in ("text", "any")), ""
    )
    valued = "value" if "value" in members else valued
    form.note(f"{entry.key}.title", entry.caption, "caption")
    for at in range(len(items)):
        item = entry.at(at)
        title = str(item.at(titled).value or f"Item {at + 1}")
        if form.fold(item.key, title, order_tools(entry, at, "item")):
            _member_rows(form, item, declared)
    inner = entry.within(property_scope(entry.data.scope, members[valued], form.node)) if valued else entry

    def add(given: dict[str, Any]) -> None:
        needed = {name: _blank(each) for name, each in members.items() if each.required}
        entry.save([*items, {name: (needed | given)[name] for name in members if name in needed | given}])

    def pick(field: Field) -> None:
        add({titled: humanise(field.name), valued: braced(inner.data.formatted(field))})

    def add_blank() -> None:
        add({titled: f"Item {len(items) + 1}"})
        form.switch(entry.at(len(items)).key)

    def menu() -> Iterator[Item]:
        if valued:
            yield from inner.data.items(pick)
            yield LINE
        yield Item("An empty one", add_blank)

    form.add(f"{entry.key}.add", "", Command).present_menu(f"+ Add to {entry.caption.lower()}", menu)


def _blank(declared: Property) -> Any:
    blanks: dict[str, Any] = {
        "number": declared.min or 0,
        "boolean": False,
        "object": {},
        "arguments": {},
        "target": "value",
    }
    if declared.type in ("list", "items", "actions", "nodes"):
        return []
    return next(iter(declared.choices), blanks.get(declared.type, ""))


def _node_rows(form: Form, entry: Entry) -> None:
    """They are edited as any others are, so these rows only lead to them."""
    editor, nodes = form.workspace.layout, entry.value if isinstance(entry.value, list) else []
    slot = Slot(form.address, len(nodes), entry.key)
    for at, node in enumerate(nodes):
        title = str(node.get("name") or title_of(node)) if isinstance(node, dict) else "?"
        command = form.add(f"{entry.key}.{at}", " " if at else entry.caption, Command)
        command.present(f"Select {title}", partial(editor.select, [slot.address(at - len(nodes))]))
    start = {"type": "stack", "children": [dict(load_component("text").start)]}
    if not nodes:
        command = form.add(f"{entry.key}.add", entry.caption, Command, tip=entry.tip)
        command.present("+ Design it", lambda: editor.insert(f"Add {entry.caption.lower()}", [start], slot))
