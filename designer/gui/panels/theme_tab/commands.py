"""What the Theme tab and menu do to the project's theme."""

from collections.abc import Callable, Hashable, Mapping
from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QFileDialog

from designer.base.errors import DesignerError, OverwriteError
from designer.gui.commands import confirm_overwrite
from designer.gui.controls.dialogs import ask_text, or_tell
from designer.gui.shell import Shell
from designer.project.settings_file import scheme_files
from designer.theme.accent import brand_changes
from designer.theme.colour import Colour, typed_colour
from designer.theme.derive import derive_files
from designer.theme.edits import edited
from designer.theme.exporting import export_theme
from designer.theme.model import Scheme, Theme
from designer.theme.shipped import shipped_files, theme_title

ThemeEdit = Callable[[Theme], Mapping[Path, str]]


class ThemeCommands(QObject):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell.window)
        self._shell, self._workspace = shell, shell.workspace
        self._before_drag: Theme | None = None
        self._waiting: ThemeEdit | None = None
        # Moves that arrive while one is being shown are skipped for the latest.
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._show_waiting)

    @property
    def root(self) -> Path:
        return self._workspace.content.project.root

    @property
    def theme(self) -> Theme | None:
        """As it is saved: each step of a drag starts from there, and not from the step before."""
        return self._before_drag if self._workspace.edits.previewing else self._workspace.content.theme

    def preview(self, change: ThemeEdit) -> None:
        self._waiting = change
        self._soon.start()

    def _show_waiting(self) -> None:
        self._before_drag = self.theme
        if self._waiting:
            self._workspace.edits.preview(self._files(self._waiting))

    def commit(self, label: str, change: ThemeEdit, run: Hashable = None) -> None:
        self._soon.stop()
        self._workspace.edits.apply(label, self._files(change), run=run)

    def _files(self, change: ThemeEdit) -> Mapping[Path, str]:
        try:
            return change(theme) if (theme := self.theme) else {}
        except DesignerError as error:
            self._shell.notify(error.problem.describe(self.root))
            return {}

    def use(self, name: str) -> None:
        with or_tell(self._shell.window, "The theme cannot be changed", self.root):
            self._workspace.edits.apply(f"Use the {theme_title(name)} theme", shipped_files(self.root, name))

    def deriving(self, brand: Colour) -> ThemeEdit:
        return lambda theme: derive_files(self.root, theme, brand.with_alpha(1))

    def derive(self, brand: Colour) -> None:
        theme, files = self.theme, self._files(self.deriving(brand))
        self._soon.stop()
        if self._workspace.edits.apply(f"Derive the theme from {brand.hex}", files) and theme and files:
            self._shell.notify(" ".join(brand_changes(edited(theme, files), brand)))

    def set_default_scheme(self, scheme: Scheme) -> None:
        with or_tell(self._shell.window, "The default scheme cannot be changed", self.root):
            self._workspace.edits.apply(f"Make {scheme} the default scheme", scheme_files(self.root, scheme))
            self._workspace.set_view(scheme=scheme)

    def derive_typed(self, text: str) -> None:
        if not (brand := typed_colour(text)):
            raise DesignerError("That is not a colour. Type one such as #0a66c2 or teal.")
        self.derive(brand)

    def ask_brand(self) -> None:
        about = "Every colour of both schemes is made from this one, and passes. Spacing and type stay."
        accent = self.theme.colours("light").get("accent") if self.theme else None
        ask_text(
            self._shell.window,
            "Brand colour",
            about,
            "Derive",
            accent.hex if accent else "",
            self.derive_typed,
        )

    def ask_import(self) -> None:
        kinds = "Design tokens and CSS (*.json *.tokens *.css *.scss)"
        start = str(self._shell.commands.nearby)
        if name := QFileDialog.getOpenFileName(self._shell.window, "Import a theme", start, kinds)[0]:
            self.import_file(Path(name))

    def import_file(self, file: Path) -> None:
        from designer.gui.panels.theme_tab.import_dialog import ImportDialog

        with or_tell(self._shell.window, "This cannot be imported", file.parent):
            ImportDialog(self._shell, file).open()

    def ask_export(self, ending: str) -> None:
        suggestion = self._shell.commands.nearby / f"{self.root.name}-theme{ending}"
        name, _ = QFileDialog.getSaveFileName(
            self._shell.window, "Export the theme", str(suggestion), f"*{suggestion.suffix}"
        )
        if name:
            self.export(Path(name if Path(name).suffix else name + ending))

    def export(self, file: Path) -> None:
        with or_tell(self._shell.window, "The theme was not exported"):
            if not self.theme:
                raise DesignerError("The theme cannot be read.")
            theme = self.theme
            try:
                written = export_theme(theme, file)
            except OverwriteError as error:
                if not confirm_overwrite(self._shell.window, error):
                    return
                written = export_theme(theme, file, force=True)
            self._shell.notify(". ".join([f"Wrote {file}", *written.notes]))
