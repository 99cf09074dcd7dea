"""The fields of a form for a tool's input schema, and the arguments that its entries give."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from designer.base.errors import DesignerError
from designer.base.parsing import parse_json
from designer.live.secrets import is_secret_argument
from designer.live.shapes import main_type, resolved
from designer.live.tools import Json, Tool
from designer.project.schema import Schema, violations

_MAX_FIELDS = 200
_HINTS = {
    "integer": "A whole number",
    "number": "A number",
    "object": '{"name": "value"}',
    "array": "One, two",
}


@dataclass(frozen=True)
class Field:
    name: str
    type: str
    required: bool
    about: str
    hint: str
    # The default, as it would be typed.
    start: str
    # By label. Empty where the value is typed.
    choices: Mapping[str, Any]
    secret: bool
    item_type: str

    def value_of(self, text: str) -> Any:
        if self.choices:
            return self.choices[text]
        if self.type == "array" and not text.lstrip().startswith("["):
            return [_typed(self.item_type, item.strip()) for item in text.split(",")]
        return _typed(self.type, text)


def _typed(kind: str, text: str) -> Any:
    if kind == "string":
        return text
    try:
        return parse_json(text)
    except DesignerError:
        if kind in ("integer", "number"):
            raise DesignerError(f"type {_HINTS[kind].lower()}") from None
        if kind:
            raise
        return text


def _as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def fields_of(tool: Tool) -> list[Field]:
    """The required ones first."""
    root, fields = tool.input_schema, []
    top = resolved(root, root)
    for name, written in list(top.get("properties", {}).items())[:_MAX_FIELDS]:
        schema = resolved(written, root)
        kind = main_type(schema)
        listed = [schema["const"]] if "const" in schema else schema.get("enum")
        choices = listed if isinstance(listed, list) else [True, False] if kind == "boolean" else []
        default, item_type = schema.get("default"), main_type(resolved(schema.get("items"), root))
        hint = '[{"name": "value"}]' if item_type == "object" else _HINTS.get(kind, "")
        fields.append(
            Field(
                name=name,
                type=kind,
                required=name in top["required"],
                about=str(schema.get("description", "")),
                hint=str(schema.get("format", hint)),
                start="" if default is None else _as_text(default),
                choices={_as_text(choice): choice for choice in choices},
                secret=is_secret_argument(name) or schema.get("format") == "password",
                item_type=item_type,
            )
        )
    return sorted(fields, key=lambda field: not field.required)


def arguments_of(tool: Tool, entries: Mapping[str, str]) -> Json:
    """An empty entry is left out."""
    arguments = {}
    for field in fields_of(tool):
        if text := entries.get(field.name, ""):
            try:
                arguments[field.name] = field.value_of(text)
            except DesignerError as error:
                raise DesignerError(f"{field.name}: {error}") from error
        elif field.required:
            raise DesignerError(f"{field.name} is required")
    broken = []
    # A schema that cannot be read is for its server to apply.
    with suppress(DesignerError):
        broken = violations(Schema(Path(), json.dumps(tool.input_schema), tool.input_schema), arguments)
    if broken:
        raise DesignerError(f"{broken[0].path.removeprefix('$.')}: {broken[0].message}")
    return arguments
