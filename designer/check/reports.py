"""A report as text and as JSON."""

import json
import re
from collections.abc import Sequence
from typing import Any

from designer.base.parsing import pretty_json
from designer.check.findings import Finding, Report, group_across_apps
from designer.host.scene import Cell

REPORT_FORMAT = 1
_WHERE = ("fixture", "state", "width", "scheme")


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def summary(report: Report) -> str:
    counts = [counted(report.count(kind), kind) for kind in ("error", "warning") if report.count(kind)]
    counts += [f"{report.count('review')} to review"] if report.count("review") else []
    return f"{', '.join(counts) or 'No findings'} in {counted(report.cells, 'cell')}"


def describe_place(group: Sequence[Finding]) -> str:
    """The apps, fixtures, states, widths and schemes in which findings of one cause were seen."""
    cells = [cell for finding in group for cell in finding.where]
    parts = [", ".join(finding.app for finding in group if finding.app)]
    for field in _WHERE if cells else ():
        values = ", ".join(dict.fromkeys(str(getattr(cell, field)) for cell in cells))
        parts.append({"fixture": f"fixture {values}", "width": f"{values} px"}.get(field, values))
    return " · ".join(part for part in parts if part)


def printable(text: str) -> str:
    """An app's own words must not drive the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", lambda found: ascii(found[0])[1:-1], text)


def as_text(report: Report) -> str:
    lines = []
    for group in group_across_apps(report.findings):
        first = group[0]
        lines.append(f"{first.severity:<7} {first.rule}: {printable(first.message)}")
        if place := describe_place(group):
            lines.append(f"{'':<7} in {printable(place)}")
    return "\n".join([*lines, *[""] * bool(lines), summary(report)]) + "\n"


def as_json(report: Report) -> str:
    findings = [
        {
            "rule": finding.rule,
            "severity": finding.severity,
            "app": finding.app,
            "message": finding.message,
            "selector": finding.selector,
            "where": [{field: getattr(cell, field) for field in _WHERE} for cell in finding.where],
            "data": finding.data,
        }
        for finding in report.findings
    ]
    return pretty_json({"format": REPORT_FORMAT, "cells": report.cells, "findings": findings})


def from_json(text: str | bytes) -> Report:
    def finding(item: dict[str, Any]) -> Finding:
        item["where"] = tuple(Cell(item["app"], **place) for place in item["where"])
        return Finding(**item)

    document = json.loads(text)
    return Report(document["cells"], tuple(map(finding, document["findings"])))
