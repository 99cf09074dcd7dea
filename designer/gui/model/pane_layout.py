"""Puts on the board the panes that a view asks for."""

from collections.abc import Iterator
from dataclasses import replace

from designer.base.limits import MAX_WIDTH, MIN_WIDTH
from designer.gui.model.content import Content
from designer.gui.model.view import View
from designer.host.container import offered_modes
from designer.host.device import DEVICES
from designer.host.preset import Preset, load_preset, preset_names
from designer.project.variants import exported_variant
from designer.web.preview.board import Board, Slot

# The conversation's width under a host that names none.
_COLUMN = 640


def arrange(board: Board, view: View, content: Content) -> None:
    board.set_look(
        # Variants share one width, as hosts do.
        mode="hosts" if view.mode == "variants" else view.mode,
        zoom=view.zoom,
        widths=_widths(content, content.preset if view.mode != "hosts" else None),
        widthRange=(MIN_WIDTH, MAX_WIDTH),
        placeholder=_placeholder(content),
    )
    slots = {"chat": _in_chat, "hosts": _hosts, "variants": _variants}.get(view.mode, _states_by_widths)
    board.show(list(slots(view, content)))
    board.bridge.flush()


def _widest(content: Content, preset: Preset | None) -> int:
    """A standalone page is in no host's column."""
    in_host = preset and content.built and not content.built.provenance.is_page
    cap = content.setting.max_width or (preset.max_width if preset and in_host else None)
    return max(cap or MAX_WIDTH, MIN_WIDTH)


def _widths(content: Content, preset: Preset | None) -> list[int]:
    return sorted({min(width, _widest(content, preset)) for width in content.project.widths})


def _states_by_widths(view: View, content: Content) -> Iterator[Slot]:
    widest = _widest(content, content.preset)
    widths = [min(view.width, widest)] if view.mode == "single" else _widths(content, content.preset)
    for state in content.preset.states if view.mode == "sheet" else (view.state,):
        for width in widths:
            if scene := content.scene(state, width, view.scheme):
                key = {"single": "single", "widths": str(width), "sheet": f"{state} {width}"}[view.mode]
                row = state.capitalize() if view.mode == "sheet" else ""
                yield Slot(key, scene, row, f"{width} px, the widest" if width == widest else "")


def _in_chat(view: View, content: Content) -> Iterator[Slot]:
    widest = _widest(content, content.preset)
    for name, device in DEVICES.items():
        width = min(device.width or content.preset.max_width or _COLUMN, widest)
        on_device = replace(content, setting=replace(content.setting, device=name))
        if not (scene := on_device.scene(view.state, width, view.scheme)):
            continue
        caption = f"{device.title} · {width} px"
        if scene.app.provenance.is_page:
            # It is a conversation itself.
            yield Slot(f"page {name}", scene, caption=caption)
            continue
        chat = {
            "device": name,
            "title": content.app.title if content.app else scene.app.name,
            "answered": view.state == "data",
            "enlarges": "fullscreen" in offered_modes(scene),
        }
        yield Slot(f"chat {name}", scene, caption=caption, chat=chat)


def _hosts(view: View, content: Content) -> Iterator[Slot]:
    for preset in map(load_preset, preset_names()):
        width = min(view.width, _widest(content, preset))
        if preset.recorded and (scene := content.scene(view.state, width, view.scheme, preset)):
            yield Slot(preset.name, scene, caption=preset.title + (f", {width} px" * (width < view.width)))


def _variants(view: View, content: Content) -> Iterator[Slot]:
    width = min(view.width, _widest(content, content.preset))
    exported = exported_variant(content.app) if content.app else ""
    for name, built in content.variants:
        marks = [*["exported"] * (name == exported), *["editing"] * (built is content.built)]
        caption = " · ".join([name, *marks]) if len(content.variants) > 1 else f"{width} px"
        if scene := replace(content, built=built).scene(view.state, width, view.scheme):
            yield Slot(f"variant {name}", scene, caption=caption)


def _placeholder(content: Content) -> str:
    if content.app:
        return "This app cannot be shown until the problem below is mended."
    return "This project has no apps yet.\nPaste some data, or add one with the + beside Apps."
