"""A rule's second look at an app, in scenes of the rule's own making."""

from collections.abc import Sequence
from dataclasses import replace

from designer.check.context import Context
from designer.check.findings import Unmeasured
from designer.check.observation import Observation
from designer.host.scene import Scene


def try_scenes(context: Context, scenes: Sequence[Scene], probe: str) -> list[Observation | None]:
    """Their cells must differ. None for a scene in which the probe could not measure."""
    if context.browser is None or not scenes:
        return [None] * len(scenes)
    # A batch holds one scene for each width, so the schemes must not meet in one.
    scenes = [
        replace(scene, cell=replace(scene.cell, fixture=f"{scene.cell.fixture} {scene.cell.scheme}"))
        for scene in scenes
    ]
    measured = {
        seen.scene.cell: seen
        for seen in context.browser.observe(scenes, needs=[probe], context=context)
        if not isinstance(seen.measured.get(probe, Unmeasured("")), Unmeasured)
    }
    return [measured.get(scene.cell) for scene in scenes]
