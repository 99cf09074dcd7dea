"""What an app may load: the content security policy, and the files beside plain HTML."""

import mimetypes
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from designer.base.errors import DesignerError
from designer.base.files import read_bytes
from designer.builder.built import BuiltApp
from designer.host.preset import LOCALBOSSES
from designer.host.scene import Scene

# A table of its own, because the shared one takes in the Windows registry, where .js can be text/plain.
_TYPES = mimetypes.MimeTypes()


@dataclass(frozen=True)
class Sibling:
    path: Path
    content_type: str
    content: bytes


def content_security_policy(scene: Scene, origin: str, *, frames: str = "'none'") -> str:
    connections = origin + scene.app.polling_route if LOCALBOSSES in scene.preset.protocols else "'none'"
    return (
        "default-src 'none'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; "
        f"img-src 'self' data:; media-src 'self' data:; connect-src {connections}; frame-src {frames}; "
        "worker-src 'none'; object-src 'none'; form-action 'none'; base-uri 'self'"
    )


def sibling_path(app: BuiltApp, url_path: str) -> Path | None:
    """Only plain HTML has files beside it, and hidden ones such as .env are never among them."""
    parts = url_path.strip("/").split("/")
    if not app.plain or any(part.startswith(".") or PureWindowsPath(part).name != part for part in parts):
        return None
    return None if "\0" in url_path else app.source.parent.joinpath(*parts)


def read_sibling(app: BuiltApp, path: Path) -> Sibling | None:
    try:
        content = read_bytes(path, app.source.parent)
    except DesignerError:
        return None
    return Sibling(path, _TYPES.guess_type(path.name)[0] or "application/octet-stream", content)
