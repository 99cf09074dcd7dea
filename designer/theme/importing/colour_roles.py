"""Chooses a token for each colour role. Names propose, and values decide: a page must look like a page."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import chain

from designer.theme.colour import Colour, contrast_ratio
from designer.theme.derive import COLOURLESS, GREYS
from designer.theme.importing.meaning import HUES, Index, Named
from designer.theme.importing.ramps import Palette, main_step
from designer.theme.model import Scheme
from designer.theme.oklch import hue_gap, to_oklch
from designer.theme.palette import CANVAS

# Patterns are sets of the concepts in meaning.py, the best first. `@` is a colour's family, such as `brand`.
_PAGE = (
    "page bg, bg, bg primary, bg 1, bg 100, bg 0, page, page surface, surface, "
    "bg surface, surface primary, surface 0"
)
_TEXT = (
    "text, page text, text primary, on bg, on surface, text 1, text 100, page, bg text, "
    "card text, text strong"
)
_SURFACES = {
    "bg-secondary": "card, card bg, card surface, bg surface, surface container, surface, "
    "bg container, card strong, surface 1, "
    "surface 0, bg secondary, bg 2, bg 200, bg muted, bg tertiary, surface secondary, bg subtle",
    "bg-tertiary": "muted, bg tertiary, surface tertiary, bg muted, bg subtle, bg surface secondary, "
    "surface container subtle, surface subtle, bg 3, surface 2",
    "bg-hover": "bg surface hover, surface hover, surface hover 1, bg hover, bg 1 hover, hover, "
    "action hover, surface container strong, accent",
    "bg-input": "input bg, input bg surface, input 1",
}
# As contrast ratios, in dark and in light.
_FURTHEST_FROM_PAGE = {"bg-secondary": (1.32, 1.14), "bg-hover": (1.6, 1.3)}
_TEXTS = {
    "text-primary": _TEXT,
    "text-secondary": "muted text, text secondary, on surface subtle, text subtle, text 2, text 1 muted, "
    "text tertiary, secondary",
    "text-heading": "heading text, heading, text strong",
}
_BORDERS = "border, border subtle, border primary, border 1, border subtle 1, border muted, border secondary"
_STRONG_BORDERS = "border strong, border strong 1, input border, border secondary, border"
_FAMILIES = ("primary", "brand", "accent", "interactive", "action")
_FILL = "@, bg @ strong, @ strong, bg @, @ primary, bg @ primary, surface @, @ 1"
_LAST_ACCENTS = "button primary bg, button primary, button bg, link, text link, link primary"
_ON_ACCENT = (
    "on @, text on @, text @ on, @ text, @ contrast, @ contrast text, text on strong, "
    "text on, button primary text"
)
_TINT = "bg @ muted, bg @ subtle, @ subtle, @ muted, bg @, @ container, bg surface @, bg @ tertiary, bg @ 1"
_STATUS_HUES = {
    "danger": (25, ("red", "rose", "crimson")),
    "success": (150, ("green", "emerald")),
    "warning": (78, ("amber", "yellow", "orange", "gold")),
    "info": (250, ("blue", "sky", "cyan")),
}
_CHARTS = 6
Test = Callable[[Colour], bool]


def _scheme_of(page: Colour) -> Scheme | None:
    """None for what could not be a page."""
    lightness = to_oklch(page).lightness
    if page.alpha < 0.9:
        return None
    # A deep blue is as dark to read on as a grey of much less lightness.
    is_dark = lightness < 0.42 or page.luminance < 0.075
    return "dark" if is_dark else "light" if lightness > 0.82 else None


class ColourSet:
    def __init__(self, colours: Mapping[str, Colour]) -> None:
        self.index = Index(colours)
        self.palette = Palette(self.index)
        self.texts = [each.value for each in self.index.find(_TEXT)]
        self.page = self._page()
        self.refused_pages = [] if self.page else [each.name for each in self.index.find("page bg, bg, page")]

    def _page(self) -> Named[Colour] | None:
        """`background.primary` can be the brand's black, so the text has a say."""
        pages = [each for each in self.index.find(_PAGE) if _scheme_of(each.value)]
        # A vivid `bg-primary` is mostly the brand's fill, unless there is no other page for the text.
        plain = [each for each in pages if "primary" not in each.words or _chroma(each.value) < 0.06]
        pages = plain or [
            page for page in pages if any(contrast_ratio(page.value, text) >= 4.5 for text in self.texts[:1])
        ]
        under_text = (
            page for page in pages if any(contrast_ratio(page.value, text) >= 3 for text in self.texts)
        )
        return next(chain(under_text, pages), None)

    @property
    def scheme(self) -> Scheme | None:
        """What the page shows it to be, or else the text. None for a palette, which suits both."""
        if self.page:
            return _scheme_of(self.page.value)
        if text := next((colour for colour in self.texts if _chroma(colour) < 0.08), None):
            return "light" if text.luminance < 0.3 else "dark"
        greys = {
            each.words[-1]: each.value for each in self.palette.scale("gray") or self.palette.scale("slate")
        }
        # A scale of 1 to 12 runs from the page to the text.
        return _scheme_of(greys["1"]) if {"1", "12"} <= greys.keys() else None


