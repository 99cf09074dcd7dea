"""The window's dialogs. A form stays open, with the reason, when what it asks for cannot be done."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QLayout,
    QLineEdit,
    QPushButton,
    QWidget,
)

from designer.base.errors import DesignerError
from designer.gui.controls.widgets import STRETCH, column, label, named, row, sentence


class Form(QDialog):
    def __init__(
        self,
        parent: QWidget,
        title: str,
        verb: str,
        *fields: QWidget | QLayout,
        submit: Callable[[], object] = lambda: None,
        cancellable: bool = True,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._submit = submit
        self._mistake = label(kind="mistake", wrap=True)
        self._mistake.hide()
        self.buttons = QDialogButtonBox(self)
        self.go = self.buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
        self.go.setDefault(True)
        if cancellable:
            self.buttons.addButton(QDialogButtonBox.StandardButton.Cancel).setAutoDefault(False)
        self.buttons.accepted.connect(self._try)
        self.buttons.rejected.connect(self.reject)
        parts = (label(title, "title"), *fields, self._mistake, self.buttons)
        self.setLayout(column(*parts, margins=(20, 18, 20, 16), gap=12))
        self.setFixedWidth(520)
        self._fit()

    def _fit(self) -> None:
        self.ensurePolished()
        self.resize(self.width(), max(self.heightForWidth(self.width()), self.minimumSizeHint().height()))

    def _try(self) -> None:
        try:
            self._submit()
        except (DesignerError, OSError) as error:
            self._mistake.setText(sentence(error.problem) if isinstance(error, DesignerError) else str(error))
            self._mistake.show()
            self._fit()
        else:
            self.accept()


def tell(parent: QWidget, title: str, text: str) -> None:
    Form(parent, title, "OK", label(text, wrap=True), cancellable=False).open()


@contextmanager
def or_tell(parent: QWidget, title: str = "Nothing was changed", root: Path | None = None) -> Iterator[None]:
    """Shows a failure in a dialog, with paths relative to `root`."""
    try:
        yield
    except DesignerError as error:
        tell(parent, title, sentence(error.problem, root))
    except OSError as error:
        tell(parent, title, str(error))


def typed_path(text: str, base: Path) -> Path:
    """File managers and terminals put quotes around a path that they copy."""
    if not (name := text.strip().strip('"')):
        raise DesignerError("Type a path, or choose one.")
    try:
        return base / Path(name).expanduser()
    except RuntimeError:
        raise DesignerError(f"There is no home folder {Path(name).parts[0]}.") from None


def confirm(parent: QWidget, title: str, text: str, verb: str) -> bool:
    """Enter cancels: the question can arrive while the designer is typing somewhere else."""
    form = Form(parent, title, verb, label(text, wrap=True))
    form.go.setAutoDefault(False)
    cancel = form.buttons.button(QDialogButtonBox.StandardButton.Cancel)
    cancel.setDefault(True)
    cancel.setFocus()
    return bool(form.exec())


def ask_folder(
    parent: QWidget,
    title: str,
    about: str,
    verb: str,
    suggestion: Path,
    use: Callable[[Path], object],
    *options: QWidget,
) -> Path | None:
    """The folder, once `use` has accepted it. It need not exist yet."""
    field = named(QLineEdit(str(suggestion)), "Folder")
    field.selectAll()
    browse = QPushButton("Choose…", autoDefault=False)
    chosen: list[Path] = []

    def choose() -> None:
        field.setText(QFileDialog.getExistingDirectory(browse, title, str(suggestion.parent)) or field.text())

    def submit() -> None:
        folder = typed_path(field.text(), suggestion.parent)
        use(folder)
        chosen.append(folder)

    browse.clicked.connect(choose)
    form = Form(
        parent, title, verb, label(about, "muted", wrap=True), row(field, browse), *options, submit=submit
    )
    field.setFocus()
    return chosen[0] if form.exec() else None


def ask_text(
    parent: QWidget, title: str, about: str, verb: str, suggestion: str, use: Callable[[str], object]
) -> bool:
    """Stays open, with the reason, for as long as `use` raises a DesignerError."""
    field = named(QLineEdit(suggestion), title)
    field.selectAll()
    form = Form(
        parent, title, verb, label(about, "muted", wrap=True), field, submit=lambda: use(field.text().strip())
    )
    field.setFocus()
    return bool(form.exec())


def list_shortcuts(parent: QWidget, keys_by_action: dict[str, str]) -> None:
    lines = [row(label(name), STRETCH, label(keys, "muted")) for name, keys in keys_by_action.items()]
    half = (len(lines) + 1) // 2
    table = row(column(*lines[:half], STRETCH, gap=6), column(*lines[half:], STRETCH, gap=6), gap=32)
    Form(parent, "Keyboard shortcuts", "OK", table, cancellable=False).open()
