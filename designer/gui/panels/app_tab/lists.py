"""Options that are lists: action buttons, a form's fields, and plain texts such as the order of stages."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QPushButton, QWidget

from designer.base.errors import DesignerError
from designer.gui.controls import dialogs
from designer.gui.controls.widgets import STRETCH, column, frame, label, row
from designer.gui.panels.app_tab.action_form import KINDS, ask_action
from designer.gui.panels.app_tab.controls import section, tool_button
from designer.gui.panels.app_tab.edited_app import EditedApp
from designer.gui.panels.app_tab.order_list import Line, OrderList, reordered
from designer.gui.panels.app_tab.question_form import ask_question
from designer.infer.outline import rows_for
from designer.infer.paths import parse_path, read_one

_NO_FIELDS = "The form shows the fields that its data lists. Those added here are for data that lists none."


class OptionList(QWidget):
    def __init__(self, edited: EditedApp, key: str) -> None:
        super().__init__()
        self._edited, self._key, self._items = edited, key, list[Any]()
        option, chrome = edited.template.options[key], edited.shell.chrome
        self._title, self._holds_actions = option.label, key.endswith("actions")
        self.rows = OrderList(option.label, chrome)
        self.rows.moved.connect(lambda start, end: edited.set_option(key, reordered(self._items, start, end)))
        self.rows.renamed.connect(self._rename)
        self.rows.removed.connect(self._replace)
        self.rows.currentRowChanged.connect(self._follow)
        add = tool_button(f"Add to the {option.label.lower()}", "plus", chrome)
        add.clicked.connect(lambda: self._edit(len(self._items)))
        edit, remove = QPushButton("Edit…"), QPushButton("Remove")
        edit.clicked.connect(lambda: self._edit(self.rows.currentRow()))
        remove.clicked.connect(lambda: self._replace(self.rows.currentRow()))
        self._buttons = frame(row(STRETCH, edit, remove))
        self._hint = label(_NO_FIELDS if key == "fields" else "None yet. Add one with +.", "muted", wrap=True)
        self.setLayout(column(section(option.label, self.rows, self._buttons, self._hint, tool=add)))
        edited.changed.connect(self._follow)

    def _follow(self) -> None:
        self._items = list(self._edited.option(self._key)) or self._found_in_data()
        self.rows.show_lines(list(map(_line, self._items)))
        self._buttons.setVisible(self.rows.currentRow() >= 0)
        self._hint.setVisible(not self._items)

    def _found_in_data(self) -> list[Any]:
        """An order starts from the groups that the data has."""
        edited, path = self._edited, self._edited.app.mapping.get("group")
        if not self._key.endswith("_order") or not isinstance(path, str):
            return []
        groups = (
            read_one(one, parse_path(path)) for one in rows_for(edited.app, "group", edited.data)[:1000]
        )
        return list(dict.fromkeys(group for group in groups if isinstance(group, str)))[:24]

    def _replace(self, at: int, *new: Any) -> None:
        self._edited.set_option(self._key, [*self._items[:at], *new, *self._items[at + 1 :]])

    def _rename(self, at: int, text: str) -> None:
        old = self._items[at]
        self._replace(at, (old | {"label": text} if isinstance(old, dict) else text) if text else old)

    def _edit(self, at: int) -> None:
        old = self._items[at] if at < len(self._items) else None
        if self._holds_actions:
            ask_action(self._edited, old if isinstance(old, dict) else {}, lambda new: self._replace(at, new))
        elif self._key == "fields":
            ask_question(
                self._edited, old if isinstance(old, dict) else {}, lambda new: self._replace(at, new)
            )
        else:
            self._ask_text(str(old or ""), lambda new: self._replace(at, new))

    def _ask_text(self, old: str, use: Callable[[str], None]) -> None:
        def check(text: str) -> None:
            if not text:
                raise DesignerError("Type something first.")
            use(text)

        about = self._edited.template.options[self._key].help
        dialogs.ask_text(self._edited.shell.window, self._title, about, "Save", old, check)


def _line(item: Any) -> Line:
    if not isinstance(item, dict):
        return Line(str(item))
    if "name" in item:
        return Line(str(item.get("label") or item["name"]), str(item.get("type", "")), str(item["name"]))
    kind = next((kind for kind in KINDS if kind in item), "")
    return Line(str(item.get("label", "")), kind, str(item.get(kind, "")))
