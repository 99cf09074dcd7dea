"""Makes Tab go in reading order. Qt's own is the order in which the panels made their controls."""

from collections.abc import Iterator
from functools import cmp_to_key

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QScrollArea, QWidget

from designer.gui.shell import Shell


def install(shell: Shell) -> None:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    application.focusChanged.connect(_Sorter(shell.window).watch)


def _compare(one: QWidget, other: QWidget) -> int:
    first, second = one.geometry(), other.geometry()
    side_by_side = first.top() <= second.bottom() and second.top() <= first.bottom()
    return first.left() - second.left() if side_by_side else first.top() - second.top()


def _stops(parent: QWidget) -> Iterator[QWidget]:
    children = (child for child in parent.children() if isinstance(child, QWidget))
    shown = (child for child in children if child.isVisible() and child.isEnabled() and not child.isWindow())
    for child in sorted(shown, key=cmp_to_key(_compare)):
        control = child.focusProxy() or child
        is_stop = bool(control.focusPolicy().value & Qt.FocusPolicy.TabFocus.value) and control is not parent
        if is_stop:
            yield control
        if not is_stop or isinstance(child, QScrollArea):
            yield from _stops(child)


class _Sorter(QObject):
    def watch(self, _old: QWidget | None, new: QWidget | None) -> None:
        if new and new.window() is self.parent():
            new.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Just before the key is acted on, since pages and their controls come and go."""
        if (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and event.key() in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab)
            and isinstance(watched, QWidget)
            and watched.hasFocus()
        ):
            stops = list(dict.fromkeys(_stops(watched.window())))
            if watched in stops:
                # Only the link that is about to be used: Qt moves a whole run with a compound control.
                at = stops.index(watched) - (event.key() == Qt.Key.Key_Backtab)
                QWidget.setTabOrder(stops[at], stops[(at + 1) % len(stops)])
        return False
