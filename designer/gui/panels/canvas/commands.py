"""What can be done to the selected nodes. Each command has a key, a place in the menus and one undo step."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QCursor
from PySide6.QtWidgets import QMenu

from designer.gui.controls import dialogs
from designer.gui.menus import fill
from designer.gui.model.layer_names import name_of
from designer.gui.panels.canvas.blocks import detach_instance, save_block
from designer.gui.panels.canvas.pasting import copy_selection, paste_clipboard
from designer.gui.panels.canvas.surface import Surface
from designer.gui.shell import Shell
from designer.layout.catalogue import look_properties
from designer.layout.edits.insert import duplicate
from designer.layout.edits.move import step
from designer.layout.edits.remove import remove
from designer.layout.edits.tree import Edited, ancestors, children_of, holds_children
from designer.layout.edits.wrap import unwrap, wrap

_TEMPLATE = "A template decides where this app's parts go. Turn it into a layout to move, add or delete them."
_WRAPS = {"stack": "Shift+A; Ctrl+G", "row": "Shift+R", "card": "Shift+C"}
_MOVES = {
    "earlier": ("Move earlier", "Ctrl+Up"),
    "later": ("Move later", "Ctrl+Down"),
    "out": ("Move out of its parent", "Ctrl+Left"),
    "in": ("Move into its neighbour", "Ctrl+Right"),
}
_SPACES = {
    ("gap", -1): ("Smaller gap", "["),
    ("gap", 1): ("Larger gap", "]"),
    ("padding", -1): ("Less padding", "{"),
    ("padding", 1): ("More padding", "}"),
}
_STEPS = {
    "previous": "Up; Alt+PgUp",
    "next": "Down; Alt+PgDown",
    "parent": "Left; Alt+Up",
    "child": "Right; Alt+Down",
}


class CanvasCommands(QObject):
    def __init__(self, shell: Shell, surface: Surface) -> None:
        super().__init__(shell.window)
        self._shell, self._surface, self._editor = shell, surface, shell.workspace.layout
        make, editing = self._make, self._editing
        self.insert = shell.actions.make("Insert…", self._open_insert, "/", "Add an element")
        self.free = shell.actions.make("Edit &freely", self._edit_freely, tip="Turn this app into a layout")
        self.show_hidden = shell.actions.make(
            "Show hidden elements",
            lambda: surface.show_hidden(self.show_hidden.isChecked()),
            "Shift+H",
            "Show dialogs, closed parts and whatever a condition hides",
        )
        self.show_hidden.setCheckable(True)
        self._type = make("Edit text", surface.start_typing, "Return; Enter")
        self.paste = make("Paste", partial(paste_clipboard, shell), "Ctrl+V")
        self._unwrap = editing("Unwrap", lambda text, chosen: unwrap(text, chosen[0]), "Ctrl+Shift+G")
        clipboard = [
            make("Cut", self._cut, "Ctrl+X"),
            make("Copy", partial(copy_selection, shell), "Ctrl+C"),
            self.paste,
        ]
        basics = [editing("Duplicate", duplicate, "Ctrl+D"), editing("Delete", remove, "Del; Backspace")]
        wraps = [
            editing(f"Wrap in a {type_}", partial(wrap, container={"type": type_}), keys)
            for type_, keys in _WRAPS.items()
        ]
        moves = [editing(title, partial(step, way=way), keys) for way, (title, keys) in _MOVES.items()]
        self._spaces = [
            make(title, partial(self._step_space, *change), keys) for change, (title, keys) in _SPACES.items()
        ]
        self.rename = make("Rename…", self._rename, "F2")
        self._detach = make("Detach from its block", partial(detach_instance, shell), "Ctrl+Alt+B")
        self._single = [
            self.rename,
            make("Save as a block…", partial(save_block, shell), "Ctrl+Alt+K"),
            self._detach,
        ]
        parent = make("Select parent", partial(self._step_selection, "parent"), "Shift+Return; \\")
        siblings = make("Select all beside it", self._select_siblings, "Ctrl+A")
        self.structural = [*basics, *wraps, *moves]
        # Their keys work unless a field has the focus; in Layers and on the canvas; and on the canvas alone.
        self.anywhere = [*clipboard, *self.structural, self._unwrap, *self._spaces, *self._single]
        self._loose = [
            make("Deselect", surface.escape, "Esc"),
            make("Open the menu", self.show_menu, "Shift+F10; Menu"),
        ]
        self.when_focused = [self._type, parent, siblings, *self._loose]
        self.steps = [
            make(f"Select the {way} layer", partial(self._step_selection, way), keys)
            for way, keys in _STEPS.items()
        ]
        self._loose += [siblings, *self.steps]
        arrange = fill(QMenu("Arrange", shell.window), moves, self._spaces).menuAction()
        self.menu = fill(
            QMenu("Se&lection", shell.window),
            [self._type, self.insert],
            [*clipboard, *basics],
            [*wraps, self._unwrap, arrange],
            [parent, siblings],
            self._single,
        )
        self._template_menu = fill(QMenu(shell.window), [self.free])
        shell.add_actions("Edit", self.insert, self.menu.menuAction())
        shell.add_actions("App", self.free)
        surface.menu_wanted.connect(self.show_menu)
        self._editor.needs_layout.connect(self._offer_layout)
        for signal in (self._editor.selection_changed, self._editor.changed, shell.workspace.content_changed):
            signal.connect(self._enable)
        self._enable()

    def show_menu(self) -> None:
        (self.menu if self._editor.file else self._template_menu).popup(QCursor.pos())

    def _make(self, title: str, run: Callable[[], object], keys: str) -> QAction:
        action = self._shell.actions.make(title, run, keys)
        # CanvasKeys decides when its key counts.
        action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        action.setShortcutVisibleInContextMenu(True)
        return action

    def _editing(self, title: str, change: Callable[[str, tuple[str, ...]], Edited], keys: str) -> QAction:
        editor = self._editor
        return self._make(
            title, lambda: editor.apply(title, lambda text: change(text, editor.selection)), keys
        )

    def _enable(self) -> None:
        editor, app = self._editor, self._shell.workspace.content.app
        is_layout, chosen = editor.file is not None, [editor.nodes[address] for address in editor.selection]
        is_template = bool(app and not app.plain and not is_layout)
        for action in (*self.anywhere, *self.when_focused):
            action.setEnabled(bool(chosen) or (is_template and action in self.structural))
        for action in self._loose:
            action.setEnabled(is_layout)
        self.paste.setEnabled(not self._shell.workspace.content.project.plain)
        for action in self._single:
            action.setEnabled(len(chosen) == 1)
        for action in self._spaces:
            action.setEnabled(bool(chosen) and all(map(holds_children, chosen)))
        self._unwrap.setEnabled(len(chosen) == 1 and bool(chosen[0].get("children")))
        self._detach.setEnabled(len(chosen) == 1 and chosen[0].get("type") == "block")
        self._type.setEnabled(self._surface.words() is not None)
        self.insert.setEnabled(is_layout or is_template)
        self.free.setEnabled(is_template)

    def _open_insert(self) -> None:
        self._shell.show_page("Layers").setFocus()

    def _offer_layout(self) -> None:
        if self.free.isEnabled():
            self._shell.notify(_TEMPLATE, "Edit freely", self._edit_freely)

    def _edit_freely(self) -> None:
        from designer.detach import detach_app

        shell, content = self._shell, self._shell.workspace.content
        with dialogs.or_tell(shell.window, root=content.project.root):
            detached = detach_app(content.project, content.app) if content.app else None
            if detached and shell.workspace.edits.apply("Edit freely", detached.files):
                self._editor.set_designing(True)
                shell.show_page("Layers")
                shell.notify(" ".join(["Click anything to select it, and drag to move it.", *detached.notes]))

    def _cut(self) -> None:
        copy_selection(self._shell)
        self._editor.apply("Cut", lambda text: remove(text, self._editor.selection))

    def _step_space(self, key: str, by: int) -> None:
        node, choices = self._editor.nodes[self._editor.selection[0]], look_properties()[key].choices
        is_card = node["type"] == "card"
        usual = ("sm" if is_card else "md") if key == "gap" else "md" if is_card else "none"
        index = choices.index(node[key] if node.get(key) in choices else usual) + by
        if 0 <= index < len(choices):
            self._editor.set_property(f"Change the {key}", key, choices[index])

    def _step_selection(self, way: str) -> None:
        editor, order = self._editor, list(self._editor.nodes)
        if not editor.selection:
            editor.select(order[:1])
            return
        at = order.index(address := editor.selection[-1])
        near = {
            "previous": order[:at][-1:],
            "next": order[at + 1 :],
            "parent": ancestors(editor.document, address),
            "child": [child for child, _ in children_of(editor.nodes[address], address)],
        }[way]
        editor.select(near[:1] or [address])

    def _select_siblings(self) -> None:
        editor = self._editor
        parents = ancestors(editor.document, editor.selection[-1]) if editor.selection else []
        parent = next(iter(parents), "root")
        editor.select(address for address, _ in children_of(editor.nodes.get(parent, {}), parent))

    def _rename(self) -> None:
        editor = self._editor

        def use(name: str) -> None:
            editor.set_property("Rename a layer", "name", name or None)

        name = name_of(editor.nodes[editor.selection[0]])
        dialogs.ask_text(self._shell.window, "Rename", "Its name in Layers.", "Rename", name, use)
