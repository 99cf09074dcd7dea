"""The designer from Python. See docs/reference/python-api.md.

Each function imports what it needs when it is called, so importing this costs almost nothing.
"""

from designer.api.checking import check, shot
from designer.api.detaching import detach
from designer.api.exporting import PreparedExport, export, prepare_export
from designer.api.projects import add_app, build, open_project
from designer.api.values import AddedApp, App, CheckResult, ExportResult, Finding, Project, ShotResult
from designer.base.errors import DesignerError, OverwriteError

__all__ = [
    "AddedApp",
    "App",
    "CheckResult",
    "DesignerError",
    "ExportResult",
    "Finding",
    "OverwriteError",
    "PreparedExport",
    "Project",
    "ShotResult",
    "add_app",
    "build",
    "check",
    "detach",
    "export",
    "open_project",
    "prepare_export",
    "shot",
]
