"""What an app may load: the content security policy, and the files beside plain HTML."""

import mimetypes
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from typing import Any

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


def allowed_domains(scene: Scene, *keys: str) -> list[str]:
    """Those that the resource declares under these keys of `ui.csp`, and those that the host always allows."""
    return [one for key in keys for one in (*scene.resource.csp.get(key, ()), *scene.preset.csp.get(key, ()))]


def content_security_policy(scene: Scene, origin: str, *, relay: str = "") -> str:
    """The default policy, widened by the host and by the resource. `relay` is where those domains are served."""
    polling = [origin + scene.app.polling_route] if LOCALBOSSES in scene.preset.protocols else []
    code, media = ["'self'", "'unsafe-inline'"], ["'self'", "data:"]
    # Each with the key that declares its domains, and what it allows by default.
    directives = {
        "script-src": ("resourceDomains", code),
        "style-src": ("resourceDomains", code),
        "img-src": ("resourceDomains", media),
        "media-src": ("resourceDomains", media),
        # The files beside plain HTML load as they would if they were served. The `network` rule names them.
        "font-src": ("resourceDomains", ["'self'"] * scene.app.provenance.is_foreign),
        "connect-src": ("connectDomains", polling),
        # A relayed frame goes by way of the app's own origin.
        "frame-src": ("frameDomains", ["'self'"] if relay and "frameDomains" in scene.resource.csp else []),
        "worker-src": ("", []),
        "object-src": ("", []),
        "form-action": ("", []),
        "base-uri": ("baseUriDomains", ["'self'"]),
    }
    parts = ["default-src 'none'"]
    for name, (key, own) in directives.items():
        keys = [key, "fontDomains"] if name == "font-src" else [key]
        domains = [with_scheme(domain) for domain in allowed_domains(scene, *keys)]
        relayed = [relay] if relay and domains and key != "baseUriDomains" else []
        if scene.app.dev_origin and key not in ("", "frameDomains"):
            # Bundlers run modules through eval while they develop, and not in what they build.
            own = [*own, "'self'", scene.app.dev_origin, *["'unsafe-eval'"] * (name == "script-src")]
        sources = dict.fromkeys([*own, *scene.preset.csp.get(name, ()), *domains, *relayed])
        parts.append(" ".join([name, *(sources or ["'none'"])]))
    return "; ".join(parts)


def granted_capabilities(scene: Scene) -> dict[str, Any]:
    """A host that tells of its sandbox adds the domains that it has taken from the resource."""
    capabilities = dict(scene.preset.capabilities)
    if "sandbox" in capabilities and scene.resource.csp:
        capabilities["sandbox"] = capabilities["sandbox"] | {"csp": scene.resource.ui["csp"]}
    return capabilities


def sandbox_flags(scene: Scene) -> str:
    """A standalone page is deployed in a tab of its own, where its links work."""
    return " ".join(dict.fromkeys([*scene.preset.sandbox, *["allow-popups"] * scene.app.provenance.is_page]))


def permissions_of(scene: Scene) -> list[str]:
    """What the resource declares, as far as the host was seen to grant it."""
    if scene.app.provenance.is_page:
        return ["clipboardWrite"]
    granted = scene.preset.capabilities.get("sandbox", {}).get("permissions", PERMISSIONS)
    return [name for name in scene.resource.permissions if name in granted]


def allowed_features(scene: Scene) -> str:
    """A frame's `allow` attribute."""
    return "; ".join(PERMISSIONS[name] for name in permissions_of(scene))


def sibling_path(app: BuiltApp, url_path: str) -> Path | None:
    """Only plain HTML has files beside it, and hidden ones such as .env are never among them."""
    parts = url_path.strip("/").split("/")
    if (
        not app.provenance.is_foreign
        or app.dev_origin
        or any(part.startswith(".") or PureWindowsPath(part).name != part for part in parts)
    ):
        return None
    return None if "\0" in url_path else app.source.parent.joinpath(*parts)


def read_sibling(app: BuiltApp, path: Path) -> Sibling | None:
    try:
        content = read_bytes(path, app.source.parent)
    except DesignerError:
        return None
    return Sibling(path, _TYPES.guess_type(path.name)[0] or "application/octet-stream", content)
