"""Saves the selected node as a block, and detaches an instance so that it can be edited."""

from pathlib import Path

from designer.base.errors import DesignerError
from designer.base.files import read_text
from designer.base.parsing import parse_json
from designer.gui.controls import dialogs
from designer.gui.model.layer_names import name_of
from designer.gui.shell import Shell
from designer.layout.edits.blocks import detach_block, save_as_block
from designer.layout.edits.tree import Edited
from designer.project.templates import BLOCKS

_ABOUT = "Every app of the project can then insert it, and all of them follow its changes."


def _file(shell: Shell, name: str) -> Path:
    return shell.workspace.content.project.root / BLOCKS / f"{name}.json"


def save_block(shell: Shell) -> None:
    editor, root = shell.workspace.layout, shell.workspace.content.project.root
    address = editor.selection[0]

    def use(name: str) -> None:
        (edited, block), file = save_as_block(editor.text, address, name), _file(shell, name)
        if file.exists():
            old, new = (parse_json(text, file).get("params", {}) for text in (read_text(file, root), block))
            if lost := old.keys() - new.keys():
                raise DesignerError(f"other apps may give {name} its {min(lost)}, which this does not show")
            if not dialogs.confirm(
                shell.window, f"Replace {name}?", "Every app that uses it changes.", "Replace"
            ):
                raise DesignerError(f"there is a block named {name} already")
        editor.apply("Save as a block", lambda _text: edited, {file: block})

    dialogs.ask_text(shell.window, "Save as a block", _ABOUT, "Save", name_of(editor.nodes[address]), use)


def detach_instance(shell: Shell) -> None:
    editor, root = shell.workspace.layout, shell.workspace.content.project.root
    address = editor.selection[0]

    def change(text: str) -> Edited:
        file = _file(shell, editor.nodes[address].get("block", ""))
        block = parse_json(read_text(file, root), file)
        if not isinstance(block, dict) or not isinstance(block.get("root"), dict):
            raise DesignerError(f"{file.name} has no root")
        return detach_block(text, address, block)

    editor.apply("Detach from its block", change)
