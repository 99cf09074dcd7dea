"""What an earlier export left in the hand-off folder, and which of it nobody has changed."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from designer.base.files import is_inside
from designer.base.journal import recover
from designer.base.outputs import Owner, checksum_owner, digest
from designer.base.parsing import pretty_json
from designer.export.manifest import MANIFEST_FILE, REVIEW_FILE, SPEC_FILE
from designer.live.tools import EXTENSION, Json

# A manifest may be a stranger's, so it is believed only about places that an export writes to.
_OUR_PLACES = re.compile(
    r"((app-ui|schemas|test-fixtures|frontend|tokens)(/[^/\\]+){1,2}|SPEC\.md|review\.html)"
)
_MALFORMED = (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError)
_SPEC_MARK = b"This file is generated from the design, and the next export replaces it."
# In seconds: how much later than the files written after it a file may be dated, as in a copied folder.
_COPYING_TIME, _WRITING_TIME = 0.1, 2


@dataclass(frozen=True)
class EarlierExport:
    out: Path
    # The manifest's apps and app-only tools, by name.
    apps: dict[str, Json] = field(default_factory=dict)
    tools: dict[str, Json] = field(default_factory=dict)
    # Of each file as it was written, by its path in the folder. Empty for one known to have been changed.
    digests: dict[str, str] = field(default_factory=dict)
    # Those whose digest is only that of the file as it is now.
    unproven: frozenset[str] = frozenset()
    manifest_owner: Owner = Owner.USER

    def still_there(self) -> "EarlierExport":
        """Without the files, and the apps, that somebody has deleted since."""
        digests = {name: one for name, one in self.digests.items() if one and (self.out / name).is_file()}
        apps = {name: app for name, app in self.apps.items() if f"app-ui/{name}.html" in digests}
        return replace(self, apps=apps, digests=digests)

    def owner_of(self, path: Path, content: bytes) -> Owner:
        name = path.relative_to(self.out).as_posix()
        if name == MANIFEST_FILE:
            return self.manifest_owner
        if self.digests.get(name) != digest(content):
            return Owner.USER
        return Owner.PROBABLY_US if name in self.unproven else Owner.US


def read_earlier(out: Path) -> EarlierExport:
    recover(out)
    with suppress(*_MALFORMED):
        content = _read(out, MANIFEST_FILE)
        manifest = json.loads(content)
        apps = {app["name"]: app for app in manifest["apps"] if app["tool"]["name"] and "calls" in app}
        tools = {tool["name"]: tool for tool in manifest["appOnlyTools"]}
        if "files" in manifest:
            digests = {name: one for name, one in manifest["files"].items() if _is_our_place(out, name)}
            return EarlierExport(
                out, apps, tools, digests, frozenset(), checksum_owner(content) or Owner.USER
            )
        if manifest["extension"] == EXTENSION:
            digests, unproven = _without_file_list(out, manifest)
            intact = digest(content) == digest(pretty_json(manifest)) and len(manifest) == 6
            return EarlierExport(
                out, apps, tools, digests, unproven, Owner.PROBABLY_US if intact else Owner.USER
            )
    return EarlierExport(out)


def _is_our_place(out: Path, name: str) -> bool:
    return bool(_OUR_PLACES.fullmatch(name)) and ".." not in name.split("/") and is_inside(out / name, out)


def _read(out: Path, name: str) -> bytes:
    path = out / name
    return path.read_bytes() if is_inside(path, out) and path.is_file() else b""


def _without_file_list(out: Path, manifest: Json) -> tuple[dict[str, str], frozenset[str]]:
    """The first release hashed only the apps' HTML. Its other files are judged by their form and date."""
    reviewed = _reviewed_apps(_read(out, REVIEW_FILE))
    digests = {app["file"]: app["sha256"] for app in manifest["apps"]}
    others = [SPEC_FILE, REVIEW_FILE]
    others += [name for app in manifest["apps"] for name in (app["schema"], *app["fixtures"])]
    for app in (app for app in reviewed if app["standalone"]):
        others += _standalone_files(out, app)
    unproven = sorted({name for name in others if _is_our_place(out, name) and (out / name).is_file()})
    for name in unproven:
        content = _read(out, name)
        intact = _has_its_form(name, content, bool(reviewed)) and not _is_dated_later(out, name)
        digests[name] = digest(content) if intact else ""
    return {name: one for name, one in digests.items() if _is_our_place(out, name)}, frozenset(unproven)


def _reviewed_apps(page: bytes) -> list[Json]:
    """Only the review page lists the standalone pages."""
    with suppress(*_MALFORMED):
        text = page.decode()
        return list(json.JSONDecoder().raw_decode(text, text.index('{"widths":'))[0]["apps"])
    return []


def _standalone_files(out: Path, app: Json) -> Iterator[str]:
    name = app["name"]
    yield f"schemas/{name}.schema.json"
    yield from (f"test-fixtures/{name}/{fixture['name']}.json" for fixture in app["fixtures"])
    for folder in ("frontend", f"frontend/{name}"):
        yield from (f"{folder}/local.config.js.example", f"{folder}/DEPLOY.md")
        if digest(_read(out, f"{folder}/index.html")) == digest(app["html"]):
            yield f"{folder}/index.html"


def _has_its_form(name: str, content: bytes, has_review_data: bool) -> bool:
    if name == SPEC_FILE:
        return _SPEC_MARK in content and content.startswith(b"# ") and content.rstrip().endswith(b"```")
    if name == REVIEW_FILE:
        return has_review_data and content.rstrip().endswith(b"</html>")
    if name.startswith("test-fixtures/"):
        with suppress(*_MALFORMED):
            return digest(content) == digest(pretty_json(json.loads(content)))
        return False
    return True


def _is_dated_later(out: Path, name: str) -> bool:
    """That release wrote the apps' files, then the manifest, the specification and the review page."""
    written_next = REVIEW_FILE if name == SPEC_FILE and (out / REVIEW_FILE).exists() else MANIFEST_FILE
    allowed = _WRITING_TIME if name == REVIEW_FILE else _COPYING_TIME
    return (out / name).stat().st_mtime > (out / written_next).stat().st_mtime + allowed
