"""Small parts that several panels use."""

import html
from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from designer.base.errors import Problem

STRETCH = None
_MAX_SHOWN = 60_000
W = TypeVar("W", bound=QWidget)
Margins = tuple[int, int, int, int]


def label(text: str = "", kind: str = "", *, wrap: bool = False) -> QLabel:
    """Always plain text: Qt would otherwise draw a name that looks like markup as markup."""
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("kind", kind)
    if wrap:
        made.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        # A long unbroken word must not widen the window.
        made.setMinimumWidth(1)
    return made


def named(widget: W, name: str) -> W:
    """Gives a control the name that a screen reader says."""
    widget.setAccessibleName(name)
    return widget


def plain_tip(text: str) -> str:
    return f"<p style='white-space:pre-wrap'>{html.escape(text)}</p>" if text else ""


def sentence(problem: Problem, root: Path | None = None) -> str:
    """With a capital, unless it starts with a file's name."""
    text = problem.describe(root)
    return text if problem.file else text[:1].upper() + text[1:]


def clipped(text: str) -> str:
    """A text box lays out all that it is given, which for megabytes would stall the window."""
    rest = len(text) - _MAX_SHOWN
    return text if rest <= 0 else f"{text[:_MAX_SHOWN]}\n… and {rest:,} more characters"


class ElidedLabel(QLabel):
    """One line that gives way with an ellipsis."""

    def __init__(self, text: str = "", kind: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setProperty("kind", kind)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setText(text)

    def setText(self, text: str) -> None:
        super().setText(text)
        self.setToolTip(plain_tip(text))

    def paintEvent(self, _event: QPaintEvent) -> None:
        area = self.contentsRect()
        with QPainter(self) as painter:
            text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, area.width())
            painter.drawText(area, self.alignment(), text)


class ActionButton(QPushButton):
    """Icon and text. A tool button would set them off-centre and with no gap."""

    def __init__(self, action: QAction, kind: str = "") -> None:
        super().__init__()
        self._action = action
        self.setProperty("kind", kind)
        self.clicked.connect(action.trigger)
        action.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        action = self._action
        self.setText(f"{'' if action.icon().isNull() else ' '}{action.iconText()}")
        self.setIcon(action.icon())
        self.setToolTip(action.toolTip())
        self.setEnabled(action.isEnabled())


def menu_text(text: str) -> str:
    """In a button or a menu, a single & would underline the next letter."""
    return text.replace("&", "&&")


def dropdown(name: str, menu: QMenu, kind: str = "") -> QPushButton:
    """A button that shows the present choice, and opens a menu of the others."""
    made = named(QPushButton(), name)
    made.setToolTip(name)
    made.setMenu(menu)
    made.setProperty("dropdown", True)
    made.setProperty("kind", kind)
    return made


def set_kind(widget: QWidget, kind: str) -> None:
    if widget.property("kind") != kind:
        widget.setProperty("kind", kind)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def icon_button(action: QAction) -> QToolButton:
    made = named(QToolButton(), action.iconText())
    made.setProperty("kind", "quiet")
    made.setDefaultAction(action)
    return made


def _filled(
    layout: QBoxLayout, items: Iterable[QWidget | QLayout | None], margins: Margins, gap: int
) -> QBoxLayout:
    layout.setContentsMargins(*margins)
    layout.setSpacing(gap)
    for item in items:
        if item is STRETCH:
            layout.addStretch()
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)
    return layout


def row(*items: QWidget | QLayout | None, margins: Margins = (0, 0, 0, 0), gap: int = 8) -> QBoxLayout:
    return _filled(QHBoxLayout(), items, margins, gap)


def column(*items: QWidget | QLayout | None, margins: Margins = (0, 0, 0, 0), gap: int = 8) -> QBoxLayout:
    return _filled(QVBoxLayout(), items, margins, gap)


def frame(layout: QLayout, kind: str = "") -> QFrame:
    made = QFrame()
    made.setProperty("kind", kind)
    made.setLayout(layout)
    return made


def segments(actions: Iterable[QAction]) -> QFrame:
    buttons = []
    for action in actions:
        buttons.append(QToolButton())
        buttons[-1].setDefaultAction(action)
    made = frame(row(*buttons, margins=(2, 2, 2, 2), gap=0), "segments")
    made.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
    return made
