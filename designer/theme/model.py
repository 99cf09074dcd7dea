"""A theme as frozen values."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from designer.theme.colour import Colour

Scheme = Literal["dark", "light"]
SCHEMES: tuple[Scheme, ...] = ("dark", "light")


@dataclass(frozen=True)
class Token:
    name: str
    css: str
    colour: Colour | None
    description: str
    file: Path


@dataclass(frozen=True)
class Pair:
    """Two tokens that must contrast. A tint is a translucent fill between them, as on a badge."""

    foreground: str
    background: str
    tint: str | None
    required: float
    use: str


@dataclass(frozen=True)
class Theme:
    name: str
    tokens: Mapping[Scheme, Mapping[str, Token]]
    pairs: tuple[Pair, ...]

    def css(self) -> str:
        """Dark is the default; light holds only what differs."""
        dark = {name: token.css for name, token in self.tokens["dark"].items()}
        light = {
            name: token.css for name, token in self.tokens["light"].items() if token.css != dark.get(name)
        }
        return _rule(":root", "dark", dark) + _rule(":root[data-theme=light]", "light", light)


def _rule(selector: str, scheme: Scheme, values: Mapping[str, str]) -> str:
    variables = "".join(f";--{name}:{value}" for name, value in values.items())
    return f"{selector}{{color-scheme:{scheme}{variables}}}"
