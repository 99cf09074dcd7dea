"""Keeps a brand colour as the fill, by giving the accent's other uses tokens of their own.

A theme gets these tokens when it first needs them. Until then, apps fall back on `--accent`.
"""

import json
from pathlib import Path

from designer.base.json_edit import set_json
from designer.theme.colour import Colour
from designer.theme.edits import edited
from designer.theme.model import SCHEMES, Pair, Theme
from designer.theme.oklch import to_oklch
from designer.theme.token_files import EXTENSION, our_extension

ACCENT_ROLES = {
    "accent-strong": "Large figures, ticks and outlines in the accent",
    "focus-ring": "The ring round what has the keyboard's focus",
    "accent-border": "The edge of a primary button",
}
_SURFACES = ["bg-primary", "bg-secondary", "bg-tertiary", "bg-hover"]
# Tabs, messages and notices hold buttons, so the focus ring is seen on these too.
_TINTS = [f"{name}-subtle" for name in ("neutral", "accent", "success", "warning", "danger", "info")]
_USES = {
    "on-accent": "text on buttons",
    "accent-text": "links",
    "accent-strong": "figures and outlines",
    "focus-ring": "the focus ring",
    "chart-1": "the first chart series",
}


def has_accent_roles(theme: Theme) -> bool:
    return all(theme.colours(scheme).keys() >= ACCENT_ROLES.keys() for scheme in SCHEMES)


def with_accent_roles(theme: Theme) -> Theme:
    """The theme looks the same: the new tokens follow the accent, and take over the pairs it was drawn in."""
    if has_accent_roles(theme):
        return theme
    texts: dict[Path, str] = dict(theme.sources)
    for scheme in SCHEMES:
        accent = theme.tokens[scheme]["accent"]
        for role, description in ACCENT_ROLES.items():
            if role not in theme.tokens[scheme]:
                node = {
                    "$type": "color",
                    "$description": description,
                    "$value": f"{{{'.'.join(accent.keys)}}}",
                }
                texts[accent.file] = set_json(texts[accent.file], [role], node)
    for file, text in texts.items():
        pairs = our_extension(json.loads(text)).get("pairs", [])
        drawn = {at: pair for at, pair in enumerate(pairs) if pair["foreground"] == "accent"}
        keys: list[str | int] = ["$extensions", EXTENSION, "pairs"]
        for at in drawn:
            text = set_json(text, [*keys, at, "foreground"], "accent-strong")
            text = set_json(text, [*keys, at, "use"], "Figures and outlines")
        tints = [None, *(tint for tint in _TINTS if tint in theme.colours("dark"))]
        for at, tint in enumerate(tints if drawn else [], len(pairs)):
            ring = {"use": "Focus", "foreground": "focus-ring", **({"tint": tint} if tint else {})}
            ratio = max(pair["ratio"] for pair in drawn.values())
            text = set_json(
                text,
                [*keys, at],
                ring | {"backgrounds": _SURFACES[:2] if tint else _SURFACES, "ratio": ratio},
            )
        texts[file] = text
    return edited(theme, texts)


def undeclared_ring_pairs(theme: Theme) -> tuple[Pair, ...]:
    """Where the accent is also the focus ring, its pairs leave out the button in an error message."""
    ratios = [pair.required for pair in theme.pairs if pair.foreground == "accent"]
    grounds = _SURFACES[:2] if ratios else []
    return tuple(Pair("accent", ground, "danger-subtle", min(ratios), "Focus") for ground in grounds)


def hover_shade(fill: Colour, text: Colour) -> Colour:
    """A step away from the text on it, or back where there is no room."""
    shade = to_oklch(fill)
    step = 0.05 if text.luminance < fill.luminance else -0.05
    lightness = shade.lightness + (step if 0.25 < shade.lightness + step < 0.93 else -step * 1.4)
    return shade._replace(lightness=max(lightness, 0.22)).colour()


def brand_changes(theme: Theme, brand: Colour) -> list[str]:
    """A sentence for each scheme: the fill, and the uses that took another colour to be readable."""
    sentences = []
    for scheme in reversed(SCHEMES):
        colours = theme.colours(scheme)
        fill = colours["accent"].hex
        kept = f"stay {fill}" if fill == brand.hex else f"are {fill}, as no text passes on {brand.hex}"
        moved = [
            f"{use} {colours[role].hex}"
            for role, use in _USES.items()
            if role in colours and colours[role].hex != brand.hex
        ]
        sentences.append(f"In {scheme}, buttons {kept}. Chosen for contrast: {', '.join(moved)}.")
    return sentences
