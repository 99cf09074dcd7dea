"""Goes through a directory's guidelines for the app on the board."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QScrollArea, QWidget

from designer.check.findings import SEVERITIES, Finding, Report
from designer.check.guidelines.catalogue import DIRECTORIES, Guideline, guidelines_of
from designer.check.reporting.reports import counted
from designer.gui.checking.check_job import CheckJob
from designer.gui.controls import dialogs
from designer.gui.controls.widgets import STRETCH, ElidedLabel, column, frame, label, named, row
from designer.gui.model.workspace import Workspace
from designer.gui.shell import Shell

_INVITATION = "Does this app meet the guidelines?"


class ReadyPanel(QWidget):
    def __init__(self, workspace: Workspace, job: CheckJob) -> None:
        """`job` is the window's, whose progress and cancel button are in the status bar."""
        super().__init__()
        self._workspace = workspace
        self._asked = ("", "")
        self._is_waiting = False
        self.job = job
        self.verdict = ElidedLabel(_INVITATION)
        buttons = [QPushButton(f"Check for {title}") for title in DIRECTORIES.values()]
        for button, directory in zip(buttons, DIRECTORIES, strict=True):
            button.clicked.connect(lambda _=False, directory=directory: self.check(directory))
        self._screenshots = QPushButton("Save screenshots…")
        self._screenshots.setEnabled(False)
        self._screenshots.clicked.connect(self._ask_for_folder)
        self._scroller = named(QScrollArea(widgetResizable=True), "Guidelines")
        self._buttons = frame(row(*buttons, self._screenshots))
        head = row(self._buttons, margins=(0, 6, 4, 6))
        head.insertWidget(0, self.verdict, 1)
        self.setLayout(column(head, self._scroller, gap=0))
        workspace.reread_done.connect(self._note_change)
        workspace.opened.connect(self._clear)
        job.running_changed.connect(self._follow_job)
        self._follow_job(job.running)

    def check(self, directory: str, *flags: str) -> None:
        app, built = self._workspace.view.app, self._workspace.content.built
        if built and built.provenance.is_page:
            self._clear(f"{app} is a page of its own. A directory lists only apps that a host shows.")
        elif app:
            self._asked = app, directory
            path = self._workspace.content.project.path
            self.job.start(path, directory, self._show, app, flags=[f"--ready={directory}", *flags])
            self._is_waiting = True
            self.verdict.setText(f"Checking {app} for {DIRECTORIES[directory]}…")

    def _clear(self, verdict: str = _INVITATION) -> None:
        self.verdict.setText(verdict)
        self._screenshots.setEnabled(False)
        self._scroller.setWidget(QWidget())

    def _follow_job(self, running: bool) -> None:
        # Or the focus would pass from a disabled button to another panel.
        if running and self._buttons.isAncestorOf(self.window().focusWidget() or self):
            self._scroller.setFocus()
        # Or a button would cancel an export.
        self._buttons.setEnabled(not running)
        if self._is_waiting and not running:
            # The report follows, unless the check failed or was cancelled.
            self._is_waiting = False
            self._clear()

    def _note_change(self) -> None:
        if self._screenshots.isEnabled():
            self.verdict.setText(f"Files have changed since {self._asked[0]} was checked.")

    def _ask_for_folder(self) -> None:
        root, directory = self._workspace.content.project.root, self._asked[1]

        def use(text: str) -> None:
            self.check(directory, f"--screenshots={dialogs.typed_path(text, root)}")

        about = f"The folder for pictures at the sizes that {DIRECTORIES[directory]} asks for."
        dialogs.ask_text(self.window(), "Save screenshots", about, "Save", str(root / "screenshots"), use)

    def _show(self, report: Report) -> None:
        app, directory = self._asked
        title, errors, warnings = DIRECTORIES[directory], report.count("error"), report.count("warning")
        verdict = f"{app} is {'not ' * bool(errors)}ready for {title}"
        self.verdict.setText(verdict + f" ({counted(warnings, 'warning')})" * bool(warnings and not errors))
        self._screenshots.setEnabled(True)
        found = {
            one: [f for f in report.findings if f.rule in one.rules or f.data.get("guideline") == one.id]
            for one in guidelines_of(directory)
        }
        placed = [finding for findings in found.values() for finding in findings]
        if others := [finding for finding in report.findings if finding not in placed]:
            found[Guideline("", "Other problems", "")] = others
        order = sorted(found, key=lambda one: (*_rank(found[one]), not one.is_for_a_person))
        self._scroller.setWidget(
            frame(column(*(self._row(one, found[one]) for one in order), STRETCH, gap=0))
        )

    def _row(self, guideline: Guideline, findings: list[Finding]) -> QWidget:
        if findings:
            pill = label(findings[0].severity.capitalize(), findings[0].severity)
        else:
            pill = label("Your call", "review") if guideline.is_for_a_person else label("Passed", "muted")
        pill.setAlignment(Qt.AlignmentFlag.AlignCenter)
        pill.setFixedSize(66, 20)
        lines = [label(guideline.text, wrap=True)]
        if findings:
            more = f" (and {len(findings) - 1} more)" * (len(findings) > 1)
            lines.append(label(f"{findings[0].message}{more}. {findings[0].advice}", "muted", wrap=True))
        if guideline.source:
            lines.append(ElidedLabel(f"Source: {guideline.source}", "muted"))
        layout = row(pill, margins=(0, 7, 4, 7), gap=12)
        layout.addLayout(column(*lines, gap=2), 1)
        if findings and findings[0].where:
            show = named(QPushButton("Show"), f"Show: {findings[0].message}")
            show.clicked.connect(lambda: self._go_to(findings[0]))
            layout.addWidget(show)
        return frame(layout, "row")

    def _go_to(self, finding: Finding) -> None:
        """Under the host, and on the device, where it was seen."""
        workspace = self._workspace
        setting = replace(workspace.view.setting, device=finding.data.get("device", ""))
        workspace.set_view(host=self._asked[1], setting=setting)
        workspace.go_to(finding)


def _rank(findings: list[Finding]) -> list[int]:
    return [SEVERITIES.index(findings[0].severity) if findings else len(SEVERITIES)]


def install(shell: Shell) -> None:
    def check(directory: str) -> None:
        if isinstance(panel := shell.show_page("Ready"), ReadyPanel):
            panel.check(directory)

    job = shell.commands.job
    shell.add_page("drawer", "Ready", lambda: ReadyPanel(shell.workspace, job), 15)
    asks = [
        shell.actions.make(f"Ready for {title}?", partial(check, name)) for name, title in DIRECTORIES.items()
    ]
    for ask in asks:
        job.running_changed.connect(ask.setDisabled)
    shell.add_actions("Check", *asks)
