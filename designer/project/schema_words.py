"""Says in a designer's words what jsonschema found."""

import json
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from jsonschema import SchemaError, ValidationError

    Error = SchemaError | ValidationError

_TYPES = {"null": "null", "array": "a list", "object": "an object", "string": "text", "number": "a number"}
_TYPES |= {"integer": "a whole number", "boolean": "true or false"}
_DEMANDS = {
    "minimum": "at least {}",
    "maximum": "at most {}",
    "exclusiveMinimum": "more than {}",
    "exclusiveMaximum": "less than {}",
    "multipleOf": "a multiple of {}",
    "minLength": "text of length {} or more",
    "maxLength": "text of length {} or less",
    "minItems": "a list of {} or more",
    "maxItems": "a list of {} or fewer",
    "minProperties": "an object with {} or more keys",
    "maxProperties": "an object with {} or fewer keys",
    "pattern": "text that matches {}",
    "const": "{}",
    "uniqueItems": "a list with no item twice",
    "contains": "a list with at least one item of the kind that the schema describes",
    "not": "anything else",
}
_LONGEST = 60


def _literal(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…"


def _either(choices: list[str]) -> str:
    choices = list(dict.fromkeys(choices))
    shown = choices if len(choices) <= 8 else [*choices[:7], f"one of {len(choices) - 7} more"]
    return f"{', '.join(shown[:-1])} or {shown[-1]}" if len(shown) > 1 else "".join(shown) or "nothing"


def _described(value: Any) -> str:
    if isinstance(value, dict):
        return f"an object with {', '.join(key[:_LONGEST] for key in list(value)[:5]) or 'no keys'}"
    if isinstance(value, list):
        return f"a list of {len(value)}"
    return f"the text {_literal(value)}" if isinstance(value, str) else _literal(value)


def missing_keys(error: "Error") -> tuple[str, ...]:
    """The key whose absence is the fault, or the keys of which one would do."""
    if error.validator == "required" and isinstance(error.validator_value, list):
        return tuple(key for key in error.validator_value if error.message.startswith(f"{key!r} "))
    branches = [missing_keys(inner) if not inner.relative_path else () for inner in error.context or []]
    return tuple(key for keys in branches for key in keys) if all(branches) else ()


def _demands(error: "Error") -> list[str]:
    keyword = str(error.validator)
    wanted: Any = error.validator_value
    if keyword == "type":
        return [
            _TYPES.get(str(name), str(name)) for name in (wanted if isinstance(wanted, list) else [wanted])
        ]
    if keyword == "enum":
        return list(map(_literal, wanted))
    if keyword in _DEMANDS:
        return [_DEMANDS[keyword].format(_literal(wanted))]
    branches = [_demands(inner) if not inner.relative_path else [] for inner in error.context or []]
    return [demand for demands in branches for demand in demands] if all(branches) else []


def explain(error: "Error") -> str:
    value: Any = error.instance
    if missing := missing_keys(error):
        names = _either(list(map(_literal, missing)))
        return f"{names} is missing" if len(missing) == 1 else f"one of {names} is needed"
    if demands := _demands(error):
        return f"expected {_either(demands)}, but got {_described(value)}"
    if error.validator == "additionalProperties" and isinstance(error.schema, dict):
        unknown = [_literal(key) for key in value if repr(key) in error.message]
        return f"the schema does not allow {_either(unknown)} here"
    if error.validator in ("anyOf", "oneOf"):
        how = "none" if error.context else "more than one"
        return f"{_described(value)} fits {how} of the shapes that the schema allows"
    rule = f"the rule {error.validator}" if error.validator else "the schema"
    return f"{rule} does not allow {_described(value)} here"
