"""Reduces a token's name to what it means, so that `bgColor-default` and `color.background` are the same."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from designer.theme.importing.source import words_of

V = TypeVar("V")

_SYNONYMS = {
    "bg": "background backgrounds canvas fill bkg",
    "surface": "surfaces layer elevation",
    "card": "panel paper raised elevated tile",
    "page": "body app layout window screen",
    "text": "fg foreground content ink txt font typography",
    "heading": "headings title headline header",
    "border": "borders stroke outline divider separator line",
    "input": "field",
    "hover": "hovered",
    "button": "btn cta",
    "muted": "subdued weak soft dim dimmed medium subtext",
    "subtle": "tint variant low sunken alt",
    "strong": "emphasis bold solid filled high",
    "contrast": "inverse inverted",
    "success": "positive ok valid good",
    "warning": "warn caution attention notice",
    "danger": "error destructive critical negative bad alert",
    "info": "information informative informational",
    "chart": "charts dataviz data viz series categorical",
    "neutral": "neutrals",
    "gray": "grey",
    "radius": "radii rounded rounding corner corners",
    "space": "spacing spacer spaces gap padding",
    "size": "sizes scale",
    "family": "families typeface fonts",
    "sm": "small s",
    "md": "m",
    "lg": "large l",
}
_CONCEPT = {word: concept for concept, words in _SYNONYMS.items() for word in (concept, *words.split())}
_SAYS_NOTHING = words_of(
    "color colors colour colours root default main rest normal enabled regular base sys system theme themes "
    "semantic semantics alias palette palettes token tokens global core ref primitive primitives scheme "
    "schemes mode sets value support status feedback state intent functional common"
)
HUES = words_of(
    "blue indigo violet purple iris teal cyan sky green emerald red rose pink orange amber yellow"
)
_OTHER_WORDS = words_of(
    "primary secondary tertiary brand accent interactive action link on container disabled icon white black "
    "light dark sidebar tooltip popover shadow"
)
_KNOWN = {*_CONCEPT, *HUES, *_OTHER_WORDS}
# A first word that this many names share is a namespace, such as a company's.
_SHARED_BY = 5


@dataclass(frozen=True)
class Named(Generic[V]):
    name: str
    value: V
    words: tuple[str, ...]


def concepts(name: str) -> list[str]:
    words = words_of(name)
    kept = [_CONCEPT.get(word, word) for word in words if word not in _SAYS_NOTHING]
    # `base` and `base-100` are the page.
    return ["bg", *kept] if "base" in words[-2:] and all(word.isdecimal() for word in kept) else kept


class Index(Generic[V]):
    """Finds tokens by the set of their concepts, in whatever order the name has them."""

    def __init__(self, values: Mapping[str, V]) -> None:
        self.all = [Named(name, value, tuple(concepts(name))) for name, value in values.items()]
        heads = Counter(each.words[:length] for each in self.all for length in range(1, 4))
        self._found: dict[frozenset[str], list[tuple[int, Named[V]]]] = defaultdict(list)
        for each in self.all:
            for cut in range(min(len(each.words), 4)):
                head = each.words[:cut]
                if cut and (head[-1] in _KNOWN or heads[head] < min(_SHARED_BY, len(self.all))):
                    break
                rest = frozenset(each.words[cut:])
                self._found[rest].append((cut * 2, each))
                if "neutral" in rest:
                    self._found[rest - {"neutral"}].append((cut * 2 + 1, each))

    def find(self, patterns: str) -> Iterator[Named[V]]:
        """Patterns are separated by commas, the best first.

        A name with no prefix to pass over comes before all.
        """
        hits = (
            hit for pattern in patterns.split(",") for hit in self._found.get(frozenset(pattern.split()), ())
        )
        return (each for _, each in sorted(hits, key=lambda hit: hit[0]))
