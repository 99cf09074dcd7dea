"""The list of findings: those seen on the board, and those of the last full check."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QPushButton, QScrollArea, QWidget

from designer.check.findings import Finding, group_across_apps
from designer.check.reports import describe_place, summary
from designer.gui.widgets import STRETCH, ElidedLabel, column, frame, label, named, row
from designer.gui.workspace import Workspace

_MAX_ROWS = 100


class FindingsPanel(QWidget):
    counted = Signal(int)
    palette_wanted = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._shown: object = None
        self.tools = ElidedLabel(kind="muted")
        self._scroller = QScrollArea(widgetResizable=True)
        self.setLayout(column(self._scroller))
        workspace.reviewed.connect(self._follow)

    def _follow(self) -> None:
        findings, report = self._workspace.findings, self._workspace.report
        self.tools.setText(f"Full check: {summary(report).lower()}" if report else "")
        showing = (findings, report, bool(self._workspace.content.problems))
        if self._shown == showing:
            return
        self._shown = showing
        groups = group_across_apps(findings)
        rows = [self._row(group) for group in groups[:_MAX_ROWS]]
        if len(groups) > _MAX_ROWS:
            rows.append(label(f"{len(groups) - _MAX_ROWS} more are listed by mcp-designer check.", "muted"))
        self._scroller.setWidget(frame(column(*rows, STRETCH, gap=0)) if rows else self._all_clear())
        self.counted.emit(len(groups))

    def _all_clear(self) -> QWidget:
        if self._workspace.content.problems:
            lines = label("A file cannot be used", "title"), label("The reason is above the board.", "muted")
        elif self._workspace.report:
            lines = label("No findings", "title"), label("Every app passed in every cell.", "muted")
        else:
            about = "Check all also covers the other apps, fixtures and states."
            lines = label("No findings on the board", "title"), label(about, "muted")
        for line in lines:
            line.setAlignment(Qt.AlignmentFlag.AlignCenter)
        return frame(column(STRETCH, *lines, STRETCH, gap=4, margins=(0, 0, 0, 12)))

    def _row(self, group: Sequence[Finding]) -> QWidget:
        first = group[0]
        pill = label(first.severity.capitalize(), first.severity)
        pill.setAlignment(Qt.AlignmentFlag.AlignCenter)
        pill.setFixedSize(66, 20)
        show = named(QPushButton("Show"), f"Show: {first.message}")
        show.clicked.connect(lambda: self._go_to(first))
        place = ElidedLabel(" · ".join(filter(None, (first.rule, describe_place(group)))), "muted")
        layout = row(pill, show, margins=(0, 7, 4, 7), gap=12)
        layout.insertLayout(1, column(label(first.message, wrap=True), place, gap=2), 1)
        return frame(layout, "row")

    def _go_to(self, finding: Finding) -> None:
        self._workspace.go_to(finding)
        if finding.app is None:
            self.palette_wanted.emit()
