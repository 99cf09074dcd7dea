"""What the functions of `designer.api` return."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal


@dataclass(frozen=True)
class App:
    name: str
    title: str
    # Empty for plain HTML.
    template: str
    path: Path
    fixtures: tuple[str, ...]


@dataclass(frozen=True)
class Project:
    path: Path
    name: str
    apps: tuple[App, ...]
    widths: tuple[int, ...]
    host: str
    # An HTML file or a folder of them, with no designer.toml.
    plain: bool

    def __fspath__(self) -> str:
        """Every function takes a project wherever it takes a path, and reads the files afresh."""
        return str(self.path)


@dataclass(frozen=True)
class AddedApp(App):
    # What was assumed or left out while the data was read.
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Finding:
    """As in the JSON report."""

    rule: str
    severity: Literal["error", "warning", "review"]
    app: str | None
    message: str
    selector: str | None
    where: tuple[Mapping[str, Any], ...]
    data: Mapping[str, Any]
    # How to mend it.
    advice: str = ""


@dataclass(frozen=True)
class CheckResult:
    cells: int
    findings: tuple[Finding, ...]
    # One line, such as "2 errors in 80 cells".
    summary: str
    # The whole report, in the format that was asked for.
    report: str
    notes: tuple[str, ...] = ()

    @property
    def passed(self) -> bool:
        return not any(finding.severity == "error" for finding in self.findings)


@dataclass(frozen=True)
class ShotResult:
    # Each has its visible text beside it, in a .txt file.
    pictures: tuple[Path, ...]
    # Why any picture is blank or missing.
    findings: tuple[Finding, ...]
    report: str
    notes: tuple[str, ...]


@dataclass(frozen=True)
class ExportResult:
    # False if the check found errors, so that nothing was written.
    exported: bool
    apps: tuple[str, ...]
    files: tuple[Path, ...] = ()
    removed: tuple[Path, ...] = ()
    notes: tuple[str, ...] = ()
    check: CheckResult | None = None
