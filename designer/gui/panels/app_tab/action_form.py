"""The dialog for one action button."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from PySide6.QtWidgets import QCheckBox, QComboBox, QHeaderView, QLineEdit, QTableWidget, QTableWidgetItem

from designer.base.errors import DesignerError
from designer.base.parsing import parse_json
from designer.gui.controls.dialogs import Form
from designer.gui.controls.widgets import named
from designer.gui.panels.app_tab.controls import Segments, captioned
from designer.gui.panels.app_tab.edited_app import EditedApp

# An action that opens an app may name a tool too, so `app` is looked for first.
KINDS = {"app": "Open an app", "tool": "Call a tool", "message": "Send a message", "link": "Open a link"}
_PLACEHOLDERS = {"tool": "archive-customers", "message": "Explain these figures", "link": "https://…"}


class _Arguments(QTableWidget):
    """Always ends in an empty row to type in."""

    def __init__(self, arguments: dict[str, Any]) -> None:
        super().__init__(0, 2)
        self.setAccessibleName("Arguments")
        self.setProperty("kind", "arguments")
        self.setHorizontalHeaderLabels(["Name", "Value"])
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self.setTabKeyNavigation(False)
        self.setEditTriggers(self.EditTrigger.AllEditTriggers & ~self.EditTrigger.CurrentChanged)
        self.setToolTip("Click a box, and type")
        self.setFixedHeight(120)
        for name, value in [*arguments.items(), ("", "")]:
            is_plain = isinstance(value, str) and _typed(value) == value
            self._append(name, value if is_plain else json.dumps(value, ensure_ascii=False, default=str))
        self.itemChanged.connect(self._grow)

    def _grow(self, item: QTableWidgetItem) -> None:
        if item.text() and item.row() == self.rowCount() - 1:
            self._append()

    def _append(self, *cells: str) -> None:
        self.insertRow(self.rowCount())
        for at, text in enumerate(cells or ("", "")):
            self.setItem(self.rowCount() - 1, at, QTableWidgetItem(text))

    def values(self) -> dict[str, Any]:
        pairs = (
            [item.text() if (item := self.item(at, part)) else "" for part in (0, 1)]
            for at in range(self.rowCount())
        )
        return {name.strip(): _typed(text) for name, text in pairs if name.strip()}


def _typed(text: str) -> Any:
    """25 is a number and true a switch; TOML has no null."""
    with suppress(DesignerError):
        return text if "null" in text else parse_json(text)
    return text


def ask_action(edited: EditedApp, old: dict[str, Any], use: Callable[[dict[str, Any]], None]) -> None:
    text = named(QLineEdit(str(old.get("label", "")), placeholderText="What the button says"), "Label")
    kind = Segments("Action", KINDS)
    apps = named(QComboBox(editable=True), "App")
    apps.addItems([app.name for app in edited.project.apps])
    apps.setCurrentText(str(old.get("app", apps.currentText())))
    targets = {
        key: named(QLineEdit(str(old.get(key, "")), placeholderText=example), key.capitalize())
        for key, example in _PLACEHOLDERS.items()
    }
    arguments = _Arguments(old["args"] if isinstance(old.get("args"), dict) else {})
    question = named(QLineEdit(str(old.get("confirm", "")), placeholderText="No question"), "Ask first")
    primary = QCheckBox("Fill the button with the accent")
    primary.setChecked(old.get("primary") is True)
    lines = {key: captioned(key.capitalize(), box) for key, box in {"app": apps, **targets}.items()}
    arguments_line = captioned("Arguments", arguments)

    def chosen() -> str:
        return next(key for key, action in kind.choices.items() if action.isChecked())

    def follow() -> None:
        for key, line in lines.items():
            line.setVisible(key == chosen())
        arguments_line.setEnabled(chosen() in ("app", "tool"))

    def submit() -> None:
        key = chosen()
        target = (apps.currentText() if key == "app" else targets[key].text()).strip()
        if not text.text().strip() or not target:
            raise DesignerError(f"An action needs a label and {'an' if key == 'app' else 'a'} {key}.")
        if key == "link" and not target.startswith(("https://", "http://", "mailto:")):
            raise DesignerError("A link starts with https://, http:// or mailto:.")
        dropped = dict.fromkeys(() if key == _kind_of(old) else KINDS)
        new = {
            "label": text.text().strip(),
            **dropped,
            key: target,
            "confirm": question.text().strip() or None,
        }
        new |= {
            "args": (key in ("app", "tool") and arguments.values()) or None,
            "primary": primary.isChecked() or None,
        }
        use({name: value for name, value in (old | new).items() if value is not None})

    parts = (
        captioned("Label", text),
        kind,
        *lines.values(),
        arguments_line,
        captioned("Ask first", question),
        primary,
    )
    kind.show_value(_kind_of(old))
    kind.picked.connect(follow)
    for key, line in lines.items():
        if key != chosen():
            line.hide()
    form = Form(edited.shell.window, "Action", "Save", *parts, submit=submit)
    follow()
    text.setFocus()
    form.exec()


def _kind_of(action: dict[str, Any]) -> str:
    return next((key for key in KINDS if key in action), "tool")
