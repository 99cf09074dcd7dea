"""Tells pictures, ratings, tags and addresses from other values."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from designer.infer import words
from designer.infer.formats import is_link, to_number
from designer.infer.leaves import Leaf
from designer.infer.paths import EACH, Steps

_PICTURE_FILE = re.compile(r"\.(png|jpe?g|gif|svg|webp|avif)([?#]\S*)?$", re.IGNORECASE)
_PICTURE = re.compile(
    r"\b(image|img|photo|picture|pic|thumb(nail)?|cover|poster|artwork|banner|hero|avatar|headshot|logo|icon"
    r"|sprite|screenshot|bild|foto|imagen)s?\d*\b"
)
_NOT_THE_PICTURE = re.compile(r"\b(page|credit|author|license|download|html|upload|source)( url| link)?$")
_PORTRAIT = re.compile(r"\b(avatar|gravatar|headshot|profile (image|photo|pic|picture))\b")
_EMBLEM = re.compile(r"\b(logo|icon|favicon|flag|badge|crest|qr|barcode)s?\b")
_RATING = re.compile(r"\b(rating( rate| score| average| avg| value)?|stars|vote average|review score)$")
_RATERS = re.compile(
    r"\b(review|rating|vote)s? (count|total|votes|reviews)$|\b(reviews|ratings|votes)$|\bcount of reviews$"
)
_TAGS = re.compile(
    r"\b(tags|labels|genres|categories|topics|keywords|skills|amenities|features|badges|cuisines|types)$"
)
_ADDRESS_PARTS = {
    part: re.compile(rf"(?:(.*?) )??({keys})")
    for part, keys in {
        "street": r"(address |street )?line ?1|(street )?address ?1?|street( ?1| name)?|road|strasse",
        "house": r"(house|street|building) (number|no)",
        "unit": r"(address |street )?line ?[23]|(address|street) ?[23]|suite|apartment",
        "city": r"city|town|(address )?locality",
        "state": r"state|province|(address )?region",
        "postcode": r"(postal|post|zip) ?code|zip|plz",
        "country": r"(address )?country( code| name)?",
    }.items()
}


def is_picture_address(text: str) -> bool:
    return text.startswith("data:image/") or bool(_PICTURE_FILE.search(text))


def is_picture(leaf: Leaf) -> bool:
    """A bare file name counts only under a picture's key, since a list of files has such names too."""
    named = _PICTURE.search(" ".join(map(words.key_words, leaf.names[-3:])))

    def shows(value: Any) -> bool:
        if not isinstance(value, str) or "{" in value:
            return False
        if is_link(value):
            return bool(_PICTURE_FILE.search(value) or (named and not _NOT_THE_PICTURE.search(leaf.key)))
        is_file = named and _PICTURE_FILE.search(value) and not re.search(r"^/|:", value)
        return bool(is_file or value.startswith("data:image/"))

    return leaf.mostly(shows)


def picture_kind(leaf: Leaf, beside: Sequence[Leaf]) -> str:
    """A `photo`, a person's `avatar`, or an `emblem` such as a logo."""
    said = " ".join(map(words.key_words, leaf.names))
    if _EMBLEM.search(said) or any(other.words in ("symbol", "ticker") for other in beside):
        return "emblem"
    personal = any(
        words.FIRST_NAME.match(other.key)
        or other.key in ("first", "email", "username", "job title", "bio", "role")
        for other in beside
        if len(other.subject) == 1 or other.words == "name first"
    )
    priced = any(words.MONEY.search(other.words) for other in beside)
    of_party = len(leaf.subject) > 1 and words.PARTY.fullmatch(words.key_words(leaf.subject[0]))
    return "avatar" if _PORTRAIT.search(said) or of_party or (personal and not priced) else "photo"


def picture_worth(leaf: Leaf) -> float:
    """A record's own picture, in a size that suits a card, and not that of its author."""
    said = " ".join(map(words.key_words, leaf.names))
    if len(leaf.subject) > 1 and words.PARTY.search(words.key_words(leaf.subject[0])):
        return 1
    if re.search(r"\b(qr|barcode)\b", said) or (EACH in leaf.steps and not _PICTURE.search(said)):
        return 1
    if len(leaf.subject) > 2 and _EMBLEM.search(said):
        return 1
    tiny = re.search(r"\b(small|tiny|icon|micro|\d\d|back|backdrop)\b", said)
    return 90 - 80 * (1 - leaf.fill) - 4 * len(leaf.steps) - 12 * bool(tiny)


def rating_scale(leaf: Leaf) -> int | None:
    """The best that a rating can be."""
    numbers = [number for value in leaf.values if (number := to_number(value)) is not None]
    if EACH in leaf.steps or not _RATING.search(leaf.words) or not numbers or min(numbers) < 0:
        return None
    if leaf.words.endswith("stars"):
        # A repository's stars are a count.
        return 5 if 0 < max(numbers) <= 5 and min(numbers) >= 1 else None
    out_of_ten = max(numbers) > 5 or re.search(r"vote average|imdb", leaf.words)
    return None if max(numbers) > 10 else 10 if out_of_ten else 5


def raters(rating: Leaf, beside: Sequence[Leaf]) -> Leaf | None:
    """How many people gave the rating."""
    near = (other for other in beside if other.steps[:-1] == rating.steps[:-1] and other is not rating)
    counts = (other for other in near if other.mostly(lambda value: type(value) is int))
    return next((other for other in counts if _RATERS.search(other.words)), None)


def is_tags(leaf: Leaf) -> bool:
    brief = leaf.mostly(lambda value: isinstance(value, str) and len(value) <= 32 and not is_link(value))
    return EACH in leaf.steps and brief and bool(_TAGS.search(leaf.words))


@dataclass(frozen=True)
class Address:
    label: str
    holder: Steps
    # By part: street, house, unit, city, state, postcode and country.
    parts: dict[str, Leaf]


def addresses(leaves: Sequence[Leaf]) -> list[Address]:
    """The parts of one lie in one object, or share the start of their keys, as `billing_city` does."""
    groups: dict[tuple[Steps, str], dict[str, Leaf]] = {}
    for leaf in leaves:
        if EACH in leaf.steps or leaf.mostly(lambda value: isinstance(value, bool) or "@" in str(value)):
            continue
        inner = leaf.steps[-2:-1] == ("street",)
        key, holder = (f"street {leaf.key}", leaf.steps[:-2]) if inner else (leaf.key, leaf.steps[:-1])
        for part, pattern in _ADDRESS_PARTS.items():
            if found := pattern.fullmatch(key):
                prefix = (found[1] or "").removesuffix("address").strip()
                groups.setdefault((holder, prefix), {}).setdefault(part, leaf)
                break
    return [
        Address(_address_label(holder, prefix), holder, parts)
        for (holder, prefix), parts in groups.items()
        if "street" in parts and parts.keys() & {"city", "postcode"}
    ]


def _address_label(holder: Steps, prefix: str) -> str:
    keys = [*(words.key_words(step) for step in holder if isinstance(step, str)), prefix]
    said = " ".join(dict.fromkeys(" ".join(key for key in keys if not words.WRAPPER.match(key)).split()))
    if re.search(r"\b(to|from)\b", said):
        said = said.removesuffix(" address")
    elif not re.search(r"\b(address|location)$", said):
        said = f"{said} address".strip()
    return said.capitalize()
