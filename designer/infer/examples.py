"""Makes up plausible data that fits a JSON Schema."""

import math
import random
import re
from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any
from urllib.parse import unquote

from designer.infer import words

_TYPES = ("object", "array", "string", "number", "integer", "boolean", "null")
_ROWS = (8, 3, 2)
_MAX_DEPTH = 8
_MAX_VALUES = 5000
_MAX_LENGTH = 500
_FIRST_DAY = datetime(2026, 3, 2, 9)
_COMPANIES = "Larkspur Labs, Harbor Freightways, Juniper Health, Copperline Energy, Tidewater Foods"
_COMPANIES += ", Alder Robotics, Brightwell Studio, Kestrel Insurance"
_TEXTS = (
    (r"currency", "USD"),
    (r"country", "US, DE, GB, JP, BR, FR"),
    (r"city|location|place|region|venue", "Lisbon, Toronto, Osaka, Nairobi, Berlin, Austin"),
    (r"address|street", "12 Harbour Road, 480 Mill Street, 7 Station Square"),
    (r"phone|mobile", "+1 202 555 0142, +1 202 555 0178, +1 202 555 0115"),
    (r"zip|postal", "02134, 94103, 10011"),
    (r"priority|severity", "high, medium, low"),
    (r"stage", "lead, qualified, proposal, won"),
    (r"status|state", "active, pending, completed, active, failed"),
    (r"type|kind|category|tags?$|plan|tier|labels$", "standard, premium, enterprise"),
    (r"owner|assignee|author|user|actor|role|team", "Support lead, Account manager, Billing team, Designer"),
    (
        r"title|subject|summary|headline",
        "Renew the annual contract, Review the onboarding flow, Update the price list, Plan the spring launch"
        ", Migrate the billing records, Audit the access rights, Prepare the board report, "
        "Refresh the help pages",
    ),
    (
        words.PROSE.pattern,
        "Agreed on the last call and waiting for a signature., Needs a second look before the "
        "end of the month."
        ", Moved forward after the budget was approved.",
    ),
    (r"name|company|customer|account|client|label|vendor", _COMPANIES),
)


def is_json_schema(value: Any) -> bool:
    """Data with a `$schema` of its own, or with `properties` as a CRM record has, is not one."""
    if not isinstance(value, dict):
        return False
    if "json-schema.org" in str(value.get("$schema", "")):
        return True
    if value.get("type") == "array":
        return isinstance(items := value.get("items"), dict) and ("$ref" in items or is_json_schema(items))
    parts = value.get("properties")
    if not isinstance(parts, dict) or not all(isinstance(part, dict | bool) for part in parts.values()):
        return False
    typed = (isinstance(part, dict) and part.get("type") in _TYPES for part in parts.values())
    return value.get("type") == "object" or (bool(parts) and "type" not in value and all(typed))


def resolved(schema: Any, root: Mapping[str, Any], depth: int = 0) -> dict[str, Any]:
    """One plain schema: references followed, `allOf` merged, and the first real choice of `anyOf`."""
    if not isinstance(schema, dict) or depth > _MAX_DEPTH:
        return {}
    parts = [_target(schema["$ref"], root)] if isinstance(schema.get("$ref"), str) else []
    parts += _listed(schema.get("allOf"))[:20]
    choices = [one for one in _listed(schema.get("anyOf") or schema.get("oneOf")) if isinstance(one, dict)]
    parts += [one for one in choices if one.get("type") != "null"][:1]
    merged: dict[str, Any] = {}
    for part in [*(resolved(part, root, depth + 1) for part in parts), schema]:
        properties = properties_of(merged) | properties_of(part)
        required = [*_listed(merged.get("required")), *_listed(part.get("required"))]
        merged |= part | {"properties": properties, "required": required}
    if choices and all("const" in one for one in choices):
        merged.pop("const", None)
        merged["enum"] = [one["const"] for one in choices]
    return merged


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def properties_of(schema: Mapping[str, Any]) -> dict[str, Any]:
    return parts if isinstance(parts := schema.get("properties"), dict) else {}


def choices_of(schema: Mapping[str, Any]) -> list[Any]:
    return [choice for choice in _listed(schema.get("enum")) if choice is not None]


def _target(reference: str, root: Any) -> Any:
    for part in reference.split("/")[1:] if reference.startswith("#") else [""]:
        root = (
            root.get(unquote(part).replace("~1", "/").replace("~0", "~")) if isinstance(root, dict) else None
        )
    return root


def type_of(schema: Mapping[str, Any]) -> str:
    stated = schema.get("type")
    named = [name for name in (stated if isinstance(stated, list) else [stated]) if name in _TYPES]
    implied = "object" if schema.get("properties") else "array" if "items" in schema else "string"
    return str(min(named, key=lambda name: name == "null", default=implied))


def example_of(schema: Mapping[str, Any], seed: int = 0) -> Any:
    return _Maker(schema, seed).make(schema, "", 0, ())


