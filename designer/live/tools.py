"""A tool as a server lists it, and the app that belongs to it."""

import base64
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from designer.base.errors import DesignerError
from designer.host.mcp_ui import url_page
from designer.host.openai_meta import ui_of
from designer.host.records import table
from designer.host.resource import is_visible_to, resource_uri_of
from designer.live.shapes import resolved

EXTENSION = "io.modelcontextprotocol/ui"
Json = dict[str, Any]
_ADDRESS = re.compile(r"^[ \t]*((https?://[^\s/?#]+)\S*)", re.M)
_POLLING = re.compile(r"(?:^|[\W_])(?:long)?poll(?:ing)?[_.A-Z-]|long[ _-]?poll")


@dataclass(frozen=True)
class Tool:
    listed: Json

    @property
    def name(self) -> str:
        return str(self.listed["name"])

    @property
    def title(self) -> str:
        return str(self.listed.get("title") or table(self.listed, "annotations").get("title") or "")

    @property
    def description(self) -> str:
        return str(self.listed.get("description") or "")

    @property
    def input_schema(self) -> Json:
        return table(self.listed, "inputSchema") or table(self.listed, "input_schema")

    @property
    def output_schema(self) -> Json:
        return table(self.listed, "outputSchema") or table(self.listed, "output_schema")

    @property
    def resource_uri(self) -> str | None:
        return resource_uri_of(self.listed)

    def _hint(self, name: str) -> bool | None:
        value = table(self.listed, "annotations").get(name)
        return value if isinstance(value, bool) else None

    @property
    def destructive(self) -> bool:
        """In MCP, a tool that is not read-only is destructive unless it says otherwise."""
        said = self._hint("destructiveHint")
        return self._hint("readOnlyHint") is False if said is None else said

    @property
    def read_only(self) -> bool:
        return self._hint("readOnlyHint") is True and not self.destructive

    @property
    def unhinted(self) -> bool:
        """The server does not say whether the tool changes anything."""
        return self._hint("readOnlyHint") is None and self._hint("destructiveHint") is None

    @property
    def required(self) -> list[str]:
        names = self.input_schema.get("required")
        return [str(name) for name in names] if isinstance(names, list) else []

    @property
    def is_for_model(self) -> bool:
        return is_visible_to(self.listed, "model")

    def completed(self, arguments: Mapping[str, Any]) -> Json:
        """With the schema's default for each argument that is missing. An app often draws from its input."""
        return _with_defaults(dict(arguments), self.input_schema, self.input_schema)

    @property
    def polls(self) -> bool:
        """It says that it holds a call open until something happens."""
        return bool(_POLLING.search(self.name) or re.search(r"long[ -]?poll", self.description, re.I))


def _with_defaults(given: Json, written: Any, root: Json) -> Json:
    schema, filled = resolved(written, root), dict(given)
    for name, inner in schema.get("properties", {}).items():
        about = resolved(inner, root)
        if isinstance(given.get(name), dict):
            filled[name] = _with_defaults(given[name], inner, root)
        elif "default" in about and (about["default"] is not None or name in schema["required"]):
            filled.setdefault(name, about["default"])
    return filled


def tool_named(tools: Iterable[Tool], name: object) -> Tool:
    """An app may call a tool that its server does not list. Such a tool has no hints."""
    return next((tool for tool in tools if tool.name == str(name)), Tool({"name": name}))


@dataclass(frozen=True)
class ServerApp:
    html: str
    # The resource's `_meta.ui`.
    ui: Json
    mime_type: str = ""
    # The rest of its `_meta`.
    meta: Json = field(default_factory=dict)


def app_in(read: Json, uri: str, listed: Json) -> ServerApp:
    """From the answer to `resources/read`. The content's own metadata wins over the listing's."""
    contents = sorted(read.get("contents", []), key=lambda content: content.get("uri") != uri)
    content = next((one for one in contents if "html" in one.get("mimeType", "html")), None)
    if content is None:
        raise DesignerError(f"the resource {uri} holds no HTML")
    return _app(_text_of(content, uri), content, listed)


def _text_of(content: Json, uri: str) -> str:
    try:
        text = content["text"] if "text" in content else base64.b64decode(content["blob"]).decode("utf-8-sig")
    except ValueError:
        raise DesignerError(f"the resource {uri} is not UTF-8 text in base64") from None
    if not text.strip():
        raise DesignerError(f"the resource {uri} is empty")
    return str(text)


def embedded_app(result: Json) -> ServerApp | None:
    """An MCP-UI server declares no app, and sends one in the result."""
    resources = (table(block, "resource") for block in result.get("content", []))
    if not (content := next((one for one in resources if str(one.get("uri")).startswith("ui://")), None)):
        return None
    uri, kind = content["uri"], content.get("mimeType", "text/html")
    if "remote-dom" in kind:
        raise DesignerError(
            f"{uri} is Remote DOM, which draws with the host's own components and cannot be shown"
        )
    text = _text_of(content, uri)
    if "html" in kind:
        return _app(text, content | {"mimeType": kind}, {})
    if not (kind.startswith("text/uri-list") and (address := _ADDRESS.search(text))):
        raise DesignerError(f"the resource {uri} holds neither HTML nor a web address")
    return _app(url_page(address[1]), content, {"_meta": {"ui": {"csp": {"frameDomains": [address[2]]}}}})


def _app(html: str, content: Json, listed: Json) -> ServerApp:
    own, inherited = table(content, "_meta"), table(listed, "_meta")
    others = {key: value for key, value in (inherited | own).items() if key != "ui"}
    return ServerApp(html, ui_of(inherited) | ui_of(own), content.get("mimeType", ""), others)


def result_text(result: Mapping[str, Any]) -> str:
    return "\n".join(str(block["text"]) for block in result.get("content", []) if "text" in block)
