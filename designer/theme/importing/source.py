"""What a token file or a style sheet holds, whatever its format."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from designer.base.errors import DesignerError
from designer.base.files import read_text
from designer.base.limits import MAX_TOKENS as MAX_TOKENS
from designer.theme.colour import Colour
from designer.theme.model import Scheme
from designer.theme.token_groups import refuse_too_many as refuse_too_many

MAX_BYTES = 8 * 1024 * 1024
MAX_FILES = 200
MAX_VARIANTS = 16
MAX_ALIAS_DEPTH = 50
MAX_VALUE_LENGTH = 2000
DANGLING = "they refer to something that is not in the file"

# A colour, a length in px or another number, or a font stack.
Value = Colour | float | tuple[str, ...]
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\W\d_]+")


class UnusableError(ValueError):
    """One token has no value that a theme could use. The rest of the file still counts."""


@dataclass
class Tokens:
    values: dict[str, Value] = field(default_factory=dict)
    # The reason, for each token that has no value here.
    unusable: dict[str, str] = field(default_factory=dict)
    # The `$type` that a token states, which says what it is where its name does not.
    kinds: dict[str, str] = field(default_factory=dict)


@dataclass
class Variant:
    """One whole set of values, such as a theme or a mode. `scheme` is what its name says, if anything."""

    label: str
    scheme: Scheme | None
    read: Callable[[], Tokens]

    @cached_property
    def tokens(self) -> Tokens:
        return self.read()


def words_of(name: str) -> list[str]:
    words = _WORD.findall(name[:MAX_VALUE_LENGTH])
    return [word.lstrip("0") or "0" if word.isdecimal() else word.lower() for word in words]


def scheme_named(label: str) -> Scheme | None:
    words = set(words_of(label))
    dark, light = bool(words & {"dark", "night"}), bool(words & {"light", "day"})
    return None if dark == light else "dark" if dark else "light"


def read_source(file: Path, within: Path | None = None) -> str:
    if file.is_file() and file.stat().st_size > MAX_BYTES:
        raise DesignerError(f"the file is larger than the limit of {MAX_BYTES >> 20} MB for an import", file)
    return read_text(file, within)


def refuse_circle(name: str, trail: list[str], file: Path) -> None:
    """`trail` is the references that are being followed, and `name` the next."""
    if name in trail:
        circle = " → ".join([*trail[trail.index(name) :], name])
        raise DesignerError(f"references go round in a circle: {circle}", file)
    if len(trail) > MAX_ALIAS_DEPTH:
        raise DesignerError(f"{trail[0]} starts a chain of more than {MAX_ALIAS_DEPTH} references", file)
