"""Keeps the payloads that failed in production as fixtures."""

from collections.abc import Sequence
from pathlib import Path
from zlib import crc32

from designer.base.errors import DesignerError, shown_path
from designer.project.app_files import fixture_folder
from designer.project.edits import write_files
from designer.project.fixtures import parse_fixture
from designer.project.model import Project
from designer.usage.log import BadLines, read_events

MAX_SAVED_AN_APP = 5


def save_failed_payloads(files: Sequence[Path], project: Project) -> list[str]:
    """Each app's latest few, exactly as they came. Returns what was done, in words."""
    latest: dict[str, list[str]] = {}
    unplaced = 0
    for event in read_events(files, BadLines()):
        raw, name = event.fields.get("raw"), str(event.fields.get("app"))
        if event.kind != "app_data" or event.fields["ok"] or not isinstance(raw, str):
            continue
        if project.find(name):
            latest[name] = [*(one for one in latest.get(name, ()) if one != raw), raw][-MAX_SAVED_AN_APP:]
        else:
            unplaced += 1
    new: dict[Path, bytes] = {}
    said = []
    for name, payloads in latest.items():
        for raw in payloads:
            content = raw.encode(errors="replace")
            path = fixture_folder(project, project.app(name)) / f"failed-{crc32(content):08x}.json"
            if not path.exists():
                new[path] = content
                said.append(f"Saved {shown_path(path, project.root)}{_fault_in(path, raw)}")
    write_files(new, project.root)
    said += [f"{unplaced:,} failed payloads name no app of this project"] * bool(unplaced)
    return said or ["The logs hold no failed payload that is not saved already"]


def _fault_in(path: Path, raw: str) -> str:
    try:
        parse_fixture(path.stem, path, raw)
    except DesignerError as error:
        return f", which `check` reports until it is mended or deleted: {error.problem.cause}"
    return ""
