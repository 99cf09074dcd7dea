"""A theme as frozen values."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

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
    # Where it is in its file, and its `$type`.
    keys: tuple[str, ...] = ()
    kind: str | None = None
    # The colour token whose red, green and blue it takes.
    follows: str | None = None
    # Whether `css` reads the host's style variables. `colour` and `own_css` are then what it falls back on.
    from_host: bool = False
    own_css: str = ""
    # Its `$value` with every reference followed, and the CSS by which it follows the host.
    value: Any = field(default=None, compare=False, repr=False)
    host_css: str = ""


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
    banned: tuple[Colour, ...] = ()
    # The text of each token file, which edits start from.
    sources: Mapping[Path, str] = field(default_factory=dict, repr=False)

    def colours(self, scheme: Scheme) -> dict[str, Colour]:
        return {name: token.colour for name, token in self.tokens[scheme].items() if token.colour}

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
