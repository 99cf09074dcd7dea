"""Segments over a stack of pages, each of which is made when it is first shown."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal, SignalInstance
from PySide6.QtGui import QAction, QActionGroup, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QToolButton, QWidget

from designer.gui.controls.widgets import column, frame, row


class Tabs(QWidget):
    chosen = Signal()

    def __init__(self, *, spread: bool = False) -> None:
        """With `spread` the segments share the whole width, and a page's tools are not shown."""
        super().__init__()
        self._spread = spread
        self.tabs: dict[str, QAction] = {}
        self.current = ""
        self._awaited: tuple[SignalInstance, ...] = ()
        self._makers: dict[str, tuple[int, Callable[[], QWidget]]] = {}
        self._made: dict[str, tuple[QWidget, QWidget]] = {}
        self._group = QActionGroup(self)
        self._pages, self._tools = QStackedWidget(), QStackedWidget()
        self._tools.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._buttons = row(margins=(2, 2, 2, 2), gap=0)
        self._segments = frame(self._buttons, "segments")
        self.top = row(self._segments, gap=12)
        self.top.addWidget(self._tools, 1)
        if spread:
            self._tools.hide()
        self.setLayout(column(self.top, self._pages, margins=(10, 8, 10, 6)))

    def add(self, title: str, make: Callable[[], QWidget], order: int) -> None:
        self._makers[title] = (order, make)
        action = self._group.addAction(QAction(title, self, checkable=True))
        action.triggered.connect(lambda: self.choose(title))
        self.tabs = dict(
            sorted((self.tabs | {title: action}).items(), key=lambda tab: self._makers[tab[0]][0])
        )
        button = QToolButton()
        button.setDefaultAction(action)
        if self._spread:
            button.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._buttons.insertWidget(list(self.tabs).index(title), button)
        self._segments.setVisible(len(self.tabs) > 1)

    def page(self, title: str) -> QWidget:
        """A page's `tools` widget, if it has one, shows beside the segments."""
        if title not in self._made:
            page = self._makers[title][1]()
            self._made[title] = (page, getattr(page, "tools", None) or QWidget())
            self._pages.addWidget(page)
            self._tools.addWidget(self._made[title][1])
        return self._made[title][0]

    def choose(self, title: str) -> None:
        """An unknown title means the first page."""
        self.current = title if title in self.tabs else next(iter(self.tabs), "")
        if self.current:
            self.tabs[self.current].setChecked(True)
            if self.isVisible():
                page, focus = self.page(self.current), self.window().focusWidget()
                # The stack would hand the focus to the new page's first field, where a shortcut is an edit.
                if focus and self._pages.isAncestorOf(focus) and not page.isAncestorOf(focus):
                    self._pages.setFocus()
                self._pages.setCurrentWidget(page)
                self._tools.setCurrentWidget(self._made[self.current][1])
        self.chosen.emit()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not self._awaited:
            self.choose(self.current)

    def hold_until(self, *signals: SignalInstance) -> None:
        """Makes no page before the first of them, unless one is chosen."""
        self._awaited = signals
        for signal in signals:
            signal.connect(self._release, Qt.ConnectionType.QueuedConnection)

    def _release(self) -> None:
        if self._awaited:
            for signal in self._awaited:
                signal.disconnect(self._release)
            self._awaited = ()
            self.choose(self.current)
