"""What a server declares about an app: its tool, and its resource's policy and permissions."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any
from urllib.parse import quote

from designer.base.errors import DesignerError
from designer.base.files import exists, read_text
from designer.base.parsing import line_of_key, parse_json
from designer.host.openai_meta import ui_of
from designer.host.records import table
from designer.host.setting import DISPLAY_MODES
from designer.host.tool_settings import as_json, described_tool
from designer.project.model import APP_FILE, App, Project
from designer.project.settings_file import SettingsFile

MIME_TYPE = "text/html;profile=mcp-app"
CSP_KEYS = ("connectDomains", "resourceDomains", "frameDomains", "baseUriDomains")
# Each with its name in a frame's `allow` attribute.
PERMISSIONS = {
    "camera": "camera",
    "microphone": "microphone",
    "geolocation": "geolocation",
    "clipboardWrite": "clipboard-write",
}
AUDIENCES = ("model", "app")
# An origin, perhaps with a wildcard subdomain or a path. Nothing in it can end or widen a directive.
_DOMAIN = re.compile(
    r"(?:(?:https?|wss?)://)?(?:\*\.)?[a-z0-9-]+(?:\.[a-z0-9-]+)*(?::(?:\d{1,5}|\*))?(?:/[\w./~%@+-]*)?",
    re.ASCII | re.IGNORECASE,
)

_Refusal = Callable[[str, str], DesignerError]


@dataclass(frozen=True)
class Resource:
    uri: str = ""
    # The app's tool as a server lists it, and all tools that are known, by name.
    tool: Mapping[str, Any] | None = None
    tools: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    # Valid domains only, under the keys of CSP_KEYS that have any.
    csp: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # What a server declared that is no domain. A host leaves it out of the policy.
    refused_domains: tuple[str, ...] = ()
    permissions: tuple[str, ...] = ()
    prefers_border: bool | None = None
    # The origin that the app asks the host to give it.
    domain: str = ""
    display_modes: tuple[str, ...] = ()
    preferred_mode: str = ""
    # As the server sent it; empty where that is not known.
    mime_type: str = ""
    # The resource's `_meta` beside `ui`, such as the `openai/` keys.
    meta: Mapping[str, Any] = field(default_factory=dict)
    # What app.toml says about the other tools that the app calls, by name.
    called: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)

    @property
    def ui(self) -> dict[str, Any]:
        """The resource's `_meta.ui`."""
        declared = {
            "csp": {key: list(domains) for key, domains in self.csp.items()},
            "permissions": {name: {} for name in self.permissions},
            "prefersBorder": self.prefers_border,
            "domain": self.domain or None,
            "availableDisplayModes": list(self.display_modes) or None,
            "preferredDisplayMode": self.preferred_mode or None,
        }
        return {key: value for key, value in declared.items() if value not in ({}, None)}

    def lets_apps_call(self, tool: str) -> bool:
        return is_visible_to(self.tools.get(tool), "app")


def is_visible_to(tool: Mapping[str, Any] | None, audience: str) -> bool:
    visibility = table(tool, "_meta", "ui").get("visibility")
    if isinstance(visibility, list):
        return audience in visibility
    meta = table(tool, "_meta")
    if audience == "model":
        return meta.get("openai/visibility") != "private"
    return meta.get("openai/widgetAccessible") is not False


def resource_uri_of(tool: Mapping[str, Any] | None) -> str | None:
    """Older servers have only the flat key, or ChatGPT's."""
    meta = table(tool, "_meta")
    uri = (
        table(meta, "ui").get("resourceUri")
        or meta.get("ui/resourceUri")
        or meta.get("openai/outputTemplate")
    )
    return uri if isinstance(uri, str) else None


def tool_meta(uri: str, **more: Any) -> dict[str, Any]:
    """A tool's `_meta`, with the flat key for older hosts."""
    return {"ui": {"resourceUri": uri, **more}, "ui/resourceUri": uri}


def meta_file(app: App) -> Path:
    """Where plain HTML keeps what its server declared."""
    return app.path.with_name(f"{app.name}.meta.json")


def resource_of(project: Project, app: App) -> Resource:
    return _of_plain(project, app) if app.plain else _of_designed(project, app)


def _default_uri(name: str) -> str:
    return f"ui://{quote(name)}/app.html"


def _of_plain(project: Project, app: App) -> Resource:
    if not exists(path := meta_file(app)):
        return Resource(_default_uri(app.name))
    text = read_text(path, project.root)
    return resource_from_meta(parse_json(text, path), app.name, path, text)


