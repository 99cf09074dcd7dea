"""Rows for what happens on a click or a change."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from designer.base.errors import DesignerError
from designer.gui.controls.binding.controls import Command
from designer.gui.controls.binding.data_menus import Data
from designer.gui.controls.binding.menus import LINE, Item
from designer.gui.controls.binding.rows import Tool
from designer.gui.panels.element_tab.layout.entry import Entry, Form, order_tools
from designer.gui.panels.element_tab.layout.names import apps, dialogs
from designer.gui.panels.element_tab.layout.text_rows import value_row
from designer.layout.catalogue import Property, actions
from designer.layout.menus.fields import Field, key_of
from designer.layout.menus.source import braced

Action = dict[str, Any]
AddRows = Callable[[Form, Entry, Property], None]
# The most used come first. Any others follow.
_GROUPS = (
    ("tool", "link", "message", "app"),
    ("set", "toggle", "append", "remove"),
    ("open", "close", "confirm"),
)
_CAPTIONS = {
    "tool": "Tool",
    "link": "Address",
    "message": "Message",
    "app": "App",
    "confirm": "Question",
    "context": "What",
    "display_mode": "Mode",
    **dict.fromkeys(("open", "close"), "Dialog"),
    **dict.fromkeys(("set", "toggle", "append", "remove"), "State"),
}


def _name_of(action: Any) -> str:
    names = [key for key in action if key in actions()] if isinstance(action, dict) else []
    return "app" if "app" in names else next(iter(names), "")


def _starter(name: str, data: Data) -> Action:
    """It works as it is, and uses the row's own data where it can."""
    item = data.nearest
    key = key_of(item)
    own = braced("value") if "value" in data.scope else braced(key.expression) if key else True
    link = next(
        (
            each
            for each in item.leaves()
            if str(each.sample).startswith("https://") and "." not in str(each.sample)[-5:]
        ),
        None,
    )
    starters: dict[str, Action] = {
        "tool": {"tool": ""} | ({"args": {key.name: braced(key.expression)}} if key else {}),
        "link": {"link": braced(link.expression) if link else ""},
        "message": {"message": "Tell me more"},
        "confirm": {"confirm": "Are you sure?"},
        "set": {"set": "picked", "to": own},
        "toggle": {"toggle": "open"},
        "append": {"append": "chosen", "value": own},
        "remove": {"remove": "chosen", "value": own},
        "context": {"context": own},
        "display_mode": {"display_mode": "fullscreen"},
    }
    declared = actions()[name][name]
    return starters.get(name) or {name: True if declared.type == "boolean" else ""}


def new_actions(form: Form, data: Data, add: Callable[[Action], object]) -> Iterator[Item]:
    def targets(name: str) -> Iterator[Item]:
        found = apps(form) if name == "app" else dialogs(form)
        for title, handle in found.items():
            yield Item(title, partial(lambda handle: add({name: handle()}), handle))
        if not found:
            yield Item("The project has no other app" if name == "app" else "Insert a dialog first")

    listed = [name for group in _GROUPS for name in group]
    for group in (*_GROUPS, [name for name in actions() if name not in listed]):
        for name in group:
            declared = actions()[name][name]
            if name in ("app", "open", "close"):
                yield Item(declared.label, submenu=partial(targets, name))
            else:
                run = partial(lambda name: add(_starter(name, data)), name)
                yield Item(declared.label, run, tip=declared.help.replace("`", ""))
        yield LINE


def action_rows(form: Form, entry: Entry, add_rows: AddRows) -> None:
    steps = entry.value if isinstance(entry.value, list) else []
    saved = replace(entry, write=lambda caption, path, value: entry.write(caption, path, value or None))
    for at, action in enumerate(steps):
        name, step = _name_of(action), entry.at(at)
        declared: Mapping[str, Property] = actions().get(name, {})
        title = declared[name].label if name else "Unknown action"
        if form.fold(step.key, title, order_tools(saved, at, "action"), at_first=True):
            with form.nested():
                for key, each in declared.items():
                    if key != name or each.type != "boolean":
                        add_rows(
                            form,
                            step.at(key, _CAPTIONS.get(key, each.label) if key == name else each.label),
                            each,
                        )

    def add(action: Action) -> None:
        entry.save([*steps, action])
        form.focus(entry.at(len(steps)).at(next(iter(action))).key)

    form.add(f"{entry.key}.add", "", Command).present_menu(
        "+ Add an action", partial(new_actions, form, entry.data, add)
    )


def argument_rows(form: Form, entry: Entry, *, fixed_names: Mapping[str, Any] | None = None) -> None:
    """Names and values. A block's `fixed_names` are its parameters, with their defaults."""
    given = entry.value if isinstance(entry.value, dict) else {}
    for name, default in (fixed_names or {}).items():
        value_row(form, replace(entry.at(name, name), inherited=default))
    if fixed_names is not None:
        return

    def rename(old: str, new: str) -> None:
        if not new or new in given:
            raise DesignerError(
                f"there is an argument named {new} already" if new else "an argument needs a name"
            )
        entry.save({new if name == old else name: value for name, value in given.items()})

    def add(name: str, value: Any) -> None:
        free = next(
            each for n in range(1, len(given) + 2) if (each := f"{name}{n if n > 1 else ''}") not in given
        )
        entry.at(free).save(value)

    def pick(field: Field) -> None:
        add(field.name.replace(" ", "_"), braced(field.expression))

    def items() -> Iterator[Item]:
        yield from entry.data.items(pick, whole=True)
        yield LINE
        yield Item("A fixed value", partial(add, "name", ""))

    for at, name in enumerate(given):
        one = entry.at(name, name or " ")
        # Keyed by its place, so that a new name does not take the focus away.
        placed = entry.part(f"#{at}", one.caption, one.value, one.save)
        value_row(form, placed, Tool("close", f"Remove {name}", lambda _, one=one: one.save(None)), empty="")  # type: ignore[misc]
        form.by_key[placed.key].let_rename(partial(rename, name))
    form.add(f"{entry.key}.add", "", Command).present_menu("+ Add an argument", items)
