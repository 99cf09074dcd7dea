"""What is selected and outlined in the panes, and what they measure of it."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from designer.styling.element import Element, Rewrite, Variable, read_element, read_origin
from designer.theme.colour import parse_colour
from designer.web.preview.board import Board
from designer.web.preview.pane import Pane
from designer.web.preview.probe_calls import ProbeResult

_PROBE = "inspect"


class Inspection(QObject):
    changed = Signal()
    picked = Signal()
    # With a Rewrite, as its text box opens and once its text is entered.
    rewriting = Signal(object)
    rewritten = Signal(object)

    def __init__(self, board: Board, parent: QObject) -> None:
        super().__init__(parent)
        self.picking = False
        self.element: Element | None = None
        self.variables: tuple[Variable, ...] = ()
        self._board, self._scale = board, 1.0
        self._selected = self._marked = ""
        self._reveal = self._narrow = self._watched = False
        # The slot in which the element was picked, and the panes that have an overlay.
        self._key = ""
        self._drawn: set[str] = set()
        self._soon = QTimer(self, singleShot=True, interval=20)
        self._soon.timeout.connect(self._refresh)
        board.changed.connect(self._refresh_soon)
        board.told.connect(self._hear)

    def set_picking(self, picking: bool) -> None:
        self.picking = picking
        self._marked = ""
        self.select(self._selected if picking else "")
        self.changed.emit()

    def watch(self, watched: bool) -> None:
        """Whether somebody shows the page's variables, which are measured even with nothing selected."""
        self._watched = watched
        self._refresh_soon()

    def set_scale(self, scale: float) -> None:
        self._scale = scale
        self._refresh_soon()

    def measure_narrowest(self, narrow: bool) -> None:
        self._narrow = narrow
        self._refresh_soon()

    def select(self, place: str) -> None:
        self._selected = place
        if not place and self.element:
            self.element = None
            self.changed.emit()
        self._refresh_soon()

    def mark(self, selector: str | None) -> None:
        """Outlines a finding's elements, and scrolls to the first."""
        self._marked, self._reveal = selector or "", bool(selector)
        self._refresh_soon()

    def step(self, way: str) -> None:
        if pane := self._measured_pane():
            step = {"place": self._selected, "way": way}
            pane.ask(_PROBE, "step", step, lambda answer: self.select(answer.value or ""))

    def rewrite(self) -> None:
        if self._selected and (pane := self._measured_pane()):
            self._board.view.setFocus()
            pane.ask(_PROBE, "rewrite", self._selected)

    def stop_rewriting(self) -> None:
        for pane in self._board.panes.values():
            if not pane.stopped:
                pane.ask(_PROBE, "stopRewriting", None)

    def _measured_pane(self) -> Pane | None:
        panes = {key: pane for key, pane in self._board.panes.items() if not pane.stopped}
        narrowest = min(panes.values(), key=lambda pane: pane.scene.cell.width, default=None)
        return narrowest if self._narrow else panes.get(self._key, narrowest)

    def _refresh_soon(self) -> None:
        if not self._soon.isActive():
            self._soon.start()

    def _refresh(self) -> None:
        if not self._board.ready:
            return
        active = self.picking or bool(self._selected or self._marked)
        wanted = {"picking": self.picking, "selected": self._selected, "marked": self._marked}
        for pane in self._board.panes.values():
            if not pane.stopped and (active or pane.host in self._drawn):
                pane.ask(_PROBE, "show", wanted | {"reveal": self._reveal, "scale": self._scale})
                self._reveal = False
        self._drawn = {pane.host for pane in self._board.panes.values() if active}
        if (one := self._measured_pane()) and (
            self._selected or (self._watched and one.scene.app.provenance.is_foreign)
        ):
            one.ask(_PROBE, "describe", self._selected, partial(self._take, one, self._selected))

    def _take(self, pane: Pane, place: str, answer: ProbeResult) -> None:
        if answer.error or place != self._selected:
            return
        seen, scene = answer.value, pane.scene
        canvas = parse_colour(scene.preset.canvas[scene.cell.scheme])
        element = read_element(seen["element"], canvas) if seen["element"] else None
        variables = tuple(
            Variable(one["name"], one["value"], read_origin(one["origin"])) for one in seen["variables"]
        )
        if (element, variables) != (self.element, self.variables):
            self.element, self.variables = element, variables
            self.changed.emit()

    def _hear(self, pane: Pane, probe: str, details: dict[str, Any]) -> None:
        if probe != _PROBE:
            return
        if details["type"] == "selected":
            self._key = next((key for key, other in self._board.panes.items() if other is pane), "")
            self._marked = ""
            self.select(details["place"])
            self.picked.emit()
        else:
            rewrite = Rewrite(details["before"], details["text"], details["option"], details["field"])
            rewrite = replace(rewrite, status=details["status"])
            signal = self.rewriting if details["type"] == "rewriting" else self.rewritten
            pane.ask("fields", "shown", None, lambda shown: signal.emit(replace(rewrite, shown=shown.value)))
