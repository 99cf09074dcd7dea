"""The New app dialog: a name, the designer's data, and a recipe or a template."""

import re
import unicodedata
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt, QTimer
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFileDialog, QLineEdit, QPlainTextEdit, QPushButton

from designer.base.errors import DesignerError, Problem
from designer.base.limits import MAX_FILE_BYTES
from designer.gui.chrome import monospace
from designer.gui.controls.widgets import STRETCH, clipped, column, frame, label, named, row, sentence
from designer.gui.panels.new_app.drafts import Drafts, draft_files
from designer.gui.panels.new_app.gallery import LAYOUT_WIDTH, TEMPLATES, Gallery
from designer.gui.shell import Shell
from designer.host.scene import Scene
from designer.infer import Sample, parse_sample, read_sample, suggest_template
from designer.infer.shape import Shape
from designer.project.app_files import free_name
from designer.project.recipes import shipped_recipes
from designer.project.scaffold import title_of
from designer.project.templates import LAYOUT_TEMPLATE, load_template, template_names

_INVITATION = (
    "Paste or drop a JSON response, a tool result, a model’s reply, a CSV or Excel file or a JSON Schema.\n\n"
    "Without data, the app starts with a sample."
)
_COMPOSED = "Layout: Arranged from your data. You can move, restyle or replace every part"
_TYPING_PAUSE, _PREVIEW_POLL = 250, 30
_MOST_NOTES = 2
# Past this many characters only the chosen template is drawn on the data.
_MOST_FOR_THUMBNAILS = 500_000


def _dropped_file(dropped: QMimeData) -> Path | None:
    return next((Path(url.toLocalFile()) for url in dropped.urls() if url.isLocalFile()), None)


def _as_name(text: str) -> str:
    """Hindi and Thai vowels, and accents in the file names of macOS, are marks rather than letters."""
    kept = "".join(each if unicodedata.category(each)[0] in "LNM" or each == "_" else " " for each in text)
    return "-".join(kept.split())[:50]


class _PasteBox(QPlainTextEdit):
    def __init__(self, dialog: "NewAppDialog") -> None:
        super().__init__(placeholderText=_INVITATION, tabChangesFocus=True)
        self._dialog = dialog
        self.setProperty("kind", "paste")
        self.setFont(monospace(11))
        self.setAcceptDrops(False)
        self.textChanged.connect(self._wrap_json)

    def _wrap_json(self) -> None:
        """JSON often comes as one line. The lines of a table are its rows, so they stay whole."""
        is_json, modes = self.document().characterAt(0) in "{[", QPlainTextEdit.LineWrapMode
        self.setLineWrapMode(modes.WidgetWidth if is_json else modes.NoWrap)

    def insertFromMimeData(self, source: QMimeData) -> None:
        """A long text goes past the box, which would take seconds to lay it out."""
        if file := _dropped_file(source):
            self._dialog.take(file)
        elif clipped(text := source.text()) != text:
            self._dialog.take(text)
        else:
            super().insertFromMimeData(source)


