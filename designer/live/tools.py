"""A tool as a server lists it, and the app that belongs to it."""

import base64
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from designer.base.errors import DesignerError
from designer.host.records import table
from designer.host.resource import is_visible_to, resource_uri_of

EXTENSION = "io.modelcontextprotocol/ui"
Json = dict[str, Any]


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
        """With the default of each required argument that is missing and has one."""
        fields = {name: table(self.input_schema, "properties", name) for name in self.required}
        defaults = {name: field["default"] for name, field in fields.items() if "default" in field}
        return defaults | dict(arguments)


def tool_named(tools: Iterable[Tool], name: object) -> Tool:
    """An app may call a tool that its server does not list. Such a tool has no hints."""
    return next((tool for tool in tools if tool.name == str(name)), Tool({"name": name}))


@dataclass(frozen=True)
class ServerApp:
    html: str
    # The resource's `_meta.ui`.
    ui: Json


def app_in(read: Json, uri: str, listed: Json) -> ServerApp:
    """From the answer to `resources/read`. The content's own metadata wins over the listing's."""
    contents = sorted(read.get("contents", []), key=lambda content: content.get("uri") != uri)
    content = next((one for one in contents if "html" in one.get("mimeType", "html")), None)
    if content is None:
        raise DesignerError(f"the resource {uri} holds no HTML")
    try:
        html = content["text"] if "text" in content else base64.b64decode(content["blob"]).decode("utf-8-sig")
    except ValueError:
        raise DesignerError(f"the resource {uri} is not UTF-8 text in base64") from None
    if not html.strip():
        raise DesignerError(f"the resource {uri} is empty")
    return ServerApp(html, table(content, "_meta", "ui") or table(listed, "_meta", "ui"))


def result_text(result: Mapping[str, Any]) -> str:
    return "\n".join(str(block["text"]) for block in result.get("content", []) if "text" in block)
