"""The designer from Python. See docs/reference/python-api.md.

Each function imports what it needs when it is called, so importing this costs almost nothing.
"""

from designer.api.browser import keep_browser
from designer.api.checking import check, shot
from designer.api.detaching import detach
from designer.api.exporting import PreparedExport, export, prepare_export
from designer.api.fixing import FixResult, fix
from designer.api.layouts import components, edit_layout, read_layout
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
    "FixResult",
    "OverwriteError",
    "PreparedExport",
    "Project",
    "ShotResult",
    "add_app",
    "build",
    "check",
    "components",
    "detach",
    "edit_layout",
    "export",
    "fix",
    "keep_browser",
    "open_project",
    "prepare_export",
    "read_layout",
    "shot",
]
