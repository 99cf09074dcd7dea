"""A place where colours must contrast, in a form that tells how it would look with one of them changed."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from designer.check.colours.samples import ColourSample, Share, StyleColour
from designer.theme.colour import Colour, contrast_ratio
from designer.theme.model import Scheme, Theme
from designer.theme.needs import Candidate, Need

# A photographed colour may be a level off, so a suggestion for it keeps this much in hand.
_PIXEL_MARGIN = 0.04


def token_of(source: StyleColour, theme: Theme | None, scheme: Scheme) -> str | None:
    """The name of the theme's token behind a colour, with its dashes."""
    if theme is None:
        return None
    named = [name for name in source.names if name[2:] in theme.tokens[scheme]]
    if not source.names and source.origin == "unknown":
        # A shorthand that is partly overridden no longer tells its variable.
        named = [
            f"--{name}" for name, colour in theme.colours(scheme).items() if colour.css == source.colour.css
        ]
    return next((name for name in named if theme.tokens[scheme][name[2:]].colour), None)


def name_of(source: StyleColour, theme: Theme | None, scheme: Scheme) -> str:
    """What a designer would change: a token, else a custom property with its value, else the colour."""
    return token_of(source, theme, scheme) or " ".join((*source.names[-1:], source.colour.hex_with_alpha))


@dataclass(frozen=True)
class Part:
    name: str
    colour: Colour
    front: float
    back: float


@dataclass(frozen=True)
class Use:
    scheme: Scheme
    foreground: Colour
    background: Colour
    required: float
    # The ink, then the fills from the nearest down.
    parts: tuple[Part, ...]
    veiled: bool

    @property
    def passes(self) -> bool:
        return contrast_ratio(self.foreground.rounded(), self.background.rounded()) >= self.required

    def with_colour(self, names: Collection[str], colour: Colour) -> "Use":
        """Painting mixes colours in fixed shares, so a change to one shows by its share."""
        front, back = list(self.foreground.channels), list(self.background.channels)
        parts = list(self.parts)
        for index, part in enumerate(parts):
            if part.name in names:
                for channel, (new, old) in enumerate(zip(colour.channels, part.colour.channels, strict=True)):
                    front[channel] += part.front * (new - old)
                    back[channel] += part.back * (new - old)
                parts[index] = replace(part, colour=colour.with_alpha(part.colour.alpha))
        ink = self.parts[0]
        if ink.name == next(iter(names)) and colour.alpha == 1 != ink.colour.alpha and not self.veiled:
            front = [
                under + (seen - under) / ink.colour.alpha for seen, under in zip(front, back, strict=True)
            ]
            parts[0] = replace(ink, colour=colour, front=ink.front / ink.colour.alpha)
        return Use(self.scheme, _clamped(front), _clamped(back), self.required, tuple(parts), self.veiled)

    def as_json(self) -> list[Any]:
        parts = [[part.name, _numbers(part.colour), part.front, part.back] for part in self.parts]
        colours = [_numbers(self.foreground), _numbers(self.background)]
        return [self.scheme, *colours, self.required, parts, self.veiled]

    @classmethod
    def from_json(cls, given: Sequence[Any]) -> "Use":
        scheme, foreground, background, required, parts, veiled = given
        own = tuple(Part(name, Colour(*colour), front, back) for name, colour, front, back in parts)
        return cls(scheme, Colour(*foreground), Colour(*background), required, own, veiled)


def _numbers(colour: Colour) -> list[float]:
    return [*colour.channels, colour.alpha]


def _clamped(channels: Sequence[float]) -> Colour:
    return Colour(*(min(max(channel, 0), 255) for channel in channels))


def use_of(sample: ColourSample, required: float, theme: Theme | None, scheme: Scheme) -> Use | None:
    blend = sample.blend
    if blend.ink is None or sample.invisible:
        return None

    def part(share: Share) -> Part:
        return Part(name_of(share.source, theme, scheme), share.source.colour, share.front, share.back)

    if not blend.fills and (sample.veiled or blend.ink.front < 1) and blend.ratio < required:
        required += _PIXEL_MARGIN
    parts = tuple(map(part, (blend.ink, *blend.fills)))
    return Use(scheme, blend.foreground, blend.background, required, parts, sample.veiled)


@dataclass(frozen=True, kw_only=True)
class _UseNeed(Need):
    use: Use
    names: tuple[str, ...]

    def seen(self, colour: Colour) -> tuple[Colour, Colour]:
        changed = self.use.with_colour(self.names, colour)
        return changed.foreground, changed.background


def needs_of(uses: Collection[Use], names: Sequence[str]) -> Mapping[Use, Need]:
    """What each use that the first name has a part in asks of it. The other names follow the first."""
    return {
        use: _UseNeed(Candidate(), use.background, (), use.required, use=use, names=tuple(names))
        for use in uses
        if any(part.name in names for part in use.parts)
    }
