"""All traffic between host and apps, with console output."""

import json
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QFileDialog, QLineEdit, QPlainTextEdit, QSplitter, QTreeView

from designer.base.errors import DesignerError
from designer.base.files import write_atomically
from designer.base.parsing import pretty_json
from designer.gui.actions import Actions
from designer.gui.chrome import Chrome, monospace
from designer.gui.controls import dialogs
from designer.gui.controls.widgets import clipped, frame, icon_button, named, row
from designer.gui.model.message_log import COLUMNS, Entry, MessageLog
from designer.gui.model.workspace import Workspace
from designer.gui.shell import Shell
from designer.host.traffic import Sender

_SOURCES: dict[str, Sender | None] = {"All": None, "To app": "host", "From app": "app", "Console": "console"}
_COLUMN_WIDTHS = (92, 80, 132, 196)


class MessagesPanel(QSplitter):
    def __init__(self, workspace: Workspace, actions: Actions, chrome: Chrome) -> None:
        super().__init__(handleWidth=1, childrenCollapsible=False)
        self.log = MessageLog(chrome, self)
        workspace.board.traffic.connect(self.log.add)
        workspace.opened.connect(self.log.clear)
        self._chosen: Entry | None = None
        self._scroll, self._at_end = 0, True

        self.table = named(QTreeView(rootIsDecorated=False, uniformRowHeights=True), "Messages")
        self.table.setStyleSheet("font-size: 12px")
        self.table.setModel(self.log)
        for number, width in enumerate(_COLUMN_WIDTHS):
            self.table.setColumnWidth(number, width)
        self.table.selectionModel().selectionChanged.connect(self._show_chosen)
        self.log.modelAboutToBeReset.connect(self._remember_place)
        self.log.modelReset.connect(self._restore_place)
        self.detail = named(QPlainTextEdit(readOnly=True), "The chosen message")
        self.detail.setFont(monospace())
        self.detail.hide()
        self.addWidget(self.table)
        self.addWidget(self.detail)
        self.setSizes([2000, 1000])

        source = named(QComboBox(), "Which messages")
        source.addItems(list(_SOURCES))
        source.currentTextChanged.connect(lambda title: self.log.set_source(_SOURCES[title]))
        self.search = named(QLineEdit(placeholderText="Filter", clearButtonEnabled=True), "Filter messages")
        self.search.addAction(
            actions.make("Filter", self.search.setFocus, icon="search"),
            QLineEdit.ActionPosition.LeadingPosition,
        )
        self.search.textChanged.connect(self.log.set_search)
        save = actions.make("Save the log…", self._save, tip="Save the log as an audit trail", icon="export")
        clear = actions.make("Clear the log", self.log.clear, icon="clear")
        self.tools = frame(row(self.search, source, icon_button(save), icon_button(clear)))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._restore_place()

    def _save(self) -> None:
        suggestion = Path.home() / f"messages-{datetime.now():%Y-%m-%d-%H%M%S}.jsonl"
        path, _ = QFileDialog.getSaveFileName(self, "Save the log", str(suggestion), "JSON Lines (*.jsonl)")
        try:
            if path:
                write_atomically(Path(path), self.log.audit_trail())
        except DesignerError as error:
            dialogs.tell(self, "The log was not saved", str(error))

    def _remember_place(self) -> None:
        if self.isVisible():
            bar = self.table.verticalScrollBar()
            self._scroll, self._at_end = bar.value(), bar.value() == bar.maximum()

    def _restore_place(self) -> None:
        """The log follows new messages unless the designer has scrolled up or is reading one."""
        if not self.isVisible():
            return
        number = next((number for number, entry in enumerate(self.log.shown) if entry is self._chosen), None)
        if number is None:
            self._chosen = None
            self._set_detail_visible(False)
        else:
            self.table.setCurrentIndex(self.log.index(number, 0))
        self.table.scrollToBottom()
        if self._chosen or not self._at_end:
            self.table.verticalScrollBar().setValue(self._scroll)

    def _show_chosen(self) -> None:
        rows = self.table.selectionModel().selectedRows()
        entry = self.log.shown[rows[0].row()] if rows else None
        if entry and entry is not self._chosen:
            text = entry.traffic.text
            with suppress(ValueError, RecursionError):
                text = pretty_json(json.loads(text))
            self.detail.setPlainText(clipped(text))
        self._chosen = entry
        self._set_detail_visible(entry is not None)

    def _set_detail_visible(self, visible: bool) -> None:
        self.detail.setVisible(visible)
        self.table.setColumnHidden(COLUMNS.index("Content"), visible)


def install(shell: Shell) -> None:
    # Made at once, so that it hears the first messages.
    panel = MessagesPanel(shell.workspace, shell.actions, shell.chrome)
    shell.add_page("drawer", "Messages", lambda: panel, 30, "Ctrl+Shift+M")
