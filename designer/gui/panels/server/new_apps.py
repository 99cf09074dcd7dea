"""Dialogs that turn a tool, a tools list or an analysis into apps."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QComboBox,
    QFileDialog,
    QFormLayout,
    QLineEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from designer.base.errors import DesignerError
from designer.gui.controls.dialogs import Form, tell
from designer.gui.controls.widgets import label, named, plain_tip
from designer.gui.panels.server.saving import apply
from designer.gui.panels.server.session import LiveSession
from designer.gui.shell import Shell
from designer.infer.sample import sample_of
from designer.live.proposals import Proposal, read_proposals, tool_proposal
from designer.project.templates import LAYOUT_TEMPLATE, template_names

_TITLE = "Add apps from a file"


def _templates(proposal: Proposal) -> QComboBox:
    choice = named(QComboBox(), f"Template of {proposal.name}")
    choice.addItems([*template_names(), LAYOUT_TEMPLATE])
    choice.setCurrentText(proposal.template)
    return choice


def _add(shell: Shell, proposals: list[Proposal]) -> None:
    """As one step to undo."""
    if not proposals:
        raise DesignerError("Tick at least one app.")
    files: dict[Path, str] = {}
    for proposal in proposals:
        try:
            files |= proposal.files(shell.workspace.content.project)
        except DesignerError as error:
            raise DesignerError(f"{proposal.name}: {error.problem.cause}") from error
    apply(shell, f"Add {proposals[0].name}" if len(proposals) == 1 else f"Add {len(proposals)} apps", files)
    shell.workspace.set_view(app=proposals[0].name, state="data")


def add_from_tool(parent: QWidget, shell: Shell, session: LiveSession) -> str | None:
    """The new app's name."""
    if session.tool is None:
        return None
    result = None
    # A result with no data in it leaves the schemas to go by.
    with suppress(DesignerError):
        result = sample_of(session.call.fixture) if session.call else None
    proposal = tool_proposal(shell.workspace.content.project, session.tool, result)
    name, template = named(QLineEdit(proposal.name), "App name"), _templates(proposal)
    fields = QFormLayout()
    fields.addRow("&Name", name)
    fields.addRow("&Template", template)
    added: list[str] = []

    def submit() -> None:
        _add(shell, [replace(proposal, name=name.text().strip(), template=template.currentText())])
        added.append(name.text().strip())

    about = label(f"An app for {session.tool.name}, made from {proposal.basis}.", "muted", wrap=True)
    return added[0] if Form(parent, "New app", "Add", about, fields, submit=submit).exec() else None


def add_from_file(shell: Shell) -> None:
    project = shell.workspace.content.project
    if project.plain:
        tell(shell.window, _TITLE, "Apps can be added only to a project, and this is plain HTML.")
        return
    kinds = "Tools lists and analyses (*.json *.md *.markdown *.txt);;All files (*)"
    if chosen := QFileDialog.getOpenFileName(shell.window, _TITLE, str(project.root), kinds)[0]:
        try:
            choose_proposals(shell, read_proposals(project, Path(chosen)))
        except DesignerError as error:
            tell(shell.window, _TITLE, str(error))


def choose_proposals(shell: Shell, proposals: list[Proposal]) -> None:
    table = named(QTreeWidget(), "Apps to add")
    table.setRootIsDecorated(False)
    table.setMinimumHeight(280)
    table.setHeaderLabels(["App", "Template", "From"])
    rows = []
    for proposal in proposals:
        item = QTreeWidgetItem(table, [proposal.name, "", proposal.objection or proposal.basis])
        item.setCheckState(0, Qt.CheckState.Unchecked if proposal.objection else Qt.CheckState.Checked)
        item.setToolTip(2, plain_tip(item.text(2)))
        rows.append((proposal, item, _templates(proposal)))
        table.setItemWidget(item, 1, rows[-1][2])
        # The row's margins would otherwise come out of the menu's height.
        item.setSizeHint(1, rows[-1][2].sizeHint() + QSize(0, 6))
    table.setColumnWidth(0, 190)
    table.setColumnWidth(1, 110)

    def submit() -> None:
        ticked = [
            (one, template) for one, item, template in rows if item.checkState(0) == Qt.CheckState.Checked
        ]
        _add(shell, [replace(one, template=template.currentText()) for one, template in ticked])

    Form(shell.window, _TITLE, "Add", table, submit=submit).exec()
