"""Saves a picture and the visible text of each cell."""

from dataclasses import astuple
from pathlib import Path

from designer.base.files import write_atomically
from designer.check.findings import Report
from designer.check.judging import Judge
from designer.check.observation import Browser
from designer.check.rule import all_rules
from designer.check.running.cells import Selection, plan
from designer.check.running.run import Progress
from designer.project.model import Project


def save_shots(
    project: Project, selection: Selection, browser: Browser, out: Path, progress: Progress
) -> Report:
    """The report counts the pictures, and gives the reason for any that are blank or missing."""
    judge = Judge(project, all_rules())
    total = sum(len(planned.scenes) for planned in plan(project, selection))
    done = saved = 0
    for planned in plan(project, selection):
        for seen in browser.observe(planned.scenes, pictures=True):
            done += 1
            progress(done, total)
            if not seen.exists:
                continue
            judge.cell(seen)
            if not seen.stopped:
                name = ".".join(map(str, astuple(seen.scene.cell)))
                write_atomically(out / f"{name}.png", seen.png)
                write_atomically(out / f"{name}.txt", f"{seen.text}\n".encode(errors="replace"))
                saved += 1
    return Report(saved, judge.findings())
