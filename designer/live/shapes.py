"""All that a JSON Schema allows at one place. Unlike `infer.examples`, it keeps every branch of a union."""

from typing import Any

from designer.host.records import table

Json = dict[str, Any]
_MAX_NESTING = 8


def resolved(schema: Any, root: Json, depth: int = 0) -> Json:
    """One level, with local references followed and the branches of a union merged. `type` is a list."""
    if not isinstance(schema, dict) or depth > _MAX_NESTING:
        return {}
    merged = dict(schema)
    merged["type"] = _listed(schema.get("type"))
    merged["required"] = _listed(schema.get("required"))
    merged["properties"] = table(schema, "properties")
    parts = [resolved(part, root, depth + 1) for part in branches(schema, "allOf")]
    if isinstance(reference := schema.get("$ref"), str) and reference.startswith("#"):
        steps = [step.replace("~1", "/").replace("~0", "~") for step in reference.split("/")[1:]]
        parts.append(resolved(table(root, *steps), root, depth + 1))
    choices = [resolved(part, root, depth + 1) for part in branches(schema, "anyOf", "oneOf")]
    # Null and an empty object both stand for no data.
    solid = [one for one in choices if one and one["type"] != ["null"] and one.get("maxProperties") != 0]
    for part in filter(None, parts):
        merged["required"] = merged["required"] + part["required"]
    if solid:
        shared = [name for name in solid[0]["required"] if all(name in one["required"] for one in solid)]
        merged["required"] = merged["required"] + shared
    if len(solid) > 1 and all("const" in choice for choice in solid):
        merged.setdefault("enum", [choice["const"] for choice in solid])
        solid = [{key: value for key, value in choice.items() if key != "const"} for choice in solid]
    own_types = merged["type"]
    nulls = [choice for choice in choices if choice.get("type") == ["null"]]
    for part in filter(None, parts + solid + nulls):
        types = own_types or list(dict.fromkeys(merged["type"] + part["type"]))
        own = merged["properties"]
        fields = own | {name: field for name, field in part["properties"].items() if name not in own}
        merged = part | merged | {"type": types, "properties": fields}
    return merged


def main_type(schema: Json) -> str:
    """Of a resolved schema; "" where it says nothing."""
    stated = next((name for name in schema.get("type", []) if name != "null"), "")
    return stated or ("object" if schema.get("properties") else "array" if "items" in schema else "")


def _listed(value: Any) -> list[str]:
    return [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, str)]


def branches(schema: Json, *keys: str) -> list[Any]:
    return [branch for key in keys if isinstance(schema.get(key), list) for branch in schema[key]]
