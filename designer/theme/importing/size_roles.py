"""Chooses tokens for the radii, the spacing, the type sizes and the font."""

from collections.abc import Iterable, Mapping

from designer.theme.importing.meaning import Index, Named, concepts
from designer.theme.importing.source import Tokens
from designer.theme.model import Theme
from designer.theme.values import to_pixels

_RADII = {
    "radius-md": "card, , md, muted, container",
    "radius-sm": "sm",
    "radius-lg": "xl, lg",
    "radius-button": "button, md",
    "radius-badge": "badge, tag, chip",
}
_LARGEST_CARD_RADIUS = 24
_SMALLEST_TYPE = 11
_NOT_THE_BODY_FONT = {
    "mono",
    "monospace",
    "code",
    "icon",
    "icons",
    "emoji",
    "serif",
    "heading",
    "display",
    "hero",
}
_BODY_FONT = {"page", "sans", "plain", "primary"}
_ANY_FONT = {"text", "family", "stack", "type", "muted", "md"}


def size_roles(tokens: Tokens, stock: Theme) -> dict[str, Named[float]]:
    """Spacing and type snap to steps that are near our own, as apps must still fit in 280 px."""
    numbers = [
        Named(name, value, (*concepts(name), *concepts(tokens.kinds.get(name, ""))))
        for name, value in tokens.values.items()
        if isinstance(value, float) and value >= 0
    ]
    radii = [each for each in numbers if "radius" in each.words]
    chosen = _named_radii(radii)
    scales = {
        "radius-": ([each for each in radii if not chosen], 0.5),
        "gap-": (
            [
                each
                for each in numbers
                if "space" in each.words and not {"letter", "paragraph"} & {*each.words}
            ],
            0.2,
        ),
        "font-size-": ([each for each in numbers if _is_type_size(each)], 0.12),
    }
    for role, token in stock.tokens["dark"].items():
        for prefix, (scale, slack) in scales.items():
            if (
                role.startswith(prefix)
                and (own := to_pixels(token.own_css))
                and (step := _nearest(scale, own, slack))
            ):
                chosen.setdefault(role, step)
    if radii and all(each.value == 0 or each.value > 99 for each in radii):
        chosen.setdefault("radius-md", min(radii, key=lambda each: each.value))
    return {
        role: each
        for role, each in chosen.items()
        if role != "radius-md" or each.value <= _LARGEST_CARD_RADIUS
    }


def _is_type_size(each: Named[float]) -> bool:
    return (
        each.value >= _SMALLEST_TYPE
        and "text" in each.words
        and not {"height", "weight", "space", "radius", "border"} & {*each.words}
    )


def _named_radii(radii: list[Named[float]]) -> dict[str, Named[float]]:
    index = Index({each.name: each.value for each in radii})
    chosen = {}
    for role, sizes in _RADII.items():
        patterns = ",".join(
            f"{kind} {size}"
            for size in sizes.split(",")
            for kind in ("radius", "border radius", "size radius", "shape radius")
        )
        may_be_round = role in ("radius-button", "radius-badge")
        if found := next(
            (each for each in index.find(patterns) if may_be_round or each.value <= _LARGEST_CARD_RADIUS),
            None,
        ):
            chosen[role] = found
    return chosen if "radius-md" in chosen else {}


def _nearest(scale: Iterable[Named[float]], own: float, slack: float) -> Named[float] | None:
    near = (each for each in scale if abs(each.value - own) <= own * slack)
    return min(near, key=lambda each: (abs(each.value - own), -each.value, len(each.words)), default=None)


def derived_radii(given: Mapping[str, float], stock: Theme) -> dict[str, float]:
    """The other radii keep their proportion to the card's."""
    own = {role: to_pixels(stock.tokens["dark"][role].own_css) or 1 for role in _RADII}
    if "radius-md" not in given:
        return {}
    return {
        role: round(size * given["radius-md"] / own["radius-md"])
        for role, size in own.items()
        if role not in given
    }


def body_font(tokens: Tokens) -> Named[tuple[str, ...]] | None:
    fonts = [
        Named(name, value, tuple(concepts(name)))
        for name, value in tokens.values.items()
        if isinstance(value, tuple)
    ]

    def rank(font: Named[tuple[str, ...]]) -> tuple[bool, int, bool]:
        words = {word for word in font.words if not word.isdecimal()}
        words -= {"serif"} if "sans" in words else set()
        return bool(words & _NOT_THE_BODY_FONT), len(words - _BODY_FONT - _ANY_FONT), not words & _BODY_FONT

    readable = (font for font in fonts if not {"mono", "monospace", "code", "icon"} & {*font.words})
    best = min(readable, key=rank, default=None)
    # Where the body's font is set elsewhere, the serif that is left is no stand-in for it.
    is_elsewhere = any("sans" in concepts(name) for name in tokens.unusable)
    return None if best and is_elsewhere and rank(best)[0] else best
