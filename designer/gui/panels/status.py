"""The status bar: the ways into the drawer, a running check, whether all is saved, the size and the zoom."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QProgressBar, QPushButton, QStatusBar

from designer.builder.built import budget_text
from designer.check.findings import group_across_apps
from designer.check.reporting.reports import counted
from designer.gui.actions import Actions
from designer.gui.checking.check_job import CheckJob
from designer.gui.controls.widgets import (
    STRETCH,
    ActionButton,
    ElidedLabel,
    dropdown,
    frame,
    icon_button,
    label,
    named,
    row,
    set_kind,
)
from designer.gui.menus import fill
from designer.gui.model.workspace import Workspace


class Status(QStatusBar):
    # With the title of a page of the drawer.
    page_toggled = Signal(str)

    def __init__(self, workspace: Workspace, job: CheckJob, actions: Actions) -> None:
        super().__init__(sizeGripEnabled=False)
        self._workspace = workspace
        self.pages = {title: QPushButton(title) for title in ("Findings", "Messages", "Code")}
        for title, button in self.pages.items():
            button.setCheckable(True)
            button.setToolTip(f"Show or hide {title}")
            button.clicked.connect(lambda _=False, title=title: self.page_toggled.emit(title))
        self.saved, self._size, self._checking = (label() for _ in range(3))
        self._size.setToolTip("The size of this app’s file, and what it should stay under")
        self.trouble = ElidedLabel(kind="mistake")
        self.zoom = dropdown("Zoom", fill(QMenu(self), actions.choices["zoom"].values()))
        self._bar = named(QProgressBar(textVisible=False), "Progress of the check")
        self._bar.setFixedWidth(120)
        self._progress = frame(row(self._checking, self._bar, icon_button(actions.cancel_check), gap=4))
        self._progress.hide()
        # Elided, since it comes unasked and must not widen the window.
        self.background = ElidedLabel(kind="muted")
        self.background.hide()
        self.setFixedHeight(30)
        start = row(*self.pages.values(), ActionButton(actions.check_all), self._progress, gap=2)
        strip = row(start, STRETCH, self.saved, self._size, self.zoom, margins=(4, 0, 4, 0), gap=2)
        strip.insertWidget(1, self.background, 9)
        strip.insertWidget(2, self.trouble, 1)
        self.addPermanentWidget(frame(strip), 1)
        workspace.reviewed.connect(self._follow)
        workspace.view_changed.connect(self._follow_zoom)
        workspace.edits.changed.connect(self._follow_edits)
        job.running_changed.connect(self._show_job)
        job.progressed.connect(self._show_progress)
        workspace.checks.job.running_changed.connect(self._show_background_job)
        workspace.checks.job.progressed.connect(self._show_background_progress)
        self._follow_zoom()
        self._follow_edits()

    def show_open_page(self, title: str) -> None:
        for name, button in self.pages.items():
            button.setChecked(name == title)

    def _show_job(self, running: bool) -> None:
        self._progress.setVisible(running)
        self._checking.setText("Checking…")
        self._bar.setRange(0, 0)

    def _show_progress(self, done: int, total: int) -> None:
        self._checking.setText(f"Checked {done} of {total} views")
        self._bar.setRange(0, total)
        self._bar.setValue(done)

    def _show_background_job(self) -> None:
        self.background.setText("Background check…")
        self._place_background()

    def _place_background(self) -> None:
        """Trouble needs the room more."""
        self.background.setVisible(self._workspace.checks.job.running and not self.trouble.text())

    def _show_background_progress(self, done: int, total: int) -> None:
        self.background.setText(f"Background check: {done} of {total} views")

    def _follow_zoom(self) -> None:
        zoom = self._workspace.view.zoom
        self.zoom.setText(f"{zoom:.0%}" if zoom else f"Fit {self._workspace.scale:.0%}")

    def _follow_edits(self) -> None:
        edits = self._workspace.edits
        unsaved = bool(edits.history.drafts)
        self.saved.setText("Not saved" if unsaved else "Saved")
        set_kind(self.saved, "mistake" if unsaved and edits.failure else "")

    def _follow(self) -> None:
        workspace, button = self._workspace, self.pages["Findings"]
        built, groups = workspace.content.built, group_across_apps(workspace.findings)
        self._size.setText(budget_text(built) if built and not built.dev_origin else "")
        self.trouble.setText(self._describe_trouble())
        self._place_background()
        if groups:
            button.setText(f"● {counted(len(groups), 'finding')}")
            set_kind(button, "error" if any(group[0].severity == "error" for group in groups) else "warning")
        else:
            judged = built and not workspace.content.problems
            button.setText("✓ No findings" if judged else "Findings")
            set_kind(button, "success" if judged else "")

    def _describe_trouble(self) -> str:
        seen = [pane.observation() for pane in self._workspace.board.panes.values()]
        if failure := self._workspace.files.failure:
            return f"Live reload is off: {failure}"
        if any(one.stopped for one in seen):
            return "The app was stopped"
        return "The app did not connect to the host" if any(one.handshake_fault for one in seen) else ""
