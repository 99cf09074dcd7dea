"""Finds the key for an address. A key is only ever sent to the address that it was given for."""

import os
from contextlib import suppress
from urllib.parse import urlsplit

from designer.base.errors import DesignerError

SERVICE = "MCP App Designer models"
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
# By the start of their variables' names: where each provider's key goes unless NAME_BASE_URL says otherwise.
PROVIDERS = {"OPENAI": "https://api.openai.com", "ANTHROPIC": "https://api.anthropic.com"}


def origin(url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.username or parts.query:
            raise DesignerError("the model's address may hold no password and no query. Give a key apart")
        if parts.scheme in ("http", "https") and (host := parts.hostname) and url.isprintable():
            port = "" if parts.port in (None, {"http": 80, "https": 443}[parts.scheme]) else f":{parts.port}"
            return f"{parts.scheme}://{f'[{host}]' if ':' in host else host}{port}"
    raise DesignerError("the model's address must be a URL, such as http://localhost:11434/v1")


def is_local(url: str) -> bool:
    return urlsplit(url).hostname in _LOOPBACK


def find_key(url: str, variable: str | None = None) -> str:
    """Empty where there is none, as for a local model. `variable` is one that the user named for this address."""
    if variable and not os.environ.get(variable):
        raise DesignerError("the environment variable that was named for the key is not set")
    key = (os.environ[variable] if variable else _provider_key(url) or _stored_key(url)).strip()
    if key and origin(url).startswith("http:") and not is_local(url):
        raise DesignerError(f"a key is not sent unencrypted to {origin(url)}. Use https")
    if not (key.isascii() and key.isprintable()):
        raise DesignerError("the key has characters that no key has. Copy it again")
    return key


def store_key(url: str, key: str) -> None:
    import keyring

    try:
        keyring.set_password(SERVICE, origin(url), key)
    except keyring.errors.KeyringError:
        raise DesignerError("there is no keychain to keep the key in. Set it in the environment") from None


def _provider_key(url: str) -> str:
    for name, home in PROVIDERS.items():
        with suppress(DesignerError):
            if origin(url) == origin(os.environ.get(f"{name}_BASE_URL") or home) and (
                key := os.environ.get(f"{name}_API_KEY")
            ):
                return key
    return ""


def _stored_key(url: str) -> str:
    import keyring

    with suppress(keyring.errors.KeyringError):
        return keyring.get_password(SERVICE, origin(url)) or ""
    return ""
