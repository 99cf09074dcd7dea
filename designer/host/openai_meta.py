"""The `openai/` keys of a resource's `_meta`, under the names that MCP Apps has for them."""

from collections.abc import Mapping
from typing import Any

from designer.host.records import table

OLDER_MIME_TYPE = "text/html+skybridge"
_CSP_KEYS = {
    "connect_domains": "connectDomains",
    "resource_domains": "resourceDomains",
    "frame_domains": "frameDomains",
}
_KEYS = {"openai/widgetPrefersBorder": "prefersBorder", "openai/widgetDomain": "domain"}


def ui_of(meta: Mapping[str, Any]) -> dict[str, Any]:
    """Where both are given, the standard key wins."""
    policy = table(meta, "openai/widgetCSP")
    ui = table(meta, "openai/ui") | {ours: meta[theirs] for theirs, ours in _KEYS.items() if theirs in meta}
    if csp := {ours: policy[theirs] for theirs, ours in _CSP_KEYS.items() if theirs in policy}:
        ui["csp"] = csp
    return ui | table(meta, "ui")
