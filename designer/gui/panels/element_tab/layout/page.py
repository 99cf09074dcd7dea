"""The page: follows the selection, and turns a changed value into an edit."""

import json
import math
from functools import partial
from typing import Any

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from designer.gui.controls.binding.chip_box import ChipBox
from designer.gui.controls.binding.controls import Title
from designer.gui.controls.binding.data_menus import Data
from designer.gui.controls.widgets import column
from designer.gui.model.layer_names import name_of
from designer.gui.model.samples import samples_of
from designer.gui.panels.element_tab.layout.entry import Entry, Form
from designer.gui.panels.element_tab.layout.layout_sections import layout_rows
from designer.gui.panels.element_tab.layout.measures import Measures
from designer.gui.panels.element_tab.layout.node_sections import (
    content_rows,
    event_rows,
    handle_rows,
    shared_properties,
    style_rows,
)
from designer.gui.shell import Shell
from designer.layout.edits.tree import Edited, Node, component_of, value_at
from designer.layout.expressions import ROOTS
from designer.layout.menus.patch import patch, with_value
from designer.layout.menus.scopes import scope_of
from designer.layout.model import Keys, keys_of

# The pane's width for each, and the widths at which it holds.
_PANES = {"narrow": (280, range(400)), "wide": (800, range(600, 10_000))}


class PropertiesPage(QWidget):
    # It shows something else now.
    turned = Signal()

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._workspace, self._editor = shell.workspace, shell.workspace.layout
        self.form = Form(shell, self.refresh)
        self.setLayout(column(self.form))
        self._width = ""
        # The file, its text and the selection that the rows were made for.
        self._described: tuple[object, str, tuple[str, ...]] = (None, "", ())
        self._busy = False
        self._measures = Measures(self._workspace, self)
        # The panes are told first.
        self._soon = QTimer(self, singleShot=True)
        self._soon.timeout.connect(self.refresh)
        editor = self._editor
        signals = (
            editor.changed,
            editor.selection_changed,
            self._workspace.view_changed,
            self._measures.changed,
        )
        for signal in (*signals, self._workspace.content_changed, shell.chrome.changed):
            signal.connect(self._refresh_soon)
        self._workspace.closing.connect(self._commit_typing)

    def _commit_typing(self) -> None:
        if (self._editor.file, self._editor.text) == self._described[:2]:
            for box in self._edited_boxes():
                box.commit()

    def _edited_boxes(self) -> list[ChipBox]:
        controls = (row.control for row in self.form.by_key.values())
        return [each for each in controls if isinstance(each, ChipBox) and each.edited]

    def _refresh_soon(self) -> None:
        self._soon.start(0)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self._measures.follow("", "")

    def refresh(self) -> None:
        editor = self._editor
        if self._busy or not self.isVisible() or editor.file is None:
            return
        self._busy = True
        try:
            if (editor.file, editor.selection) != (self._described[0], self._described[2]):
                self._leave()
            self._soon.stop()
            self._described = (editor.file, editor.text, editor.selection)
            with self.form.describing():
                self._describe_nodes() if editor.selection else self._describe_layout()
        finally:
            self._busy = False

    def _leave(self) -> None:
        """What was being typed is saved where it belongs, and never under the next selection."""
        self._commit_typing()
        for box in self._edited_boxes():
            box.discard()
        for row in self.form.by_key.values():
            if not isinstance(row.control, ChipBox):
                row.mistake.hide()
        self.form.switches = {
            key: on for key, on in self.form.switches.items() if key in ("more style", "handles")
        }
        self.turned.emit()

    def _write(self, addresses: tuple[str, ...], name: str, caption: str, path: Keys, value: Any) -> None:
        def change(text: str) -> Edited:
            document = json.loads(text)
            for keys in [keys_of(address) for address in reversed(addresses)] or [()]:
                if isinstance(old := value_at(document, keys), dict):
                    text = patch(text, keys, old, with_value(old, path, value))
            return Edited(text, self._editor.selection)

        if self._editor.file == self._described[0]:
            self.form.apply(f"Set {caption.strip().lower()} of {name}", change)

    def _describe_layout(self) -> None:
        form, document = self.form, self._editor.document
        form.node, form.address = {}, ""
        self._measures.follow("", "")
        app = self._workspace.content.app
        form.add("heading", "", Title).present(app.title if app else "", "nothing is selected")
        if isinstance(document, dict) and "root" in document:
            data = Data(samples_of(self._workspace), ROOTS)
            layout_rows(form, Entry("Layout", document, data, partial(self._write, (), "the layout")))

    def _describe_nodes(self) -> None:
        form, editor, addresses = self.form, self._editor, self._editor.selection
        nodes, alone = [editor.nodes[address] for address in addresses], len(addresses) == 1
        components = [component for node in nodes if (component := component_of(node))]
        if len(components) < len(nodes):
            form.note(
                "unknown", "This element is of a kind that does not exist. Mend it in Code, or delete it."
            )
            return
        form.node, form.address, component = nodes[0], addresses[0], components[0]
        self._measures.follow(form.address if alone else "", self._width)
        name = name_of(form.node) if alone else f"{len(nodes)} elements"
        kinds = ", ".join(dict.fromkeys(each.title for each in components))
        copies = self._measures.copies
        times = "" if copies in (None, 1) else f"shown {copies} times" if copies else "not shown now"
        form.add("heading", "", Title).present(
            name, ", ".join(filter(None, (kinds * (kinds != name), times)))
        )
        data = Data(samples_of(self._workspace), scope_of(editor.document, form.address))
        node = Entry(name, _shared(nodes), data, partial(self._write, addresses, name))
        declared = shared_properties(components)
        content_rows(form, node, declared, alone=alone)
        # What a button does matters more than its style.
        acts_first = component.group == "Input"
        if alone and acts_first:
            event_rows(form, node, component)
        style_rows(form, node, component, declared, self._width, self._set_width, self._contrast_row)
        if alone and not acts_first:
            event_rows(form, node, component)
        if alone:
            handle_rows(form, node)

    def _set_width(self, width: str) -> None:
        self._width, view = width, self._workspace.view
        # Otherwise no pane would show what is changed.
        if width and view.mode not in ("widths", "sheet") and view.width not in _PANES[width][1]:
            self._workspace.set_view(width=_PANES[width][0])
        self.refresh()

    def _contrast_row(self) -> None:
        component, contrast = component_of(self.form.node), self._measures.contrast
        # The others hold words of several colours, which Findings judges.
        if (
            not component
            or component.type not in ("text", "button", "badge")
            or len(self._editor.selection) > 1
        ):
            return
        if contrast is None:
            text, kind = "–", "muted"
        elif contrast.uncertain:
            text, kind = "Over a picture. See Findings", "muted"
        else:
            ratio = f"{math.floor(contrast.ratio * 100) / 100:.2f} : 1"
            passes = contrast.ratio >= contrast.required
            text = f"✓ {ratio}, passes AA" if passes else f"{ratio}, needs {contrast.required:g}"
            kind = "good" if passes else "mistake"
        self.form.note("contrast", text, kind, "Contrast")


def _shared(nodes: list[Node]) -> Node:
    """What they have in common. A value in which they differ shows as not set."""
    shared: Node = {}
    for key, value in nodes[0].items():
        values = [node.get(key) for node in nodes]
        if all(each == value for each in values):
            shared[key] = value
        elif key in _PANES and all(isinstance(each, dict) for each in values):
            shared[key] = _shared([node[key] for node in nodes])
    return shared
