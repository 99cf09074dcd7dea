"""From a `binding` finding to the file that has the nearest field in place of the missing one."""

import json
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import Any

from designer.base.errors import DesignerError
from designer.base.files import read_text
from designer.base.json_edit import set_json
from designer.check.findings import Finding
from designer.project.app_edits import set_settings
from designer.project.model import APP_FILE, Project


def can_rebind(finding: Finding) -> bool:
    return finding.rule == "binding" and bool(finding.data.get("edits"))


def rebound_files(project: Project, finding: Finding) -> dict[Path, str]:
    app, file = project.app(finding.app or ""), project.root / finding.data["file"]
    edits = {tuple(edit["keys"]): edit for edit in finding.data["edits"]}
    text = read_text(file, project.root)
    try:
        document: Any = app.settings if file.name == APP_FILE else json.loads(text)
        is_current = all(reduce(getitem, keys, document) == edit["old"] for keys, edit in edits.items())
    except (LookupError, TypeError, ValueError):
        is_current = False
    if not is_current:
        raise DesignerError("this has changed since it was checked", file)
    if file.name == APP_FILE:
        return set_settings(project, app, {keys: edit["new"] for keys, edit in edits.items()})
    for keys, edit in edits.items():
        text = set_json(text, keys, edit["new"])
    return {file: text}
