"""Finds new values for tokens that mend every declared pair and every use seen, all together."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from designer.check.colours.uses import Use, needs_of
from designer.theme.accent import hover_shade, undeclared_ring_pairs
from designer.theme.colour import Colour
from designer.theme.edits import edited, set_token
from designer.theme.model import Scheme, Theme
from designer.theme.nearest import nearest_meeting
from designer.theme.needs import Candidate, Need, followers, token_needs
from designer.theme.palette import measure_pairs

# Mending one token may break a pair of another, which is then mended in its turn.
_MAX_PASSES = 3
_ACCENT, _HOVER = "--accent", "--accent-hover"


@dataclass(frozen=True)
class Plan:
    """Token names have their dashes."""

    values: dict[str, Colour]
    # For each token that failed, the tokens to change: itself, or else those behind it.
    cures: dict[str, list[str]]
    # The tokens that fail somewhere even then, and those of them that do so where nothing fades them.
    hopeless: frozenset[str]
    hopeless_unfaded: frozenset[str]


def plan_changes(theme: Theme, scheme: Scheme, uses: Iterable[Use] = ()) -> Plan:
    mender = _Mender(theme, scheme, [use for use in uses if use.scheme == scheme])
    cures: dict[str, list[str]] = {}
    behind = mender.failures()
    # What a change breaks is mended as a part of the same cure.
    blamed = {name: name for name in behind}
    for _ in range(_MAX_PASSES):
        before = dict(mender.values)
        for name in mender.failures():
            if name in mender.failures():
                cures.setdefault(blamed[name], []).extend(mender.mend(name))
                blamed = dict.fromkeys(mender.failures(), blamed[name]) | blamed
        if mender.values == before:
            break
    for name, surfaces in behind.items():
        # A change that was made for another token may have mended this one.
        cures[name] = cures.get(name) or [
            token for token in mender.values if {name, *surfaces} & set(mender.family(token))
        ]
    hover = [_HOVER] if _HOVER in mender.values else []
    cures = {
        name: list(dict.fromkeys(tokens + hover * (_ACCENT in tokens))) for name, tokens in cures.items()
    }
    return Plan(mender.values, cures, frozenset(mender.failures()), frozenset(mender.failures(veiled=False)))


def nearest_for(
    colour: Colour, choices: Iterable[Sequence[Need]], banned: Collection[Colour] = ()
) -> Colour | None:
    """The nearest colour for the first set of needs that some colour meets."""
    for needs in dict.fromkeys(map(tuple, choices)):
        if needs and (found := nearest_meeting(colour, needs, banned)):
            return found
    return None


class _Mender:
    def __init__(self, theme: Theme, scheme: Scheme, uses: list[Use]) -> None:
        self.values: dict[str, Colour] = {}
        self._theme, self._scheme, self._uses = theme, scheme, uses

    def failures(self, *, veiled: bool = True) -> dict[str, list[str]]:
        """Each token that fails as a foreground, with the tokens behind it where it does."""
        colours = self._theme.colours(self._scheme)
        found: dict[str, list[str]] = {}
        for swatch in measure_pairs(self._theme, self._scheme):
            if not swatch.passes:
                surfaces = [f"--{name}" for name in (swatch.pair.tint, swatch.pair.background) if name]
                found.setdefault(f"--{swatch.pair.foreground}", []).extend(surfaces)
        for use in self._uses:
            if not use.passes and (veiled or not use.veiled):
                ink, *fills = (part.name for part in use.parts)
                if ink[2:] in colours:
                    found.setdefault(ink, []).extend(fill for fill in fills if fill[2:] in colours)
        return {name: list(dict.fromkeys(found[name])) for name in sorted(found)}

    def mend(self, name: str) -> list[str]:
        """Changes the token so that it breaks nothing; else the surfaces that it fails on; else it regardless."""
        if self._change(name, self._for_ink(name, careful=True)):
            return [name]
        changed = [
            surface
            for surface in self.failures()[name]
            if surface in self.failures().get(name, ())
            and self._change(surface, self._for_surface(surface, name))
        ]
        if name in self.failures() and self._change(name, self._for_ink(name, careful=False)):
            changed.append(name)
        return changed

    def family(self, name: str) -> list[str]:
        return [name, *(f"--{other}" for other in followers(self._theme, self._scheme, name[2:]))]

    def _colour(self, name: str) -> Colour:
        """As it was seen, since the host may give a token another value than the theme's own."""
        seen = (part.colour for use in self._uses for part in use.parts if part.name == name)
        own = self._theme.tokens[self._scheme][name[2:]]
        colour = self._theme.colours(self._scheme)[name[2:]]
        return next(seen, colour).with_alpha(colour.alpha) if own.from_host else colour

    def _split(self, name: str) -> tuple[list[Need], list[Need], list[Need]]:
        """What a token must meet as a foreground, the same where it is veiled, and what it is a surface for."""
        # A fix from the palette alone must also hold when every app is checked for an export.
        pairs = self._theme.pairs + (undeclared_ring_pairs(self._theme) if name == _ACCENT else ())
        declared = token_needs(replace(self._theme, pairs=pairs), self._scheme, name[2:])
        seen = needs_of(self._uses, self.family(name))
        own = [need for need in declared if isinstance(need.foreground, Candidate)]
        own += [need for use, need in seen.items() if use.parts[0].name == name and not use.veiled]
        veiled = [need for use, need in seen.items() if use.parts[0].name == name and use.veiled]
        return own, veiled, [need for need in (*declared, *seen.values()) if need not in own + veiled]

    def _for_ink(self, name: str, *, careful: bool) -> Iterator[list[Need]]:
        own, veiled, under = self._split(name)
        colour = self._colour(name)
        kept = [need for need in under if need.met_by(colour)] if careful else []
        yield own + veiled + kept
        # Some fading is so strong that no colour survives it, and that finding keeps its own advice.
        yield own + [need for need in veiled if need.met_by(colour)] + kept

    def _for_surface(self, name: str, ink: str) -> Iterator[list[Need]]:
        own, veiled, under = self._split(name)
        colour = self._colour(name)
        seen = needs_of(self._uses, self.family(name))
        plain = [need for need in under if need not in (seen[use] for use in seen if use.veiled)]
        kept = [need for need in own + veiled + under if need.met_by(colour)]
        wanted = [need for need in plain if need.label.startswith(f"{ink} ")]
        wanted += [need for use, need in seen.items() if use.parts[0].name == ink and not use.veiled]
        yield own + plain + kept
        yield wanted + kept
        yield wanted + own

    def _change(self, name: str, choices: Iterable[list[Need]]) -> bool:
        old = self._colour(name)
        new = nearest_for(old, choices, self._theme.banned)
        if new is None or new.css == old.css:
            return False
        self._set(name, new)
        if name == _ACCENT:
            self._follow_with_hover(new)
        return True

    def _follow_with_hover(self, fill: Colour) -> None:
        tokens = self._theme.tokens[self._scheme]
        hover, text = tokens.get(_HOVER[2:]), tokens.get("on-accent")
        if hover and hover.colour and text and text.colour and not (hover.follows or hover.from_host):
            shade, needs = hover_shade(fill, text.colour), token_needs(self._theme, self._scheme, hover.name)
            self._set(_HOVER, nearest_meeting(shade, needs, self._theme.banned) or shade.rounded())

    def _set(self, name: str, new: Colour) -> None:
        family = self.family(name)
        self._uses = [use.with_colour(family, new) for use in self._uses]
        self._theme = edited(self._theme, set_token(self._theme, self._scheme, name, new))
        self.values[name] = new
