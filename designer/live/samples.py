"""Makes believable data from an output schema, for a tool that has not been called."""

import math
import re
from typing import Any

from designer.live.secrets import snake_case
from designer.live.shapes import main_type, resolved
from designer.live.tools import Json

_ROWS = 5
_MAX_DEPTH = 6
_MAX_VALUES = 3000
_COMPANIES = ("Alder Freight", "Birch Analytics", "Cedar Foods", "Dune Robotics", "Elm Street Clinic")
# The first pattern that matches the format or the name gives the values; {n} counts from 1.
_TEXTS: dict[str, tuple[str, ...]] = {
    r"date_time|_at$|time(stamp)?$|^(created|updated|modified|start|end)$": ("2026-03-0{n}T09:30:00Z",),
    r"(^|_)(date|day|due)($|_)": ("2026-03-0{n}",),
    r"email": ("team{n}@example.com",),
    r"(uri|url|link|website)$": ("https://example.com/{n}",),
    r"uuid": ("00000000-0000-4000-8000-00000000000{n}",),
    r"(^|_)id$": ("10{n}",),
    r"phone": ("+1 202 555 010{n}",),
    r"currency": ("USD",),
    r"(status|state)$": ("active", "pending", "closed"),
    r"(^|_)(name|company|customer|account)$": _COMPANIES,
}


def sample_of(schema: Json) -> Any:
    return _Sampler(schema).value(schema, "item", 0, 0)


class _Sampler:
    def __init__(self, root: Json) -> None:
        self._root = root
        self._made = 0

    def value(self, written: Any, name: str, row: int, depth: int) -> Any:
        self._made += 1
        schema = resolved(written, self._root)
        if "const" in schema:
            return schema["const"]
        for key in ("examples", "enum"):
            if isinstance(given := schema.get(key), list) and given:
                return given[row % len(given)]
        # A schema may refer to itself.
        room = depth < _MAX_DEPTH and self._made < _MAX_VALUES
        match main_type(schema):
            case "object":
                fields = schema["properties"].items() if room else ()
                return {key: self.value(field, key, row, depth + 1) for key, field in fields}
            case "array":
                count = (
                    int(_clamped(_ROWS if depth < 2 else 2, schema, "minItems", "maxItems")) if room else 0
                )
                items = schema.get("items")
                return [self.value(items, name, at, depth + 1) for at in range(min(count, 50))]
            case "integer":
                return math.ceil(_number(schema, name, row))
            case "number":
                return _number(schema, name, row)
            case "boolean":
                return row % 2 == 0
        return None if schema.get("type") == ["null"] else _text(schema, name, row)


def _clamped(number: float, schema: Json, least: str, most: str) -> float:
    if isinstance(schema.get(most), int | float):
        number = min(number, schema[most])
    return max(number, schema[least]) if isinstance(schema.get(least), int | float) else number


def _number(schema: Json, name: str, row: int) -> float:
    words = snake_case(name)
    if re.search(r"(^|_)(page|id)$", words):
        number = row + 1
    else:
        number = (12 + (len(words) * 7 + row * 17) % 80) * (
            100 if re.search("amount|revenue|price", words) else 1
        )
    return _clamped(number, schema, "minimum", "maximum")


def _text(schema: Json, name: str, row: int) -> str:
    hints = [snake_case(str(schema.get("format", ""))), snake_case(name)]
    own = (f"{hints[1].replace('_', ' ').capitalize() or 'Text'} {{n}}",)
    choices = next((texts for hint in hints for key, texts in _TEXTS.items() if re.search(key, hint)), own)
    text = choices[row % len(choices)].format(n=row % 9 + 1)
    length = int(_clamped(len(text), schema, "minLength", "maxLength"))
    return text.ljust(min(length, 200), "x")[:length]
