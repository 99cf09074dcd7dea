"""The layout that is being edited, what is selected in it, and the way by which panels change it."""

import json
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QMimeData, QObject, Signal

from designer.base.errors import DesignerError
from designer.base.files import read_text
from designer.base.parsing import parse_json
from designer.gui.model.content import Content
from designer.gui.model.edits import Edits
from designer.layout.document import compile_layout
from designer.layout.edits.clipboard import paste
from designer.layout.edits.follow import follow
from designer.layout.edits.insert import insert
from designer.layout.edits.properties import set_property
from designer.layout.edits.tree import Edited, Node, Slot, all_nodes, holds_children, slot_for_new
from designer.project.edits import Files
from designer.project.templates import LAYOUT_FILE

# JSON, as `clipboard.copy` gives it. Only `nodes` is required.
NODES_MIME = "application/x-mcp-designer-nodes"
Change = Callable[[str], Edited]


@dataclass(frozen=True)
class Drop:
    """Something that is being dragged over the canvas or the layers."""

    # Shown beside the pointer.
    label: str
    take: Callable[[Slot], object]
    # Whether it can go into the node with this address. The drop line shows only where it can.
    fits: Callable[[str], bool] = lambda _parent: True
    # By component: what takes it when it is dropped on the middle of such a node, given the address.
    onto: Mapping[str, Callable[[str], object]] = field(default_factory=dict)


