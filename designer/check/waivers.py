"""Findings that a project has chosen to live with, each for a reason. They are listed in designer.toml."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from designer.base.errors import DesignerError
from designer.base.files import read_text
from designer.base.parsing import line_of_key, parse_toml
from designer.check.context import Level
from designer.check.findings import STALE_WAIVER, Finding, Waived
from designer.check.rule import all_rules
from designer.project.model import PROJECT_FILE, Project

_KEY = "waivers"
_FIELDS = ("rule", "reason", "app", "cause", "selector", "message", "level")


@dataclass(frozen=True)
class Waiver:
    """What it leaves out matches anything."""

    rule: str
    reason: str
    app: str = ""
    cause: str = ""
    selector: str = ""
    # Part of the finding's message.
    message: str = ""
    level: str = ""
    line: int | None = None

    def matches(self, finding: Finding) -> bool:
        return (
            self.rule == finding.rule
            and self.app in ("", finding.app)
            and self.cause in ("", finding.cause)
            and self.selector in ("", finding.selector)
            and self.message in finding.message
        )

    def as_stale(self) -> Finding:
        place = ":".join(str(part) for part in (PROJECT_FILE, self.line) if part)
        subject = f"{self.rule} in {self.app}" if self.app else self.rule
        message = (
            f'{place}: the waiver for {subject} ("{self.reason}") no longer matches a finding. Remove it'
        )
        data = {"file": PROJECT_FILE, "line": self.line, "rule": self.rule, "reason": self.reason}
        advice = f"Delete this entry from the waivers in {PROJECT_FILE}."
        return Finding(STALE_WAIVER, "warning", self.app or None, message, None, (), data, message, advice)


def load_waivers(project: Project) -> list[Waiver]:
    if not (entries := project.settings.get(_KEY)):
        return []
    path = project.root / PROJECT_FILE
    text = read_text(path, project.root)
    first = line_of_key(text, _KEY)
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise DesignerError(f"each waiver is a table that starts with [[{_KEY}]]", path, first)
    headers = [at for at, line in enumerate(text.split("\n"), 1) if re.match(rf"\s*\[\[\s*{_KEY}\s*]]", line)]
    lines: Sequence[int | None] = headers if len(headers) == len(entries) else [first] * len(entries)
    return [_waiver(entry, path, line) for entry, line in zip(entries, lines, strict=True)]


def _waiver(entry: dict[str, object], path: Path, line: int | None) -> Waiver:
    values = {}
    for key in _FIELDS:
        if not isinstance(value := entry.get(key, ""), str):
            raise DesignerError(f"a waiver's {key} must be text in quotes", path, line)
        values[key] = value
    known = [rule.id for rule in all_rules()]
    if values["rule"] not in known:
        raise DesignerError(f"a waiver needs a rule, which is one of: {', '.join(known)}", path, line)
    if not values["reason"].strip():
        raise DesignerError('a waiver needs a reason: add reason = "…"', path, line)
    return Waiver(**values, line=line)


def apply_waivers(
    waivers: Sequence[Waiver], findings: Iterable[Finding]
) -> tuple[list[Finding], list[Waived]]:
    """The findings that stand, and those that are waived."""
    standing, waived = [], []
    for finding in findings:
        if waiver := next((waiver for waiver in waivers if waiver.matches(finding)), None):
            waived.append(Waived(finding, waiver.reason))
        else:
            standing.append(finding)
    return standing, waived


def can_waive(project: Project, finding: Finding) -> bool:
    return not project.plain and any(rule.id == finding.rule for rule in all_rules())


def waive(project: Project, finding: Finding, reason: str, level: Level = "AA") -> dict[Path, str]:
    """The edit that waives this one finding."""
    from designer.base.toml_edit import set_toml

    if not can_waive(project, finding):
        raise DesignerError(
            f"only a rule's finding can be waived, and only in a project with a {PROJECT_FILE}"
        )
    if not reason.strip():
        raise DesignerError("a waiver needs a reason")
    entry = {"rule": finding.rule} | ({"app": finding.app} if finding.app else {})
    entry |= {"cause": finding.cause} if finding.cause else {"message": finding.message}
    entry |= ({"level": level} if level != "AA" else {}) | {"reason": reason.strip()}
    path = project.root / PROJECT_FILE
    text = read_text(path, project.root)
    present = parse_toml(text, path).get(_KEY, [])
    if not isinstance(present, list):
        raise DesignerError(f"{_KEY} must be a list", path, line_of_key(text, _KEY))
    return {path: set_toml(text, [_KEY], [*present, entry])}
