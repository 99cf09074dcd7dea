"""Makes every colour of a theme from the few that are known, so that all of its pairs pass."""

from collections.abc import Collection, Mapping
from pathlib import Path

from designer.base.errors import DesignerError
from designer.theme.accent import ACCENT_ROLES, has_accent_roles, hover_shade, with_accent_roles
from designer.theme.colour import BLACK, WHITE, Colour, contrast_ratio
from designer.theme.edits import edited, set_tokens
from designer.theme.model import SCHEMES, Scheme, Theme
from designer.theme.nearest import nearest_meeting, nearest_passing
from designer.theme.needs import Candidate, Layer, behind, pair_needs, token_needs
from designer.theme.oklch import Oklch, distance, hue_gap, to_oklch
from designer.theme.palette import CANVAS
from designer.theme.shipped import renamed, replacing_files, shipped_theme

STATUSES = ("success", "warning", "danger", "info")
# The lightness of the greys that do not depend on the page, in dark and in light.
GREYS = {
    "bg-primary": (0.215, 0.977),
    "text-primary": (0.9, 0.3),
    "text-secondary": (0.77, 0.47),
    "text-heading": (0.985, 0.2),
    "neutral": (0.66, 0.55),
}
# Below this chroma a colour reads as black, white or grey.
COLOURLESS = 0.05
_TINT_ALPHA = 0.15
_SURFACE_SLACK = 0.015
# Below this contrast with the page, a button needs an edge to be seen as one.
_VISIBLE_FILL = 1.35


def derive_files(root: Path, theme: Theme, brand: Colour) -> dict[Path, str]:
    """New colours in both schemes. Spacing, type and the ratios that the theme asks for stay."""
    if brand.alpha < 1:
        raise DesignerError("a brand colour must be opaque")
    files: dict[Path, str] = {}
    if not theme.tokens["dark"].keys() >= shipped_theme().colours("dark").keys():
        files = replacing_files(root, shipped_theme())
    start = with_accent_roles(edited(theme, files))
    files |= _changed(theme, start)
    files |= colour_files(start, {each: complete(start, each, {"accent": brand}, {}) for each in SCHEMES})
    return files | renamed(edited(theme, files), f"Brand {brand.hex}")


def _changed(old: Theme, new: Theme) -> dict[Path, str]:
    return {file: text for file, text in new.sources.items() if text != old.sources.get(file)}


def family_files(theme: Theme, scheme: Scheme, name: str, colour: Colour) -> dict[Path, str]:
    """Sets a colour and its shades. An accent too faint to draw with stays the fill, and the rest move."""
    start = theme
    if name == "accent" and relatives(theme, scheme, name):
        drawn = [need for need in token_needs(theme, scheme, name) if isinstance(need.foreground, Candidate)]
        start = theme if all(need.met_by(colour) for need in drawn) else with_accent_roles(theme)
    return _changed(theme, start) | colour_files(start, {scheme: with_relatives(start, scheme, name, colour)})


def colour_files(theme: Theme, colours: Mapping[Scheme, Mapping[str, Colour]]) -> dict[Path, str]:
    """Leaders are set first, so that a tint which then has its colour goes on following."""
    files: dict[Path, str] = {}
    for tints in (False, True):
        now = edited(theme, files)
        changes = [
            (scheme, name, colour)
            for scheme in colours
            for name, colour in colours[scheme].items()
            if bool(theme.tokens[scheme][name].follows) == tints
            and (colour != now.tokens[scheme][name].colour or now.tokens[scheme][name].host_css)
        ]
        files |= set_tokens(now, changes)
    return files


def relatives(theme: Theme, scheme: Scheme, name: str) -> list[str]:
    """The tokens that are shades of this one, such as its hover and its text."""
    names = [f"{name}-subtle", f"{name}-text", f"{name}-hover", f"on-{name}"]
    known = theme.colours(scheme)
    if name not in ("accent", *STATUSES) or not known.keys() >= shipped_theme().colours(scheme).keys():
        return []
    if name == "accent" and has_accent_roles(theme):
        is_series = theme.tokens[scheme]["chart-1"].follows == name or _same_hue(
            known["chart-1"], known[name]
        )
        names += [*ACCENT_ROLES, *["chart-1"] * is_series]
    return [other for other in names if other in known]


def _same_hue(one: Colour, other: Colour) -> bool:
    return hue_gap(to_oklch(one).hue, to_oklch(other).hue) < 5


