"""Shows how a file's tokens map onto our roles, for correction. The panes show the result meanwhile."""

from pathlib import Path

from PySide6.QtCore import QAbstractItemModel, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import (
    QAbstractItemView,
    QCheckBox,
    QComboBox,
    QCompleter,
    QHeaderView,
    QPlainTextEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from designer.base.errors import DesignerError
from designer.gui.controls.dialogs import Form
from designer.gui.controls.row_list import Index
from designer.gui.controls.swatches import swatch_icon
from designer.gui.controls.widgets import STRETCH, clipped, label, named, plain_tip, row
from designer.gui.shell import Shell
from designer.theme.colour import Colour
from designer.theme.importing.plan import DERIVE, Row, make_plan, value_type
from designer.theme.importing.reading import ImportSource, open_source
from designer.theme.importing.report import left_out_lines, shown_value, summary_lines
from designer.theme.model import Scheme

_COLUMN_OF: dict[Scheme | None, int] = {"light": 1, "dark": 2, None: 1}
_DERIVED = "Derived"
_ABOUT = "Click a cell to choose another token, or type a value. The panes show the result."


class ImportDialog(Form):
    def __init__(self, shell: Shell, file: Path) -> None:
        workspace = shell.workspace
        root, current = workspace.content.project.root, workspace.content.theme
        source = open_source(file, current)
        plan = make_plan(source, {})
        table, details = (
            named(QTableWidget(0, 3), "Mapping"),
            named(QPlainTextEdit(readOnly=True), "What was left out"),
        )
        exact, variants = (
            QCheckBox("Keep colours exactly, even where they fail"),
            named(QComboBox(), "Variant"),
        )
        about, outcome = label(_ABOUT, "muted", wrap=True), label(wrap=True)
        parts = (about, table, row(exact, STRETCH, variants), details, outcome)
        super().__init__(shell.window, f"Import {file.name}", "Import", *parts, submit=self._write)
        self._edits, self._chrome, self._root, self._current = workspace.edits, shell.chrome, root, current
        self.file, self.source, self.plan = file, source, plan
        self.table, self.details, self.exact, self.variants, self.outcome = (
            table,
            details,
            exact,
            variants,
            outcome,
        )
        self._corrections: dict[tuple[Scheme | None, str], str] = {}
        self.cells: dict[tuple[int, int], Row] = {}
        self._arrange()
        for part in (about, table, exact, details):
            part.setVisible(bool(plan.rows))
        self.setFixedWidth(760 if plan.rows else 520)
        self.resize(self.width(), 640 if plan.rows else self.minimumSizeHint().height())
        # Clear of the first panes, which show the result.
        self.move(shell.window.geometry().right() - self.width() - 8, shell.window.y() + 80)
        exact.toggled.connect(self._plan_again)
        variants.activated.connect(self._choose_variant)
        self.finished.connect(lambda: self._edits.preview({}))
        self._show_plan()

    def _arrange(self) -> None:
        table, triggers = self.table, QAbstractItemView.EditTrigger
        table.setHorizontalHeaderLabels(["Role", "Light", "Dark"])
        table.verticalHeader().hide()
        table.verticalHeader().setDefaultSectionSize(28)
        table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        for at in (1, 2):
            table.horizontalHeader().setSectionResizeMode(at, QHeaderView.ResizeMode.Stretch)
        table.setColumnWidth(0, 148)
        table.setShowGrid(False)
        table.setWordWrap(False)
        table.setTabKeyNavigation(False)
        table.setTextElideMode(Qt.TextElideMode.ElideLeft)
        table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        table.setEditTriggers(triggers.EditKeyPressed | triggers.AnyKeyPressed)
        table.clicked.connect(lambda index: index.column() and table.edit(index))
        table.setItemDelegate(_TokenChooser(self))
        self.details.setFixedHeight(72)
        self.details.setTabChangesFocus(True)
        labels = self.source.variants if isinstance(self.source, ImportSource) else ()
        self.variants.addItems(["The default variant", *labels])
        self.variants.setMaximumWidth(240)
        self.variants.setVisible(len(labels) > 2)

    def candidates(self, cell: Row) -> dict[str, QIcon]:
        """The file's tokens that a role can take."""
        values = (
            self.source.schemes[cell.scheme or "light"].tokens.values
            if isinstance(self.source, ImportSource)
            else {}
        )
        fitting = {
            name: value for name, value in values.items() if isinstance(value, value_type(cell.result))
        }
        return {
            name: swatch_icon(value) if isinstance(value, Colour) else QIcon()
            for name, value in fitting.items()
        }

    def correct(self, cell: Row, text: str) -> None:
        if text and text != (cell.token or _DERIVED):
            before = dict(self._corrections)
            self._corrections[cell.scheme, cell.role] = DERIVE if text == _DERIVED else text
            if not self._plan_again():
                self._corrections = before

    def _choose_variant(self, at: int) -> None:
        self._plan_again(variant=self.variants.itemText(at) if at else "")

    def _plan_again(self, *_: object, variant: str | None = None) -> bool:
        try:
            source = (
                self.source if variant is None else open_source(self.file, self._current, variant or None)
            )
            self.plan = make_plan(source, self._corrections, exact=self.exact.isChecked())
            self.source = source
            self._show_plan()
        except DesignerError as error:
            self.outcome.setText(f"Not changed: {error.problem.cause}")
            return False
        return True

    def _show_plan(self) -> None:
        roles = list(
            dict.fromkeys(cell.role for cell in sorted(self.plan.rows, key=lambda cell: not cell.scheme))
        )
        self.table.setRowCount(len(roles))
        for cell in self.plan.rows:
            place = roles.index(cell.role), _COLUMN_OF[cell.scheme]
            self.cells[place] = cell
            role = QTableWidgetItem(cell.role)
            role.setFlags(Qt.ItemFlag.ItemIsEnabled)
            self.table.setItem(place[0], 0, role)
            self.table.setItem(*place, self._item(cell))
            if not cell.scheme and self.table.columnSpan(*place) == 1:
                self.table.setSpan(*place, 1, 2)
        self.details.setPlainText(clipped("\n".join(left_out_lines(self.plan)) or "Nothing was left out."))
        self.outcome.setText(" ".join(summary_lines(self.plan)))
        self._edits.preview(self._files())

    def _files(self) -> dict[Path, str]:
        # They are worked out from the saved files, and not from the last preview.
        self._edits.preview({})
        return self.plan.files(self._root, self._current)

    def _item(self, cell: Row) -> QTableWidgetItem:
        colour, origin = cell.result.colour, cell.token or _DERIVED
        item = QTableWidgetItem(
            f"{origin}{' (moved)' * bool(cell.given)}" if colour else f"{origin}: {shown_value(cell)}"
        )
        item.setIcon(swatch_icon(colour) if colour else QIcon())
        item.setForeground(
            self._chrome.colour("warning" if cell.given else "text" if cell.token else "muted")
        )
        item.setToolTip(plain_tip(f"{origin}\n{shown_value(cell)}"))
        return item

    def _write(self) -> None:
        self._edits.apply(f"Import {self.file.name}", self._files())


class _TokenChooser(QStyledItemDelegate):
    def __init__(self, dialog: ImportDialog) -> None:
        super().__init__(dialog)
        self._dialog = dialog

    def createEditor(self, parent: QWidget, _option: QStyleOptionViewItem, index: Index) -> QWidget:
        cell = self._dialog.cells[index.row(), index.column()]
        box = named(QComboBox(parent, editable=True), f"Token for {cell.role}")
        box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        box.setMaxVisibleItems(14)
        box.addItem(_DERIVED)
        for name, icon in self._dialog.candidates(cell).items():
            box.addItem(icon, name)
        if completer := box.completer():
            completer.setFilterMode(Qt.MatchFlag.MatchContains)
            completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)
        box.setCurrentIndex(box.findText(cell.token or _DERIVED))
        box.setEditText(cell.token or _DERIVED)
        box.activated.connect(lambda: self.commitData.emit(box))
        return box

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, _index: Index) -> None:
        editor.setGeometry(option.rect)

    def setEditorData(self, editor: QWidget, _index: Index) -> None:
        if isinstance(editor, QComboBox) and (field := editor.lineEdit()):
            field.selectAll()

    def setModelData(self, editor: QWidget, _model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, QComboBox):
            self._dialog.correct(
                self._dialog.cells[index.row(), index.column()], editor.currentText().strip()
            )
