"""The custom properties of plain HTML, each with a control."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from designer.base.errors import DesignerError
from designer.gui.controls.widgets import column, label
from designer.gui.panels.element_tab.rows import PropertyRow
from designer.styling.element import Value, Variable
from designer.styling.plain_edits import colour_in, set_in_place
from designer.styling.sources import AppStyleSheets
from designer.theme.colour import Colour
from designer.theme.values import to_pixels

_MAX_ROWS = 80


def _value(text: str) -> Value | None:
    length = to_pixels(text) if text.endswith(("px", "rem")) else None
    return colour_in(text) if length is None else float(length)


class VariableList(QWidget):
    # A label, a function that makes the edit, and whether the drag has ended.
    edited = Signal(str, object, bool)

    def __init__(self, sources: Callable[[], AppStyleSheets]) -> None:
        super().__init__()
        self.rows: dict[str, PropertyRow] = {}
        self._sources = sources
        self._variables: dict[str, Variable] = {}
        self._layout = column(label("CUSTOM PROPERTIES", "heading"), margins=(0, 8, 0, 0), gap=2)
        self.setLayout(self._layout)

    def show_variables(self, variables: Sequence[Variable]) -> None:
        self._variables = {variable.name: variable for variable in variables}
        known = ((variable.name, _value(variable.value)) for variable in variables[:_MAX_ROWS])
        values = {name: value for name, value in known if value is not None}
        if list(values) != list(self.rows):
            for old in self.rows.values():
                old.hide()
                old.deleteLater()
            self.rows = {name: self._add_row(name, value) for name, value in values.items()}
        for name, value in values.items():
            self.rows[name].show_value(value, value.hex if isinstance(value, Colour) else "")
        self.setVisible(bool(values))

    def _add_row(self, name: str, value: Value) -> PropertyRow:
        made = PropertyRow(name, colour=isinstance(value, Colour))
        made.caption.setFixedWidth(150)
        for signal, final in ((made.moved, False), (made.done, True)):
            signal.connect(
                lambda new, final=final: self.edited.emit(
                    f"Set {name}", partial(self._edit, name, new), final
                )
            )
        self._layout.addWidget(made)
        return made

    def _edit(self, name: str, value: Value) -> dict[Path, str]:
        if source := self._sources().find(self._variables[name].origin, [name]):
            return set_in_place(source, name, value)
        raise DesignerError(f"{name} is set by a script, not in a style sheet")