def with_relatives(theme: Theme, scheme: Scheme, name: str, colour: Colour) -> dict[str, Colour]:
    """A colour as it was chosen, and its shades made anew to pass."""
    if not (anew := relatives(theme, scheme, name)):
        return {name: colour}
    kept = {other: old for other, old in theme.colours(scheme).items() if other not in anew} | {name: colour}
    made = complete(theme, scheme, kept, {}, exact=kept)
    made[f"{name}-subtle"] = colour.with_alpha(_tint_alpha(theme.colours(scheme)[f"{name}-subtle"]))
    return {other: made[other] for other in (name, *anew)}


def _tint_alpha(old: Colour) -> float:
    return old.alpha if old.alpha < 1 else _TINT_ALPHA


def complete(
    theme: Theme,
    scheme: Scheme,
    given: Mapping[str, Colour],
    hints: Mapping[str, Colour],
    exact: Collection[str] = (),
) -> dict[str, Colour]:
    """Every colour role. A given colour moves only as far as it must to pass, and one in `exact` never does.

    `hints` are colours that were not chosen for this scheme, such as the other scheme's: they lend their hue.
    """
    palette = _Palette(theme, scheme, given, hints, exact)
    palette.add_greys()
    palette.add_accent()
    palette.add_statuses()
    if has_accent_roles(theme):
        palette.add("focus-ring", palette.colours["accent-strong"])
    palette.add_charts()
    # Text comes last, as it must also pass on the tints.
    for role in ("text-primary", "text-secondary", "text-heading"):
        palette.add(role, palette.grey(GREYS[role][scheme == "light"]))
    return palette.colours


