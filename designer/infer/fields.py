"""Ranks the fields of records by how much a person would want to see them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from designer.infer import words
from designer.infer.formats import Style, guess_style, is_currency, to_number
from designer.infer.leaves import Leaf, leaves_of
from designer.infer.paths import EACH, Steps
from designer.project.cells import is_amount

NUMERIC = ("number", "money", "percent")
# A field is for people from this worth up.
WORTH_SHOWING = 20
_WORTH = {
    "title": 100,
    "status": 85,
    "money": 80,
    # Such as "$20.50". An app shows it as it came, and can neither add nor chart it.
    "written amount": 76,
    "party": 74,
    "email": 66,
    "name": 58,
    "date": 62,
    "reference": 60,
    "percent": 56,
    "category": 52,
    "place": 52,
    "number": 50,
    "text": 44,
    "prose": 38,
    "link": 30,
    "flag": 24,
    "machine": 0,
}
_OPAQUE = re.compile(
    r"[a-z]{2,6}_(?=.*\d)\w{6,}|(?=.*\d)(?=.*[A-Za-z])[\w+/=-]{20,}|\w+://.*|/\S+|[UCW]0\w{7,}"
)
_API_LINK = re.compile(r"//api\.|/api/|/rest/|/v\d+(\.\d+)?/|\{|\.(png|jpe?g|gif|svg|webp|json)\b")
_MINOR = re.compile(r"\b(sub ?total|tax|discount|shipping|fee|starting|ending|excluding|min|max|pre|post)\b")


@dataclass(frozen=True)
class Field:
    leaf: Leaf
    path: str
    label: str
    style: Style
    role: str
    worth: float

    @property
    def format(self) -> str:
        return str(self.style["format"])

    def entry(self) -> dict[str, Any]:
        """As `[[mapping.fields]]` has it."""
        return {"path": self.path, "label": self.label, **self.style}


def fields_of(
    rows: Sequence[Any], headings: Mapping[Steps, str] | None = None, units: Mapping[str, str] | None = None
) -> list[Field]:
    """Every field, in the data's order."""
    leaves = leaves_of(rows, headings)
    fields = []
    for leaf in leaves:
        style = guess_style(leaf, leaves, (units or {}).get(leaf.names[-1] if leaf.names else ""))
        role = _role(leaf, style["format"])
        fields.append(Field(leaf, leaf.path, leaf.label, style, role, _worth(leaf, role)))
    return _without_echoes(_one_for_each_subject(_with_joined_names(fields)))


def best(fields: Iterable[Field], *roles: str, saying: re.Pattern[str] | None = None) -> Field | None:
    """The worthiest field of the first of these roles that has one."""
    fit = [
        field
        for field in fields
        if field.role in roles and field.worth > 0 and (not saying or saying.search(field.leaf.words))
    ]
    return min(fit, key=lambda field: (roles.index(field.role), -field.worth), default=None)


def share_an_axis(one: Field, other: Field) -> bool:
    """Figures of one format, and within a factor of ten of each other."""

    def size(field: Field) -> float:
        return max(abs(to_number(value) or 0) for value in field.leaf.values) or 1e-9

    return one.style == other.style and 0.1 < size(one) / size(other) < 10


def naming_field(fields: Sequence[Field]) -> Field | None:
    """What a person would call a record by."""
    fit = [
        field
        for field in fields
        if field.leaf.fill > 0.5 and field.leaf.distinct > len(field.leaf.values) / 2 and field.worth >= 25
    ]
    brief = [field for field in fit if field.leaf.mostly(lambda value: len(str(value)) <= 140)]
    return (
        best((field for field in fields if field.leaf.fill > 0.5), "title")
        or best(brief, "name", "party", "email", "prose", "reference", "text", "place")
        or best(fields, "title", "name", "email", "party")
    )


def _role(leaf: Leaf, format_: str) -> str:
    said = leaf.words
    if leaf.mostly(lambda value: isinstance(value, bool)):
        return "flag"
    if format_.startswith("date"):
        return "date"
    if format_ in NUMERIC:
        return format_
    if format_ == "link":
        return "machine" if _API_LINK.search(str(leaf.values[0])) or words.MACHINE.search(said) else "link"
    if re.search(r"(^| )id$", said) and len(leaf.subject) == 1 and _is_spoken_id(leaf):
        return "reference"
    if _is_internal(leaf) or words.MACHINE.search(said) or is_currency(leaf):
        return "machine"
    if format_ == "email":
        return "party" if words.PARTY.search(said) else "email"
    if format_ == "status":
        return "status"
    if leaf.mostly(lambda value: _OPAQUE.fullmatch(str(value))):
        return "machine"
    if words.TITLE.match(said):
        return "title"
    if leaf.mostly(lambda value: is_amount(str(value))):
        return "written amount"
    if leaf.key in words.NAMING and words.PARTY.search(said):
        return "party"
    tests = {"reference": words.REFERENCE, "place": words.PLACE}
    # The name in `billing_details` is no prose.
    tests |= {} if leaf.key.endswith("name") else {"prose": words.PROSE}
    tests |= {"category": words.CATEGORY, "party": words.PARTY, "name": words.NAMED}
    if role := next((role for role, pattern in tests.items() if pattern.search(said)), None):
        return role
    if leaf.key in ("name", "title", "display name"):
        return "category" if leaf.distinct < len(leaf.values) else "name"
    return "prose" if leaf.mostly(lambda value: len(str(value)) > 60) else "text"


