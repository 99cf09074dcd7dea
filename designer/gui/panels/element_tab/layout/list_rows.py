"""Rows for a list: where it comes from, its filter, its order and its limit. Also a node's repeat."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from designer.base.errors import DesignerError
from designer.gui.controls.binding.chip_box import ChipBox, Text
from designer.gui.controls.binding.controls import Command, Picker, Segments
from designer.gui.controls.binding.menus import LINE, Item
from designer.gui.controls.binding.rows import Tool
from designer.gui.panels.element_tab.layout.condition_rows import condition_rows, expression_row
from designer.gui.panels.element_tab.layout.entry import Entry, Form
from designer.gui.panels.element_tab.layout.text_rows import value_row
from designer.layout.edits.names import item_name, with_names
from designer.layout.edits.tree import Node
from designer.layout.expressions import Scope
from designer.layout.menus.fields import Field, attribute_of
from designer.layout.menus.queries import ITEM_NAME, Query, read_query
from designer.layout.menus.scopes import item_path
from designer.layout.menus.source import bare, operand

_MAX_FIXED = 30


def list_rows(
    form: Form, entry: Entry, others: Sequence[Item] = (), choose: Callable[[Field], object] | None = None
) -> None:
    typing = f"{entry.key}.typed"
    source = bare(entry.value) if isinstance(entry.value, str) else ""
    query = read_query(source)

    def type_it() -> None:
        form.switch(typing)
        form.focus(typing)

    def items() -> Iterator[Item]:
        yield from others
        yield from entry.data.lists(choose or (lambda field: entry.save(field.expression)))
        yield LINE
        if form.switches.get(typing):
            yield Item("Use the menus", partial(form.switch, typing, False))
        else:
            yield Item("Type an expression", type_it)

    picker = form.add(entry.key, entry.caption, Picker, tip=entry.tip, differs=entry.differs)
    if source:
        name, sample = entry.data.chip(query.source)
        picker.present(name, items, sample=sample)
    elif isinstance(entry.value, list):
        picker.present("A fixed list", items)
    else:
        picker.present(others[0].text if others else "Choose a list", items, quiet=True)
    with form.nested():
        if form.switches.get(typing):
            expression_row(form, entry.part("typed", "", source, entry.save))
        elif source:
            _query_rows(form, entry.part("query", "", query, lambda new: entry.save(str(new))))
        elif isinstance(entry.value, list):
            _fixed_rows(form, entry)


def _fixed_rows(form: Form, entry: Entry) -> None:
    for at in range(min(len(entry.value), _MAX_FIXED)):
        rest = [*entry.value[:at], *entry.value[at + 1 :]]
        remove = Tool("close", "Remove this item", lambda _, rest=rest: entry.save(rest))  # type: ignore[misc]
        value_row(form, entry.at(at, f"Item {at + 1}"), remove, empty="")
    if len(entry.value) >= _MAX_FIXED:
        form.note(f"{entry.key}.rest", f"The first {_MAX_FIXED} are shown here. Code has all of them.")
        return
    last = entry.value[-1] if entry.value else ""
    new = f"Item {len(entry.value) + 1}" if isinstance(last, str) else last
    form.add(f"{entry.key}.add", "", Command).present(
        "+ Add an item", lambda: entry.save([*entry.value, new])
    )


def _query_rows(form: Form, entry: Entry) -> None:
    query: Query = entry.value
    inner = entry.within({**entry.data.scope, ITEM_NAME: item_path(entry.data.scope, query.source)})

    def change(**changes: Any) -> None:
        entry.save(replace(query, **changes))

    def orders() -> Iterator[Item]:
        yield Item("As in the data", partial(change, sort=None, descending=False), checked=query.sort is None)
        for leaf in inner.data.samples.at(inner.data.scope[ITEM_NAME], ITEM_NAME).leaves():
            if (by := attribute_of(leaf)) is not None:
                yield Item(
                    by or "Value", partial(change, sort=by), hint=leaf.summary, checked=by == query.sort
                )

    def set_limit(text: str) -> None:
        if text.strip() and not (text.strip().isdecimal() and len(text) < 9):
            raise DesignerError("type a whole number, or leave it empty for all")
        change(limit=int(text) if text.strip() else None)

    where = inner.part("where", "Filter", query.where or None, lambda new: change(where=new or ""))
    condition_rows(form, where, "All items", "Only when")
    shown = "As in the data" if query.sort is None else query.sort or "Value"
    form.add(f"{entry.key}.sort", "Sort by", Picker).present(shown, orders, quiet=query.sort is None)
    if query.sort is not None:
        ways = {False: "Rising", True: "Falling"}
        form.add(f"{entry.key}.way", "Order", Segments).present(
            ways, query.descending, lambda down: change(descending=down)
        )
    limit = Text("" if query.limit is None else str(query.limit), set_limit, placeholder="All")
    form.add(f"{entry.key}.limit", "At most", ChipBox).present(limit)


def repeat_rows(form: Form, node: Entry, outside: Scope) -> None:
    repeat = node.at("repeat", "Repeat")
    name = item_name(node.value)
    source = repeat.at("in").within(outside)

    def without() -> Node:
        return {key: value for key, value in node.value.items() if key != "repeat"}

    def stop() -> None:
        """What it showed of each item, it now shows of the first."""
        first = f"{operand(bare(source.value))}[0]" if isinstance(source.value, str) else "none"
        first = f"({bare(source.value)} | first)" if "|" in first else first
        replace(node, caption="Repeat").save(with_names(without(), {name: first}))

    def choose(field: Field) -> None:
        repeat.save(source.data.repeat_over(field, name))

    def save(_caption: str, _path: object, value: Any) -> None:
        if value is None:
            stop()
        elif name:
            source.save(value)
        else:
            repeat.save({"in": value})

    once = Item("Once", stop if name else list, checked=not name)
    list_rows(form, replace(source, write=save, tip="One copy for each item of a list."), [once], choose)
