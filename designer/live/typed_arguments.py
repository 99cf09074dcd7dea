"""A tool's arguments on a command line. Shells disagree about quotes inside quotes, so JSON is optional."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from designer.base.errors import DesignerError
from designer.base.parsing import parse_json
from designer.live.tools import Json, Tool

_PAIR = re.compile(r'([^={\["]+)=(.*)', re.DOTALL)
# What sh, cmd.exe and PowerShell all leave alone between double quotes.
_PLAIN = re.compile(r"[\w ./:=-]+")


class _Word(str):
    """A value that was typed without JSON, so that only the tool's schema tells `17` from `"17"`."""


def parse_arguments(options: Iterable[str]) -> dict[str, Json]:
    """By tool. Each option is `TOOL=NAME=VALUE` or `TOOL=JSON`."""
    given: dict[str, Json] = {}
    for option in options:
        tool, found, written = option.partition("=")
        if not found or tool.lstrip().startswith("{"):
            raise DesignerError("--args takes a tool's name and an argument, such as get-order=id=7")
        pair = _PAIR.fullmatch(written)
        given.setdefault(tool, {}).update({pair[1]: _Word(pair[2])} if pair else _object(tool, written))
    return given


def _object(tool: str, written: str) -> Json:
    try:
        value = parse_json(written)
    except DesignerError as error:
        raise DesignerError(f"--args for {tool}: {error}. TOOL=NAME=VALUE needs no quotes") from error
    if not isinstance(value, dict):
        raise DesignerError(f"--args for {tool} must be a JSON object, or NAME=VALUE")
    return value


def arguments_for(tool: Tool, given: Json) -> Json:
    return {
        name: _value(value, tool, name) if isinstance(value, _Word) else value
        for name, value in given.items()
    }


def _value(word: str, tool: Tool, name: str) -> Any:
    from jsonschema import Draft202012Validator
    from referencing import Registry

    # An empty registry, so that no reference in a server's schema is fetched.
    validator = Draft202012Validator(tool.input_schema, registry=Registry())
    # A server's schema may be broken in any way, and the word is then sent as text.
    with suppress(Exception):
        if any(list(error.path) == [name] for error in validator.iter_errors({name: str(word)})):
            return parse_json(word)
    return str(word)


def suggestion(tool: str, names: Iterable[str]) -> str:
    """Options that can be pasted into any shell."""
    words = (f"{tool}={name}=..." for name in names)
    safe = dict.fromkeys(word if _PLAIN.fullmatch(word) else "TOOL=NAME=VALUE" for word in words)
    return " ".join(f'--args "{word}"' for word in safe)
