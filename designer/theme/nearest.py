"""The nearest colour in OKLCH, with its hue kept, that meets every contrast asked of it."""

from collections.abc import Callable, Collection, Iterable

from designer.theme.colour import Colour
from designer.theme.model import Scheme, Theme
from designer.theme.needs import Candidate, Need, Surface, on_surfaces, token_needs
from designer.theme.oklch import distance, to_oklch

# Between a light and a dark surface only a narrow band passes, which the long stride can step over.
_STRIDES = (0.03, 0.002)
_PRECISION = 0.0005


def nearest_passing(
    colour: Colour, surfaces: Iterable[Surface], banned: Collection[Colour] = ()
) -> Colour | None:
    """For text or a mark on opaque surfaces, each with its required ratio. None when no colour passes on all."""
    return nearest_meeting(colour, on_surfaces(surfaces), banned)


def nearest_for_token(
    theme: Theme, scheme: Scheme, name: str, surfaces: Iterable[Surface] = (), needs: Iterable[Need] = ()
) -> Colour | None:
    """A value that passes in the token's declared pairs, and on any further surfaces where it was seen.

    Where it can, it also keeps passing the pairs in which the token is a surface or a tint.
    """
    colour = theme.colours(scheme)[name]
    declared = token_needs(theme, scheme, name)
    own = [need for need in declared if isinstance(need.foreground, Candidate)]
    own += [*on_surfaces(surfaces), *needs]
    kept = [need for need in declared if need not in own and need.met_by(colour)]
    return nearest_meeting(colour, own + kept, theme.banned) or nearest_meeting(colour, own, theme.banned)


def nearest_meeting(colour: Colour, needs: Iterable[Need], banned: Collection[Colour] = ()) -> Colour | None:
    """The result has whole channels, so its hex passes. Alpha is kept unless only an opaque colour can pass."""
    ordered = sorted(needs, key=lambda need: need.ratio(colour) / need.required)
    avoided = {other.hex for other in banned}

    def passes(candidate: Colour) -> bool:
        return all(need.met_by(candidate) for need in ordered) and candidate.hex not in avoided

    for start in dict.fromkeys((colour.rounded(), colour.rounded().with_alpha(1))):
        if passes(start):
            return start
        for stride in _STRIDES:
            found = [each for step in (stride, -stride) if (each := _first_along(start, step, passes))]
            if found:
                return min(found, key=lambda candidate: distance(candidate, colour))
    return None


def _first_along(start: Colour, step: float, passes: Callable[[Colour], bool]) -> Colour | None:
    """Walks the lightness one way until a colour passes, then closes in on where that begins."""
    origin = to_oklch(start)

    def at(lightness: float) -> Colour:
        return origin._replace(lightness=lightness).colour(start.alpha)

    failing = origin.lightness
    while not passes(at(passing := failing + step)):
        if not 0 < passing < 1:
            return None
        failing = passing
    while abs(passing - failing) > _PRECISION:
        middle = (passing + failing) / 2
        failing, passing = (failing, middle) if passes(at(middle)) else (middle, passing)
    return at(passing)
