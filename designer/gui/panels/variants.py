"""Variants: their commands, and the bar under the canvas that switches between them."""

from itertools import count

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu, QSizePolicy

from designer.gui.controls.dialogs import ask_text, or_tell
from designer.gui.controls.widgets import (
    STRETCH,
    dropdown,
    frame,
    icon_button,
    label,
    menu_text,
    plain_tip,
    row,
    segments,
)
from designer.gui.menus import fill
from designer.gui.model.view import Mode
from designer.gui.shell import Shell
from designer.project import variants
from designer.project.model import App

_ABOUT = "It starts as a copy of this layout, and shares the app's tool, data and theme."
_MAX_TITLE = 16


def install(shell: Shell) -> None:
    Variants(shell)


class Variants(QObject):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell.window)
        self._shell, self._workspace = shell, shell.workspace
        self._mode_before: Mode = "widths"
        make = shell.actions.make
        self.add = make("New &variant…", self._add, tip="Try another layout for this app", icon="plus")
        # Named, so that the Element tab can offer it.
        self.add.setObjectName("new-variant")
        self.compare = make("Variants side by side", self._switch_comparison, "V")
        self.compare.setCheckable(True)
        self.next = make("Edit the next variant", self._step, "Shift+V")
        self.choose = make("Use this variant for export", self._choose)
        self.rename = make("Rename this variant…", self._rename)
        self.delete = make("Delete this variant", self._delete)
        commands = (self.compare, self.next, self.choose, self.rename, self.delete)
        shell.add_actions("App", self.add, *commands)
        self.tabs: dict[str, QAction] = {}
        self._shown: object = None
        self._strip = row()
        more = dropdown("Commands for this variant", fill(QMenu(shell.window), commands))
        more.setText("More")
        parts = (label("Variants", "muted"), self._strip, icon_button(self.add), STRETCH, more)
        self.bar = frame(row(*parts, margins=(12, 6, 6, 6)), "notice")
        shell.add_banner(self.bar)
        self._workspace.view_changed.connect(self._follow)
        self._workspace.reread_done.connect(self._follow)
        self._follow()

    @property
    def _app(self) -> App:
        assert self._workspace.content.app
        return self._workspace.content.app

    @property
    def _current(self) -> str:
        return self._app.variant or variants.exported_variant(self._app)

    def _follow(self) -> None:
        app = self._workspace.content.app
        names = variants.variant_names(app) if app else []
        several = len(names) > 1
        self.add.setEnabled(bool(app and not app.plain and not app.problem))
        self.bar.setVisible(several)
        self.compare.setChecked(self._workspace.view.mode == "variants")
        self.compare.setEnabled(several or self.compare.isChecked())
        for action in (self.next, self.rename):
            action.setEnabled(several)
        for action in (self.choose, self.delete):
            action.setEnabled(bool(app and app.variant))
        if app and several:
            self._show_tabs(names, variants.exported_variant(app))
            for name, tab in self.tabs.items():
                tab.setChecked(name == self._current)

    def _show_tabs(self, names: list[str], exported: str) -> None:
        if (names, exported) == self._shown:
            return
        self._shown = (names, exported)
        if (old := self._strip.takeAt(0)) and (widget := old.widget()):
            widget.hide()
            widget.deleteLater()
        self.tabs = {}
        for name in names:
            title = name if len(name) <= _MAX_TITLE else f"{name[: _MAX_TITLE - 1]}…"
            tab = self.tabs[name] = QAction(
                f" {'★ ' * (name == exported)}{menu_text(title)} ", checkable=True
            )
            tab.setToolTip(plain_tip(f"Edit {name}" + ", which is exported" * (name == exported)))
            tab.triggered.connect(lambda _=False, name=name: self._edit(name))
        strip = segments(self.tabs.values())
        strip.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        strip.setMinimumWidth(1)
        group = QActionGroup(strip)
        for tab in self.tabs.values():
            group.addAction(tab)
        self._strip.addWidget(strip)

    def _edit(self, name: str) -> None:
        self._workspace.set_view(variant=name)

    def _step(self) -> None:
        names = variants.variant_names(self._app)
        self._edit(names[(names.index(self._current) + 1) % len(names)])

    def _switch_comparison(self) -> None:
        if (mode := self._workspace.view.mode) != "variants":
            self._mode_before = mode
        self._workspace.set_view(mode=self._mode_before if mode == "variants" else "variants")

    def _add(self) -> None:
        workspace = self._workspace
        if workspace.layout.file is None:
            workspace.layout.needs_layout.emit()
            return

        def add(name: str) -> None:
            files = variants.add_variant(workspace.content.project, self._app, name, self._current)
            if workspace.edits.apply(f"Add the variant {name}", files):
                self._edit(name)
                if workspace.view.mode != "variants":
                    self._switch_comparison()

        taken = variants.variant_names(self._app)
        free = next(name for number in count(2) if (name := f"Variant {number}") not in taken)
        ask_text(self._shell.window, "New variant", _ABOUT, "Add", free, add)

    def _rename(self) -> None:
        workspace, old = self._workspace, self._current

        def rename(name: str) -> None:
            files = variants.rename_variant(workspace.content.project, self._app, old, name)
            if files and workspace.edits.apply(f"Rename the variant {old}", files):
                self._edit(name)

        ask_text(self._shell.window, "Rename the variant", "The name is not exported.", "Rename", old, rename)

    def _choose(self) -> None:
        with or_tell(self._shell.window):
            files = variants.choose_variant(self._workspace.content.project, self._app, self._current)
            self._workspace.edits.apply(f"Use {self._current} for export", files)

    def _delete(self) -> None:
        name, edits = self._current, self._workspace.edits
        with or_tell(self._shell.window):
            if edits.apply(f"Delete the variant {name}", variants.delete_variant(self._app, name)):
                self._shell.notify(f"The variant {name} was deleted.", "Undo", edits.undo)
