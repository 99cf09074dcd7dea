"""Saves a picture and the visible text of each cell."""

from pathlib import Path

from designer.base.outputs import Written, refuse_overwrite, remembered_owner, write_remembered
from designer.check.findings import Report
from designer.check.judging import Judge
from designer.check.observation import Browser
from designer.check.rule import all_rules
from designer.check.running.cells import Selection, plan
from designer.check.running.run import Progress
from designer.host.scene import Cell
from designer.project.model import Project

_ENDINGS = (".png", ".txt")
# A picture and its text come as a pair.
_owner_of = remembered_owner(lambda path, _: all(path.with_suffix(ending).exists() for ending in _ENDINGS))


def save_shots(
    project: Project, selection: Selection, browser: Browser, out: Path, progress: Progress
) -> Report:
    return write_shots(project, selection, browser, out, progress)[0]


def write_shots(
    project: Project,
    selection: Selection,
    browser: Browser,
    out: Path,
    progress: Progress,
    *,
    force: bool = False,
) -> tuple[Report, Written]:
    """The report counts the pictures, and gives the reason for any that are blank or missing."""
    judge = Judge(project, all_rules())
    cells = [scene.cell for planned in plan(project, selection) for scene in planned.scenes]
    if not force:
        refuse_overwrite(dict.fromkeys(path for cell in cells for path in _paths(out, cell)), out, _owner_of)
    files: dict[Path, bytes] = {}
    done = 0
    for planned in plan(project, selection):
        for seen in browser.observe(planned.scenes, pictures=True):
            done += 1
            progress(done, len(cells))
            if not seen.exists:
                continue
            judge.cell(seen)
            if not seen.stopped:
                picture, text = _paths(out, seen.scene.cell)
                files |= {picture: seen.png, text: f"{seen.text}\n".encode(errors="replace")}
    written = write_remembered(files, out, _owner_of, force=force) if files else Written()
    return Report(len(files) // len(_ENDINGS), judge.findings()), written


def _paths(out: Path, cell: Cell) -> list[Path]:
    name = f"{cell.app}.{cell.fixture}.{cell.state}.{cell.width}.{cell.scheme}"
    return [out / (name + ending) for ending in _ENDINGS]
