"""JSON and TOML, with errors that name the file, line and cause."""

import gc
import json
import math
import pickle
import re
import tomllib
import unicodedata
from functools import lru_cache
from pathlib import Path
from typing import Any

from designer.base.errors import DesignerError
from designer.base.limits import MAX_APPS, MAX_JSON_DEPTH

_TOO_DEEP = f"the data is nested deeper than the limit of {MAX_JSON_DEPTH} levels"
_TOO_LONG = "a number has too many digits"

_YAML_KEY = re.compile(r"""\s*(- )?["']?[\w$.-]+["']?:(\s|$)""")
_YAML_OTHER = re.compile(r"\s*- |---\s*$|  +\S")
_TOML_LINE = re.compile(r"""\s*(["']?[\w.-]+["']?\s*=\s*["'\[{\w+-]|\[\[?[\w."' -]+\]\]?\s*$)""")


class _NotANumberError(ValueError):
    pass


def _finite(literal: str) -> float:
    number = float(literal)
    if not math.isfinite(number):
        raise _NotANumberError(literal)
    return number


def _too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(MAX_JSON_DEPTH):
        # What the lists and objects hold, found ten times faster than by a loop.
        if not (level := gc.get_referents(*level)):
            return False
    return any(isinstance(item, dict | list) for item in level)


def _pasted_fault(rest: str) -> str | None:
    """What text from a chat, a web page or a word processor brings with it, and is hard to see."""
    if rest.startswith("```"):
        return "remove the Markdown code fence (```)"
    if rest.startswith(tuple("‘’“”„")):
        return 'use straight quotes (")'
    if rest and not rest[0].isascii() and not rest[0].isprintable():
        return f"remove the invisible character here ({unicodedata.name(rest[0], 'unnamed').lower()})"
    return None


def _explain(error: json.JSONDecodeError) -> tuple[str, int]:
    """The cause in a designer's words, and the offset that it points at."""
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :].lstrip()
    if not error.doc.strip():
        return "the file is empty", 0
    if "trailing comma" in error.msg:
        return "JSON allows no comma after the last item", error.pos
    if before.endswith(",") and after[:1] in ("}", "]"):
        return "JSON allows no comma after the last item", len(before) - 1
    if not after:
        return "the JSON is cut short", len(before)
    if "control character" in error.msg:
        return "a closing quote is missing, or a text holds a raw line break or tab", error.pos
    if after.startswith(("//", "/*")):
        return "JSON allows no comments", error.pos
    if after[0] in "'‘’“”":
        return 'JSON needs straight double quotes (")', error.pos
    if fault := _pasted_fault(error.doc[error.pos :]):
        return fault, error.pos
    if error.msg == "Extra data" and after[0] in "{[":
        return "a second JSON value starts here. Put them all in one list, with commas between", error.pos
    return f"this is not valid JSON: {error.msg[0].lower()}{error.msg[1:].removesuffix(' at')}", error.pos


def refuse_other_formats(text: str, file: Path | None) -> None:
    """Names what is often given as data and is neither JSON nor a table."""
    if (offset := text.find("\0")) >= 0:
        raise error_at("there is a NUL byte here, so this is not UTF-8 text", file, text, offset)
    if re.match(r"\s*HTTP/[\d.]+ \d{3}", text):
        cause = "these are HTTP headers. Remove them, down to the empty line, or run curl without -i"
        raise DesignerError(cause, file, 1)
    numbered = enumerate(text[:8192].split("\n"), 1)
    lines = {number: line for number, line in numbered if line.strip() and line.lstrip()[0] != "#"}
    if text.lstrip().startswith(("{", "/")):
        return
    for name, key, other in (("TOML", _TOML_LINE, _TOML_LINE), ("YAML", _YAML_KEY, _YAML_OTHER)):
        keys = [number for number, line in lines.items() if key.match(line)]
        fitting = sum(bool(key.match(line) or other.match(line)) for line in lines.values())
        is_named = file is not None and file.suffix.lower().replace("yml", "yaml") == f".{name.lower()}"
        is_list = text.lstrip().startswith("[") and not (keys and "=" in text and name == "TOML")
        if is_named or (keys and fitting > len(lines) * 0.7 and not is_list):
            raise DesignerError(f"this looks like {name}. Give the data as JSON or CSV", file, [*keys, 1][0])


def error_at(cause: str, file: Path | None, text: str, offset: int) -> DesignerError:
    return DesignerError(cause, file, text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset))


def parse_json(text: str, file: Path | None = None, start: int = 0, end: int | None = None) -> Any:
    """Parses `text[start:end]`; an error's line and column count from the top of `text`."""
    try:
        value = json.loads(text[start:end], parse_float=_finite, parse_constant=_finite)
    except json.JSONDecodeError as error:
        cause, offset = _explain(error)
        raise error_at(cause, file, text, start + offset) from error
    except _NotANumberError as error:
        found = re.compile(rf"(?:^|[:,\[])\s*({re.escape(str(error))})").search(text, start)
        offset = found.start(1) if found else start
        raise error_at(f"{error} is not a number that JSON can hold", file, text, offset) from error
    except RecursionError:
        raise DesignerError(_TOO_DEEP, file) from None
    except ValueError as error:
        raise DesignerError(_TOO_LONG, file) from error
    if _too_deep(value):
        raise DesignerError(_TOO_DEEP, file)
    return value


@lru_cache(maxsize=2 * MAX_APPS)
def _parsed_toml(text: str) -> bytes:
    """Every app's settings are read on every save. Pickled, so that each caller gets a copy of its own."""
    return pickle.dumps(tomllib.loads(text))


def parse_toml(text: str, file: Path | None = None) -> dict[str, Any]:
    try:
        values: dict[str, Any] = pickle.loads(_parsed_toml(text))
    except tomllib.TOMLDecodeError as error:
        cause, _, where = str(error).rpartition(" (at ")
        place = [int(number) for number in re.findall(r"\d+", where)] or [text.count("\n") + 1]
        rest = text.split("\n")[place[0] - 1][place[1] - 1 :] if len(place) > 1 else ""
        cause = _pasted_fault(rest) or f"{cause[:1].lower()}{cause[1:]}"
        raise DesignerError(f"this is not valid TOML: {cause}", file, *place) from error
    except ValueError as error:
        raise DesignerError(_TOO_LONG, file) from error
    except RecursionError:
        raise DesignerError(_TOO_DEEP, file) from None
    return values


def line_of_key(text: str, key: str) -> int | None:
    """The first line of a JSON or TOML text that sets `key`."""
    sets_key = re.compile(rf"""(?:^|[\s{{,.\["']){re.escape(key)}["']?\s*[:=\]]""")
    lines = enumerate(text.split("\n"), 1)
    return next((number for number, line in lines if sets_key.search(line) and line.lstrip()[0] != "#"), None)


def pretty_json(value: Any) -> str:
    text = json.dumps(value, indent=2, ensure_ascii=False) + "\n"
    # Half of a surrogate pair is legal in JSON but not in UTF-8, so it keeps its escape.
    return text.encode(errors="backslashreplace").decode()
