"""The script of a page."""

import re
from collections.abc import Sequence
from pathlib import Path

from designer.builder.script_cache import Bundle, Script, remembered

__all__ = ["Script", "bundle_script", "safe_in_script"]


def safe_in_script(code: str) -> str:
    """Escapes what would end a script element early. Inside strings the meaning is the same."""
    return re.sub(r"<(?=/script|!--)", r"\\x3C", code, flags=re.IGNORECASE)


def bundle_script(
    entry: Path, within: Path, features: frozenset[str] = frozenset(), extras: Sequence[Path] = ()
) -> Script:
    """`features` answers each `uses("…")` in the code. `extras` are further modules, run after the entry."""

    def link() -> Bundle:
        # The parser is slow to load, and most runs never need it.
        from designer.builder.js_linker import link_modules

        return link_modules([entry, *extras], within, features)

    return remembered(repr((entry, within, sorted(features), extras)), link)
