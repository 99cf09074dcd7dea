"""The list of findings: those seen on the board, and those of the checks."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFrame, QPushButton, QScrollArea, QWidget

from designer.check.binding_fixes import can_rebind, rebound_files
from designer.check.colours.fixes import can_fix, fix_files, token_changes
from designer.check.findings import Finding, group_across_apps
from designer.check.reporting.reports import counted
from designer.check.waivers import can_waive, waive
from designer.gui.checking.sentences import place_of, sentence_for
from designer.gui.controls import dialogs
from designer.gui.controls.widgets import STRETCH, ElidedLabel, column, frame, label, menu_text, named, row
from designer.gui.model.workspace import Workspace
from designer.gui.shell import Shell
from designer.theme.accent import has_accent_roles
from designer.theme.derive import family_files
from designer.theme.model import Theme

_MAX_ROWS = 60
_FIX_ADVICE = "Fix picks the nearest colours that pass. Or choose your own in the Theme tab."


class _Row(QFrame):
    clicked = Signal()

    def mouseReleaseEvent(self, _event: QMouseEvent) -> None:
        self.clicked.emit()


class FindingsPanel(QWidget):
    counted = Signal(int)
    palette_wanted = Signal()
    source_wanted = Signal(object, int)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._shown: object = None
        self.tools = ElidedLabel(kind="muted")
        self._scroller = named(QScrollArea(widgetResizable=True), "Findings")
        self.setLayout(column(self._scroller))
        workspace.reviewed.connect(self._follow)

    def _progress(self) -> str:
        checks, app = self._workspace.checks, self._workspace.view.app
        if checks.report:
            return f"Every app has been checked, in {counted(checks.report.cells, 'view')}"
        if checks.has_checked(app):
            if not (left := checks.unchecked(self._workspace.content)):
                return "Every app has been checked"
            return f"Checking {counted(left, 'other app')}…" if checks.pending else f"{app} has been checked"
        return f"Checking {app}…" if checks.pending else ""

    def _follow(self) -> None:
        findings, clear = self._workspace.findings, self._all_clear()
        self.tools.setText(self._progress())
        if self._shown == (findings or clear):
            return
        self._shown = findings or clear
        groups = group_across_apps(findings)
        rows = [self._row(group) for group in groups[:_MAX_ROWS]]
        if len(groups) > _MAX_ROWS:
            rows.append(label(f"{len(groups) - _MAX_ROWS} more are listed by mcp-designer check.", "muted"))
        lines = label(clear[0], "title"), label(clear[1], "muted")
        for line in lines:
            line.setAlignment(Qt.AlignmentFlag.AlignCenter)
        nothing = (STRETCH, *lines, STRETCH)
        scrolled = self._scroller.verticalScrollBar().value()
        # Or the focus would pass from a button that is gone to the first control of an app.
        if self._scroller.isAncestorOf(self.window().focusWidget() or self):
            self._scroller.setFocus()
        # Not deleted at once: one of its buttons may be what led here.
        if old := self._scroller.takeWidget():
            old.setParent(self)
            old.deleteLater()
        self._scroller.setWidget(frame(column(*rows, STRETCH, gap=0) if rows else column(*nothing, gap=4)))
        self._scroller.verticalScrollBar().setValue(scrolled)
        self.counted.emit(len(groups))

    def _all_clear(self) -> tuple[str, str]:
        workspace = self._workspace
        if workspace.content.problems:
            return (
                "A file cannot be used",
                "The reason is on the canvas, or under the text that you are typing.",
            )
        if workspace.content.app is None:
            return "Nothing to check yet", "An app is checked as soon as it is added."
        if not workspace.checks.unchecked(workspace.content):
            return "No findings", "Every app passed in every state and width."
        if workspace.checks.has_checked(workspace.view.app):
            return "No findings in this app", "Check all also covers the other apps."
        return "No findings on the canvas", "Check all also covers the other apps, samples and states."

    def _row(self, group: Sequence[Finding]) -> QWidget:
        first = next((one for one in group if one.app == self._workspace.view.app), group[0])
        pill = label(first.severity.capitalize(), first.severity)
        pill.setAlignment(Qt.AlignmentFlag.AlignCenter)
        pill.setFixedSize(66, 20)
        offers: dict[str, Callable[[], object]] = {"Show": partial(self._go_to, first)}
        if can_waive(self._workspace.content.project, first):
            offers["Waive…"] = partial(self._waive, group)
        if can_fix(group[0]) and not self._workspace.content.project.plain:
            offers["Fix"] = partial(self._fix, group)
        if can_rebind(first):
            offers[f"Use {menu_text(first.data['nearest'].rpartition('.')[2])}"] = partial(
                self._rebind, first
            )
        buttons = []
        for title, take in offers.items():
            buttons.append(named(QPushButton(title), f"{title.rstrip('…')}: {first.message}"))
            buttons[-1].clicked.connect(lambda _=False, take=take: take())
        message = label(sentence_for(first), wrap=True)
        message.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        advice = label(_FIX_ADVICE if "Fix" in offers else first.advice, "muted", wrap=True)
        advice.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        place = ElidedLabel(place_of(group), "muted")
        technical = [first.rule, *([first.message] * (first.message != message.text())), first.selector]
        details = label(" · ".join(filter(None, technical)), "muted", wrap=True)
        details.hide()
        buttons.append(named(QPushButton("Details"), f"Details: {message.text()}"))
        buttons[-1].setCheckable(True)
        buttons[-1].toggled.connect(details.setVisible)
        layout = row(pill, row(*buttons, gap=6), margins=(0, 7, 4, 7), gap=12)
        layout.insertLayout(1, column(message, advice, place, details, gap=2), 1)
        made = _Row()
        made.setProperty("kind", "row")
        made.setLayout(layout)
        made.clicked.connect(offers["Show"])
        return made

    def _go_to(self, finding: Finding) -> None:
        self._workspace.go_to(finding)
        file = self._workspace.content.project.root / finding.data.get("file", "")
        if finding.rule == "palette":
            self.palette_wanted.emit()
        elif finding.data.get("line") and not finding.selector and file.is_file():
            self.source_wanted.emit(file, finding.data["line"])

    def _fix(self, group: Sequence[Finding]) -> None:
        project = self._workspace.content.project
        with dialogs.or_tell(self.window(), root=project.root):
            kept = _keeping_the_fill(self._workspace.content.theme, group)
            self._workspace.edits.apply("Fix a contrast finding", kept or fix_files(project, group))

    def _rebind(self, finding: Finding) -> None:
        project = self._workspace.content.project
        with dialogs.or_tell(self.window(), root=project.root):
            self._workspace.edits.apply("Fix a binding", rebound_files(project, finding))

    def _waive(self, group: Sequence[Finding]) -> None:
        edits, project = self._workspace.edits, self._workspace.content.project

        def use(reason: str) -> None:
            files: dict[Path, str] = {}
            for finding in group:
                # Each waiver is added to the text that has the one before.
                files = waive(project, finding, reason)
                edits.preview(files)
            edits.apply("Waive a finding", files)

        about = f"{group[0].message}\n\nWhy may this stay? The reason is kept in designer.toml."
        dialogs.ask_text(self.window(), "Waive the finding", about, "Waive", "", use)


def _keeping_the_fill(theme: Theme | None, group: Sequence[Finding]) -> dict[Path, str]:
    """Where one token is both the buttons' fill and the figures' colour, the fix would darken the brand."""
    if theme is None or has_accent_roles(theme):
        return {}
    accent = next((one for one in token_changes(theme, group) if one.token == "--accent"), None)
    return family_files(theme, accent.scheme, "accent", accent.old) if accent else {}


def install(shell: Shell) -> None:
    panel = FindingsPanel(shell.workspace)
    shell.add_page("drawer", "Findings", lambda: panel, 10, "Ctrl+Shift+F")
    panel.counted.connect(
        lambda count: shell.label_page("Findings", f"Findings {count}" if count else "Findings")
    )
    panel.palette_wanted.connect(partial(shell.show_page, "Palette"))
    panel.source_wanted.connect(shell.commands.source_wanted)
    shell.commands.findings_wanted.connect(partial(shell.show_page, "Findings"))
