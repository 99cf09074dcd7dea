"""A tool as a server lists it, and the app that belongs to it."""

import base64
from collections.abc import Mapping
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

    @property
    def destructive(self) -> bool:
        return table(self.listed, "annotations").get("destructiveHint") is True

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
