"""One table of the app's fixed words, with a column for each language."""

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QHeaderView,
    QLineEdit,
    QMenu,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from designer.base.errors import DesignerError
from designer.builder.words import words_of
from designer.gui.controls.widgets import column, dropdown, frame, label, named, plain_tip, row, sentence
from designer.gui.panels.words.switch import LanguageSwitch
from designer.gui.shell import Shell
from designer.languages.table import Row, WordTable
from designer.languages.tags import PSEUDO, name_of

_KINDS = {"layout": "Text", "app": "Text", "value": "From the data", "runtime": "Built in"}


class _Table(QTableWidget):
    """Types as a spreadsheet does."""

    def event(self, event: QEvent) -> bool:
        """A letter starts a translation, though it is a shortcut elsewhere."""
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            commands = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
            if event.text() and event.text().isprintable() and not event.modifiers() & commands:
                event.accept()
                return True
        return super().event(event)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """Enter goes on to the next text."""
        super().closeEditor(editor, hint)
        if hint == QAbstractItemDelegate.EndEditHint.SubmitModelCache:
            below = self.moveCursor(QTableWidget.CursorAction.MoveDown, Qt.KeyboardModifier.NoModifier)
            if below.isValid():
                self.setCurrentIndex(below)


class WordsPage(QWidget):
    def __init__(self, shell: Shell, switch: LanguageSwitch) -> None:
        super().__init__()
        self._workspace, self._switch = shell.workspace, switch
        self._words: WordTable | None = None
        self._rows: list[Row] = []
        self._tags: list[str] = []
        self.search = named(QLineEdit(placeholderText="Search", clearButtonEnabled=True), "Search the words")
        menu = QMenu(self)
        menu.addAction("Add a language…", switch.ask_for_language)
        self._update = menu.addAction("Update files for translators", switch.update_files)
        self.built_in = menu.addAction("Show built-in words")
        self.built_in.setCheckable(True)
        more = dropdown("Languages", menu)
        more.setText("Languages")
        self.tools = frame(row(self.search, more))
        self.note = label(kind="mistake", wrap=True)
        self.table = named(_Table(), "Words")
        self.table.verticalHeader().hide()
        self.table.verticalHeader().setDefaultSectionSize(26)
        self.table.horizontalHeader().setDefaultAlignment(
            Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
        )
        self.table.setWordWrap(False)
        self.table.setTabKeyNavigation(False)
        self.table.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.setLayout(column(self.note, self.table, gap=0))
        self.note.setContentsMargins(12, 0, 12, 6)
        self.note.hide()
        self.setFocusProxy(self.table)

        # The canvas is painted first.
        self._soon = QTimer(self, singleShot=True, interval=50)
        self._soon.timeout.connect(self._follow)
        self._workspace.reread_done.connect(self._soon.start)
        self._workspace.content_changed.connect(self._soon.start)
        self.search.textChanged.connect(self._filter)
        self.built_in.toggled.connect(self._filter)
        self.table.itemChanged.connect(self._save)
        self.table.horizontalHeader().sectionClicked.connect(self._show_language)

    def showEvent(self, _event: QShowEvent) -> None:
        self._follow()

    def _tell(self, text: str) -> None:
        self.note.setText(text)
        self.note.setVisible(bool(text))

    def _follow(self) -> None:
        if not self.isVisible():
            return
        if self.table.state() == QTableWidget.State.EditingState:
            self._soon.start()
            return
        project, app = self._workspace.content.project, self._workspace.content.app
        self._tags = [tag for tag in self._switch.tags if tag != PSEUDO]
        try:
            self._words = WordTable(
                project, self._tags, words_of(project, app) if app and not app.plain else []
            )
        except DesignerError as error:
            self._tell(sentence(error.problem, project.root))
            self.table.setEnabled(False)
            return
        self._tell("")
        self.table.setEnabled(True)
        self._update.setEnabled(len(self._tags) > 1)
        self._fill(self._words)

    def _fill(self, words: WordTable) -> None:
        table, self._rows = self.table, words.rows
        has_other_languages = table.columnCount() != len(self._tags) + 1
        table.blockSignals(True)
        table.setRowCount(len(self._rows))
        table.setColumnCount(len(self._tags) + 1)
        for at, tag in enumerate(self._tags):
            texts = [words.text(one, tag) for one in self._rows]
            left = f" · {texts.count('')} to translate" if "" in texts else ""
            table.setHorizontalHeaderItem(at, QTableWidgetItem(name_of(tag) + left))
            table.horizontalHeader().setSectionResizeMode(at, QHeaderView.ResizeMode.Stretch)
            for line, text in enumerate(texts):
                table.setItem(line, at, _cell(text or "", editable=text is not None))
        last = len(self._tags)
        table.setHorizontalHeaderItem(last, QTableWidgetItem("Kind"))
        table.horizontalHeader().setSectionResizeMode(last, QHeaderView.ResizeMode.ResizeToContents)
        for line, one in enumerate(self._rows):
            kind = f"Plural: {one.category}" if one.category else _KINDS[one.word.kind]
            table.setItem(line, last, _cell(kind, editable=False))
        table.blockSignals(False)
        self._filter()
        if has_other_languages and self._switch.shown in self._tags:
            self._go_to_untranslated(words, self._switch.shown)

    def _go_to_untranslated(self, words: WordTable, tag: str) -> None:
        listed = (line for line in range(len(self._rows)) if not self.table.isRowHidden(line))
        first = next((line for line in listed if words.text(self._rows[line], tag) == ""), 0)
        self.table.setCurrentCell(first, self._tags.index(tag))

    def _filter(self) -> None:
        wanted = self.search.text().casefold()
        for line, one in enumerate(self._rows):
            items = (self.table.item(line, at) for at in range(len(self._tags)))
            is_listed = bool(wanted) or one.word.kind != "runtime" or self.built_in.isChecked()
            found = any(wanted in item.text().casefold() for item in items if item)
            self.table.setRowHidden(line, not (is_listed and found))

    def _show_language(self, at: int) -> None:
        if at < len(self._tags):
            self._switch.show(self._tags[at])

    def _save(self, item: QTableWidgetItem) -> None:
        content, tag = self._workspace.content, self._tags[item.column()]
        try:
            # The files may have changed since the table was filled.
            words = WordTable(content.project, self._tags, [])
            files = words.files(
                self._rows[item.row()], tag, item.text(), content.built.layout if content.built else None
            )
        except DesignerError as error:
            self._tell(f"Not saved: {error.problem.cause}.")
            return
        if self._workspace.edits.apply(f"Change {name_of(tag)} text", files):
            self._switch.show(tag)


def _cell(text: str, *, editable: bool) -> QTableWidgetItem:
    item = QTableWidgetItem(text)
    item.setToolTip(plain_tip(text) if text else "")
    if not editable:
        item.setFlags(Qt.ItemFlag.NoItemFlags)
    return item
