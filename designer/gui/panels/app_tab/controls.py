"""The tab's small controls. Each shows a value with `show_value`, and emits `picked` only for the user."""

from collections.abc import Callable, Hashable, Mapping
from pathlib import Path
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QLineEdit,
    QPlainTextEdit,
    QSizePolicy,
    QToolButton,
    QWidget,
)

import designer.gui
from designer.gui.chrome import Chrome
from designer.gui.controls.inputs import Combo, NumberBox
from designer.gui.controls.widgets import column, label, named, plain_tip, row, segments

_TYPING_PAUSE = 200
_ICONS = Path(designer.gui.__file__).with_name("icons")
_MOST_SEGMENT_LETTERS = 19


class Control(QWidget):
    # The value, and a key that is the same throughout one spell of typing, to make that one undo step.
    picked = Signal(object, object)
    # Whether it goes under its caption rather than beside it.
    is_wide = False

    def hold(self, inner: QWidget, name: str) -> None:
        self.setLayout(row(named(inner, name)))
        self.setFocusProxy(inner)

    def show_value(self, value: Any) -> None:
        raise NotImplementedError


class BoundControls:
    """Controls that each show a setting and change it."""

    def __init__(self) -> None:
        self._readers: dict[Control, Callable[[], Any]] = {}

    def add(
        self, control: Control, read: Callable[[], Any], write: Callable[[Any, Hashable], None]
    ) -> Control:
        self._readers[control] = read
        control.picked.connect(write)
        return control

    def show_values(self) -> None:
        for control, read in self._readers.items():
            control.show_value(read())


class Text(Control):
    def __init__(self, name: str, *, lines: int = 1, placeholder: str = "") -> None:
        super().__init__()
        self.is_wide, self._spell = lines > 1, object()
        self.box = QLineEdit() if lines == 1 else QPlainTextEdit(tabChangesFocus=True)
        self.box.setPlaceholderText(placeholder)
        if lines > 1:
            self.box.setProperty("kind", "prose")
            self.box.setFixedHeight(self.fontMetrics().lineSpacing() * lines + 20)
        self._soon = QTimer(self, singleShot=True, interval=_TYPING_PAUSE)
        self._soon.timeout.connect(self.flush)
        self._shown = ""
        self.box.textChanged.connect(lambda *_: self._soon.start())
        self.box.installEventFilter(self)
        self.hold(self.box, name)

    def _text(self) -> str:
        return self.box.text() if isinstance(self.box, QLineEdit) else self.box.toPlainText()

    def flush(self) -> None:
        self._soon.stop()
        if self._text() != self._shown:
            self._shown = self._text()
            self.picked.emit(self._shown, self._spell)

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FocusOut, QEvent.Type.Hide):
            self.flush()
            self._spell = object()
        return False

    def show_value(self, value: Any) -> None:
        # An emptied box may stand for a default, which must not jump in while the user is about to type.
        is_typing = self._text() != self._shown or (self.box.hasFocus() and not self._shown.strip())
        if not is_typing and self._shown != str(value):
            self._shown = str(value)
            if isinstance(self.box, QLineEdit):
                self.box.setText(self._shown)
                self.box.setCursorPosition(0)
            else:
                self.box.setPlainText(self._shown)


class Number(Control):
    def __init__(self, name: str, least: float | None, most: float | None, *, whole: bool) -> None:
        super().__init__()
        self.box = NumberBox(
            -1e9 if least is None else least, 1e9 if most is None else most, decimals=0 if whole else 3
        )
        self.box.valueChanged.connect(
            lambda value: self.picked.emit(value if value % 1 else int(value), self)
        )
        self.hold(self.box, name)

    def show_value(self, value: Any) -> None:
        self.box.blockSignals(True)
        if self.box.value() != value:
            self.box.setValue(value)
        self.box.blockSignals(False)


class Switch(Control):
    is_wide = True

    def __init__(self, name: str) -> None:
        super().__init__()
        self.box = QCheckBox(name)
        self.box.clicked.connect(lambda checked: self.picked.emit(checked, None))
        self.hold(self.box, name)

    def show_value(self, value: Any) -> None:
        self.box.setChecked(bool(value))


class Menu(Control):
    def __init__(self, name: str, choices: Mapping[Any, str]) -> None:
        super().__init__()
        self.choices, self.box = choices, Combo()
        self._values: list[Any] = []
        self.box.activated.connect(lambda at: self.picked.emit(self._values[at], None))
        self.hold(self.box, name)

    def show_value(self, value: Any) -> None:
        """A value that is not on offer is shown all the same, so that looking never changes it."""
        choices = {**self.choices, value: self.choices.get(value, str(value))}
        if list(choices) != self._values:
            self._values = list(choices)
            self.box.clear()
            self.box.addItems(list(choices.values()))
        self.box.setCurrentIndex(self._values.index(value))


class Segments(Control):
    def __init__(self, name: str, choices: Mapping[str, str], chrome: Chrome | None = None) -> None:
        """With `chrome`, the choices are pictures."""
        super().__init__()
        self.is_wide, self._chrome, group = chrome is not None, chrome, QActionGroup(self)
        self.choices = {
            value: group.addAction(QAction(text, self, checkable=True)) for value, text in choices.items()
        }
        for value, action in self.choices.items():
            action.triggered.connect(lambda _=False, value=value: self.picked.emit(value, None))
        bar = segments(self.choices.values())
        bar.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        for one in bar.findChildren(QToolButton):
            named(one, f"{name}: {one.text()}").setSizePolicy(
                QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed
            )
        self.hold(bar, name)
        if chrome:
            chrome.changed.connect(self._paint)
            self._paint()

    def _paint(self) -> None:
        for value, action in self.choices.items():
            if self._chrome:
                action.setIcon(self._chrome.icon(f"choice-{value}", "text"))

    def show_value(self, value: Any) -> None:
        for choice, action in self.choices.items():
            action.setChecked(choice == value)


def choice_control(name: str, choices: list[str], chrome: Chrome) -> Control:
    texts = {choice: choice.capitalize() for choice in choices}
    if all((_ICONS / f"choice-{choice}.svg").exists() for choice in choices):
        return Segments(name, texts, chrome)
    is_short = len(choices) <= 3 and sum(map(len, choices)) <= _MOST_SEGMENT_LETTERS
    return Segments(name, texts) if is_short else Menu(name, texts)


def captioned(caption: str, control: QWidget, tip: str = "") -> QWidget:
    line, text = QWidget(), label(caption, "muted", wrap=True)
    text.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
    line.setToolTip(plain_tip(tip))
    control.setAccessibleDescription(tip)
    layout: QBoxLayout
    if isinstance(control, Switch):
        layout = row(control)
    elif getattr(control, "is_wide", False):
        layout = column(text, control, gap=4)
    else:
        text.setFixedWidth(80)
        layout = row(text, gap=6)
        layout.addWidget(control, 1)
    line.setLayout(layout)
    return line


def section(title: str, *parts: QWidget | QBoxLayout, tool: QWidget | None = None) -> QWidget:
    made, heading = QWidget(), row(label(title.upper(), "heading"))
    if tool:
        heading.addStretch()
        heading.addWidget(tool)
    made.setLayout(column(heading, *parts, gap=6))
    return made


def tool_button(name: str, icon: str, chrome: Chrome) -> QToolButton:
    made = named(QToolButton(), name)
    made.setToolTip(name)
    made.setProperty("kind", "quiet")
    made.setIcon(chrome.icon(icon))
    return made
