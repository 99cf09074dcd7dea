"""Data that the app turns into markup. Each string of the fixture is given a marker that does nothing."""

import json
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import Any

from designer.check.analysis.extra_scenes import try_scenes
from designer.check.analysis.json_values import Steps, leaves, path_text
from designer.check.analysis.sweep import WIDEST
from designer.check.context import Context
from designer.check.findings import Fault
from designer.check.observation import Observation
from designer.check.rule import Rule
from designer.host.scene import Scene

PREFIX = "data-designer-marker-"
_MAX_RETRIES = 12
_NAMED = 4


def judge(context: Context, observations: Sequence[Observation]) -> Iterator[Fault]:
    """The first scene of each fixture is tried, and stands for the others."""
    by_fixture: dict[str, list[Scene]] = {}
    for seen in observations:
        if seen.scene.fixture and seen.scene.cell.state in ("data", "updating") and not seen.handshake_fault:
            by_fixture.setdefault(seen.scene.cell.fixture, []).append(seen.scene)
    firsts = [scenes[0] for scenes in by_fixture.values()]
    paths = list(dict.fromkeys(path for scene in firsts for path in _string_paths(scene)))
    numbers = {path: number for number, path in enumerate(paths)}
    found: dict[str, str] = {}
    decided: set[str] = set()
    guilty: dict[str, None] = {}

    def attempt(trials: list[tuple[Scene, Collection[str]]]) -> Iterator[Fault]:
        marked = [_marked(scene, {path: numbers[path] for path in chosen}) for scene, chosen in trials]
        # As one fixture at many widths, they are loaded side by side.
        marked = [
            replace(scene, cell=replace(scene.cell, fixture="marked", state="data", width=WIDEST + at))
            for at, scene in enumerate(marked)
        ]
        for (scene, _), seen in zip(trials, try_scenes(context, marked, "markers"), strict=True):
            if seen is None:
                yield Fault(
                    "The app could not be run with markers in its data", "review", where=(scene.cell,)
                )
                continue
            markup, literal = seen.measured["markers"]["markup"], set(seen.measured["markers"]["literal"])
            # Only our own numbers are looked for, since the page may have attributes that start alike.
            for path, number in numbers.items():
                if str(number) in markup:
                    found.setdefault(path, markup[str(number)])
                    guilty[scene.cell.fixture] = None
                if str(number) in markup or str(number) in literal:
                    decided.add(path)

    yield from attempt([(scene, chosen) for scene in firsts if (chosen := _string_paths(scene))])
    # A marker in a date or a status can keep the rest from being drawn, so those not seen are tried apart.
    if firsts and firsts[0].app.provenance.script:
        unseen = {
            path: scene for scene in reversed(firsts) for path in _string_paths(scene) if path not in decided
        }
        yield from attempt([trial for scene in firsts for trial in _shares(scene, unseen)])
    if found:
        names = [path for path in paths if path in found]
        more = f" and {len(names) - _NAMED} more" if len(names) > _NAMED else ""
        cells = (one.cell for fixture in guilty for one in by_fixture[fixture])
        yield Fault(
            f"The app turns data into markup: {', '.join(names[:_NAMED])}{more}. Set textContent, not innerHTML",
            data={"path": names[0], "paths": names},
            selector=found[names[0]],
            cause="markup",
            where=tuple(cells),
        )


def _payload(scene: Scene) -> Any:
    """A result with no data is shown by its text."""
    result = scene.fixture.result if scene.fixture else None
    return [block.get("text") for block in result["content"]] if result and scene.data is None else scene.data


def _string_paths(scene: Scene) -> list[str]:
    paths = (
        path_text(steps, any_item=True) for steps, value in leaves(_payload(scene)) if isinstance(value, str)
    )
    return list(dict.fromkeys(paths))


def _shares(scene: Scene, unseen: dict[str, Scene]) -> list[tuple[Scene, Collection[str]]]:
    own = [path for path, first in unseen.items() if first is scene]
    if len(_string_paths(scene)) < 2:
        return []
    return [(scene, own[start::_MAX_RETRIES]) for start in range(min(len(own), _MAX_RETRIES))]


def _mark(value: Any, numbers: dict[str, int], steps: Steps = ()) -> Any:
    if isinstance(value, dict):
        return {key: _mark(inner, numbers, (*steps, key)) for key, inner in value.items()}
    if isinstance(value, list):
        return [_mark(inner, numbers, (*steps, at)) for at, inner in enumerate(value)]
    if not isinstance(value, str) or (number := numbers.get(path_text(steps, any_item=True))) is None:
        return value
    # It is an element in text, and an attribute within either kind of quotes. In front, it outlives shortening.
    name = f"{PREFIX}{number}"
    return f"""<wbr {name}>{value}" {name}="' {name}='"""


def _marked(scene: Scene, numbers: dict[str, int]) -> Scene:
    assert scene.fixture
    payload, result = _mark(_payload(scene), numbers), scene.fixture.result
    if result and scene.data is None:
        blocks = [
            block | {"text": text} if text else block
            for block, text in zip(result["content"], payload, strict=True)
        ]
        return replace(scene, fixture=replace(scene.fixture, result={**result, "content": blocks}))
    if result:
        text = [{"type": "text", "text": json.dumps(payload, ensure_ascii=False)}]
        structured = {"structuredContent": payload} if "structuredContent" in result else {}
        result = {**result, "content": text, **structured}
    return replace(scene, fixture=replace(scene.fixture, data=payload, result=result))


RULE = Rule(
    "injection",
    judge_cells=judge,
    advice="Set textContent in place of innerHTML, or escape &, <, > and both kinds of quote first.",
)
