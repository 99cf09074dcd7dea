"""The script of a page."""

import re
from collections.abc import Sequence
from pathlib import Path

from designer.builder.js_inline import safe_in_script
from designer.builder.script_cache import Bundle, Script, remembered

__all__ = ["Script", "bundle_script", "inline_script", "safe_in_script"]


def inline_script(path: Path, source: str) -> Script:
    """An app's own script, which ships as it was written."""
    if re.search(r"\b(?:await|import|export)\b", source):
        from designer.builder.js_syntax import refuse_module_syntax

        refuse_module_syntax(source, path)
    return Script(safe_in_script(source), tuple((path, line) for line in range(1, source.count("\n") + 2)))


def bundle_script(
    entry: Path, within: Path, features: frozenset[str] = frozenset(), extras: Sequence[Path] = ()
) -> Script:
    """`features` answers each `uses("…")` in the code. `extras` are further modules, run after the entry."""

    def link() -> Bundle:
        # The parser is slow to load, and most runs never need it.
        from designer.builder.js_linker import link_modules

        return link_modules([entry, *extras], within, features)

    return remembered(repr((entry, within, sorted(features), extras)), link)
