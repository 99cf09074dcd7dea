"""The guidelines for what an inline app shows. It is loaded again: on a phone, on a desktop and with large text."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from designer.check.analysis.extra_scenes import try_scenes
from designer.check.context import Context
from designer.check.guidelines.breach import Breach
from designer.host.device import DEVICES
from designer.host.preset import State
from designer.host.scene import Scene
from designer.theme.model import Scheme

_PROBE = "guidelines"
_PHONE = DEVICES["phone"]
_DESKTOP_WIDTH = 700
_MAX_HEIGHT = 500
_MAX_SIZES, _MAX_WEIGHTS = 3, 2
Facts = dict[str, Any]


def page_breaches(context: Context, scenes: Sequence[Scene], directory: str) -> Iterator[Breach]:
    """`scenes` has one for each fixture. The first stands for all where the data matters little."""
    first = scenes[0]
    trials = [(name, _variant(scene, name)) for scene in scenes for name in ("phone", "desktop")]
    trials += [("dark", _variant(first, "desktop", scheme="dark"))]
    if directory == "claude":
        trials += [("loading", _variant(first, "desktop", state="loading"))]
    else:
        trials += [("large", _variant(first, "phone", text_scale=2))]
    # Each is loaded afresh, under a fixture name of its own.
    apart = [
        replace(one, cell=replace(one.cell, fixture=f"{one.cell.fixture} {name}")) for name, one in trials
    ]
    firsts: dict[str, Facts] = {}
    for (name, scene), seen in zip(trials, try_scenes(context, apart, _PROBE), strict=True):
        if seen is None:
            yield Breach("nested-scroll", "The app could not be measured", "unmeasured", severity="review")
            continue
        facts = seen.measured[_PROBE]
        firsts.setdefault(name, facts)
        for breach in _breaches(name, scene, facts):
            yield replace(breach, where=(scene.cell,), device=scene.setting.device)
    if (light := firsts.get("desktop")) and (dark := firsts.get("dark")) and light["colours"]:
        if light["colours"] == dark["colours"]:
            yield Breach(
                "themes", "The app looks the same in the light and the dark scheme", where=(first.cell,)
            )
        if not light["usesHostColours"]:
            yield Breach("host-colours", "The app's colours do not follow the host's", where=(first.cell,))


def _variant(
    scene: Scene, device: str, scheme: Scheme = "light", state: State = "data", text_scale: float = 1
) -> Scene:
    width = _PHONE.width if device == "phone" else _DESKTOP_WIDTH
    return replace(
        scene,
        cell=replace(scene.cell, state=state, width=width, scheme=scheme),
        fixture=scene.fixture if state == "data" else None,
        setting=replace(scene.setting, device=device, display_mode="inline", text_scale=text_scale),
    )


def _breaches(trial: str, scene: Scene, facts: Facts) -> Iterator[Breach]:
    def of_elements(guideline: str, message: str) -> Iterator[Breach]:
        for found in facts["elements"][guideline]:
            yield Breach(guideline, message.format(**found), found["kind"], found["selector"])

    height = facts["height"]
    if trial == "loading":
        yield from of_elements("spinner", "{kind} spins while the app loads")
    if trial == "large":
        yield from of_elements("enlarged-text", "With text at 200% on a phone, {kind} {detail}")
    if trial == "phone":
        yield from of_elements("touch-target", "{kind} is {detail} px on a phone, and needs 44 by 44")
        yield from of_elements("safe-area", "{kind} lies outside the safe area on a phone")
        yield from of_elements("carousel-cards", "In the carousel {kind}, {detail}")
        if height > _PHONE.height:
            yield Breach("phone-height", f"The app is {height} px high on a phone of {_PHONE.height} px")
    if trial == "desktop":
        if height > _MAX_HEIGHT:
            yield Breach("inline-height", f"The app is {height} px high, over {_MAX_HEIGHT}")
        if (cap := scene.preset.container.get("maxHeight")) and height > cap:
            yield Breach("nested-scroll", f"The app is {height} px high, so it scrolls in a frame of {cap}")
        for what, most in (("sizes", _MAX_SIZES), ("weights", _MAX_WEIGHTS)):
            if len(used := facts[what]) > most:
                yield Breach("type-scale", f"The text has {len(used)} {what}: {', '.join(used)}", what)
        for family in facts["fonts"]:
            yield Breach("system-fonts", f"The app brings its own font, {family}", family)
    if trial in ("phone", "desktop"):
        yield from of_elements("nested-scroll", "{kind} scrolls up and down inside the app")
        yield from of_elements("actions", "The card has {detail} actions outside its rows")
        yield from of_elements("navigation", "{kind} leads to other views inside the app")
        yield from of_elements("menus", "{kind} is a menu or a popover")
        yield from of_elements("chat-input", "{kind} looks like a chat's input")
        yield from of_elements("carousel", "The carousel {kind} {detail}")
        yield from of_elements("logo", "{kind} seems to be a logo")
        yield from of_elements("transparent-background", "{kind} has a background of its own")
