"""Decides whether a running app can take a change without being loaded again."""

import re
from functools import lru_cache

from designer.builder.built import BuiltApp

# Comments and scripts are matched only so that a style tag inside them is passed over.
_ELEMENT = re.compile(
    r"<!--.*?-->|<script\b.*?</script|(<style\b[^>]*>)(.*?)</style", re.IGNORECASE | re.DOTALL
)
_READS_STYLE = re.compile(
    r"getComputedStyle|computedStyleMap|styleSheets|getBoundingClientRect|getClientRects"
    r"|(?:offset|client|scroll)(?:Width|Height)|<script\b[^>]*\bsrc\b"
)


# Every pane asks about the same two versions.
@lru_cache(maxsize=4)
def _split(html: str) -> tuple[str, tuple[str, ...]]:
    sheets: list[str] = []

    def hollow(element: re.Match[str]) -> str:
        if element[1] is None:
            return element[0]
        sheets.append(element[2])
        return element[1]

    rest = _ELEMENT.sub(hollow, html)
    return rest, tuple(sheets)


def style_edits(old: BuiltApp, new: BuiltApp) -> list[tuple[str, str]] | None:
    """The style elements' texts, before and after. None when a patch could differ from a fresh load."""
    if old.html == new.html:
        return []
    (old_rest, old_sheets), (new_rest, new_sheets) = _split(old.html), _split(new.html)
    if old_rest != new_rest or _READS_STYLE.search(new.foreign_script):
        return None
    return [pair for pair in zip(old_sheets, new_sheets, strict=True) if pair[0] != pair[1]]


def takes_data_in_place(app: BuiltApp) -> bool:
    """Our runtime draws new data as a fresh load would. Somebody else's script might append it."""
    return not app.plain and not app.foreign_script