class ColourMatch:
    """The roles of one scheme. `chosen` starts with the designer's corrections."""

    def __init__(self, source: ColourSet, scheme: Scheme, chosen: Mapping[str, Named[Colour]]) -> None:
        self.chosen = dict(chosen)
        self._source, self._palette, self._scheme = source, source.palette, scheme

    def by_name(self) -> dict[str, Named[Colour]]:
        self._take("bg-primary", self._source.page)
        self._grey_page()
        for role, patterns in _SURFACES.items():
            self._first(role, patterns, partial(self._is_surface, role))
        for role, patterns in _TEXTS.items():
            self._first(role, patterns, partial(self._is_text, role))
        self._first(
            "border", _BORDERS, lambda colour: 1.05 < self._ratio(colour) < 3 and _chroma(colour) < 0.08
        )
        self._first("border", "border", lambda colour: self._ratio(colour) > 1.05)
        self._first("border-strong", _STRONG_BORDERS, lambda colour: 2.5 < self._ratio(colour) < 9)
        self._accent()
        for status in _STATUS_HUES:
            self._family(
                status, status, lambda colour: _chroma(colour) > COLOURLESS and self._ratio(colour) > 1.5
            )
            self._shades(status, status)
        for number in range(1, _CHARTS + 1):
            self._first(f"chart-{number}", f"chart {number}", self._stands_out)
        self._other_greys()
        self._statuses_by_hue()
        return self.chosen

    def by_palette(self, other: Mapping[str, Named[Colour]]) -> dict[str, Named[Colour]]:
        """For the scheme that the file lacks: other steps of the scales that the other scheme uses."""
        self._grey_page()
        self._other_greys()
        for role in ("accent", *_STATUS_HUES):
            ramps = (*(self._palette.scale(family) for family in _FAMILIES), *self._palette.colourful())
            on_ramp = (
                ramp for ramp in ramps if role in other and other[role].value in [each.value for each in ramp]
            )
            step = main_step(next(on_ramp, ()), self._page)
            if step and self._ratio(other[role].value) < 4 <= self._ratio(step.value):
                self._take(role, step)
        return self.chosen

    @property
    def _page(self) -> Colour:
        page, canvas = self.chosen.get("bg-primary"), CANVAS[self._scheme]
        return page.value.over(canvas) if page else canvas

    def _ratio(self, colour: Colour) -> float:
        return contrast_ratio(colour.over(self._page), self._page)

    def _is_surface(self, role: str, colour: Colour) -> bool:
        card = self.chosen.get("bg-secondary")
        if role == "bg-hover" and card and colour == card.value:
            return False
        limit = _FURTHEST_FROM_PAGE.get(role, (1.6, 1.2))[self._scheme == "light"]
        if self._scheme == "light" and colour.over(self._page).luminance > self._page.luminance:
            limit = 1.8
        return (
            colour.alpha > 0
            and self._ratio(colour) < limit
            and _chroma(colour.over(self._page)) < _chroma(self._page) + 0.04
        )

    def _is_text(self, role: str, colour: Colour) -> bool:
        """A heading is at least as strong as the body, and muted text is weaker."""
        ratio, body = self._ratio(colour), self.chosen.get("text-primary")
        strength = ratio / self._ratio(body.value) if body else None
        if role == "text-secondary":
            return ratio >= 3 and _chroma(colour) < 0.07 and (strength or 0) < 0.85
        return ratio >= 3 and _chroma(colour) < 0.09 and (strength or 1) >= 1

    def _stands_out(self, colour: Colour) -> bool:
        return colour.alpha > 0.9 and self._ratio(colour) >= (1.05 if _chroma(colour) > 0.1 else 2.2)

    def _take(self, role: str, found: Named[Colour] | None) -> None:
        if found:
            self.chosen.setdefault(role, found)

    def _first(self, role: str, patterns: str, test: Test) -> None:
        self._take(role, next((each for each in self._source.index.find(patterns) if test(each.value)), None))

    def _family(self, role: str, family: str, test: Test) -> None:
        def is_coloured(colour: Colour) -> bool:
            # In `text.primary` and `border.primary` the word is a rank, and not the brand.
            return test(colour) and (family != "primary" or _chroma(colour) > 0.08)

        self._first(role, family, test)
        self._first(role, _FILL.replace("@", family), is_coloured)
        self._first(role, f"text {family}", lambda colour: family != "primary" and test(colour))
        if (step := main_step(self._palette.scale(family), self._page)) and test(step.value):
            self._take(role, step)
        self._first(role, f"text {family}, border {family}, icon {family}", is_coloured)

    def _accent(self) -> None:
        for family in _FAMILIES:
            self._family("accent", family, self._stands_out)
        for each in self._source.index.all:
            if "brand" in each.words and _chroma(each.value) > COLOURLESS and self._stands_out(each.value):
                self._take("accent", each)
        self._first("accent", _LAST_ACCENTS, self._stands_out)
        # A palette with no word for its brand: a short one starts with it, and a long one has a blue.
        ramps = self._palette.colourful()
        free = [ramp for ramp in ramps if not {*ramp[0].words} & _STATUS_HUES.keys()]
        branded = [ramp for ramp in free if not {*ramp[0].words} & {*HUES}]
        is_short = len(ramps) <= 3 or len(branded) > len(ramps) / 2
        usual = () if is_short else self._palette.ramp(HUES)
        self._take("accent", main_step(usual or next(iter(branded or free), ()), self._page))
        if not (accent := self.chosen.get("accent")):
            return
        family = next((word for word in _FAMILIES if word in accent.words), "brand")
        on_accent = _ON_ACCENT.replace("@", family)
        self._first("on-accent", on_accent, lambda colour: contrast_ratio(colour, accent.value) >= 2)
        hovers = ", ".join(
            f"{pattern} hover" for pattern in f"{_FILL}, button primary bg, button @".split(",")
        )
        self._first(
            "accent-hover", hovers.replace("@", family), lambda colour: _is_shade(colour, accent.value, 0.2)
        )
        self._shades("accent", family)

    def _shades(self, role: str, family: str) -> None:
        """A colour's text and its tint."""
        if not (mark := self.chosen.get(role)):
            return

        def is_text(colour: Colour) -> bool:
            return self._ratio(colour) >= 3.5 and _is_shade(colour, mark.value, 1)

        def is_tint(colour: Colour) -> bool:
            seen = to_oklch(colour.over(self._page))
            same_hue = seen.chroma > 0.01 and hue_gap(seen.hue, to_oklch(mark.value).hue) < 45
            return 1.02 < self._ratio(colour) < (1.9 if self._scheme == "dark" else 1.4) and same_hue

        self._first(f"{role}-text", f"text {family}, text {family} strong, text {family} 1", is_text)
        self._first(f"{role}-subtle", _TINT.replace("@", family), is_tint)

    def _grey_page(self) -> None:
        light = self._scheme == "light"
        self._take("bg-primary", self._palette.grey(0.985 if light else 0.2, 0.035 if light else 0.13))

    def _other_greys(self) -> None:
        light, ground = self._scheme == "light", to_oklch(self._page).lightness
        page = self.chosen.get("bg-primary")
        if page and page is not self._source.page:
            card = self._palette.grey(1 if light else ground + 0.055, 0.005 if light else 0.03)
            self._take("bg-secondary", card)
        self._take("border", self._palette.grey(ground - 0.075 if light else max(ground, 0.17) + 0.13, 0.035))
        for role in ("text-primary", "text-secondary"):
            self._take(role, self._palette.grey(GREYS[role][light], 0.07))

    def _statuses_by_hue(self) -> None:
        for role, (hue, names) in _STATUS_HUES.items():
            taken = [each.name for each in self.chosen.values()]
            self._take(
                role, main_step(self._palette.ramp(names) or self._palette.near_hue(hue, taken), self._page)
            )


def _chroma(colour: Colour) -> float:
    return to_oklch(colour).chroma


def _is_shade(colour: Colour, of: Colour, lightness_within: float) -> bool:
    one, other = to_oklch(colour), to_oklch(of)
    if colour.alpha < 0.9 or abs(one.lightness - other.lightness) > lightness_within:
        return False
    if other.chroma < COLOURLESS:
        return one.chroma < COLOURLESS
    return one.chroma > 0.04 and hue_gap(one.hue, other.hue) < 45
