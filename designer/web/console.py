"""Reads the engine's own console lines.

They are the only place where an exception or a refused request shows, with its line,
without running code among the app's own scripts.
"""

import re

_UNCAUGHT = re.compile(r"Uncaught (?:\(in promise\) ?)?(.*)", re.DOTALL)
_REFUSED = re.compile(
    r"[A-Z][\w ]+ '([a-z][\w+.-]*:.*?)' (?:because it )?violates the following Content Security Policy"
    r"|Not allowed to load local resource: (\S+)"
)
_MAX_TEXT = 400


def shortened(text: str) -> str:
    return text if len(text) <= _MAX_TEXT else text[:_MAX_TEXT] + "…"


def uncaught_error(line: str) -> str | None:
    found = _UNCAUGHT.match(line)
    return shortened(found[1].strip() or "A promise was rejected with no reason") if found else None


def refused_url(line: str) -> str | None:
    found = _REFUSED.match(line)
    return found[1] or found[2] if found else None