class _Palette:
    def __init__(
        self,
        theme: Theme,
        scheme: Scheme,
        given: Mapping[str, Colour],
        hints: Mapping[str, Colour],
        exact: Collection[str],
    ) -> None:
        self.colours: dict[str, Colour] = {}
        self._theme, self._scheme, self._given, self._hints, self._exact = theme, scheme, given, hints, exact
        self._dark = scheme == "dark"
        self._stock = shipped_theme().colours(scheme)
        self._brand = given.get("accent") or hints.get("accent") or self._stock["accent"]
        self._cast = self._cast_of_greys()
        self._fill_only = has_accent_roles(theme)
        self._brand_uses: dict[str, Layer] = dict.fromkeys(("accent", "accent-strong"), self._brand)

    def _cast_of_greys(self) -> Oklch:
        """Greys take the tinge of those that are known, or else a trace of the brand."""
        roles = ("bg-primary", "bg-secondary", "bg-tertiary", "text-primary", "text-secondary", "border")
        for known in (self._given, self._hints):
            if greys := [to_oklch(known[role]) for role in roles if role in known]:
                strongest = max(greys, key=lambda grey: grey.chroma)
                return strongest._replace(chroma=min(strongest.chroma, 0.03))
        brand = to_oklch(self._brand)
        return brand._replace(chroma=min(brand.chroma * 0.08, 0.012))

    def grey(self, lightness: float) -> Colour:
        # Near white, the same chroma looks much stronger.
        return Oklch(lightness, self._cast.chroma * (0.3 if lightness > 0.85 else 1), self._cast.hue).colour()

    def add(self, role: str, otherwise: Colour) -> Colour:
        """Takes the given colour or the other, mended against the colours so far."""
        colour = self._given.get(role, otherwise)
        if role not in self._exact:
            needs = pair_needs(self._theme.pairs, {**self.colours, role: Candidate()}, self._scheme)
            colour = nearest_meeting(colour, needs, self._theme.banned) or colour
        self.colours[role] = colour
        return colour

    def add_greys(self) -> None:
        dark = self._dark
        page = self.add("bg-primary", self.grey(GREYS["bg-primary"][not dark])).over(CANVAS[self._scheme])

        def shade(lightness: float) -> Colour:
            own = to_oklch(page)
            return own._replace(lightness=lightness).colour() if own.chroma > 0.004 else self.grey(lightness)

        ground = to_oklch(page).lightness
        raised = max(ground + 0.045, 0.19) if dark else min(ground + 0.03, 1)
        card = to_oklch(self._add_surface("bg-secondary", shade(raised)).over(page)).lightness
        nearest_text = max(ground, card, 0.19) if dark else min(ground, card)
        between = (ground + card) / 2 if abs(ground - card) > 0.03 else card + (0.025 if dark else -0.018)
        self._add_surface("bg-tertiary", shade(between))
        self._add_surface("bg-hover", shade(nearest_text + (0.04 if dark else -0.025)))
        self.add("bg-input", shade(ground + 0.01 if dark else max(ground, card)))
        self.add("border", shade(nearest_text + (0.07 if dark else -0.07)))
        self.add("border-strong", self.grey(0.55 if dark else 0.64))
        neutral = self.add("neutral", self.grey(GREYS["neutral"][not dark]))
        # Like a surface, the grey tint gives way to the brand colour.
        layers: dict[str, Layer] = {**self.colours, **self._brand_uses, "neutral-subtle": Candidate()}
        needs = pair_needs(self._theme.pairs, layers, self._scheme)
        tints = [neutral.with_alpha(alpha) for alpha in (_TINT_ALPHA, 0.12, 0.09)]
        passing = (tint for tint in tints if all(need.met_by(tint) for need in needs))
        self.add("neutral-subtle", next(passing, tints[1]))

    def _add_surface(self, role: str, colour: Colour) -> Colour:
        """A surface that we make gives way a little, if that lets the brand colour stay as it is."""
        needs = pair_needs(self._theme.pairs, {**self._brand_uses, role: Candidate()}, self._scheme)
        yielding = nearest_meeting(colour, needs) or colour
        return self.add(role, yielding if distance(yielding, colour) < _SURFACE_SLACK else colour)

    def _fitted(self, colour: Colour) -> Colour:
        """For a colour not chosen for this scheme: black turns white, and a dim one is lifted clear."""
        hover, shade = self.colours["bg-hover"].over(self.colours["bg-primary"]), to_oklch(colour)
        if contrast_ratio(colour, hover) >= 3:
            return colour
        if shade.chroma < COLOURLESS:
            return Oklch(0.93 if self._dark else 0.25, min(shade.chroma, 0.02), shade.hue).colour()
        return nearest_passing(colour, [(hover, 4 if self._dark else 3)]) or colour

    def add_accent(self) -> None:
        page, text_ratio = self.colours["bg-primary"], self._ratio_for("on-accent")
        is_coloured = to_oklch(self._brand).chroma >= COLOURLESS
        fill = self._brand if self._fill_only and is_coloured else self._fitted(self._brand)
        accent = self.add("accent", fill).over(page)
        inks = [self.grey(0.17), WHITE] if to_oklch(accent).lightness > 0.65 else [WHITE, self.grey(0.17)]
        inks = [self._given["on-accent"], *inks] if "on-accent" in self._given else inks
        ink = next(
            (ink for ink in (*inks, BLACK) if contrast_ratio(ink.over(accent), accent) >= text_ratio), None
        )
        if "on-accent" in self._exact:
            ink = inks[0]
        elif ink is None and "accent" in self._exact:
            ink = max((WHITE, BLACK), key=lambda ink: contrast_ratio(ink, accent))
        self.colours["on-accent"] = ink = ink or (BLACK if self._dark else WHITE)
        if "accent" not in self._exact:
            accent = self.add("accent", accent)

        hover = hover_shade(accent, ink)
        self.add("accent-hover", nearest_meeting(hover, behind([(ink, text_ratio)], page)) or hover)
        # The tint has no ratio to meet, so it can show the brand colour as it is.
        keeps_brand = is_coloured and ("accent" in self._given or not self._dark)
        drawn = self.add("accent-strong", self._fitted(accent)) if self._fill_only else accent
        self.add("accent-subtle", (self._brand if keeps_brand else drawn).with_alpha(_TINT_ALPHA))
        self.add("accent-text", drawn)
        if self._fill_only:
            card = self.colours["bg-secondary"].over(page)
            is_lost = min(contrast_ratio(accent, ground) for ground in (page, card)) < _VISIBLE_FILL
            self.add("accent-border", drawn if is_lost else accent)

    def _ratio_for(self, role: str) -> float:
        return max((pair.required for pair in self._theme.pairs if pair.foreground == role), default=4.5)

    def add_statuses(self) -> None:
        for role in STATUSES:
            lent = self._hints.get(role)
            mark = self.add(role, self._fitted(lent) if lent else self._stock[role])
            self.add(f"{role}-subtle", mark.with_alpha(_TINT_ALPHA))
            self.add(
                f"{role}-text",
                mark.with_alpha(1) if lent or role in self._given else self._stock[f"{role}-text"],
            )

    def add_charts(self) -> None:
        """Each series takes the first stock colour whose hue is well apart from those before it."""
        roles = [role for role in self._stock if role.startswith("chart-")]
        spare = [self._stock[role] for role in (*roles[1:], roles[0])]
        first = self.colours.get("accent-strong", self.colours["accent"])
        used = [to_oklch(self.add(roles[0], self._hints.get(roles[0], first)))]

        def apart(colour: Colour) -> float:
            gaps = (hue_gap(to_oklch(colour).hue, other.hue) for other in used if other.chroma >= COLOURLESS)
            return min([35, *gaps])

        for role in roles[1:]:
            used.append(to_oklch(self.add(role, self._hints.get(role) or max(spare, key=apart))))
