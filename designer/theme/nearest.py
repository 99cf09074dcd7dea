"""The nearest colour in OKLCH, with its hue kept, that meets every contrast asked of it."""

from collections.abc import Callable, Collection, Iterable

from designer.theme.colour import Colour
from designer.theme.needs import Need, Surface, on_surfaces
from designer.theme.oklch import distance, to_oklch

# Between a light and a dark surface only a narrow band passes, which the long stride can step over.
_STRIDES = (0.03, 0.002)
_PRECISION = 0.0005


def nearest_passing(
    colour: Colour, surfaces: Iterable[Surface], banned: Collection[Colour] = ()
) -> Colour | None:
    """For text or a mark on opaque surfaces, each with its required ratio.

    None when no colour passes on all.
    """
    return nearest_meeting(colour, on_surfaces(surfaces), banned)


def nearest_meeting(colour: Colour, needs: Iterable[Need], banned: Collection[Colour] = ()) -> Colour | None:
    """The result has whole channels, so its hex passes.

    Alpha is kept unless only an opaque colour can pass.
    """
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
