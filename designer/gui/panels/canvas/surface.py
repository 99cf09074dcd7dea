"""Tells the panes what is selected, and turns what the pointer does in them into edits."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from designer.base.errors import DesignerError
from designer.gui.controls.widgets import sentence
from designer.gui.model.languages import Translation, translation_shown
from designer.gui.model.layer_names import name_of, pieces_of
from designer.gui.model.layout_editor import Drop
from designer.gui.shell import Shell
from designer.languages.tags import name_of as language_name
from designer.layout.catalogue import look_properties
from designer.layout.edits.clipboard import copy, paste
from designer.layout.edits.move import move, refusals
from designer.layout.edits.properties import set_property
from designer.layout.edits.tree import Slot, component_of, holds_children, slot_of
from designer.theme.values import to_pixels
from designer.web.preview.pane import Pane
from designer.web.preview.probe_calls import ProbeResult

PROBE = "canvas"
_NARROW, _WIDE = 400, 600
# Enough for a pane to take clicks.
_ANOTHER_LAYOUT = {"root": {"name": "", "type": "", "count": None}}
# The state in which each of a layout's views shows.
_STATES = {"loading": "loading", "empty": "empty", "error": "error"}


class Surface(QObject):
    menu_wanted = Signal()

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell.window)
        self._shell, self._workspace = shell, shell.workspace
        self._board, self._editor = shell.workspace.board, shell.workspace.layout
        # What has come in by a drag.
        self.drop: Drop | None = None
        # While a text box is open in a pane: the node, the property and the text before.
        self.typing: tuple[str, str, str] | None = None
        # Where the text goes, if the canvas shows another language than the layout's.
        self._translation: Translation | None = None
        self._hovered, self._show_hidden = "", False
        # The pane that was last clicked, and what each pane was last told.
        self._leader = ""
        self._told: dict[str, dict[str, Any]] = {}
        self._nodes: dict[str, dict[str, Any]] | None = None
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._refresh)
        self._editor.changed.connect(self._forget_nodes)
        self._editor.selection_changed.connect(self._show_its_state)
        self._editor.refused.connect(shell.notify)
        for signal in (self._editor.mode_changed, self._workspace.view_changed, self._board.changed):
            signal.connect(self._refresh_soon)
        self._board.told.connect(self._hear)

    @property
    def active(self) -> bool:
        return self._editor.file is not None and self._editor.designing

    def panes(self) -> list[Pane]:
        """Those that show this layout. Others may show a variant of it."""
        return [
            pane for pane in self._board.panes.values() if not pane.stopped and not self._other_variant(pane)
        ]

    def _other_variant(self, pane: Pane) -> str:
        content = self._workspace.content
        shown = next((name for name, built in content.variants if built is pane.scene.app), "")
        return "" if pane.scene.app is content.built else shown

    def hover(self, address: str) -> None:
        if address != self._hovered:
            self._hovered = address
            self._refresh_soon()

    def show_hidden(self, shown: bool) -> None:
        self._show_hidden = shown
        self._refresh_soon()

    def words(self) -> tuple[str, str] | None:
        """The selected node's address and the property that typing changes, if it has one."""
        editor = self._editor
        if len(editor.selection) != 1:
            return None
        node = editor.nodes[address := editor.selection[0]]
        declared = component.properties if (component := component_of(node)) else {}
        if self._is_tab(address):
            return address, "label"
        # The label of a stack or a card is only for screen readers.
        if holds_children(node) and not {"dialog", "disclosure"} & {node["type"]}:
            return None
        return next(((address, key) for key in ("text", "label") if key in declared), None)

    def start_typing(self) -> None:
        if (words := self.words()) and (pane := self._leading_pane()) and not self.typing:
            self._editor.set_designing(True)
            self._refresh()
            address, key = words
            before = str(self._editor.nodes[address].get(key, ""))
            try:
                self._translation = translation_shown(content := self._workspace.content, before)
                before = self._translation.text(content) if self._translation else before
            except DesignerError as error:
                self._shell.notify(
                    sentence(error.problem), "Open Words", partial(self._shell.show_page, "Words")
                )
                return
            self.typing = (address, key, before)
            self._board.view.setFocus()
            asked = {"address": address, "pieces": pieces_of(before), "isTab": self._is_tab(address)}
            pane.ask(PROBE, "type", asked, self._check_typing)

    def escape(self) -> None:
        """Ends a drag, or else the selection."""
        if pane := self._leading_pane():
            pane.ask(PROBE, "cancel", None, lambda answer: None if answer.value else self._editor.select(()))

    def move_drop(self, moved: Sequence[str]) -> Drop:
        barred = refusals(self._editor.document, moved)
        return Drop(self.label(moved), partial(self.move, moved), lambda parent: parent not in barred)

    def move(self, moved: Sequence[str], slot: Slot) -> None:
        self._editor.apply(f"Move {self.label(moved)}", lambda text: move(text, moved, slot))

    def label(self, addresses: Sequence[str]) -> str:
        return (
            name_of(self._editor.nodes[addresses[0]]) if len(addresses) == 1 else f"{len(addresses)} elements"
        )

    def _is_tab(self, address: str) -> bool:
        slot = slot_of(self._editor.document, address)
        parent = component_of(self._editor.nodes[slot.parent]) if slot else None
        return bool(parent and parent.labels_children)

    def _check_typing(self, answer: ProbeResult) -> None:
        if not answer.value:
            self.typing = None

    def _leading_pane(self) -> Pane | None:
        panes = self.panes()
        view = self._editor.selection[0].partition(".")[0] if self._editor.selection else "root"
        showing = [pane for pane in panes if pane.scene.cell.state == _STATES.get(view, "data")] or panes
        clicked = next((pane for pane in panes if pane.host == self._leader), None)
        return clicked or next(iter(showing), None)

    def _forget_nodes(self) -> None:
        self._nodes = None
        self._refresh_soon()

    def _show_its_state(self) -> None:
        self._refresh_soon()
        if self._editor.selection and (view := self._workspace.view).mode != "sheet":
            state = _STATES.get(self._editor.selection[0].partition(".")[0], "data")
            if state != _STATES.get(view.state, "data"):
                QTimer.singleShot(0, self, partial(self._workspace.set_view, state=state))

    def _refresh_soon(self) -> None:
        if (self._editor.file or self._told) and not self._soon.isActive():
            self._soon.start()

    def _refresh(self) -> None:
        if not self._board.bridge.ready:
            self._told, self.typing = {}, None
            return
        if self._nodes is None:
            self._nodes = {
                address: {
                    "name": name_of(node),
                    "type": node.get("type"),
                    "count": len(node.get("children") or ()) if holds_children(node) else None,
                }
                for address, node in self._editor.nodes.items()
            }
        leader, told, self._told = self._leading_pane(), self._told, {}
        if self.typing and not (leader and leader.host in told):
            self.typing = None
        for pane in self._board.panes.values():
            if pane.stopped or (self._editor.file is None and pane.host not in told):
                continue
            wanted = {
                "nodes": self._nodes if self.active else {},
                "selection": self._editor.selection if self.active else (),
                "hovered": self._hovered,
                "leads": pane is leader,
                "showHidden": self._show_hidden,
                "scale": self._workspace.scale,
                "spaces": self._spaces(),
            }
            if self.active and self._other_variant(pane):
                wanted |= {"nodes": _ANOTHER_LAYOUT, "selection": (), "hovered": ""}
            if self._editor.file:
                self._told[pane.host] = wanted
            # With no news it is still asked, since it may show a new load of the app.
            news = None if wanted == told.get(pane.host) else wanted
            pane.ask(PROBE, "show", news, partial(self._take_answer, pane.host))

    def _spaces(self) -> dict[str, float | None]:
        theme = self._workspace.content.theme
        tokens = theme.tokens[self._workspace.view.scheme] if theme else {}
        gaps = {name: tokens.get(f"gap-{name}") for name in look_properties()["gap"].choices}
        return {name: to_pixels(token.css) for name, token in gaps.items() if token}

    def _take_answer(self, host: str, answer: ProbeResult) -> None:
        # After an error the board's next change brings another try.
        if not answer.value and host in self._told:
            del self._told[host]
            if not answer.error:
                self._refresh_soon()

    def _hear(self, pane: Pane, probe: str, told: dict[str, Any]) -> None:
        if probe != PROBE or self._editor.file is None:
            return
        if variant := self._other_variant(pane):
            if told["type"] != "select":
                return
            self._workspace.set_view(variant=variant)
        self._leader = pane.host
        self._refresh_soon()
        slot = Slot(**told["slot"]) if told.get("slot") else None
        if told.get("reason"):
            self._shell.notify(told["reason"])
        # The file may have changed since the pane was told of it.
        if not {*told.get("moved", ()), *([slot.parent] if slot else ())} <= self._editor.nodes.keys():
            return
        match told["type"]:
            case "select":
                self._select(told["address"], adds=told["adds"])
            case "open":
                self.start_typing()
            case "typed":
                self._take_text(told["text"])
            case "menu":
                self.menu_wanted.emit()
            case "adjust":
                self._adjust(told["stage"], told["key"], told["value"], told["width"])
            case "lift":
                barred = refusals(self._editor.document, told["moved"])
                reasons = {address: f"{reason.capitalize()}." for address, reason in barred.items()}
                dragged = {"label": self.label(told["moved"]), "moved": told["moved"], "barred": reasons}
                pane.ask(PROBE, "drag", {"dragged": dragged | {"onto": []}, "fromHere": True})
            case "move" if slot and told.get("copies"):
                label = f"Duplicate {self.label(told['moved'])}"
                self._editor.apply(label, lambda text: paste(text, slot, copy(text, told["moved"])))
            case "move" if slot:
                self.move(told["moved"], slot)
            case "drop" if self.drop:
                self._take_drop(self.drop, slot, told.get("onto", ""))

    def _select(self, address: str, *, adds: bool) -> None:
        before = self._editor.selection if adds else ()
        self._editor.select(
            [one for one in before if one != address] if address in before else [*before, address]
        )

    def _take_drop(self, drop: Drop, slot: Slot | None, onto: str) -> None:
        self.drop = None
        self._board.view.setFocus()
        if node := self._editor.nodes.get(onto):
            drop.onto[node["type"]](onto)
        elif slot:
            drop.take(slot)

    def _take_text(self, text: str | None) -> None:
        typing, self.typing = self.typing, None
        if typing and text is not None and text != typing[2] and typing[0] in self._editor.nodes:
            address, key, _ = typing
            if self._translation:
                self._translate(self._translation, text)
            else:
                self._editor.apply("Change a text", lambda old: set_property(old, [address], key, text))

    def _translate(self, translation: Translation, text: str) -> None:
        language = language_name(translation.tag)
        try:
            files = translation.files(self._workspace.content, text)
        except DesignerError as error:
            self._shell.notify(f"Not saved: {error.problem.cause}.")
            return
        if self._workspace.edits.apply(f"Change {language} text", files):
            self._shell.notify(f"Saved as the {language} text. The other languages are as they were.")

    def _adjust(self, stage: str, key: str, value: str | int, pane_width: int) -> None:
        """A value that this pane's width has of its own is the one that changes."""
        editor, band = (
            self._editor,
            "narrow" if pane_width < _NARROW else "wide" if pane_width >= _WIDE else "",
        )
        if stage == "cancel" or len(editor.selection) != 1:
            editor.end_preview()
            return
        width = band if key in (editor.nodes[editor.selection[0]].get(band) or ()) else ""
        if stage == "apply":
            editor.set_property(f"Change the {key}", key, value, width)
        else:
            editor.preview(lambda text: set_property(text, editor.selection, key, value, width))
