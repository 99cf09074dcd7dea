"""The sections for the layout itself: its views, when it counts as empty, and its state."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtGui import QAction

from designer.base.errors import DesignerError
from designer.gui.controls.binding.controls import Command, Picker
from designer.gui.controls.binding.menus import Item
from designer.gui.controls.binding.rows import Tool
from designer.gui.controls.dialogs import ask_text
from designer.gui.panels.element_tab.layout.condition_rows import condition_rows
from designer.gui.panels.element_tab.layout.entry import Entry, Form
from designer.gui.panels.element_tab.layout.text_rows import value_row
from designer.layout.edits.names import ids_in, new_ids, with_ids
from designer.layout.edits.tree import Node
from designer.layout.menus.patch import NULL


def _notice(heading: str, text: str, *more: Node) -> Node:
    words = [
        {"type": "text", "text": heading, "style": "heading", "align": "center"},
        {"type": "text", "text": text, "style": "muted", "align": "center"},
    ]
    return {"type": "stack", "gap": "sm", "padding": "lg", "align": "center", "children": [*words, *more]}


# Each view's caption, what stands for it until it is designed, and what it starts as.
_VIEWS: dict[str, tuple[str, str, Node | None]] = {
    "loading": ("Loading", "A skeleton of the layout", _notice("Loading…", "This will only take a moment.")),
    "empty": ("Empty", "The standard message", _notice("Nothing here yet", "Try asking for something else.")),
    "error": (
        "Error",
        "The standard message",
        _notice(
            "{{ error.title }}",
            "{{ error.message }}",
            {"type": "button", "label": "Try again", "on_click": [{"refresh": True}]},
        ),
    ),
    "fullscreen": ("Fullscreen", "The same as in the chat", None),
}


def layout_rows(form: Form, layout: Entry) -> None:
    form.note("hint", "Click an element to change it, or drag a field in from Data.")
    form.section("Views")
    for view, (caption, _, _) in _VIEWS.items():
        _view_row(form, layout.at(view, caption), view)
    form.section("Counts as empty")
    condition_rows(form, layout.at("empty_when", "Empty"), "When there is no data", "When")
    form.section("State")
    _state_rows(form, layout.at("state", "State"))
    if action := form.shell.window.findChild(QAction, "new-variant"):
        form.section("Variants")
        form.note("variants.about", "Try other layouts side by side, and choose one for export.")
        form.add("variants.add", "", Command).present("+ New variant", action.trigger)


def _view_row(form: Form, entry: Entry, view: str) -> None:
    workspace, (_, standard, start) = form.workspace, _VIEWS[view]

    def design() -> None:
        if entry.value is None:
            entry.save(start or _copy_of(workspace.layout.document["root"]))
        if view == "fullscreen":
            workspace.set_view(state="data", setting=replace(workspace.view.setting, display_mode=view))
        else:
            workspace.set_view(state=view)
        workspace.layout.select([view])

    def items() -> Iterator[Item]:
        yield Item(standard, partial(entry.save, None), checked=entry.value is None)
        yield Item("Design my own" if entry.value is None else "Edit my own", design)

    shown = standard if entry.value is None else "My own"
    form.add(entry.key, entry.caption, Picker).present(shown, items, quiet=entry.value is None)


def _copy_of(root: Node) -> Node:
    """A copy whose ids, and the actions that name them, are its own."""
    copy: Node = with_ids(root, new_ids(root, set(ids_in(root))))
    return copy


def _state_rows(form: Form, state: Entry) -> None:
    given: dict[str, Any] = state.value if isinstance(state.value, dict) else {}
    names = [field.name for field in state.data.samples.at(("state",)).members()]
    form.note("state.about", "What the app remembers while it is used, and the value that each starts with.")
    inner = state.within({name: path for name, path in state.data.scope.items() if name != "state"})
    for name in names:
        one = inner.at(name, name)
        remove = Tool("close", f"Remove {name}", lambda _, one=one: one.save(None))  # type: ignore[misc]
        value_row(form, one, *[remove] * (name in given), empty=NULL)

    def add(name: str) -> None:
        if not name.isidentifier() or name in names:
            raise DesignerError("use one word that is not in use yet, such as picked")
        state.at(name).save(NULL)

    about = "Inputs and actions can change it, and any element can show it."
    ask = partial(ask_text, form.shell.window, "Name of the state", about, "Add", "", add)
    form.add("state.add", "", Command).present("+ Add state", ask)
