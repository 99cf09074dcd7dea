"""The dialog for one field of a form."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit

from designer.base.errors import DesignerError
from designer.gui.controls.dialogs import Form
from designer.gui.controls.widgets import named
from designer.gui.panels.app_tab.controls import captioned
from designer.gui.panels.app_tab.edited_app import EditedApp

_TYPES = "text textarea email tel url number date datetime time checkbox select radio"
_TEXTS = {
    "name": "The argument’s name",
    "label": "What the form calls it",
    "placeholder": "",
    "step": "For a wizard",
}


def ask_question(edited: EditedApp, old: dict[str, Any], use: Callable[[dict[str, Any]], None]) -> None:
    boxes = {
        key: named(QLineEdit(str(old.get(key, "")), placeholderText=hint), key.capitalize())
        for key, hint in _TEXTS.items()
    }
    kind = named(QComboBox(), "Type")
    kind.addItems(list(dict.fromkeys([*_TYPES.split(), str(old.get("type", "text"))])))
    kind.setCurrentText(str(old.get("type", "text")))
    offered = old["options"] if isinstance(old.get("options"), list) else []
    by_text = {
        str(one.get("label", one.get("value")) if isinstance(one, dict) else one): one for one in offered
    }
    choices = named(QLineEdit("; ".join(by_text), placeholderText="Small; Medium; Large"), "Choices")
    required = QCheckBox("Required")
    required.setChecked(old.get("required") is True)

    def submit() -> None:
        new: dict[str, Any] = {key: box.text().strip() or None for key, box in boxes.items()}
        if not new["name"]:
            raise DesignerError("A field needs a name.")
        texts = filter(None, map(str.strip, choices.text().split(";")))
        new |= {"type": kind.currentText(), "required": required.isChecked() or None}
        new["options"] = [by_text.get(text, text) for text in texts] or None
        use({key: value for key, value in (old | new).items() if value is not None})

    lines = [captioned(box.accessibleName(), box) for box in (*boxes.values(), kind, choices)]
    form = Form(edited.shell.window, "Field", "Save", *lines, required, submit=submit)
    boxes["name"].setFocus()
    form.exec()
