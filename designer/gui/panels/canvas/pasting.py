"""Pastes whatever the clipboard holds: elements, data, a picture, files or plain words."""

import json
import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from PySide6.QtCore import QMimeData, QUrl
from PySide6.QtGui import QGuiApplication

from designer.gui.shell import Shell
from designer.layout.edits.clipboard import copy, paste
from designer.layout.edits.tree import Slot, slot_of

# Marks the clipboard's text as nodes. As text they can go to another window, or into a message.
_COPIED = "mcp-designer"
_SVG = re.compile(r"\s*(<\?xml[^>]*>\s*)?<svg\b")
# JSON, or cells from a spreadsheet.
_DATA = re.compile(r'\s*(\{\s*"|\[\s*[{\["\d]|[^\n]*\t[^\n]*\n[^\n]*\t)')
_MOST_TEXT = 5000


def copy_selection(shell: Shell) -> None:
    editor = shell.workspace.layout
    copied = {_COPIED: "nodes", **copy(editor.text, editor.selection)}
    QGuiApplication.clipboard().setText(json.dumps(copied, ensure_ascii=False))


def paste_clipboard(shell: Shell) -> None:
    editor, clipboard = shell.workspace.layout, QGuiApplication.clipboard()
    held, text = clipboard.mimeData(), clipboard.text().replace("\r\n", "\n")
    copied = _copied_in(text)
    if copied is None and _DATA.match(text):
        shell.commands.take_data(text)
    elif editor.file is None:
        editor.needs_layout.emit()
    elif copied:
        _paste_nodes(shell, copied)
    elif held and (drop := editor.drop_of(held)):
        drop.take(editor.next_slot())
    elif _SVG.match(text):
        _paste_picture(shell, "picture.svg", text.encode())
    elif not (image := clipboard.image()).isNull():
        from designer.web.offscreen.camera import as_png

        _paste_picture(shell, "picture.png", as_png(image))
    elif 0 < len(text := text.strip()) <= _MOST_TEXT:
        from designer.infer.bindings import literal

        editor.insert("Paste a text", [{"type": "text", "text": literal(text)}])
    else:
        shell.notify("That is too long for a text." if text else "Copy an element, a picture or data first.")


def _paste_nodes(shell: Shell, copied: dict[str, Any]) -> None:
    editor = shell.workspace.layout
    slot, last = editor.next_slot(), editor.selection[-1] if editor.selection else "root"
    # What was just copied is pasted beside itself, and not into itself.
    if editor.nodes.get(last) in copied["nodes"] and (before := slot_of(editor.document, last)):
        slot = Slot(before.parent, before.index + 1, before.key)
    editor.apply("Paste", lambda old: paste(old, slot, copied))


def _paste_picture(shell: Shell, name: str, content: bytes) -> None:
    """As if its file had been dropped."""
    editor, dropped = shell.workspace.layout, QMimeData()
    with TemporaryDirectory() as folder:
        (file := Path(folder) / name).write_bytes(content)
        dropped.setUrls([QUrl.fromLocalFile(file)])
        if drop := editor.drop_of(dropped):
            drop.take(editor.next_slot())


def _copied_in(text: str) -> dict[str, Any] | None:
    try:
        copied = json.loads(text) if text.startswith(f'{{"{_COPIED}"') else None
    except ValueError:
        return None
    nodes = copied.get("nodes") if copied else None
    return copied if isinstance(nodes, list) and all(isinstance(node, dict) for node in nodes) else None
