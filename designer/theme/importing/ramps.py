"""Finds colours in a bare palette: scales such as `blue.100` to `blue.900`, and colours named by hue."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from designer.theme.colour import Colour, contrast_ratio
from designer.theme.derive import COLOURLESS
from designer.theme.importing.meaning import Index, Named
from designer.theme.oklch import hue_gap, to_oklch

Ramp = Sequence[Named[Colour]]
_ROLE_WORDS = {
    "bg",
    "surface",
    "text",
    "border",
    "chart",
    "input",
    "icon",
    "shadow",
    "hover",
    "disabled",
    "on",
}
_GREY_NAMES = ("neutral", "gray", "slate", "zinc", "stone")
_LEAST_STEPS = 3
# The step that scales of 50 to 900, of 1 to 12 and of 10 to 100 are built round.
_MAIN_STEP = {"900": "500", "12": "9"}


class Palette:
    def __init__(self, index: Index[Colour]) -> None:
        plain = [each for each in index.all if each.value.alpha == 1 and not _ROLE_WORDS & {*each.words}]
        groups: dict[tuple[str, ...], list[Named[Colour]]] = defaultdict(list)
        for each in plain:
            groups[each.words[:-1] if _step(each) else each.words].append(each)
        self._groups = dict(sorted(groups.items(), key=lambda group: len(group[0])))
        self._plain = plain

    def ramp(self, names: Iterable[str]) -> Ramp:
        """The first that is called by one of these names. A single colour is a scale of one step."""
        named = (ramp for name in names for words, ramp in self._groups.items() if words[-1:] == (name,))
        return next(named, ())

    def scale(self, name: str) -> Ramp:
        return ramp if len(ramp := self.ramp([name])) >= _LEAST_STEPS else ()

    def colourful(self) -> list[Ramp]:
        """In the file's order."""
        ramps = [ramp for ramp in self._groups.values() if _chroma(_most_colourful(ramp)) > 0.07]
        # Numbered colours of different hues are a list, and not a scale.
        return [
            part for ramp in ramps for part in ([ramp] if _is_one_hue(ramp) else [[each] for each in ramp])
        ]

    def near_hue(self, hue: float, taken: Iterable[str]) -> Ramp:
        free = [ramp for ramp in self.colourful() if not {each.name for each in ramp} & {*taken}]
        gaps = [(hue_gap(to_oklch(_most_colourful(ramp).value).hue, hue), at) for at, ramp in enumerate(free)]
        return free[min(gaps)[1]] if gaps and min(gaps)[0] < 22 else ()

    def grey(self, lightness: float, within: float) -> Named[Colour] | None:
        """The grey nearest to a lightness, if one is near enough."""
        scales = (ramp for name in _GREY_NAMES if (ramp := self.scale(name)))
        pool = [*next(scales, self._plain), *self.ramp(["white"] if lightness > 0.99 else [])]
        greys = [each for each in pool if _chroma(each) < (COLOURLESS if _step(each) else 0.035)]
        gaps = [(abs(to_oklch(each.value).lightness - lightness), at) for at, each in enumerate(greys)]
        return greys[min(gaps)[1]] if gaps and min(gaps)[0] <= within else None


def main_step(ramp: Ramp, page: Colour) -> Named[Colour] | None:
    """The step that the scale is built round, or the nearest to it that stands out from the page."""
    if not ramp:
        return None
    steps = {_step(each): each for each in ramp}
    usual = next((steps[main] for last, main in _MAIN_STEP.items() if {last, main} <= steps.keys()), None)
    main = steps.get("") or usual or _most_colourful(ramp)
    # A dark page has cards and hovered rows that are lighter, so more is asked there.
    clear = [
        each for each in ramp if contrast_ratio(each.value, page) >= (3.4 if page.luminance > 0.4 else 3.9)
    ]
    if _chroma(_most_colourful(ramp)) < COLOURLESS and len(ramp) > 1:
        return min(ramp, key=lambda each: abs(contrast_ratio(each.value, page) - 13))
    target = to_oklch(main.value).lightness
    return min(clear, key=lambda each: abs(to_oklch(each.value).lightness - target), default=main)


def _step(each: Named[Colour]) -> str:
    return each.words[-1] if each.words and each.words[-1].isdecimal() else ""


def _chroma(each: Named[Colour]) -> float:
    return to_oklch(each.value).chroma


def _most_colourful(ramp: Ramp) -> Named[Colour]:
    return max(ramp, key=_chroma)


def _is_one_hue(ramp: Ramp) -> bool:
    hue = to_oklch(_most_colourful(ramp).value).hue
    return all(hue_gap(to_oklch(each.value).hue, hue) < 60 for each in ramp if _chroma(each) > 0.07)