class LayoutEditor(QObject):
    # The file or its text.
    changed = Signal()
    selection_changed = Signal()
    # The designer has chosen something, as against the selection following an edit.
    picked = Signal()
    mode_changed = Signal()
    # Why an edit was not made, as a sentence.
    refused = Signal(str)
    # An edit was asked of an app that is drawn by a template.
    needs_layout = Signal()

    def __init__(self, edits: Edits, content: Callable[[], Content], parent: QObject) -> None:
        super().__init__(parent)
        self._edits, self._content = edits, content
        # None unless the app is a layout.
        self.file: Path | None = None
        # The last text that was JSON, and its value. A preview changes neither.
        self.text = ""
        self.document: Any = {}
        self.nodes: dict[str, Node] = {}
        self.selection: tuple[str, ...] = ()
        # Design, or else Try.
        self.designing = True
        self._unreadable = False
        # What was selected in each text, by its hash, so that undo and redo bring that back.
        self._selected_in: dict[int, tuple[str, ...]] = {}
        self._readers: list[Callable[[QMimeData], Drop | None]] = [self._read_nodes]

    def select(self, addresses: Iterable[str]) -> None:
        selection = tuple(address for address in dict.fromkeys(addresses) if address in self.nodes)
        if selection != self.selection:
            self.selection = selection
            self.selection_changed.emit()
        if selection:
            self.picked.emit()

    def set_designing(self, designing: bool) -> None:
        if designing != self.designing:
            self.designing = designing
            self.mode_changed.emit()

    def apply(self, label: str, change: Change, files: Files | None = None, *, run: Hashable = None) -> bool:
        """One undo step, with any other `files`. A change that would break the layout is refused."""
        if self.file is None:
            self.needs_layout.emit()
            return False
        try:
            edited = self.attempt(change, check=not files)
        except DesignerError as error:
            # A node's address means nothing to a designer.
            cause = (
                error.problem.cause.partition(": ")[2] if getattr(error, "node", "") else error.problem.cause
            )
            self.refused.emit(f"{cause[:1].upper()}{cause[1:].rstrip('.')}.")
            self.end_preview()
            return False
        return self.write(label, edited, files, run=run)

    def write(self, label: str, edited: Edited, files: Files | None = None, *, run: Hashable = None) -> bool:
        """For what `attempt` has passed."""
        assert self.file
        if edited.text == self.text and not files:
            self.end_preview()
            self.select(edited.selection)
            return True
        self._selected_in[hash(self.text)] = self.selection
        self._selected_in[hash(edited.text)] = edited.selection
        return self._edits.apply(label, {**(files or {}), self.file: edited.text}, run=run)

    def attempt(self, change: Change, *, check: bool = True) -> Edited:
        """Writes nothing, and raises a DesignerError where `apply` would refuse."""
        if self._unreadable or self.file is None:
            raise DesignerError(f"{LAYOUT_FILE} cannot be read. Mend it in Code, or undo")
        edited, content = change(self.text), self._content()
        # A layout that is broken already may need several edits to mend it.
        if edited.checked or not check or any(problem.file == self.file for problem in content.problems):
            return edited
        compile_layout(edited.text, self.file, content.project.root)
        return replace(edited, checked=True)

    def preview(self, change: Change) -> None:
        """Shows a change in the panes until `apply` or `end_preview`."""
        with suppress(DesignerError):
            if self.file:
                self._edits.preview({self.file: self.attempt(change, check=False).text})

    def end_preview(self) -> None:
        if self._edits.previewing:
            self._edits.preview({})

    def set_property(
        self, label: str, key: str, value: Any, width: str = "", *, run: Hashable = None
    ) -> bool:
        """Of the selected nodes."""
        return self.apply(label, lambda text: set_property(text, self.selection, key, value, width), run=run)

    def insert(
        self, label: str, nodes: Sequence[Node], slot: Slot | None = None, files: Files | None = None
    ) -> bool:
        if done := self.apply(label, lambda text: insert(text, slot or self.next_slot(), nodes), files):
            self.picked.emit()
        return done

    def next_slot(self) -> Slot:
        """Where something goes that was given no place: in or after the selection, or at the end."""
        return slot_for_new(self.document, self.selection[-1] if self.selection else "root")

    def holders(self) -> list[str]:
        """The nodes that something can go into. The first of a view always can."""
        return [address for address, node in self.nodes.items() if holds_children(node) or "." not in address]

    def accept_drops(self, read: Callable[[QMimeData], Drop | None]) -> None:
        """`read` is asked once as a drag comes in, and gives None for what is not its own."""
        self._readers.append(read)

    def drop_of(self, dragged: QMimeData) -> Drop | None:
        return next(filter(None, (read(dragged) for read in reversed(self._readers))), None)

    def _read_nodes(self, dragged: QMimeData) -> Drop | None:
        if not dragged.hasFormat(NODES_MIME):
            return None
        copied = json.loads(bytes(dragged.data(NODES_MIME).data()))
        label = copied.get("label", "elements")

        def take(slot: Slot) -> None:
            if self.apply(f"Insert {label}", lambda text: paste(text, slot, copied)):
                self.picked.emit()

        return Drop(label, take)

    def reread(self) -> None:
        content = self._content()
        app = content.app
        file = app.layout_file if app and not app.plain and app.template == "layout" else None
        if self._edits.previewing and file == self.file:
            return
        text, document = ("", {}) if file != self.file else (self.text, self.document)
        try:
            if file and (read := read_text(file, content.project.root)) != text:
                text, document = read, parse_json(read, file)
            self._unreadable = False
        except (DesignerError, OSError):
            self._unreadable = True
        if file != self.file:
            self._selected_in = {}
            self._take(file, text, document, ())
        elif text != self.text:
            followed = (follow(self.document, document, address) for address in self.selection)
            known = self._selected_in.get(hash(text))
            self._take(file, text, document, filter(None, followed) if known is None else known)

    def _take(self, file: Path | None, text: str, document: Any, selection: Iterable[str]) -> None:
        nodes, before = all_nodes(document), self.selection
        self.selection = tuple(address for address in dict.fromkeys(selection) if address in nodes)
        self.file, self.text, self.document, self.nodes = file, text, document, nodes
        self.changed.emit()
        if self.selection != before:
            self.selection_changed.emit()


def nodes_mime(copied: Mapping[str, Any]) -> QMimeData:
    """For a drag or the clipboard. `copied` has `nodes`, and may have a `label`."""
    mime = QMimeData()
    mime.setData(NODES_MIME, json.dumps(copied).encode())
    return mime
