"""Opens what is to be imported, and finds the tokens of each scheme in it."""

import re
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from designer.base.errors import DesignerError
from designer.theme.colour import Colour
from designer.theme.importing.colour_roles import ColourSet
from designer.theme.importing.css_source import css_blocks, css_variants
from designer.theme.importing.json_source import folder_variants, json_variants, read_document
from designer.theme.importing.meaning import concepts
from designer.theme.importing.own import own_css, own_tokens
from designer.theme.importing.source import MAX_VARIANTS, Tokens, Variant, read_source, scheme_named, words_of
from designer.theme.model import SCHEMES, Scheme, Theme

STYLE_SHEETS = (".css", ".scss", ".pcss")
_SCHEME_WORD = re.compile(r"(?<![A-Za-z])(?:dark|light)(?![a-z])|(?:Dark|Light)(?![a-z])")


@dataclass(frozen=True)
class SchemeTokens:
    """`native` is False where the file has nothing for this scheme, and these are the other's tokens."""

    variant: str
    tokens: Tokens
    colours: ColourSet
    native: bool


@dataclass(frozen=True)
class ImportSource:
    file: Path
    schemes: dict[Scheme, SchemeTokens]
    # The names of all its themes or modes.
    variants: tuple[str, ...]


def open_source(file: Path, current: Theme | None = None, variant: str | None = None) -> ImportSource | Theme:
    """A theme that we exported comes back as it is."""
    if file.is_dir():
        variants = folder_variants(file)
    elif file.suffix.lower() in STYLE_SHEETS:
        text = read_source(file)
        blocks = css_blocks(text, file)
        if own := own_css(blocks, file, current):
            return own
        variants = css_variants(blocks, text, file)
    else:
        document = read_document(file)
        if own := own_tokens(document, file):
            return own
        variants = json_variants(document, file)
    if not any(each.scheme for each in variants):
        variants = _split_by_names(variants[0]) + variants[1:]
    labels = tuple(dict.fromkeys(each.label for each in variants if each.label))
    if variant is not None and not any(variant.lower() in label.lower() for label in labels):
        raise DesignerError(
            f"there is no variant {variant!r}. The file has: {', '.join(labels) or 'none'}", file
        )
    return ImportSource(file, _by_scheme(variants, variant), labels)


def _by_scheme(variants: list[Variant], wanted: str | None) -> dict[Scheme, SchemeTokens]:
    @cache
    def colours(at: int) -> ColourSet:
        return ColourSet(
            {name: value for name, value in variants[at].tokens.values.items() if isinstance(value, Colour)}
        )

    def rank(scheme: Scheme, at: int) -> tuple[bool, bool, int]:
        """What is asked for; then the scheme's own; then the plainest name, as `dark` before `dark-dimmed`."""
        label, is_named = variants[at].label, variants[at].scheme == scheme
        asked = wanted is not None and wanted.lower() in label.lower()
        return (
            not asked,
            not is_named and (at > 0 or scheme == "dark"),
            len(words_of(label)) if is_named and at else 0,
        )

    found: dict[Scheme, int] = {}
    for scheme in SCHEMES:
        order = sorted(range(len(variants)), key=partial(rank, scheme))[:MAX_VARIANTS]
        # Values outrank names. With no page or text to go by, a variant suits any scheme it does not deny.
        sure = (
            at
            for at in order
            if (colours(at).scheme or variants[at].scheme or scheme) == scheme and colours(at).index.all
        )
        if (at := next(sure, None)) is not None:
            # A root that has a page and no text only points at the themes that follow it.
            is_stub = at == 0 and colours(at).page and not colours(at).texts
            found[scheme] = next((other for other in sure if colours(other).texts), at) if is_stub else at
    other = next(iter(found.values()), 0)
    places = {scheme: found.get(scheme, other) for scheme in SCHEMES}
    return {
        scheme: SchemeTokens(variants[at].label, variants[at].tokens, colours(at), scheme in found)
        for scheme, at in places.items()
    }


def _split_by_names(variant: Variant) -> list[Variant]:
    """For one set that holds both schemes, as `light.bg` and `dark.bg`.

    `primary.light` alone is only a shade.
    """
    tokens = variant.tokens
    by_meaning: dict[tuple[Scheme | None, tuple[str, ...]], Colour] = {
        (scheme_named(name), tuple(concepts(_SCHEME_WORD.sub(" ", name)))): value
        for name, value in tokens.values.items()
        if isinstance(value, Colour)
    }
    for (scheme, words), colour in by_meaning.items():
        twin = by_meaning.get(("light", words)) or by_meaning.get((None, words))
        is_ground = {"bg", "surface", "page", "1"} & {*words}
        if scheme == "dark" and is_ground and twin and colour.luminance < 0.06 and twin.luminance > 0.7:
            return [Variant(each, each, partial(_of_scheme, tokens, each)) for each in reversed(SCHEMES)]
    return [variant]


def _of_scheme(tokens: Tokens, scheme: Scheme) -> Tokens:
    """Its own tokens come first, under names without the scheme, so that they win over the shared ones."""
    own = {
        re.sub(r"(?<=\w)([._-])[._-]+|^[._]|[._-]$", r"\1", _SCHEME_WORD.sub("", name)): value
        for name, value in tokens.values.items()
        if scheme_named(name) == scheme
    }
    shared = {
        name: value for name, value in tokens.values.items() if not scheme_named(name) and name not in own
    }
    return Tokens(own | shared, tokens.unusable, tokens.kinds)
