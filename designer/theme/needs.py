"""What a colour must contrast with, in a form that any candidate for it can be tried in."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from designer.theme.colour import Colour, contrast_ratio
from designer.theme.model import Pair, Scheme, Theme
from designer.theme.palette import CANVAS, PAGE_TOKEN


@dataclass(frozen=True)
class Candidate:
    """The place of the colour being chosen. A tint of it has an alpha of its own."""

    alpha: float | None = None


Layer = Colour | Candidate
# An opaque backdrop, and the ratio that is required on it.
Surface = tuple[Colour, float]


@dataclass(frozen=True)
class Need:
    """The foreground must contrast with the layers, which are painted from the first up on an opaque ground."""

    foreground: Layer
    ground: Colour
    layers: tuple[Layer, ...]
    required: float
    label: str = ""

    def seen(self, colour: Colour) -> tuple[Colour, Colour]:
        background = self.ground
        for layer in self.layers:
            background = _filled(layer, colour).over(background)
        return _filled(self.foreground, colour).over(background), background

    def ratio(self, colour: Colour) -> float:
        return contrast_ratio(*self.seen(colour))

    def met_by(self, colour: Colour) -> bool:
        """A browser paints whole channels, so a blend must pass once it is rounded too."""
        front, back = self.seen(colour)
        required = self.required
        return contrast_ratio(front, back) >= required <= contrast_ratio(front.rounded(), back.rounded())


def _filled(layer: Layer, colour: Colour) -> Colour:
    if isinstance(layer, Colour):
        return layer
    return colour if layer.alpha is None else colour.with_alpha(layer.alpha)


def on_surfaces(surfaces: Iterable[Surface]) -> list[Need]:
    """For text or a mark that is painted on each of these."""
    return [Need(Candidate(), ground, (), ratio, f"on {ground.hex}") for ground, ratio in set(surfaces)]


def behind(texts: Iterable[Surface], ground: Colour) -> list[Need]:
    """For a fill that is painted on `ground`, under text in each of these colours."""
    return [Need(text, ground, (Candidate(),), ratio, f"under {text.hex}") for text, ratio in set(texts)]


def followers(theme: Theme, scheme: Scheme, name: str) -> list[str]:
    """The tokens that change when this one does."""
    direct = [token.name for token in theme.tokens[scheme].values() if token.follows == name != token.name]
    return [*direct, *(other for follower in direct for other in followers(theme, scheme, follower))]


def token_needs(theme: Theme, scheme: Scheme, name: str) -> list[Need]:
    """Every declared pair that a token has a part in: as the foreground, a surface, or through its tints."""
    colours = theme.colours(scheme)
    tints = {other: Candidate(colours[other].alpha) for other in followers(theme, scheme, name)}
    return pair_needs(theme.pairs, {**colours, **tints, name: Candidate()}, scheme)


def pair_needs(pairs: Iterable[Pair], layers: Mapping[str, Layer], scheme: Scheme) -> list[Need]:
    """The pairs in which a candidate shows. A pair that names something not in `layers` is passed over."""
    needs = []
    for pair in pairs:
        names = [name for name in (pair.background, pair.tint) if name]
        if not layers.keys() >= {pair.foreground, *names}:
            continue
        stack = [layers[name] for name in names]
        if pair.background != PAGE_TOKEN and PAGE_TOKEN in layers and not _hides_the_page(stack[0]):
            stack.insert(0, layers[PAGE_TOKEN])
        if any(isinstance(layer, Candidate) for layer in (layers[pair.foreground], *stack)):
            label = f"--{pair.foreground} on " + " over ".join(f"--{name}" for name in reversed(names))
            needs.append(Need(layers[pair.foreground], CANVAS[scheme], tuple(stack), pair.required, label))
    return needs


def _hides_the_page(layer: Layer) -> bool:
    return isinstance(layer, Colour) and layer.alpha == 1
