"""Reads the engine's own console lines.

They are the only place where an exception or a refused request shows, with its line,
without running code among the app's own scripts.
"""

import re

from designer.check.observation import LATE_HANDLER

_UNCAUGHT = re.compile(r"Uncaught (?:\(in promise\) ?)?(.*)", re.DOTALL)
_REFUSED = re.compile(
    r"[A-Z][\w ]+ '([a-z][\w+.-]*:.*?)' (?:because it )?violates the following Content Security Policy"
    r"|Not allowed to load local resource: (\S+)"
)
# What the engine says when the sandbox turns something down, by the keys of check/sandboxed.py.
_SANDBOXED = {
    **{f"{name}()": rf"Ignored call to '{name}\(\)'" for name in ("confirm", "alert", "prompt", "print")},
    "wasm": r".*WebAssembly.*(?:Content Security|unsafe-eval)",
    "worker": r"(?:Refused to create|Creating) a worker",
    "webgl": r"WebGL is not available",
    "eval": r"Uncaught .*EvalError|(?:Refused to evaluate|Evaluating a string).*'unsafe-eval' is not an allowed",
    "pop-up": r"Blocked opening '.*' in a new window",
    "clipboard": r"(?:Uncaught .*on 'Clipboard'|.*Permissions policy violation: The Clipboard API)",
    "geolocation": r".*Permissions policy violation: Geolocation",
    "form": r"Blocked form submission",
    # This one is the official SDK's warning.
    LATE_HANDLER: r'.*"tool[\w-]+" handler registered after connect',
}
_MAX_TEXT = 400
# How pages/stand_in/console.js names the line that called it.
_PLACED = re.compile(r"\x1e(.*?):(\d{1,9})\x1e(.*)", re.DOTALL)


def with_own_place(text: str, line: int, source: str) -> tuple[str, int, str]:
    found = _PLACED.match(text)
    return (found[3], int(found[2]), found[1]) if found else (text, line, source)


def shortened(text: str) -> str:
    return text if len(text) <= _MAX_TEXT else text[:_MAX_TEXT] + "…"


def uncaught_error(line: str) -> str | None:
    found = _UNCAUGHT.match(line)
    return shortened(found[1].strip() or "A promise was rejected with no reason") if found else None


def refused_ability(line: str) -> str | None:
    return next((ability for ability, words in _SANDBOXED.items() if re.match(words, shortened(line))), None)


def refused_url(line: str) -> str | None:
    found = _REFUSED.match(line)
    return found[1] or found[2] if found else None
