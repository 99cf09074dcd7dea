"""Decides whether a running app can take a change without being loaded again."""

import re
from dataclasses import dataclass
from functools import lru_cache

from designer.builder.built import BuiltApp

# Comments are matched only so that a tag inside one is passed over.
_ELEMENT = re.compile(
    r"<!--.*?-->|(?P<tag><(?P<name>script|style)\b[^>]*>)(?P<text>.*?)</(?P=name)",
    re.IGNORECASE | re.DOTALL | re.ASCII,
)
_LAYOUT_TAG = '<script type="application/json" id="app-layout">'
_READS_STYLE = re.compile(
    r"getComputedStyle|computedStyleMap|styleSheets|getBoundingClientRect|getClientRects"
    r"|(?:offset|client|scroll)(?:Width|Height)|<script\b[^>]*\bsrc\b"
)
_PUTS_OFF = re.compile(
    r"request(?:Animation|Idle)|set(?:Timeout|Interval)|Observer|\bawait\b|\.then\b|\bsrc\b"
)
# A text before and after.
Edit = tuple[str, str]


@dataclass(frozen=True)
class Patch:
    # Of style sheets, and of a compiled layout.
    styles: list[Edit]
    # The page with its scripts and styles hollowed out.
    markup: Edit | None = None

    def __bool__(self) -> bool:
        return bool(self.styles or self.markup)


# Every pane asks about the same two versions.
@lru_cache(maxsize=4)
def _split(html: str) -> tuple[str, tuple[str, ...], tuple[str, ...]]:
    """The markup, the scripts, and the texts that can be replaced in a running page."""
    texts: dict[str, list[str]] = {"script": [], "style": []}

    def hollow(element: re.Match[str]) -> str:
        if element["name"] is None:
            return element[0]
        texts["style" if element["tag"] == _LAYOUT_TAG else element["name"].lower()].append(element["text"])
        return f"{element['tag']}</{element['name']}"

    markup = _ELEMENT.sub(hollow, html)
    return markup, tuple(texts["script"]), tuple(texts["style"])


def _sheet_edits(old: BuiltApp, new: BuiltApp) -> list[Edit] | None:
    (_, old_scripts, old_sheets), (_, scripts, sheets) = _split(old.html), _split(new.html)
    if old_scripts != scripts or len(old_sheets) != len(sheets) or _READS_STYLE.search(new.provenance.script):
        return None
    return [pair for pair in zip(old_sheets, sheets, strict=True) if pair[0] != pair[1]]


def style_edits(old: BuiltApp, new: BuiltApp) -> list[Edit] | None:
    """None when more than the style elements differs, or a patch could differ from a fresh load."""
    if old.html == new.html:
        return []
    return _sheet_edits(old, new) if _split(old.html)[0] == _split(new.html)[0] else None


def patch_between(old: BuiltApp, new: BuiltApp) -> Patch | None:
    """None when the app must be loaded again. The pane has the last word on a patch of markup."""
    if (styles := style_edits(old, new)) is not None:
        return Patch(styles)
    if new.provenance.is_page or not takes_data_in_place(new) or (styles := _sheet_edits(old, new)) is None:
        return None
    return Patch(styles, (_split(old.html)[0], _split(new.html)[0]))


def takes_data_in_place(app: BuiltApp) -> bool:
    """Our runtime draws new data as a fresh load would. Somebody else's script might append it."""
    return not app.provenance.is_foreign and not app.provenance.script


def follows_resizing(app: BuiltApp) -> bool:
    """Whether it is the same page when it is resized as when it is loaded at that width."""
    return takes_data_in_place(app) and app.layout is None


def draws_at_once(app: BuiltApp) -> bool:
    """Whether the page is complete as soon as it has been given its data."""
    return not (
        app.provenance.is_foreign or app.provenance.is_page or _PUTS_OFF.search(app.provenance.script)
    )
