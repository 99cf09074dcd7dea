"""The app's columns, metrics or fields: their order, labels and formats."""

from collections.abc import Hashable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QPushButton, QWidget

from designer.gui.controls.widgets import STRETCH, column, frame, label, row
from designer.gui.panels.app_tab.controls import Control, Menu, Switch, Text, captioned, section, tool_button
from designer.gui.panels.app_tab.edited_app import EditedApp
from designer.gui.panels.app_tab.order_list import Line, OrderList, reordered
from designer.gui.panels.app_tab.picker import PathButton, pick_path
from designer.infer.field_edits import Entry, entry_for, explicit_entries
from designer.infer.paths import paths_in
from designer.infer.words import humanise
from designer.project.cells import CURRENCIES

_FORMATS = {
    None: "Automatic",
    "text": "Text",
    "words": "Words",
    "plain": "Text from HTML",
    "number": "Number",
    "money": "Money",
    "percent": "Percent",
}
_FORMATS |= {
    "date": "Date",
    "datetime": "Date and time",
    "status": "Status",
    "link": "Link",
    "email": "Email",
    "image": "Picture",
    "rating": "Rating",
}
# The format that each of these keys belongs to.
_ONLY_FOR = {"currency": "money", "minor_units": "money", "fraction": "percent", "max": "rating"}
_WIDE = {"wideOnly": "Second line where the table is tight"}
_SWITCHES = {"grid": _WIDE, "explorer": _WIDE | {"expanded": "Only in the expanded row"}}


class FieldList(QWidget):
    def __init__(self, edited: EditedApp) -> None:
        super().__init__()
        self._edited, chrome = edited, edited.shell.chrome
        title = edited.template.slots["fields"]
        self._entries: list[Entry] = []
        self.rows = OrderList(title, chrome)
        self.rows.moved.connect(
            lambda a, b: self._write(f"Reorder {title.lower()}", reordered(self._entries, a, b))
        )
        self.rows.renamed.connect(lambda at, text: self._set(at, "label", text))
        self.rows.ticked.connect(lambda at, shown: self._set(at, "hidden", not shown))
        self.rows.removed.connect(self._remove)
        self.rows.currentRowChanged.connect(self._show_chosen)
        add = self._adder = tool_button(f"Add to the {title.lower()}", "plus", chrome)
        add.clicked.connect(self._add)

        self._controls: dict[str, tuple[str, Control]] = {
            "label": ("Label", Text("Label")),
            "path": ("Value", PathButton(edited, "fields", "Value")),
            "format": ("Format", Menu("Format", _FORMATS)),
            "currency": (
                "Currency",
                Menu("Currency of the field", {None: "Automatic"} | {c: c for c in sorted(CURRENCIES)}),
            ),
            "minor_units": ("", Switch("In cents: 1250 is 12.50")),
            "fraction": ("", Switch("A fraction: 0.25 is 25%")),
        }
        if "record" in edited.template.slots:
            self._controls["group"] = ("Group", Text("Group"))
        for key, text in _SWITCHES.get(edited.template.name, {}).items():
            self._controls[key] = ("", Switch(text))
        self._lines = {key: captioned(caption, control) for key, (caption, control) in self._controls.items()}
        # The row that the controls show, which a text box still writes to as the selection moves on.
        self._chosen = -1
        for key, (_, control) in self._controls.items():
            control.picked.connect(partial(self._set_chosen, key))
        remove = QPushButton("Remove")
        remove.clicked.connect(lambda: self._remove(self._chosen))
        self._editor = frame(
            column(*self._lines.values(), row(STRETCH, remove), margins=(8, 8, 8, 8), gap=6), "card"
        )
        self._hint = label(kind="muted", wrap=True)
        self.setLayout(column(section(title, self.rows, self._editor, self._hint, tool=add)))
        edited.changed.connect(self._follow)

    def _label(self, entry: Entry) -> str:
        shown = (one["label"] for one in self._edited.shown if one["path"] == entry["path"])
        keys = [step for steps in paths_in(entry["path"])[:1] for step in steps if isinstance(step, str)]
        return str(entry.get("label") or next(shown, "") or humanise(keys[-1] if keys else "value"))

    def _follow(self) -> None:
        edited = self._edited
        self._entries = explicit_entries(edited.app, edited.shown, edited.data)
        self.rows.show_lines(
            [
                Line(self._label(one), str(one.get("format", "")), one["path"], not one.get("hidden"))
                for one in self._entries
            ]
        )
        on_show = edited.workspace.view.state in ("data", "updating")
        self._hint.setText(
            "None yet. Add one with +." if on_show else "Switch to the Data state to see them."
        )
        self._hint.setVisible(not self._entries)
        # A first entry would replace the fields that the app picks itself, which only its data state tells.
        self._adder.setEnabled(on_show or bool(self._entries))
        self._show_chosen()

    def _show_chosen(self) -> None:
        self._chosen = self.rows.currentRow()
        self._editor.setVisible(self._chosen >= 0)
        for key, (_, control) in self._controls.items() if self._chosen >= 0 else ():
            entry = self._entries[self._chosen]
            value = self._label(entry) if key == "label" else entry.get(key, "" if key == "group" else None)
            control.show_value(value if isinstance(value, Hashable) else str(value))
            self._lines[key].setVisible(key not in _ONLY_FOR or _ONLY_FOR[key] == entry.get("format"))

    def _write(self, what: str, entries: list[Entry], run: Hashable = None) -> None:
        self._edited.write(what, {("mapping", "fields"): entries or None}, run)

    def _set_chosen(self, key: str, value: Any, run: Hashable) -> None:
        self._set(self._chosen, key, value, run)

    def _set(self, at: int, key: str, value: Any, run: Hashable = None) -> None:
        if not 0 <= at < len(self._entries):
            return
        old = self._entries[at]
        entry = old | {key: value}
        stale = [name for name, owner in _ONLY_FOR.items() if key == "format" and owner != value]
        entry = {name: held for name, held in entry.items() if name not in stale and (name != key or value)}
        verb = {"label": "Rename", "hidden": "Hide" if value else "Show"}.get(key, "Change")
        self._write(f"{verb} {self._label(old)}", [*self._entries[:at], entry, *self._entries[at + 1 :]], run)

    def _remove(self, at: int) -> None:
        self._write(f"Remove {self._label(self._entries[at])}", self._entries[:at] + self._entries[at + 1 :])

    def _add(self) -> None:
        edited = self._edited
        if path := pick_path(edited, "fields", "Add a field"):
            entry = entry_for(edited.app, path, edited.data)
            self._write(f"Add {self._label(entry)}", [*self._entries, entry])
            self.rows.setCurrentRow(self.rows.count() - 1)