def resource_from_meta(meta: Any, name: str, path: Path | None = None, text: str = "") -> Resource:
    """`meta` is what NAME.meta.json holds; `path` and `text` place a fault in it."""

    def refuse(key: str, cause: str) -> DesignerError:
        return DesignerError(cause, path, line_of_key(text, key))

    if not isinstance(meta, dict):
        raise DesignerError('this must be an object, with "tool", "tools" and "ui"', path, 1)
    tool, listed = meta.get("tool"), meta.get("tools") or []
    if not isinstance(listed, list):
        raise refuse("tools", "tools must be a list")
    listed = [*listed, *([] if tool is None else [tool])]
    if not all(isinstance(entry, dict) and isinstance(entry.get("name"), str) for entry in listed):
        raise refuse("tool", 'each tool must be an object with a "name"')
    uri = resource_uri_of(tool) or _default_uri(name)
    ui, others = meta.get("ui") or {}, table(meta, "_meta")
    resource = _resource(uri, tool, listed, ui_of(others) | ui if isinstance(ui, dict) else ui, refuse)
    return replace(resource, mime_type=str(meta.get("mimeType") or ""), meta=others)


def _of_designed(project: Project, app: App) -> Resource:
    settings = SettingsFile(app.path / APP_FILE, project.root)
    uri = _default_uri(app.name)
    declared: dict[str, Any] = settings.get("resource", {})
    binding: dict[str, Any] = settings.get("tool", {})
    visibility = settings.get("visibility", list(AUDIENCES), binding)
    if not all(audience in AUDIENCES for audience in visibility):
        raise settings.error("visibility", 'visibility may hold only "model" and "app"')
    inputs = as_json(settings.get("input_schema", {}, binding))
    settings.get("domain", "", declared)
    tool = {
        "name": app.tool,
        "inputSchema": {"type": "object"} | inputs,
        "_meta": tool_meta(uri, visibility=visibility),
    } | described_tool(settings, binding)
    calls: dict[str, Any] = settings.get("calls", {}, binding)
    called = {name: described_tool(settings, settings.get(name, {}, calls)) for name in calls}
    others = [
        {"name": other.tool, "_meta": {"ui": {"visibility": other.settings["tool"]["visibility"]}}}
        for other in project.apps
        if other.tool and "visibility" in other.settings.get("tool", {})
    ]
    resource = _resource(uri, tool, [*others, tool], declared, settings.error)
    # A slip in the designer's own file is worth stopping for; a server's is passed over, as hosts do.
    if wrong := resource.refused_domains:
        key = next(key for key in CSP_KEYS if wrong[0] in map(str, declared["csp"].get(key) or ()))
        raise settings.error(
            key, f"{wrong[0]!r} is no domain. Write an origin, such as https://cdn.example.com"
        )
    for key, known in (("csp", CSP_KEYS), ("permissions", tuple(PERMISSIONS))):
        if unknown := [name for name in declared.get(key) or () if name not in known]:
            raise settings.error(str(unknown[0]), f"{key} has no {unknown[0]!r}. It has: {', '.join(known)}")
    return replace(resource, called=called)


def _resource(
    uri: str, tool: Mapping[str, Any] | None, tools: list[dict[str, Any]], ui: Any, refuse: _Refusal
) -> Resource:
    if not isinstance(ui, dict):
        raise refuse("ui", "ui must be an object")
    csp, permissions = ui.get("csp") or {}, ui.get("permissions") or {}
    if not isinstance(csp, dict) or not all(isinstance(csp.get(key) or [], list) for key in CSP_KEYS):
        raise refuse("csp", f"csp must hold lists of domains, under {', '.join(CSP_KEYS)}")
    if not isinstance(permissions, dict | list):
        raise refuse("permissions", "permissions must be a table, such as { camera = {} }")
    declared = {key: [str(domain) for domain in csp.get(key) or []] for key in CSP_KEYS}
    valid = {key: tuple(filter(_DOMAIN.fullmatch, domains)) for key, domains in declared.items()}
    border, domain = ui.get("prefersBorder"), ui.get("domain")
    modes, preferred = ui.get("availableDisplayModes"), ui.get("preferredDisplayMode")
    return Resource(
        uri=uri,
        tool=tool,
        tools={entry["name"]: entry for entry in tools},
        csp={key: domains for key, domains in valid.items() if domains},
        refused_domains=tuple(one for key in CSP_KEYS for one in declared[key] if one not in valid[key]),
        permissions=tuple(name for name in PERMISSIONS if name in permissions),
        prefers_border=border if isinstance(border, bool) else None,
        domain=domain if isinstance(domain, str) else "",
        display_modes=tuple(mode for mode in DISPLAY_MODES if isinstance(modes, list) and mode in modes),
        preferred_mode=preferred if preferred in DISPLAY_MODES else "",
    )
