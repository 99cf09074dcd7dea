"""The fields on which a tool and an app disagree."""

from collections.abc import Sequence

from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from designer.base.errors import DesignerError
from designer.gui.chrome import Chrome
from designer.gui.controls.widgets import column, label, named, plain_tip
from designer.gui.panels.server.session import Call
from designer.live.drift import Drift, drift_of
from designer.live.tools import Tool
from designer.project.model import App, Project

_ROLES = {"error": "error", "warning": "warning", "note": "muted"}
# A summary in words, and the fields.
Comparison = tuple[str, list[Drift]]


def comparison(project: Project, app: App | None, tool: Tool | None, call: Call | None) -> Comparison:
    if not (tool and app):
        return "Choose one of your apps under Show in, to compare it with this tool.", []
    data = call.fixture.data if call and not call.fixture.is_error else None
    try:
        found = drift_of(project, app, tool, data)
    except DesignerError as error:
        return error.problem.describe(project.root), []
    if not (tool.output_schema or data):
        return "This tool has no output schema. Call it to compare a result.", found
    return f"The app {app.name} and the tool {tool.name} {'differ' if found else 'agree'}.", found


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

    def show_drift(self, summary: str, found: Sequence[Drift]) -> None:
        self._summary.setText(summary)
        self._table.setHeaderHidden(not found)
        if found != self.shown:
            self.shown = found
            self._table.clear()
            for drift in found:
                item = QTreeWidgetItem(self._table, [drift.severity.capitalize(), drift.field, drift.message])
                item.setForeground(0, self._chrome.colour(_ROLES[drift.severity]))
                item.setToolTip(2, plain_tip(drift.message))
