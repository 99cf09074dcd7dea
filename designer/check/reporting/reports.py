"""A report as text and as JSON."""

import json
import re
from collections.abc import Sequence
from typing import Any

from designer.base.parsing import pretty_json
from designer.check.findings import Finding, Report, Waived, group_across_apps
from designer.check.guidelines.catalogue import DIRECTORIES, for_a_person
from designer.check.pressing import describe_unreached
from designer.host.scene import Cell
from designer.project.steps import describe_steps, step_from_json

REPORT_FORMAT = 1
_WHERE = ("fixture", "state", "width", "scheme")


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def summary(report: Report) -> str:
    counts = [counted(report.count(kind), kind) for kind in ("error", "warning") if report.count(kind)]
    counts += [f"{report.count('review')} to review"] if report.count("review") else []
    waived = f" ({len(report.waived)} waived)" if report.waived else ""
    return f"{', '.join(counts) or 'No findings'} in {counted(report.cells, 'cell')}{waived}"


def describe_place(group: Sequence[Finding]) -> str:
    """The apps, fixtures, states, widths and schemes in which findings of one cause were seen."""
    cells = [cell for finding in group for cell in finding.where]
    parts = [", ".join(sorted({finding.app for finding in group if finding.app}))]
    for field in _WHERE if cells else ():
        found = list(dict.fromkeys(getattr(cell, field) for cell in cells))
        values = ", ".join(map(str, sorted(found) if field == "width" else found))
        parts.append({"fixture": f"fixture {values}", "width": f"{values} px"}.get(field, values))
    if cells and all(cell.steps for cell in cells):
        parts.append(f"after you {describe_steps(cells[0].steps)}")
    return " · ".join(part for part in parts if part)


def printable(text: str) -> str:
    """An app's own words must not drive the terminal, or break an XML file."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", lambda found: ascii(found[0])[1:-1], text)


def describe_finding(group: Sequence[Finding]) -> list[str]:
    first = group[0]
    lines = [f"{first.severity:<7} {first.rule}: {first.message}"]
    if first.selector:
        others = sum(finding.data.get("elements", 1) for finding in group) - 1
        lines.append(
            f"{'':<7} at {first.selector}" + (f" and {counted(others, 'more element')}" * (others > 0))
        )
    if place := describe_place(group):
        lines.append(f"{'':<7} in {place}")
    if first.advice:
        lines.append(f"{'':<7} to mend: {first.advice}")
    if first.rule == "guideline" and "source" in first.data:
        lines.append(f"{'':<7} source: {first.data['source']}")
    return list(map(printable, lines))


def _left_to_a_person(directory: str) -> list[str]:
    if not directory:
        return []
    items = (f"  - {one['text']} ({one['source']})" for one in for_a_person(directory))
    return [f"Before you submit to {DIRECTORIES[directory]}, see for yourself that:", *items, ""]


def as_text(report: Report) -> str:
    lines = [line for group in group_across_apps(report.findings) for line in describe_finding(group)]
    unreached = list(map(printable, describe_unreached(report.pressed)))
    return (
        "\n".join(
            [*lines, *[""] * bool(lines), *_left_to_a_person(report.ready), *unreached, summary(report)]
        )
        + "\n"
    )


def _as_item(finding: Finding) -> dict[str, Any]:
    return {
        "rule": finding.rule,
        "severity": finding.severity,
        "app": finding.app,
        "message": finding.message,
        "selector": finding.selector,
        "where": [cell.as_json() for cell in finding.where],
        "data": finding.data,
        "cause": finding.cause,
        "advice": finding.advice,
    }


def as_json(report: Report) -> str:
    document = {
        "format": REPORT_FORMAT,
        "cells": report.cells,
        "findings": list(map(_as_item, report.findings)),
    }
    if report.pressed:
        document["pressed"] = report.pressed
    if report.ready:
        document["ready"] = {"directory": report.ready, "for_a_person": for_a_person(report.ready)}
    if report.waived:
        document["waived"] = [_as_item(one.finding) | {"reason": one.reason} for one in report.waived]
    return pretty_json(document)


def from_json(text: str | bytes) -> Report:
    def finding(item: dict[str, Any]) -> Finding:
        for place in item["where"]:
            place["steps"] = tuple(map(step_from_json, place.get("steps", ())))
        item["where"] = tuple(Cell(item["app"], **place) for place in item["where"])
        return Finding(**item)

    document = json.loads(text)
    waived = (Waived(reason=item.pop("reason"), finding=finding(item)) for item in document.get("waived", ()))
    findings = tuple(map(finding, document["findings"]))
    return Report(
        document["cells"],
        findings,
        tuple(waived),
        pressed=document.get("pressed", {}),
        ready=document.get("ready", {}).get("directory", ""),
    )
