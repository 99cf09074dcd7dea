"""An app's data contract, and the ways in which data breaks it."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from designer.base.errors import DesignerError
from designer.base.files import read_text
from designer.base.parsing import line_of_key, parse_json
from designer.project.app_files import schema_file
from designer.project.model import App, Project
from designer.project.schema_words import explain, missing_keys

if TYPE_CHECKING:
    from jsonschema.protocols import Validator

DIALECT = "https://json-schema.org/draft/2020-12/schema"
JSON_TYPES = {dict: "object", list: "array", str: "string", int: "number", float: "number", bool: "boolean"}
_MAX_VIOLATIONS = 200


@dataclass(frozen=True)
class Schema:
    path: Path
    text: str
    document: Any


@dataclass(frozen=True)
class Violation:
    path: str
    message: str
    # The schema keyword at fault: many rows that break the same one are a single cause.
    keyword: str
    # `path` as steps into the data.
    keys: tuple[str | int, ...] = ()
    # Where the fault is a missing key: that key, or those of which one would do.
    missing: tuple[str, ...] = ()


def load_schema(project: Project, app: App) -> Schema | None:
    if (place := schema_file(project, app)) is None:
        return None
    text = read_text(*place)
    document = parse_json(text, place[0])
    if not isinstance(document, dict | bool):
        raise DesignerError("a schema is one JSON object", place[0], 1)
    return Schema(place[0], text, document)


@lru_cache(maxsize=8)
def _validator(path: Path, text: str) -> "Validator":
    # jsonschema is slow to import, and nothing needs it before the first paint.
    import regex
    from jsonschema import Draft202012Validator, SchemaError, validators
    from referencing import Registry

    from designer.project.schema_limits import PATTERNS, limited

    document = parse_json(text, path)
    if isinstance(document, dict) and not isinstance(document.get("$schema", ""), str):
        raise DesignerError('"$schema" must be text', path, line_of_key(text, "$schema"))
    try:
        kind: Any = validators.validator_for(document, default=Draft202012Validator)
        kind.check_schema(document, format_checker=PATTERNS)
    except ValueError as error:
        raise DesignerError('"$schema" is not an address', path, line_of_key(text, "$schema")) from error
    except SchemaError as error:
        names = [step for step in error.absolute_path if isinstance(step, str)]
        cause = f"this is not a valid JSON Schema at {_path_text(error.absolute_path)}: {explain(error)}"
        if isinstance(error.cause, regex.error):
            cause = _unreadable_pattern(error.cause)
        raise DesignerError(cause, path, line_of_key(text, names[-1]) if names else None) from error
    # An empty registry keeps a remote $ref from being fetched.
    validator: Validator = limited(kind)(json.loads(text, object_hook=_without_dialect), registry=Registry())
    return validator


def _without_dialect(part: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in part.items() if key != "$schema" or not isinstance(value, str)}


def violations(schema: Schema, data: Any) -> list[Violation]:
    """Null, `{}` and `[]` mean Empty, so they break no schema."""
    import regex
    from jsonschema.exceptions import best_match
    from referencing.exceptions import Unresolvable

    from designer.project.schema_limits import TooSlowError, allowance

    validator = _validator(schema.path, schema.text)
    if data in (None, {}, []):
        return []
    try:
        with allowance(len(repr(data))):
            errors = [
                error if missing_keys(error) else best_match([error])
                for error in islice(validator.iter_errors(data), _MAX_VIOLATIONS)
            ]
    except TooSlowError as error:
        raise DesignerError(f"checking the data takes too long, because of {error}", schema.path) from None
    except Unresolvable as error:
        raise DesignerError(f"the $ref {error.ref!r} is not in this file", schema.path) from error
    except RecursionError:
        raise DesignerError("the schema refers to itself without end", schema.path) from None
    except regex.error as error:
        raise DesignerError(_unreadable_pattern(error), schema.path) from error
    except OverflowError as error:
        raise DesignerError("a number is too large to check against multipleOf", schema.path) from error
    except (AttributeError, TypeError, ValueError) as error:
        # jsonschema follows a $ref to wherever it points, and checks nothing that lies there.
        raise DesignerError("a $ref points at something that is not a schema", schema.path) from error
    return [
        Violation(
            _path_text(error.absolute_path),
            explain(error),
            _path_text(error.absolute_schema_path) + "".join(missing_keys(error)),
            tuple(error.absolute_path),
            missing_keys(error),
        )
        for error in errors
    ]


def _unreadable_pattern(error: Any) -> str:
    return f"the pattern {error.pattern!s} cannot be read: {error.msg}"


def _path_text(steps: Iterable[str | int]) -> str:
    return "$" + "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in steps)
