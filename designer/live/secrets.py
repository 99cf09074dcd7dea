"""Finds the secrets in what a user gives a server, and hides them wherever they come back."""

import os
import re
from base64 import b64encode
from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import quote, unquote

from designer.live.target import Target

# Letters only, so that it is harmless in markup, script and URLs alike.
HIDDEN = "REDACTED"
# A shorter secret is hidden only as a whole word, and never in an app's code.
_DISTINCT = 8
_SHORTEST = 4
_SECRET_NAME = re.compile(
    r"(?:^|_)(?:\w*(?:secret|password|passwd|passphrase|apikey|token)|credentials?|authorization|auth"
    r"|bearer|cookie|signature|sig|key|pass|pat|jwt)(?:_|$)"
)
# Among a tool's arguments, most keys and tokens are ordinary data.
_ORDINARY_ARGUMENT = re.compile(
    r"^key$|(?:page|next|sync|continuation)_token|(?<!api)(?<!access)(?<!secret)_key$"
)
_ORDINARY_SETTING = re.compile(
    r"accept\w*|content_type|user_agent|mcp_protocol_version"
    r"|\w*path|\w*_(?:env|dir|level|mode)|lang|lc_\w+|tz|home"
)
_TOKEN_SHAPE = re.compile(
    r"(?<![\w-])(?:(?:sk|pk|rk|pat|gh[opsu]|github_pat|glpat|xox[a-z])[-_][\w-]{8,}|eyJ[\w-]+\.[\w.-]+"
    r"|(?=[A-Za-z0-9]*\d)(?=[A-Za-z0-9]*[A-Za-z])[A-Za-z0-9]{24,}"
    r"|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?![\w-])",
    re.ASCII,
)
_WORD = re.compile(r"[a-z]{1,11}")
_USER_INFO = re.compile(r"://([^/@\s:]*)(?::([^/\s]*))?@")
_SETTING = re.compile(r"""(?<![\w-])([\w-]+)["']?(?:=|: ?)["']?(?=(?:(?:Bearer|Basic|Token) )?([^\s&"']+))""")


def snake_case(name: str) -> str:
    return re.sub(r"[^a-z0-9]+", "_", re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower()).strip("_")


def _names_a_secret(name: str) -> bool:
    return bool(_SECRET_NAME.search(snake_case(name)))


def _secrets_in(text: str) -> Iterator[tuple[str, str]]:
    for user, password in _USER_INFO.findall(text):
        yield "password", password or user
    yield from ((name, value) for name, value in _SETTING.findall(text) if _names_a_secret(name))
    if not os.path.exists(text):  # noqa: PTH110  (Path.exists raises on a very long name)
        yield from (("token", token) for token in _TOKEN_SHAPE.findall(text))


def secrets_in_line(target: Target) -> Iterator[tuple[str, str]]:
    """The secrets in the URL or the arguments, each with a word for what it is."""
    yield from _secrets_in(target.url)
    for name, value in re.findall(r"[?&]([^=&]+)=([^&#]+)", target.url):
        if len(value) >= 2 * _DISTINCT:
            yield name, value
    for before, word in zip(target.command, target.command[1:], strict=False):
        if re.fullmatch(r"-[\w-]+", before) and _names_a_secret(before) and not word.startswith("-"):
            yield before, word
        yield from _secrets_in(word)


def _secrets_in_settings(settings: Mapping[str, str]) -> Iterator[str]:
    for name, value in settings.items():
        if _names_a_secret(name):
            yield from (value, value.rpartition(" ")[2], *re.findall(r"=([^;\s]{8,})", value))
        elif len(value) >= _DISTINCT and not _ORDINARY_SETTING.fullmatch(snake_case(name)):
            yield value
        yield from (secret for _, secret in _secrets_in(value))


class Mask:
    def __init__(self, target: Target) -> None:
        self._secrets: frozenset[str] = frozenset()
        self._add(*_secrets_in_settings(target.headers), *_secrets_in_settings(target.env))
        self._add(*(secret for _, secret in secrets_in_line(target)))
        for user, password in _USER_INFO.findall(target.url):
            self._add(b64encode(unquote(f"{user}:{password}").encode()).decode())
        # A command inherits our environment, where AUTH=disabled is no reason to hide that word.
        for name, value in os.environ.items():
            found = [value] if _names_a_secret(name) else [pair[1] for pair in _USER_INFO.findall(value)]
            self._add(
                *(secret for secret in found if len(secret) >= _DISTINCT and not _WORD.fullmatch(secret))
            )

    def _add(self, *secrets: str) -> None:
        forms = {
            form
            for secret in secrets
            if len(secret) >= _SHORTEST
            for form in (secret, unquote(secret), quote(secret, safe="", errors="replace"))
        }
        # A secret that comes back inside JSON text has its quotes escaped.
        self._secrets |= forms | {form.replace("\\", "\\\\").replace('"', '\\"') for form in forms}

    def hide(self, secret: str) -> None:
        self._add(secret)

    def learn(self, arguments: Any) -> None:
        """Takes in the passwords and keys among a tool's arguments."""
        for name, value in arguments.items() if isinstance(arguments, dict) else ():
            if not isinstance(value, str):
                self.learn(value)
            elif is_secret_argument(name):
                self._add(value)

    def text(self, text: str, *, code: bool = False) -> str:
        for secret in sorted((s for s in self._secrets if s in text), key=len, reverse=True):
            if len(secret) >= _DISTINCT:
                text = text.replace(secret, HIDDEN)
            elif not code:
                text = re.sub(rf"(?<![^\W_]){re.escape(secret)}(?![^\W_])", HIDDEN, text)
        return text

    def value(self, value: Any, *, code: bool = False) -> Any:
        if isinstance(value, str):
            return self.text(value, code=code)
        if isinstance(value, list):
            return [self.value(item, code=code) for item in value]
        if isinstance(value, dict):
            return {self.text(key, code=True): self.value(item, code=code) for key, item in value.items()}
        return value


def is_secret_argument(name: str) -> bool:
    return _names_a_secret(name) and not _ORDINARY_ARGUMENT.search(snake_case(name))
