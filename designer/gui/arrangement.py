"""Puts on the board the panes that a view asks for."""

from designer.base.limits import MAX_WIDTH, MIN_WIDTH
from designer.gui.content import Content
from designer.gui.view import View
from designer.web.board import Board, Slot


def arrange(board: Board, view: View, content: Content) -> None:
    states = content.preset.states if view.mode == "sheet" else (view.state,)
    widths = (view.width,) if view.mode == "single" else content.project.widths
    slots = []
    for state in states:
        for width in widths:
            if scene := content.scene(state, width, view.scheme):
                key = {"single": "single", "widths": str(width), "sheet": f"{state} {width}"}[view.mode]
                slots.append(Slot(key, scene, state.capitalize() if view.mode == "sheet" else ""))
    board.set_look(
        mode=view.mode,
        zoom=view.zoom,
        widths=content.project.widths,
        widthRange=(MIN_WIDTH, MAX_WIDTH),
        placeholder=_placeholder(content),
    )
    board.show(slots)
    board.bridge.flush()


def _placeholder(content: Content) -> str:
    if content.app:
        return "This app cannot be shown until the problem above is mended."
    return "This project has no apps yet.\nAdd one with the + beside Apps."
