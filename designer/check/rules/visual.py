"""A cell that differs from its accepted picture, where the project keeps baselines."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from designer.base.errors import DesignerError, shown_path
from designer.base.files import read_bytes, visible
from designer.check.context import Context
from designer.check.findings import Fault
from designer.check.observation import Observation
from designer.check.rule import Rule
from designer.host.scene import Scene
from designer.project.edits import write_files
from designer.project.model import BASELINES

if TYPE_CHECKING:
    from designer.check.analysis.pictures import Difference

_DIFFS = "diff"


def _folder(context: Context, app: str) -> Path:
    return context.project.root / BASELINES / app


def _baseline(context: Context, scene: Scene) -> Path:
    cell, host = scene.cell, scene.preset.name
    parts = [
        cell.fixture,
        cell.state,
        cell.width,
        cell.scheme,
        *[host] * (host != context.project.host),
        "png",
    ]
    return _folder(context, cell.app) / ".".join(map(str, parts))


def _diff_of(baseline: Path) -> Path:
    return baseline.parent / _DIFFS / baseline.name


def judge(context: Context, observations: Sequence[Observation]) -> Iterator[Fault]:
    """The pictures are of fresh loads, so that they do not depend on which other rules have been at the page."""
    if context.browser is None:
        return
    root, scenes = context.project.root, [seen.scene for seen in observations]
    known = [scene for scene in scenes if context.accept or _baseline(context, scene).exists()]
    unseen = {scene.cell: scene for scene in scenes}
    changed: list[tuple[Scene, Difference]] = []
    for seen in context.browser.observe(known, pictures=True) if known else ():
        if not seen.png:
            continue
        del unseen[seen.scene.cell]
        baseline = _baseline(context, seen.scene)
        found = None if context.accept else _compare(baseline, seen.png, root)
        files: dict[Path, str | bytes | None] = {baseline: seen.png} if context.accept else {}
        if found:
            changed.append((seen.scene, found))
            files |= {_diff_of(baseline): found.png, _diff_of(baseline).with_name(".gitignore"): "*\n"}
        elif _diff_of(baseline).exists():
            files[_diff_of(baseline)] = None
        write_files(files, root)
    if changed:
        yield _fault(context, changed)
    if unseen:
        message = "There is no accepted picture to compare with. Look at these cells, then run check --accept"
        yield Fault(message, "review", cause="no baseline", where=tuple(unseen))


def _compare(baseline: Path, png: bytes, root: Path) -> "Difference | None":
    if (accepted := read_bytes(baseline, root)) == png:
        return None
    # Imported here because most runs decode no picture.
    from designer.check.analysis.pictures import difference

    try:
        return difference(accepted, png)
    except ValueError as error:
        raise DesignerError(f"{error}. Restore it, or run check --accept", baseline) from error


def _fault(context: Context, changed: "Sequence[tuple[Scene, Difference]]") -> Fault:
    def shown(path: Path) -> str:
        return shown_path(path, context.project.root)

    pictures = [
        {
            "baseline": shown(_baseline(context, scene)),
            "diff": shown(_diff_of(_baseline(context, scene))),
            "pixels": found.pixels,
            "box": list(found.box),
        }
        for scene, found in sorted(changed, key=lambda pair: -pair[1].pixels)
    ]
    worst = max((found for _, found in changed), key=lambda found: found.pixels)
    heights = worst.old_size[1], worst.new_size[1]
    resized = ", and its height went from {} to {} px".format(*heights) * (heights[0] != heights[1])
    message = (
        f"The app differs from its accepted picture in {worst.pixels:,} pixels{resized}. "
        f"See {pictures[0]['diff']}, and run check --accept if the change is meant"
    )
    where = tuple(scene.cell for scene, _ in changed)
    return Fault(message, data={**pictures[0], "pictures": pictures}, cause="differs", where=where)


RULE = Rule(
    "visual",
    judge_cells=judge,
    wanted=lambda context, app: context.accept or bool(visible(_folder(context, app), "*.png")),
    reads=lambda context, app: visible(_folder(context, app), "*.png"),
    advice="Look at the pictures. If they are right, run check --accept, and otherwise undo the change.",
)
