"""One value of the layout as the panel edits it, and the form that its rows go into."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from designer.base.errors import DesignerError
from designer.gui.controls.binding.controls import Fold
from designer.gui.controls.binding.data_menus import Data
from designer.gui.controls.binding.rows import Rows, Tool
from designer.gui.model.layout_editor import Change
from designer.gui.model.workspace import Workspace
from designer.gui.shell import Shell
from designer.layout.edits.tree import Edited, Node, value_at
from designer.layout.expressions import Scope
from designer.layout.model import Keys, LayoutError, address_of


@dataclass(frozen=True)
class Entry:
    caption: str
    value: Any
    data: Data
    # Takes the caption, the path and the new value. None takes it away. Raises what is wrong with it.
    write: Callable[[str, Keys, Any], object]
    # From the node, or from the top of the file.
    path: Keys = ()
    # What holds while it is not set, as at all widths.
    inherited: Any = None
    # Whether it is set for one width alone.
    at_width: bool = False
    tip: str = ""

    @property
    def key(self) -> str:
        return address_of(self.path)

    @property
    def shown(self) -> Any:
        return self.inherited if self.value is None else self.value

    @property
    def differs(self) -> bool:
        return self.at_width and self.value is not None

    def save(self, value: Any) -> None:
        self.write(self.caption, self.path, value)

    def at(self, key: str | int, caption: str = "") -> "Entry":
        value = value_at(self.value, (key,))
        return Entry(caption or self.caption, value, self.data, self.write, (*self.path, key))

    def part(self, name: str, caption: str, value: Any, save: Callable[[Any], object]) -> "Entry":
        """Something within its value, such as the format in a text."""
        return Entry(caption, value, self.data, lambda _caption, _path, new: save(new), (*self.path, name))

    def within(self, scope: Scope) -> "Entry":
        return replace(self, data=Data(self.data.samples, scope))


class Form(Rows):
    def __init__(self, shell: Shell, refresh: Callable[[], None]) -> None:
        super().__init__(shell.chrome)
        self.shell = shell
        self.workspace: Workspace = shell.workspace
        self.refresh = refresh
        # The node whose rows are being added.
        self.node: Node = {}
        self.address = ""
        # What the designer has opened, closed or chosen to type, by key.
        self.switches: dict[str, bool] = {}
        # Changes that go into the next edit.
        self.along: list[Change] = []

    def switch(self, key: str, on: bool = True) -> None:
        self.switches[key] = on
        self.refresh()

    def fold(self, key: str, title: str, tools: Sequence[Tool] = (), *, at_first: bool = False) -> bool:
        """Adds a heading, and gives whether what is under it is to be shown."""
        is_open = self.switches.get(key, at_first)
        self.add(key, "", Fold, *tools).present(title, is_open, lambda: self.switch(key, not is_open))
        return is_open

    def apply(self, label: str, change: Change) -> None:
        """One undo step. Raises what is wrong with it, for the row to show."""
        editor, changes, self.along = self.workspace.layout, self.along, []

        def whole(text: str) -> Edited:
            edited = change(text)
            for each in changes:
                edited = replace(edited, text=each(edited.text).text)
            return edited

        try:
            edited = editor.attempt(whole)
        except LayoutError as error:
            # The row says where it is.
            raise DesignerError(re.sub(r"^[\w.]+(, \S+)?: ", "", error.problem.cause)) from None
        editor.write(label, edited)
        self.refresh()

    def focus(self, key: str) -> None:
        if found := self.by_key.get(key):
            found.control.setFocus()


def order_tools(items: Entry, at: int, what: str) -> list[Tool]:
    """To move or remove one of a list."""

    def swap(other: int) -> None:
        moved = list(items.value)
        moved[at], moved[other] = moved[other], moved[at]
        items.save(moved)

    up = [Tool("to-up", f"Move this {what} up", lambda _: swap(at - 1))] * (at > 0)
    down = [Tool("to-down", f"Move this {what} down", lambda _: swap(at + 1))] * (at < len(items.value) - 1)
    rest = [*items.value[:at], *items.value[at + 1 :]]
    return [*up, *down, Tool("close", f"Remove this {what}", lambda _: items.save(rest))]
