"""What an app may load: the content security policy, and the files beside plain HTML."""

import mimetypes
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from designer.base.errors import DesignerError
from designer.base.files import read_bytes
from designer.builder.built import BuiltApp
from designer.host.domains import with_scheme
from designer.host.preset import LOCALBOSSES
from designer.host.resource import PERMISSIONS
from designer.host.scene import Scene

# A table of its own, because the shared one takes in the Windows registry, where .js can be text/plain.
_TYPES = mimetypes.MimeTypes()


@dataclass(frozen=True)
class Sibling:
    path: Path
    content_type: str
    content: bytes


def content_security_policy(scene: Scene, origin: str, *, relay: str = "") -> str:
    """The default policy, widened by what the resource declares. `relay` is where those domains are served."""

    def sources(key: str, *own: str) -> str:
        declared = [with_scheme(domain) for domain in scene.resource.csp.get(key, ())]
        relayed = [relay] if declared and key in ("connectDomains", "resourceDomains") else []
        return " ".join([*own, *declared, *relayed]).strip() or "'none'"

    polling = [origin + scene.app.polling_route] if LOCALBOSSES in scene.preset.protocols else []
    code = sources("resourceDomains", "'self'", "'unsafe-inline'")
    media = sources("resourceDomains", "'self'", "data:")
    base = sources("baseUriDomains", "'self'")
    return (
        f"default-src 'none'; script-src {code}; style-src {code}; img-src {media}; media-src {media}; "
        f"font-src {sources('resourceDomains')}; connect-src {sources('connectDomains', *polling)}; "
        f"frame-src {sources('frameDomains')}; worker-src 'none'; object-src 'none'; form-action 'none'; "
        f"base-uri {base}"
    )


def sandbox_flags(scene: Scene) -> str:
    """A standalone page is deployed in a tab of its own, where its links work."""
    return " ".join(dict.fromkeys([*scene.preset.sandbox, *["allow-popups"] * scene.app.standalone]))


def permissions_of(scene: Scene) -> list[str]:
    """What the resource declares, as far as the host was seen to grant it."""
    if scene.app.standalone:
        return ["clipboardWrite"]
    granted = scene.preset.capabilities.get("sandbox", {}).get("permissions", PERMISSIONS)
    return [name for name in scene.resource.permissions if name in granted]


def allowed_features(scene: Scene) -> str:
    """A frame's `allow` attribute."""
    return "; ".join(PERMISSIONS[name] for name in permissions_of(scene))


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
