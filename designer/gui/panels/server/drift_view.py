"""The fields on which a tool and an app disagree."""

from collections.abc import Sequence

from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from designer.gui.chrome import Chrome
from designer.gui.widgets import column, label, named, plain_tip
from designer.live.drift import Drift

_ROLES = {"error": "error", "warning": "warning", "note": "muted"}


class DriftView(QWidget):
    def __init__(self, chrome: Chrome) -> None:
        super().__init__()
        self._chrome = chrome
        self.shown: Sequence[Drift] = ()
        self._summary = label(kind="muted", wrap=True)
        self._table = named(QTreeWidget(), "Drift")
        self._table.setRootIsDecorated(False)
        self._table.setWordWrap(True)
        self._table.setHeaderLabels(["Severity", "Field", "Difference"])
        for at in (0, 1):
            self._table.header().setSectionResizeMode(at, QHeaderView.ResizeMode.ResizeToContents)
        self.setLayout(column(self._summary, self._table))

    def show_drift(self, summary: str, found: Sequence[Drift] = ()) -> None:
        self._summary.setText(summary)
        self._table.setHeaderHidden(not found)
        if found != self.shown:
            self.shown = found
            self._table.clear()
            for drift in found:
                item = QTreeWidgetItem(self._table, [drift.severity.capitalize(), drift.field, drift.message])
                item.setForeground(0, self._chrome.colour(_ROLES[drift.severity]))
                item.setToolTip(2, plain_tip(drift.message))