class NewAppDialog(QDialog):
    def __init__(self, shell: Shell, file: Path | str | None = None) -> None:
        """`file` holds the data, or is pasted text."""
        super().__init__(shell.window)
        self.setWindowTitle("New app")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAcceptDrops(True)
        self._workspace, self._nearby = shell.workspace, shell.commands.nearby
        templates, recipes = map(load_template, (LAYOUT_TEMPLATE, *template_names())), shipped_recipes()
        self._recipes = {recipe.name for recipe in recipes}
        self._drafts: Drafts | None = None
        self._sample: Sample | None = None
        self._fault, self._stem = "", ""
        self._thumbnails: dict[str, Scene] = {}
        self._preview: Scene | None = None
        self._waiting: list[str] = []

        self.name = named(QLineEdit(), "Name")
        self.data = named(_PasteBox(self), "Data")
        self.found, self.mistake = label(kind="muted", wrap=True), label(kind="mistake", wrap=True)
        self.gallery, self._about = Gallery(list(templates), shell.chrome, recipes), label(kind="muted")
        self.gallery.cards[recipes[0].name].setChecked(True)
        self._lay_out()

        self._read_soon = self._timer(_TYPING_PAUSE)
        self._read_soon.timeout.connect(lambda: self.take(self.data.toPlainText(), typed=True))
        self._preview_soon = self._timer(_TYPING_PAUSE)
        self._preview_soon.timeout.connect(self._show_chosen)
        # One thumbnail at a time, so that the dialog answers meanwhile.
        self._draw_soon = self._timer(0)
        self._draw_soon.timeout.connect(self._draw_next)
        self.data.textChanged.connect(self._read_soon.start)
        self.name.textEdited.connect(lambda: self._preview_soon.start())
        self.gallery.chosen.connect(lambda: self._preview_soon.start(0))
        self.take(file or "")
        (self.name if file else self.data).setFocus()

    def _timer(self, interval: int) -> QTimer:
        return QTimer(self, singleShot=True, interval=interval)

    def _lay_out(self) -> None:
        choose, clear = (QPushButton(text, autoDefault=False) for text in ("Choose file…", "Clear"))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel, self)
        buttons.button(QDialogButtonBox.StandardButton.Cancel).setAutoDefault(False)
        buttons.addButton("Add", QDialogButtonBox.ButtonRole.AcceptRole).setDefault(True)
        choose.clicked.connect(self._choose_file)
        clear.clicked.connect(lambda: self.take(""))
        buttons.rejected.connect(self.reject)
        buttons.accepted.connect(self._add)
        side = column(label("New app", "title"), label("NAME", "heading"), self.name, margins=(0, 4, 0, 6))
        side.addWidget(label("DATA", "heading"))
        side.addWidget(self.data, 1)
        side.addLayout(column(row(choose, clear, STRETCH), self.found, self.mistake))
        panel = frame(side)
        panel.setFixedWidth(260)
        bottom = row(self._about, STRETCH, buttons)
        self.setLayout(column(row(panel, self.gallery, gap=14), bottom, margins=(20, 14, 14, 14), gap=10))
        self.setFixedSize(self.sizeHint())

    def _choose_file(self) -> None:
        kinds = "Data (*.json *.csv *.tsv *.xlsx *.xlsm *.txt *.md);;All files (*)"
        if file := QFileDialog.getOpenFileName(self, "Choose the data", str(self._nearby), kinds)[0]:
            self.take(Path(file))
            self.name.setFocus()

    def take(self, source: Path | str, *, typed: bool = False) -> None:
        """Reads a file or a text as the app's data; an empty text means the template's sample."""
        self._sample, self._fault, self._stem = None, "", source.stem if isinstance(source, Path) else ""
        try:
            if isinstance(source, Path):
                self._sample = read_sample(source)
            elif len(source) > MAX_FILE_BYTES:
                raise DesignerError(f"The text is larger than the limit of {MAX_FILE_BYTES >> 20} MB")
            elif source.strip():
                self._sample = parse_sample(re.sub("\r\n?", "\n", source.removeprefix("\ufeff")))
        except DesignerError as error:
            self._fault = sentence(error.problem, source.parent if isinstance(source, Path) else None)
        if not typed:
            text = source if isinstance(source, str) else self._sample.text if self._sample else ""
            self.data.setPlainText(clipped(text))
            self.data.setReadOnly(clipped(text) != text)
        self._read_soon.stop()
        self._suggest()

    def _suggest(self) -> None:
        suggested, found = None, ""
        if sample := self._sample:
            shape = Shape(sample.data, sample.units)
            suggested = suggest_template(sample, shape)
            found = "Found one record."
            if sample.schema:
                found = "Found a schema, and made up data that fits it."
            elif shape.is_list and (records := shape.records):
                place = f" at {records.path}" if records.steps else ""
                found = f"Found a list of {len(records.rows):,}{place}."
                self._stem = self._stem or records.name
            found += "".join(f" {note}." for note in sample.notes[:_MOST_NOTES])
            if (more := len(sample.notes) - _MOST_NOTES) > 0:
                found += f" And {more} more like these."
            self.gallery.cards[suggested].setChecked(True)
            self.gallery.tabs[TEMPLATES].trigger()
        self.found.setText(found)
        self.found.setVisible(bool(found))
        for name, card in self.gallery.cards.items():
            card.set_remark(Gallery.SUGGESTED if name == suggested else "")
        self._waiting = list(self.gallery.cards)
        self._preview_soon.start(0)

    def _name(self) -> str:
        return self.name.text().strip() or self.name.placeholderText()

    def _scene(self, template: str, sample: Sample | None, title: str | None = None) -> Scene:
        workspace = self._workspace
        self._drafts = self._drafts or Drafts(workspace.content.project, workspace.view.scheme, LAYOUT_WIDTH)
        return self._drafts.scene(template, sample, title)

    def _show_chosen(self) -> None:
        template, fault = self.gallery.template, self._fault
        taken = {app.name.casefold() for app in self._workspace.content.project.apps}
        stem = _as_name(self._stem) or template
        self.name.setPlaceholderText(free_name(stem, lambda name: name.casefold() in taken))
        composed = template == LAYOUT_TEMPLATE and self._sample
        self._about.setText(_COMPOSED if composed else self.gallery.about[template])
        self._preview_soon.setInterval(_TYPING_PAUSE)
        for sample in (self._sample, None):
            try:
                self._preview = self._scene(template, sample, title_of(self._name()))
                break
            except DesignerError as error:
                fault = fault or sentence(Problem(error.problem.cause))
        self._tell(fault)
        self._draw_soon.start(0)

    def _draw_next(self) -> None:
        large = self.gallery.board.panes.get("")
        # The large preview is what the designer waits for, and a dozen thumbnails would hold it up.
        if large and large.scene is self._preview and not large.ready and not self.gallery.board.failed:
            self._draw_soon.start(_PREVIEW_POLL)
            return
        if template := next((name for name in self.gallery.shown if name in self._waiting), None):
            self._waiting.remove(template)
            sample = None if template in self._recipes else self._sample
            card = self.gallery.cards[template]
            is_light = sample and (len(sample.text) < _MOST_FOR_THUMBNAILS or card.remark)
            for shown in (sample if is_light else None, None):
                try:
                    self._thumbnails[template] = self._scene(template, shown, title_of(template))
                except DesignerError:
                    continue
                card.set_remark("Sample data" if sample and not shown else card.remark)
                break
            self._draw_soon.start(0)
        if self._preview and self._thumbnails:
            self.gallery.show_scenes(self._thumbnails, self._preview)

    @property
    def settled(self) -> bool:
        timers = (self._read_soon, self._preview_soon, self._draw_soon)
        return self.gallery.board.ready and not any(timer.isActive() for timer in timers)

    def _tell(self, mistake: str) -> None:
        self.mistake.setText(mistake)
        self.mistake.setVisible(bool(mistake))

    def _add(self) -> None:
        if self._read_soon.isActive():
            self.take(self.data.toPlainText(), typed=True)
        if self._preview_soon.isActive():
            self._show_chosen()
        workspace, name = self._workspace, self._name()
        if self._fault:
            self._tell(self._fault)
            return
        try:
            files = draft_files(workspace.content.project, name, self.gallery.template, self._sample)
        except DesignerError as error:
            self._tell(sentence(Problem(error.problem.cause)))
            return
        if workspace.edits.apply(f"Add the app {name}", files):
            workspace.set_view(app=name, state="data")
        self.accept()

    def done(self, result: int) -> None:
        for timer in self.findChildren(QTimer, options=Qt.FindChildOption.FindDirectChildrenOnly):
            timer.stop()
        super().done(result)
        self.gallery.board.close()
        if self._drafts:
            self._drafts.close()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _dropped_file(event.mimeData()) or event.mimeData().hasText():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.take(_dropped_file(event.mimeData()) or event.mimeData().text())
