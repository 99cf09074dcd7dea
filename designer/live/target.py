"""Where a server is: a command to run, or an address."""

import os
import re
import shlex
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from designer.base.errors import DesignerError

DEFAULT_TIMEOUT = 30.0
_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_VARIABLE = re.compile(r"[A-Za-z_]\w*", re.ASCII)


@dataclass(frozen=True, repr=False)
class Target:
    """Any part may hold a secret, so it has no repr and no error quotes it."""

    command: tuple[str, ...] = ()
    url: str = ""
    headers: Mapping[str, str] = field(default_factory=dict)
    env: Mapping[str, str] = field(default_factory=dict)
    cwd: Path | None = None

    def check(self) -> None:
        if bool(self.command) == bool(self.url):
            raise DesignerError("a server needs either a URL or a command")
        if self.url and not _is_web_address(self.url):
            raise DesignerError("the server's URL must be a whole http:// or https:// address")
        if self.command and self.headers:
            raise DesignerError("headers go with a URL; a command takes environment variables")
        for name, value in self.headers.items():
            if not (value.isascii() and value.isprintable()):
                raise DesignerError(f"the value of the header {name} must be one line of ASCII text")

    @property
    def may_sign_in(self) -> bool:
        """Credentials that the user gave are not replaced by OAuth's."""
        given = "authorization" in map(str.lower, self.headers) or "@" in urlsplit(self.url).netloc
        return bool(self.url) and not given

    @property
    def line(self) -> str:
        """As it would be typed: `split_command` gives the same words back."""
        return self.url or shlex.join(self.command)


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def split_command(line: str) -> tuple[str, ...]:
    """Quotes group words as in a shell, but no shell runs. On Windows a backslash is part of a path."""
    words = shlex.shlex(line, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if os.name == "nt":
        words.escape = ""
    try:
        return tuple(words)
    except ValueError:
        raise DesignerError("the command has a quote that is not closed") from None


def parse_headers(lines: Iterable[str]) -> dict[str, str]:
    return _pairs(lines, ":", _HEADER_NAME, 'write each header as "Name: value"')


def parse_environment(lines: Iterable[str]) -> dict[str, str]:
    return _pairs(lines, "=", _VARIABLE, "write each environment variable as NAME=value")


def _pairs(lines: Iterable[str], separator: str, names: re.Pattern[str], advice: str) -> dict[str, str]:
    pairs = {}
    for line in filter(str.strip, lines):
        name, found, value = line.partition(separator)
        if not found or not names.fullmatch(name.strip()):
            raise DesignerError(advice)
        pairs[name.strip()] = value.strip()
    return pairs
