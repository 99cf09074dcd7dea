"""Tells an app whose layout is still its template's, and so needs no trial at every width."""

import re

from designer.base.files import read_text
from designer.builder.built import BuiltApp
from designer.builder.styles import STYLE_COPY
from designer.project.model import MARKUP_FILE

_ONLY_COMMENTS = re.compile(r"(?>\s*/\*.*?\*/)*", re.DOTALL)
# What a token could change too: paint, type and spacing.
_TUNING = re.compile(
    r"--[\w-]+|color|opacity|fill|box-shadow|line-height|letter-spacing|text-(align|transform)"
    r"|((row|column)-)?gap|(background|border|outline|stroke|font|text-decoration|padding|margin)(-[a-z-]+)?"
)
# A value with no negative number, and no unit or function that depends on the width.
_CONSTANT = re.compile(
    r"(?:[\s,/)]|#[\da-f]+|[\d.]+(?:px|r?em)?(?![\w%])|\"[^\"\\]*\"|'[^'\\]*'|(?:rgba?|var)\("
    r"|(?:--|[a-z])[\w-]*+(?!\())*+"
)


def has_stock_layout(app: BuiltApp) -> bool:
    """A test compares both sweeps on each template, with its text strained, from 280 to 420 px."""
    if app.provenance.is_foreign or app.layout:
        return False
    style, *others = (
        read_text(file).strip() if (file := app.source / name).exists() else ""
        for name in ("style.css", STYLE_COPY, "app.js", MARKUP_FILE)
    )
    return all(map(_ONLY_COMMENTS.fullmatch, others)) and (not style or _only_tunes(style))


def _only_tunes(css: str) -> bool:
    import tinycss2

    rules = tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True)
    return all(
        rule.type == "qualified-rule"
        and all(
            part.type == "declaration"
            and _TUNING.fullmatch(part.lower_name)
            and _CONSTANT.fullmatch(tinycss2.serialize(part.value).lower())
            for part in tinycss2.parse_blocks_contents(rule.content, skip_whitespace=True)
        )
        for rule in rules
    )
