"""Puts a field or a list of the data into the layout."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from PySide6.QtCore import QMimeData, QPoint, QTimer
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QWidget

from designer.gui.controls.binding.data_menus import Data
from designer.gui.controls.binding.dragged_field import dragged_path
from designer.gui.controls.binding.menus import Item, open_menu
from designer.gui.controls.binding.repointing import with_list
from designer.gui.model.layout_editor import Drop
from designer.gui.model.samples import samples_of
from designer.gui.model.workspace import Workspace
from designer.infer.nodes import Look, field_node, list_node
from designer.infer.words import humanise
from designer.layout.catalogue import load_component
from designer.layout.edits.properties import set_property
from designer.layout.edits.tree import Edited, Node, Slot
from designer.layout.expressions import ITEM, DataPath
from designer.layout.menus.fields import Field, reach
from designer.layout.menus.scopes import scope_in, scope_of
from designer.layout.menus.source import braced, member

ListLook = Look | Literal["chart"]
LOOKS: dict[ListLook, str] = {"cards": "Cards", "carousel": "Carousel", "table": "Table"}


def name_of(path: DataPath) -> str:
    return next(key for key in reversed(path) if key != ITEM)


def _rows(data: Data, path: DataPath, expression: str) -> Field:
    return Field(name_of(path), expression, data.samples.at(path).values)


def node_for(data: Data, path: DataPath, look: ListLook | None = None) -> Node:
    """A field of a list's items that lands outside any repeat of that list is shown for each of them."""
    name, steps = reach(data.scope, path)
    if ITEM in steps:
        before = steps[: steps.index(ITEM)]
        outer = path[: len(path) - len(steps) + len(before)]
        items = Field(name_of(outer), member(name, *before), data.samples.at(outer).values)
        repeat = data.repeat_over(items)
        inner = node_for(Data(data.samples, {**data.scope, repeat["as"]: (*outer, ITEM)}), path, look)
        if "repeat" in inner:
            inner = {"type": "stack", "children": [inner]}
        each = {"type": inner["type"], "repeat": repeat} | inner
        return {"type": "stack", "name": humanise(items.name), "gap": "sm", "children": [each]}
    if look == "chart":
        blank = {"type": "chart", **load_component("chart").start, "kind": "auto"}
        return with_list(blank, "rows", _rows(data, path, member(name, *steps)), data)
    root = data.samples.at(path[:1]).sample
    node = (
        list_node(root, path, data.scope, look)
        if data.samples.at(path).is_list
        else field_node(root, path, data.scope)
    )
    return {"type": node["type"], "name": humanise(name_of(path))} | node


class Placer:
    def __init__(self, workspace: Workspace, owner: QWidget) -> None:
        self._workspace, self._editor, self._owner = workspace, workspace.layout, owner

    def read_drag(self, mime: QMimeData) -> Drop | None:
        if not (path := dragged_path(mime)):
            return None
        field = samples_of(self._workspace).at(path)
        label = " · ".join(filter(None, (name_of(path), field.summary[:24])))
        onto = {"image": partial(self._repoint, path)} if self._is_picture(path, field) else {}
        if field.is_list and field.item("").is_object:
            onto = dict.fromkeys(("chart", "table"), partial(self._give_rows, path))
        return Drop(label, partial(self._drop, path), onto=onto)

    def _is_picture(self, path: DataPath, field: Field) -> bool:
        if not isinstance(field.sample, str):
            return False
        holder = path[: len(path) - path[::-1].index(ITEM)] if ITEM in path else path[:1]
        return bool(
            node_for(Data(samples_of(self._workspace), {"item": holder, path[0]: path[:1]}), path)["type"]
            == "image"
        )

    def _node(self, path: DataPath, slot: Slot, look: ListLook | None = None) -> Node:
        scope = scope_in(self._editor.document, slot)
        return node_for(Data(samples_of(self._workspace), scope), path, look)

    def _drop(self, path: DataPath, slot: Slot) -> None:
        # A menu cannot open until the drag has let go of the pointer.
        QTimer.singleShot(0, self._owner, partial(self.place, path, slot, QCursor.pos()))

    def place(self, path: DataPath, slot: Slot, at: QPoint) -> None:
        """A list of records asks how it is to be shown."""
        field = samples_of(self._workspace).at(path)

        def insert(look: ListLook | None) -> None:
            self._editor.insert(f"Add {name_of(path)}", [self._node(path, slot, look)], slot)

        def items() -> Iterator[Item]:
            yield Item(f"Show {name_of(path)} as")
            yield from (Item(title, partial(insert, look)) for look, title in LOOKS.items())
            if any(leaf.is_number for leaf in field.item("").leaves()):
                yield Item("Chart", partial(insert, "chart"))

        if field.is_list and field.item("").is_object:
            open_menu(self._owner, items, at)
        else:
            insert(None)

    def _expression(self, path: DataPath, address: str) -> str:
        """Outside a list's repeat, it is the first item's."""
        name, steps = reach(scope_of(self._editor.document, address), path)
        return member(name, *(0 if step == ITEM else step for step in steps))

    def _give_rows(self, path: DataPath, address: str) -> None:
        data = Data(samples_of(self._workspace), scope_of(self._editor.document, address))
        old = self._editor.nodes[address]
        new = with_list(old, "rows", _rows(data, path, self._expression(path, address)), data)

        def change(text: str) -> Edited:
            edited = Edited(text, (address,))
            for key in (key for key in old | new if old.get(key) != new.get(key)):
                edited = set_property(edited.text, [address], key, new.get(key))
            return edited

        self._editor.apply(f"Show {name_of(path)}", change)

    def _repoint(self, path: DataPath, address: str) -> None:
        source = braced(self._expression(path, address))
        self._editor.apply(f"Show {name_of(path)}", lambda text: set_property(text, [address], "src", source))
