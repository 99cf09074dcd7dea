"""Findings, and how many sightings of one cause become one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from designer.host.scene import Cell

Severity = Literal["error", "warning", "review"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "review")


@dataclass(frozen=True)
class Fault:
    """What a rule reports. Faults with the same cause, by default the message, are one finding."""

    message: str
    severity: Severity = "error"
    data: Mapping[str, Any] = field(default_factory=dict)
    selector: str | None = None
    cause: str | None = None


@dataclass(frozen=True)
class Finding:
    rule: str
    severity: Severity
    app: str | None
    message: str
    selector: str | None
    where: tuple[Cell, ...]
    data: Mapping[str, Any]


@dataclass(frozen=True)
class Report:
    cells: int
    findings: tuple[Finding, ...]

    def count(self, severity: Severity) -> int:
        return sum(finding.severity == severity for finding in self.findings)


class Collector:
    def __init__(self) -> None:
        self._found: dict[tuple[str, str | None, str], tuple[Fault, list[Cell]]] = {}

    def add(self, rule: str, app: str | None, faults: Iterable[Fault], cells: Iterable[Cell] = ()) -> None:
        for fault in faults:
            where = self._found.setdefault((rule, app, fault.cause or fault.message), (fault, []))[1]
            where += [cell for cell in cells if cell not in where]

    def findings(self) -> tuple[Finding, ...]:
        """In an order that does not depend on which cell finished first."""
        findings = (
            Finding(rule, fault.severity, app, fault.message, fault.selector, tuple(cells), fault.data)
            for (rule, app, _), (fault, cells) in self._found.items()
        )
        return tuple(
            sorted(findings, key=lambda f: (SEVERITIES.index(f.severity), f.app or "", f.rule, f.message))
        )


def group_across_apps(findings: Iterable[Finding]) -> list[list[Finding]]:
    groups: dict[tuple[str, str, str], list[Finding]] = {}
    for finding in findings:
        groups.setdefault((finding.rule, finding.severity, finding.message), []).append(finding)
    return list(groups.values())
