"""Makes Tab go in reading order. Qt's own is the order in which the panels made their controls."""

from collections.abc import Iterator
from functools import cmp_to_key
from itertools import pairwise

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from designer.gui.shell import Shell


def install(shell: Shell) -> None:
    shell.window.installEventFilter(_Sorter(shell.window))


def _compare(one: QWidget, other: QWidget) -> int:
    first, second = one.geometry(), other.geometry()
    side_by_side = first.top() <= second.bottom() and second.top() <= first.bottom()
    return first.left() - second.left() if side_by_side else first.top() - second.top()


def _stops(parent: QWidget) -> Iterator[QWidget]:
    children = (child for child in parent.children() if isinstance(child, QWidget))
    shown = (child for child in children if child.isVisible() and not child.isWindow())
    for child in sorted(shown, key=cmp_to_key(_compare)):
        control = child.focusProxy() or child
        is_stop = bool(control.focusPolicy().value & Qt.FocusPolicy.TabFocus.value) and control is not parent
        if is_stop:
            yield control
        if not is_stop or isinstance(child, QScrollArea) or child.layout():
            yield from _stops(child)


class _Sorter(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Just before the key is acted on, since pages and their controls come and go."""
        if (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and event.key() in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab)
            and isinstance(watched, QWidget)
        ):
            for first, second in pairwise(dict.fromkeys(_stops(watched))):
                QWidget.setTabOrder(first, second)
        return False
