"""A schema in words: a table of its fields, and the shape that a model is to write."""

import json
from collections.abc import Iterator
from itertools import islice
from typing import Any

from designer.live.shapes import main_type, resolved
from designer.live.tools import Json, table

_MAX_DEPTH = 8
_MAX_FIELDS = 400
_WIDTH = 100


def _type_text(schema: Json) -> str:
    if "const" in schema or isinstance(schema.get("enum"), list):
        values = [schema["const"]] if "const" in schema else schema["enum"]
        return " | ".join(json.dumps(value, ensure_ascii=False) for value in values)
    names = " | ".join(schema.get("type", [])) or main_type(schema) or "any"
    return f"{names} ({schema['format']})" if "format" in schema else names


def input_summary(schema: Json) -> list[str]:
    required = resolved(schema, schema).get("required", [])
    return [
        f"{name}{'' if name in required else '?'}: {_type_text(resolved(field, schema)).replace(' | ', ' or ')}"
        for name, field in table(schema, "properties").items()
    ]


def _one_of(schema: Json) -> list[str]:
    """The names of which the object needs just one."""
    branches = [branch for key in ("anyOf", "oneOf") for branch in schema.get(key) or []]
    groups = [resolved(branch, {}).get("required", []) for branch in branches]
    return (
        [group[0] for group in groups] if len(groups) > 1 and all(len(group) == 1 for group in groups) else []
    )


def field_rows(root: Any) -> Iterator[tuple[str, str, str, str]]:
    """Each field's path, type, whether it is required, and description."""
    return islice(_rows(root, root, "", []), _MAX_FIELDS)


def _rows(written: Any, root: Json, path: str, above: list[Any]) -> Iterator[tuple[str, str, str, str]]:
    schema = resolved(written, root)
    if not schema or written in above or len(above) > _MAX_DEPTH:
        return
    above, alternatives = [*above, written], _one_of(schema)
    fields = dict(schema["properties"])
    if table(schema, "additionalProperties"):
        fields["*"] = schema["additionalProperties"]
    described: list[tuple[Any, str]] = []
    for name, inner in fields.items():
        field, place = resolved(inner, root), f"{path}.{name}" if path else name
        need = "yes" if name in schema["required"] else "one of these" if name in alternatives else ""
        twin = next((where for other, where in described if other == inner and "$ref" in inner), None)
        note = f"As {twin}" if twin else str(field.get("description", ""))
        yield place, _type_text(field).replace(" | ", " or "), need, note
        if not twin and isinstance(inner, dict):
            described.append((inner, place))
            yield from _rows(inner, root, place, above)
    if not fields:
        yield from _rows(schema.get("items"), root, f"{path}[]", above)


def shape_of(root: Any) -> str:
    """Like JSON, with types for values and `?` after a key that may be left out."""
    return _Shape(root).text(root, "", [])


class _Shape:
    def __init__(self, root: Json) -> None:
        self._root = root
        self._fields = 0

    def text(self, written: Any, indent: str, above: list[Any]) -> str:
        schema = resolved(written, self._root)
        if written in above or len(above) > _MAX_DEPTH or self._fields > _MAX_FIELDS:
            return main_type(schema) or "any"
        above, types = [*above, written], [name for name in schema.get("type", []) if name != "null"]
        if "enum" in schema or "const" in schema:
            return _type_text(schema)
        if "object" in (types or [main_type(schema)]):
            # A list is always allowed under a key, so the model is told of one form only.
            others = [name for name in types if name not in ("object", "array")]
            return " | ".join([*others, self._object(schema, indent, above)])
        if main_type(schema) == "array":
            return f"[{self.text(schema.get('items'), indent, above)}]"
        return _type_text(schema | {"type": types})

    def _object(self, schema: Json, indent: str, above: list[Any]) -> str:
        alternatives, parts = _one_of(schema), []
        for name, inner in schema["properties"].items():
            if name not in alternatives[1:]:
                self._fields += 1
                mark = "" if name in schema["required"] or name in alternatives else "?"
                parts.append(
                    f"{json.dumps(name, ensure_ascii=False)}{mark}: {self.text(inner, indent + '  ', above)}"
                )
        if extra := table(schema, "additionalProperties"):
            parts.append(f"any key: {self.text(extra, indent + '  ', above)}")
        line = "{" + ", ".join(parts or ["any fields"]) + "}"
        if len(line) + len(indent) <= _WIDTH and "\n" not in line:
            return line
        return "{\n" + ",\n".join(f"{indent}  {part}" for part in parts) + f"\n{indent}}}"