def _is_internal(leaf: Leaf) -> bool:
    return any(name.startswith(("@", "_", "$")) for name in leaf.subject)


def _is_spoken_id(leaf: Leaf) -> bool:
    """An id such as INV-1042 or 00417 is one that people read out."""
    return leaf.mostly(lambda value: re.fullmatch(r"#?[A-Z]{1,5}-[\d-]{1,10}|0\d{2,9}", str(value)))


def _worth(leaf: Leaf, role: str) -> float:
    if role == "machine":
        return 0
    said = leaf.words
    worth = _WORTH[role] - 16 * (len(leaf.subject) - 1) - 30 * (1 - leaf.fill) - 2 * said.count(" ")
    if EACH in leaf.steps:
        worth -= 8 if len(leaf.subject) == 1 and role not in ("date", *NUMERIC) else 60
    if leaf.rows > 1 and len(leaf.values) > 1 and leaf.distinct == 1:
        worth -= {"title": 10, "status": 10, "money": 10, "date": 14, "party": 14, "number": 20}.get(role, 32)
        worth -= 15 * (len(leaf.subject) > 1)
    worth += (
        4 * (said in ("status", "state"))
        + 5 * said.endswith(" count")
        + 4 * (said in ("real name", "display name"))
    )
    if role in NUMERIC and not any(leaf.values):
        worth -= 30 if leaf.rows > 1 else 8
    # Such a field usually repeats another as markup.
    if re.search(r"\b(html|rendered)\b", said):
        worth -= 25
    if role == "money":
        worth += 4 * bool(re.search(r"\b(total|due)\b", said)) - 22 * bool(_MINOR.search(said))
    if role == "date":
        worth += 6 * bool(re.search(r"^(date|due|start)|creat", said)) - 8 * bool(words.CHANGED.search(said))
    if said == "kind" or leaf.values[0] == leaf.key or _is_internal(leaf):
        worth -= 30
    return max(worth, 1)


def _with_joined_names(fields: list[Field]) -> list[Field]:
    def half(field: Field) -> str:
        """`name.first` is a first name too."""
        return (
            f"{field.leaf.key} name"
            if field.leaf.words.endswith(f"name {field.leaf.key}")
            else field.leaf.key
        )

    for first in [
        field for field in fields if any(map(words.FIRST_NAME.match, (field.leaf.key, half(field))))
    ]:
        beside = [field for field in fields if field.leaf.steps[:-1] == first.leaf.steps[:-1]]
        last = next(
            (field for field in beside if any(map(words.LAST_NAME.match, (field.leaf.key, half(field))))),
            None,
        )
        if last is None:
            continue
        whole = [f"{a} {b}" for a, b in zip(first.leaf.values, last.leaf.values, strict=False)]
        leaf = replace(first.leaf, names=(*first.leaf.names[:-1], "name"), values=whole or first.leaf.values)
        role = _role(leaf, "text")
        joined = Field(leaf, f"{first.path} + {last.path}", leaf.label, first.style, role, _worth(leaf, role))
        at = fields.index(first)
        halves = [replace(field, worth=1) if field in (first, last) else field for field in fields]
        fields = [*halves[:at], joined, *halves[at:]]
    return fields


def _one_for_each_subject(fields: list[Field]) -> list[Field]:
    """A user with a name, a login and an email is one column. A date and a date-time are one too."""

    def preference(field: Field) -> tuple[bool, bool, int, int]:
        key = field.leaf.key
        rank = words.NAMING.index(key) if key in words.NAMING else 0
        return not field.worth, field.leaf.fill < 0.5 and field.role != "date", len(field.leaf.steps), rank

    groups: dict[str, list[Field]] = {}
    for field in fields:
        groups.setdefault(field.leaf.words or field.path, []).append(field)
    kept = {}
    for group in groups.values():
        first, *others = sorted(group, key=preference)
        dates = [other for other in others if other.role == first.role == "date" and first.leaf.fill < 1]
        if dates:
            first = replace(first, worth=first.worth + 30 * (1 - first.leaf.fill))
        kept[first.path] = replace(first, path="|".join(field.path for field in [first, *dates]))
    return [kept.get(field.path) or _as_second(field) for field in fields]


def _as_second(field: Field) -> Field:
    """Another member of an object that has a column already: a customer's email, beside the name."""
    key = field.leaf.key
    label = field.label if key in field.leaf.words else f"{field.label} {key}"
    return replace(field, label=label, worth=min(field.worth, WORTH_SHOWING + 5 if key == "email" else 5))


def _without_echoes(fields: list[Field]) -> list[Field]:
    """APIs often give one value twice. Single values that are equal may be so by chance."""
    seen: set[tuple[Any, ...]] = set()
    echoes = set()
    for field in sorted(fields, key=lambda field: (-field.worth, len(field.leaf.steps))):
        values = tuple(field.leaf.values)
        by_chance = field.leaf.rows == 1 and field.role in ("date", "flag", *NUMERIC)
        if values in seen and not by_chance:
            echoes.add(field.path)
        seen.add(values)
    return [replace(field, worth=min(field.worth, 5)) if field.path in echoes else field for field in fields]
