"""A report as one HTML file, with a picture of each element at fault."""

import base64
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from designer.base.files import read_bytes, read_text
from designer.check.context import Context
from designer.check.findings import SEVERITIES, Finding, Report, group_across_apps
from designer.check.guidelines.catalogue import DIRECTORIES, for_a_person
from designer.check.observation import Spot
from designer.check.pressing import describe_unreached
from designer.check.reporting.reports import counted, describe_place, printable, summary
from designer.check.reporting.rules_run import rules_that_ran
from designer.check.rule import what_rules_find
from designer.check.running.cells import Selection, plan
from designer.host.scene import Cell

_TEMPLATE = Path(__file__).with_name("report.html.j2")
# Bounds the time that a report takes and the size of its file.
_MAX_PICTURES, _MAX_DIFFS_OF_AN_APP = 200, 3


@dataclass(frozen=True)
class _Picture:
    caption: str
    png: bytes

    @property
    def url(self) -> str:
        return f"data:image/png;base64,{base64.b64encode(self.png).decode()}"


def as_html(report: Report, context: Context) -> str:
    groups = group_across_apps(report.findings)
    pictures = _close_ups(context, [group[0] for group in groups][:_MAX_PICTURES])
    for number, group in enumerate(groups[:_MAX_PICTURES]):
        if group[0].rule == "visual":
            pictures[number] = [picture for finding in group for picture in _diffs(context, finding)]
    environment = Environment(
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        # What a macro returns is markup already.
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    return environment.from_string(read_text(_TEMPLATE)).render(
        report=report,
        project=context.project.name,
        level=context.level,
        summary=summary(report),
        severities=SEVERITIES,
        groups=groups,
        pictures=pictures,
        passed=_passed(report, context),
        describe_place=describe_place,
        counted=counted,
        meanings=what_rules_find(),
        unreached=list(describe_unreached(report.pressed)),
        directory=DIRECTORIES.get(report.ready),
        for_a_person=for_a_person(report.ready) if report.ready else [],
    )


def _passed(report: Report, context: Context) -> list[str]:
    faulted = {finding.rule for finding in (*report.findings, *(one.finding for one in report.waived))}
    judged = {rule for app in (None, *report.apps) for rule in rules_that_ran(report, app, context)}
    return sorted(judged - faulted)


def _cell_of(finding: Finding) -> Cell:
    """Where the finding's own figures were measured, as nearly as it tells."""
    data = finding.data
    cell = next((one for one in finding.where if one.scheme == data.get("scheme")), finding.where[0])
    cell = replace(cell, **data.get("cell", {}))
    ranges = data.get("widths") or []
    inside = not ranges or any(low <= cell.width <= high for low, high in ranges)
    return cell if inside else replace(cell, width=ranges[0][0])


def _close_ups(context: Context, findings: Sequence[Finding]) -> dict[int, list[_Picture]]:
    wanted: dict[Cell, dict[int, Spot]] = {}
    for number, finding in enumerate(findings):
        if finding.selector and finding.where:
            state = finding.data.get("state")
            spot = Spot(finding.selector, state if state in ("hover", "focus") else "")
            wanted.setdefault(_cell_of(finding), {})[number] = spot
    pictures: dict[int, list[_Picture]] = {}
    for cell, spots in wanted.items() if context.browser else ():
        one = replace(
            context.selection or Selection(),
            apps=[cell.app],
            states=[cell.state],
            widths=[cell.width],
            schemes=[cell.scheme],
            shard=(1, 1),
        )
        scenes = (scene for planned in plan(context.project, one) for scene in planned.scenes)
        scene = next((scene for scene in scenes if scene.cell == replace(cell, steps=())), None)
        scene = scene and replace(scene, cell=cell)
        taken = context.browser.close_ups(scene, list(spots.values())) if scene and context.browser else []
        caption = f"{cell.app} · fixture {cell.fixture} · {cell.state} · {cell.width} px · {cell.scheme}"
        pictures |= {
            number: [_Picture(caption, png)] for number, png in zip(spots, taken, strict=False) if png
        }
    return pictures


def _diffs(context: Context, finding: Finding) -> Iterator[_Picture]:
    root = context.project.root
    for picture in finding.data.get("pictures", ())[:_MAX_DIFFS_OF_AN_APP]:
        if (path := root / picture["diff"]).is_file():
            yield _Picture(f"{picture['baseline']}: accepted, now, and what changed", read_bytes(path, root))
