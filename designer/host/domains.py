"""Matches addresses against the domains that a resource declares, as a content security policy does."""

from collections.abc import Iterable
from contextlib import suppress
from urllib.parse import urlsplit

_PORTS = {"http": 80, "https": 443, "ws": 80, "wss": 443}


def with_scheme(domain: str) -> str:
    """A real host's page is on https, and a bare name in its policy means the same."""
    return domain if "://" in domain else f"https://{domain}"


def covering(domains: Iterable[str], url: str) -> list[str]:
    found = []
    for domain in domains:
        # A port that cannot exist matches nothing.
        with suppress(ValueError):
            if _covers(with_scheme(domain), url):
                found.append(domain)
    return found


def _covers(domain: str, url: str) -> bool:
    any_port = ":*" in domain
    rule, asked = urlsplit(domain.replace(":*", "")), urlsplit(url)
    name, host = rule.hostname or "", asked.hostname or ""
    if asked.scheme not in (rule.scheme, f"{rule.scheme}s"):
        return False
    if not (host.endswith(name[1:]) if name.startswith("*.") else host == name):
        return False
    usual = _PORTS.get(asked.scheme)
    if not any_port and (asked.port or usual) != (rule.port or usual):
        return False
    return not rule.path or (
        asked.path.startswith(rule.path) if rule.path.endswith("/") else asked.path == rule.path
    )
