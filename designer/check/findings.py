"""Findings, and how the faults that share a cause become one finding."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from designer.host.scene import Cell

Severity = Literal["error", "warning", "review"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "review")
# These stand in a finding's `rule`, but are about the run: an app that it could not read, and a stale waiver.
UNREADABLE, STALE_WAIVER = "unreadable", "waiver"


@dataclass(frozen=True)
class Fault:
    """What a rule reports. Faults with the same cause, by default the message, are one finding."""

    message: str
    severity: Severity = "error"
    data: Mapping[str, Any] = field(default_factory=dict)
    selector: str | None = None
    cause: str | None = None
    # By default, the cells that the rule was asked about.
    where: tuple[Cell, ...] = ()
    # How to mend it, where that is known better than the rule's own advice.
    advice: str = ""


@dataclass(frozen=True)
class Unmeasured:
    """Stands for the result of a probe that failed. The rules that need it report that, for review."""

    reason: str


@dataclass(frozen=True)
class Finding:
    rule: str
    severity: Severity
    app: str | None
    message: str
    selector: str | None
    where: tuple[Cell, ...]
    data: Mapping[str, Any]
    # What tells it from the rule's other findings in the app, while its figures change.
    cause: str = ""
    # How to mend it.
    advice: str = ""


@dataclass(frozen=True)
class Waived:
    finding: Finding
    reason: str


@dataclass(frozen=True)
class Report:
    cells: int
    findings: tuple[Finding, ...]
    waived: tuple[Waived, ...] = ()
    # What was checked, so that a report can list what passed.
    apps: tuple[str, ...] = field(default=(), compare=False)
    rules: tuple[str, ...] = field(default=(), compare=False)
    # For each app, how often it was pressed and what was not reached.
    pressed: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    # The directory whose guidelines were judged.
    ready: str = ""

    def count(self, severity: Severity) -> int:
        return sum(finding.severity == severity for finding in self.findings)


class Collector:
    def __init__(self) -> None:
        self._found: dict[tuple[str, str | None, str], tuple[Fault, dict[Cell, None]]] = {}

    def add(self, rule: str, app: str | None, faults: Iterable[Fault], cells: Iterable[Cell] = ()) -> None:
        for fault in faults:
            where = self._found.setdefault((rule, app, fault.cause or fault.message), (fault, {}))[1]
            where.update(dict.fromkeys(fault.where or cells))

    def findings(self) -> tuple[Finding, ...]:
        return in_order(
            Finding(
                rule,
                fault.severity,
                app,
                fault.message,
                fault.selector,
                tuple(cells),
                fault.data,
                cause,
                fault.advice,
            )
            for (rule, app, cause), (fault, cells) in self._found.items()
        )


def in_order(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    """An order that does not depend on which cell finished first."""
    return tuple(
        sorted(
            findings, key=lambda f: (SEVERITIES.index(f.severity), f.app or "", f.rule, f.message, f.cause)
        )
    )


def group_across_apps(findings: Iterable[Finding]) -> list[list[Finding]]:
    """Those with the same message, or the same `data.group`. The lowest ratio comes first, to speak for them."""
    groups: dict[tuple[str, str, str], list[Finding]] = {}
    for finding in findings:
        key = (finding.rule, finding.severity, finding.data.get("group", finding.message))
        groups.setdefault(key, []).append(finding)
    return [sorted(group, key=lambda finding: finding.data.get("ratio") or 0) for group in groups.values()]
