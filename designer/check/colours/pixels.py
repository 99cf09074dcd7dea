"""Judges letters from three pictures: without them, thick in their own colour, and thick in its opposite.

The last two differ just where a letter shows, whatever is above or below it. The second gives its colour after
opacity, filters and overlays, and the first what it is seen against. As in the W3C's rule afw4f7, a letter has
the highest contrast that it reaches with the pixels round it, and a text has that of its worst letter.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from designer.check.colours.samples import Blend, ColourSample, Share, sample_of, source_of
from designer.theme.colour import Colour, linear_light

Picture = NDArray[np.uint8]
# One row a letter: its colour, its backdrop, and how much of a change to its ink would show.
Letters = NDArray[np.float64]

_LINEAR = np.array([linear_light(level / 255) for level in range(256)], np.float32)
_WEIGHTS = np.array([0.2126, 0.7152, 0.0722], np.float32)
# A pixel that answers this well to the change of colour is wholly inside its letter.
_SOLID = 0.85
# Letters are judged so many at a time, which bounds the memory.
_CHUNK = 512
_AROUND = 5


class PixelSampler:
    """Gathers what the rounds of pictures show of each reading of one pane."""

    def __init__(self, readings: Sequence[Mapping[str, Any]]) -> None:
        self._readings = readings
        self._letters: dict[int, list[Letters]] = {}
        self._grounds: dict[int, Colour] = {}

    def add(self, stage: Sequence[Mapping[str, Any]], pictures: Sequence[Picture], top: int) -> None:
        for staged in stage:
            if not staged["places"]:
                continue
            index, places = staged["reading"], np.array(staged["places"]) - (0, top, 0, top)
            reading = self._readings[index]
            if not reading.get("text"):
                # Below the frame the picture shows our own board.
                self._grounds[index] = ground_around(pictures[0][: staged["frameBottom"] - top], places[0])
                continue
            ink = source_of(reading["inks"][0]).colour if reading["inks"] else None
            for start in range(0, len(places), _CHUNK):
                found = read_letters(pictures, places[start : start + _CHUNK], ink, tiled=staged["tiled"])
                self._letters.setdefault(index, []).append(found)

    def lost(self) -> list[int]:
        """Text that shows nowhere is covered or cut off, unless it is blended: the engine may drop such a layer."""
        unseen = (index for index, letters in self._letters.items() if not any(map(len, letters)))
        return [index for index in unseen if self._readings[index]["blended"]]

    def samples(self) -> dict[int, list[ColourSample]]:
        """By the number of the reading."""
        readings = self._readings
        texts = {
            index: _of_text(readings[index], np.concatenate(own)) for index, own in self._letters.items()
        }
        return texts | {index: [_of_mark(readings[index], ground)] for index, ground in self._grounds.items()}


def luminance(pixels: NDArray[Any]) -> NDArray[np.float32]:
    shades: NDArray[np.float32] = _LINEAR[np.rint(pixels).astype(np.uint8)] @ _WEIGHTS
    return shades


def _ratios(first: NDArray[Any], second: NDArray[Any]) -> NDArray[np.float32]:
    quotient = (luminance(first) + 0.05) / (luminance(second) + 0.05)
    ratios: NDArray[np.float32] = np.maximum(quotient, 1 / quotient)
    return ratios


def read_letters(
    pictures: Sequence[Picture], places: NDArray[np.int_], ink: Colour | None, *, tiled: bool
) -> Letters:
    """Leaves out each place where no letter shows."""
    left, top, right, bottom = (edge[:, None, None] for edge in places.T)
    xs = left + np.arange(max((right - left).max(), 2))[None, None, :]
    ys = top + np.arange(max((bottom - top).max(), 2))[None, :, None]
    height, width = pictures[0].shape[:2]
    bare, inked, inverse = (
        picture[ys.clip(0, height - 1), xs.clip(0, width - 1)].astype(np.int16) for picture in pictures
    )
    inside = (xs < right) & (ys < bottom)
    change = np.abs(inked - inverse).sum(-1) * inside
    # A filter may give every ink the same colour.
    response = change if change.any() else np.abs(inked - bare).sum(-1) * inside

    # The thick strokes of neighbours reach in from the edges.
    side, end = np.clip((right - left - 2) // 2, 0, 0 if tiled else 2), (bottom - top) // 6
    core = response * ((xs >= left + side) & (xs < right - side) & (ys >= top + end) & (ys < bottom - end))
    blocks = np.minimum.reduce([core[:, :-1, :-1], core[:, 1:, :-1], core[:, :-1, 1:], core[:, 1:, 1:]])
    peak = core.max((1, 2))
    shows = (peak > 0) & (blocks.max((1, 2)) >= _SOLID * (peak.max() if tiled else peak))

    count, each = len(places), np.arange(len(places))
    solid = core.reshape(count, -1).argmax(1)
    alpha = ink.alpha if ink else 1
    behind = bare.reshape(count, -1, 3)
    fronts = alpha * inked.reshape(count, -1, 3)[each, solid][:, None] + (1 - alpha) * behind
    best = (_ratios(fronts, behind) * (response.reshape(count, -1) > 0)).argmax(1)
    span = sum(max(channel, 255 - channel) for channel in ink.channels) if ink else 1
    passed = change.reshape(count, -1)[each, solid] / span
    letters: Letters = np.column_stack([fronts[each, best], behind[each, best], passed])[shows]
    return letters


def ground_around(picture: Picture, place: NDArray[np.int_]) -> Colour:
    """The middle colour on a line round a place."""
    height, width = picture.shape[:2]
    left, right = np.clip((place[0] - _AROUND, place[2] + _AROUND), 0, width - 1)
    top, bottom = np.clip((place[1] - _AROUND, place[3] + _AROUND), 0, height - 1)
    rows, columns = slice(top, bottom + 1), slice(left, right + 1)
    line = np.concatenate(
        [picture[top, columns], picture[bottom, columns], picture[rows, left], picture[rows, right]]
    )
    return Colour(*line[luminance(line).argsort(kind="stable")[len(line) // 2]].tolist())


def _of_text(reading: Mapping[str, Any], letters: Letters) -> list[ColourSample]:
    """The worst letter, and those on the darkest and the lightest backdrop, where a new colour must pass too."""
    if not len(letters):
        return []
    fronts, backs = letters[:, :3], letters[:, 3:6]
    invisible = bool((np.rint(fronts) == backs).all())
    worst, shades = int(_ratios(fronts, backs).argmin()), luminance(backs)
    samples = []
    for index in dict.fromkeys((worst, int(shades.argmin()), int(shades.argmax()))):
        row = letters[index].tolist()
        passed = min(round(row[6], 2), 1)
        inks = [Share(source, source.colour.alpha * passed, 0) for source in map(source_of, reading["inks"])]
        blend = Blend(Colour(*row[:3]), Colour(*row[3:6]), inks[0] if inks else None)
        veiled = any(passed < 0.97 or _is_recoloured(blend, ink.source.colour) for ink in inks)
        samples.append(
            sample_of(reading, blend, elements=int(index == worst), veiled=veiled, invisible=invisible)
        )
    return samples


def _is_recoloured(blend: Blend, ink: Colour) -> bool:
    expected = ink.over(blend.background).channels
    return any(abs(one - other) > 4 for one, other in zip(expected, blend.foreground.channels, strict=True))


def _of_mark(reading: Mapping[str, Any], ground: Colour) -> ColourSample:
    blends = [
        Blend(source.colour.over(ground), ground, Share(source, source.colour.alpha, 0))
        for source in map(source_of, reading["inks"])
    ]
    best = max(blends, key=lambda blend: blend.ratio)
    return sample_of(reading, best, elements=1, veiled=reading["opacity"] < 1, invisible=best.ratio == 1)
