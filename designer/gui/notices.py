"""The cards that float over the foot of the canvas, and the one among them that shows notices."""

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from designer.gui.actions import Actions
from designer.gui.commands import Notice
from designer.gui.controls.widgets import column, icon_button, label, row
from designer.gui.model.workspace import Workspace

_MAX_WIDTH, _MARGIN = 640, 16
_READING_MS, _OFFER_MS = 10_000, 30_000


class FloatingCards(QWidget):
    """In no layout, so that a card that comes or goes does not move the panes."""

    # With how much of the canvas's height they cover.
    moved = Signal(int)

    def __init__(self, canvas: QWidget) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self.cards = column(gap=6)
        self.setLayout(self.cards)
        self.cards.setSizeConstraint(self.cards.SizeConstraint.SetNoConstraint)
        for watched in (canvas, self):
            watched.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == (QEvent.Type.LayoutRequest if watched is self else QEvent.Type.Resize):
            room = self._canvas.size()
            width = min(room.width() - 2 * _MARGIN, _MAX_WIDTH)
            wanted = max(self.cards.totalHeightForWidth(width), self.cards.totalMinimumSize().height())
            height = min(wanted, room.height() - 2 * _MARGIN)
            self.setGeometry((room.width() - width) // 2, room.height() - height - _MARGIN, width, height)
            self.raise_()
            self.moved.emit(height and height + _MARGIN)
        return False


class NoticeCard(QFrame):
    """A notice goes once it has been read, or once the designer has edited or turned to another app."""

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__()
        self.setProperty("kind", "notice")
        self._workspace = workspace
        self._notice: Notice | None = None
        self._cause: object = None
        self.text, self._offer = label(wrap=True), QPushButton()
        self._offer.clicked.connect(self._take_offer)
        dismiss = actions.make("Dismiss", lambda: self.show_notice(None), icon="close")
        layout = row(self._offer, icon_button(dismiss), margins=(16, 7, 8, 7))
        layout.insertWidget(0, self.text, 1)
        self.setLayout(layout)
        self._expiry = QTimer(self)
        self._expiry.timeout.connect(self._expire)
        workspace.view_changed.connect(self._follow)
        workspace.edits.changed.connect(self._follow)

    def show_notice(self, notice: Notice | None) -> None:
        self._notice, self._cause = notice, None
        self.setVisible(notice is not None)
        self.text.setText(notice.text if notice else "")
        self._offer.setText(notice.offer if notice else "")
        self._offer.setVisible(bool(notice and notice.take))
        self._expiry.stop()
        if notice:
            self._expiry.start(_OFFER_MS if notice.take else _READING_MS)
            # The command that raised it may not have finished its own changes.
            QTimer.singleShot(0, self, self._note_cause)

    def _situation(self) -> object:
        return self._workspace.view.app, self._workspace.edits.history.done[-1:]

    def _note_cause(self) -> None:
        self._cause = self._situation()

    def _follow(self) -> None:
        if self._notice and not self._notice.lasting and self._cause not in (None, self._situation()):
            self.show_notice(None)

    def _expire(self) -> None:
        if not self.underMouse() and not self._offer.hasFocus() and self.isActiveWindow():
            self.show_notice(None)

    def _take_offer(self) -> None:
        if self._notice and (take := self._notice.take):
            self.show_notice(None)
            take()