class _Maker:
    def __init__(self, root: Mapping[str, Any], seed: int) -> None:
        self._root, self._random, self._made = root, random.Random(seed), 0

    def make(self, raw: Any, key: str, row: int, within: tuple[str, ...]) -> Any:
        schema = resolved(raw, self._root)
        self._made += 1
        if "const" in schema:
            return schema["const"]
        kind, said = type_of(schema), words.key_words(key)
        offered = choices_of(schema) or _listed(schema.get("examples"))
        if offered and (len(offered) > 1 or not row or "enum" in schema):
            return offered[row % len(offered)]
        if kind == "object":
            return self._object(schema, key, row, within)
        if kind == "array":
            return self._list(schema, key, row, within)
        if kind in ("number", "integer"):
            return self._number(schema, said, row, whole=kind == "integer")
        if kind == "string":
            text = _text(str(schema.get("format")), said, row)
            shortest, longest = _bound(schema, "minLength", 0), _bound(schema, "maxLength", _MAX_LENGTH)
            return text.ljust(int(min(shortest, _MAX_LENGTH)), "x")[: int(longest)]
        return row % 3 != 1 if kind == "boolean" else None

    def _is_full(self, within: tuple[str, ...]) -> bool:
        return len(within) > _MAX_DEPTH or self._made > _MAX_VALUES

    def _object(self, schema: dict[str, Any], key: str, row: int, within: tuple[str, ...]) -> Any:
        parts = properties_of(schema)
        if self._is_full(within):
            return {}
        if not parts and isinstance(each := schema.get("additionalProperties"), dict):
            parts = dict.fromkeys(("north", "south", "east", "west"), each)
        # A schema that holds itself stops at its second level, where only what is required goes on.
        again = key in within and key != "[]"
        return {
            name: self.make(part, f"{key}_{name}" if name in ("name", "title") else name, row, (*within, key))
            for name, part in parts.items()
            if part is not False and (not again or name in schema["required"])
        }

    def _list(self, schema: dict[str, Any], key: str, row: int, within: tuple[str, ...]) -> list[Any]:
        if fixed := _listed(schema.get("prefixItems") or schema.get("items")):
            return [self.make(part, key, row, (*within, "[]")) for part in fixed]
        item = resolved(schema.get("items"), self._root)
        wanted = _ROWS[min(within.count("[]"), 2)] if type_of(item) == "object" else 2
        wanted = 0 if self._is_full(within) or key in within else wanted
        count = min(max(wanted, _bound(schema, "minItems", 0)), _bound(schema, "maxItems", 100), 100)
        count = 0 if self._made > _MAX_VALUES else int(count)
        return [self.make(schema.get("items"), key, row + at, (*within, "[]")) for at in range(count)]

    def _number(self, schema: dict[str, Any], said: str, row: int, *, whole: bool) -> float:
        low, high = 3.0, 480.0
        if words.MACHINE.search(said) or words.REFERENCE.search(said):
            low = high = 1001 + row
        elif said.endswith("year"):
            low = high = 2019 + row
        elif re.search(r"\b(at|timestamp|created|updated)$", said):
            low = high = 1772442000 + row * 97200
        elif words.MONEY.search(said):
            low, high = 900, 48000
        elif words.PERCENT.search(said) or words.RATIO.search(said):
            high = 96
        step = _bound(schema, "multipleOf", 0) or (1 if whole else 0.01)
        least = max(
            _bound(schema, "minimum", -math.inf), _bound(schema, "exclusiveMinimum", -math.inf) + step
        )
        most = min(_bound(schema, "maximum", math.inf), _bound(schema, "exclusiveMaximum", math.inf) - step)
        if low < least or high > most:
            low = least if math.isfinite(least) else most - 100
            high = min(most, low + max(high, 100))
        steps = self._random.randint(first := math.ceil(low / step), max(first, math.floor(high / step)))
        return int(steps * step) if whole else round(steps * step, 6)


def _bound(schema: Mapping[str, Any], keyword: str, default: float) -> float:
    value: Any = schema.get(keyword)
    return value if type(value) in (int, float) and (not value or 1e-9 < abs(value) < 1e18) else default


def _pick(choices: str, row: int) -> str:
    listed = choices.split(", ")
    return listed[row % len(listed)]


def _text(format_: str, said: str, row: int) -> str:
    moment = _FIRST_DAY + timedelta(hours=row * 24 + row % 4 * 2 + bool(words.END.search(said)))
    site = f"{_pick(_COMPANIES, row).split()[0].lower()}.example"
    if format_ == "date" or (format_ != "date-time" and re.search(r"\b(date|day|due)\b", said)):
        return moment.date().isoformat()
    if format_ == "time":
        return f"{moment.time()}Z"
    if format_ == "date-time" or re.search(r"\b(at|time|timestamp|created|updated|start|end)$", said):
        return f"{moment.isoformat()}Z"
    if format_ == "email" or "email" in said:
        return f"hello@{site}"
    if format_ in ("uri", "url") or re.search(r"\b(url|link|website)$", said):
        return f"https://{site}"
    if format_ == "uuid":
        return f"00000000-0000-4000-8000-{row + 1:012}"
    if words.MACHINE.search(said):
        return f"rec_{100101 + row}"
    if choices := next((choices for pattern, choices in _TEXTS if re.search(pattern, said)), None):
        return _pick(choices, row)
    return f"REF-{1001 + row}" if words.REFERENCE.search(said) else f"{said.capitalize() or 'Item'} {row + 1}"
