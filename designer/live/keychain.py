"""Keeps the SDK's OAuth tokens in the system's keychain, or in memory where there is none."""

import threading
from collections.abc import Callable
from contextlib import suppress
from itertools import count, takewhile

import keyring
from anyio.to_thread import run_sync
from keyring.errors import KeyringError
from mcp.client.oauth import InMemoryOAuthStore, StoredTokens, StoreKey

SERVICE = "MCP App Designer"
# Windows takes 1,280 characters in an entry, and a record of tokens is often longer.
_PART = 1200


def _parts(name: str) -> list[str]:
    return list(map(str, takewhile(bool, (keyring.get_password(SERVICE, f"{name}/{at}") for at in count()))))


def _write(name: str, value: str) -> None:
    parts, before = [value[at : at + _PART] for at in range(0, len(value), _PART)], len(_parts(name))
    for at, part in enumerate(parts):
        keyring.set_password(SERVICE, f"{name}/{at}", part)
    for at in reversed(range(len(parts), before)):
        keyring.delete_password(SERVICE, f"{name}/{at}")


class KeychainStore:
    """An `OAuthStore`. What only a sign-in in progress needs stays in memory."""

    _lock = threading.Lock()

    def __init__(self, on_secret: Callable[[str], None]) -> None:
        self._on_secret = on_secret
        self._others = InMemoryOAuthStore()
        # The SDK asks before every request, and a keychain may ask the user each time.
        self._known: dict[str, str | None] = {}
        self.has_keychain = True

    @property
    def has_tokens(self) -> bool:
        return any(value and StoredTokens.model_validate_json(value).tokens for value in self._known.values())

    async def get(self, key: StoreKey, /) -> str | None:
        if key.kind != "tokens":
            return await self._others.get(key)
        if str(key) not in self._known:
            await run_sync(self._read, str(key), abandon_on_cancel=True)
        return self._known[str(key)]

    async def compare_and_set(
        self, key: StoreKey, expected: str | None, value: str | None, ttl: int | None, /
    ) -> bool:
        if key.kind != "tokens":
            return await self._others.compare_and_set(key, expected, value, ttl)
        return await run_sync(self._replace, str(key), expected, value)

    def _read(self, name: str) -> str | None:
        try:
            if self.has_keychain:
                self._keep(name, "".join(_parts(name)))
        except KeyringError:
            self.has_keychain = False
        return self._known.setdefault(name, None)

    def _replace(self, name: str, expected: str | None, value: str | None) -> bool:
        with self._lock:
            if self._read(name) != expected:
                return False
            self._keep(name, value or "")
            try:
                if self.has_keychain:
                    _write(name, value or "")
                    self.has_keychain = "".join(_parts(name)) == (value or "")
            except KeyringError:
                self.has_keychain = False
            return True

    def _keep(self, name: str, value: str) -> None:
        """A record that was cut short counts as none, so that the user can sign in again."""
        self._known[name] = None
        with suppress(ValueError):
            tokens = StoredTokens.model_validate_json(value).tokens
            self._known[name] = value
            for secret in filter(None, (tokens.access_token, tokens.refresh_token) if tokens else ()):
                self._on_secret(secret)
