"""A schema in words: a table of its fields, and the shape that a model is to write."""

import json
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from designer.host.records import table
from designer.live.shapes import branches, main_type, resolved
from designer.live.tools import Json

_MAX_DEPTH = 8
_MAX_FIELDS = 400
_WIDTH = 100


class FieldRow(NamedTuple):
    path: str
    type: str
    required: str
    meaning: str
    # The path of an earlier field that has the same definition.
    same_as: str | None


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
    groups = [resolved(branch, {}).get("required", []) for branch in branches(schema, "anyOf", "oneOf")]
    return (
        [group[0] for group in groups] if len(groups) > 1 and all(len(group) == 1 for group in groups) else []
    )


def field_rows(root: Any) -> list[FieldRow]:
    return list(islice(_rows(root, root, "", []), _MAX_FIELDS))


def shape_notes(root: Any) -> list[FieldRow]:
    """The described fields among those that `shape_of` shows."""
    left_out = _one_of(resolved(root, root))[1:]
    shown = (row for row in field_rows(root) if row.path.split(".")[0].rstrip("[]") not in left_out)
    return [row for row in shown if row.meaning and not row.same_as]


def _rows(written: Any, root: Json, path: str, above: list[Any]) -> Iterator[FieldRow]:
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
        meaning = str(field.get("description", ""))
        yield FieldRow(place, _type_text(field).replace(" | ", " or "), need, meaning, twin)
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
