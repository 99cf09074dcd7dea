"""Maps a source onto our roles, derives the rest, and makes the theme."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from designer.base.errors import DesignerError
from designer.theme.accent import with_accent_roles
from designer.theme.colour import Colour
from designer.theme.derive import colour_files, complete
from designer.theme.edits import edited, set_tokens
from designer.theme.exporting import tokens_text
from designer.theme.importing.colour_roles import ColourMatch
from designer.theme.importing.literals import colour_in, fonts_in, number_in
from designer.theme.importing.meaning import Named, concepts
from designer.theme.importing.reading import ImportSource
from designer.theme.importing.size_roles import body_font, derived_radii, size_roles
from designer.theme.importing.source import Value
from designer.theme.model import SCHEMES, Scheme, Theme, Token
from designer.theme.shipped import renamed, replacing_files, shipped_theme
from designer.theme.values import with_fallbacks

# By scheme, or None for both, and role: a token's name, a value, or DERIVE.
Corrections = Mapping[tuple[Scheme | None, str], str]
DERIVE = "derive"
NO_ROLE = "no role needs them"
_FILL_ONLY = "The accent fills buttons. Figures and the focus ring take shades of it that have more contrast."
_NO_PAGE = "they are neither light nor dark enough for a page. To use one anyway, map bg-primary to it"
_Chosen = dict[str, Named[Any]]


@dataclass(frozen=True)
class Row:
    """Where one role's value came from. Only colours have a scheme. `given` is set where it had to move."""

    role: str
    scheme: Scheme | None
    token: str | None
    result: Token
    given: Colour | None = None


@dataclass(frozen=True)
class Plan:
    theme: Theme
    rows: tuple[Row, ...] = ()
    # The names of the tokens that were not used, by the reason.
    left_out: tuple[tuple[str, tuple[str, ...]], ...] = ()
    notes: tuple[str, ...] = ()

    def files(self, root: Path, current: Theme | None) -> dict[Path, str]:
        return (
            {}
            if current and tokens_text(current) == tokens_text(self.theme)
            else replacing_files(root, self.theme)
        )


def make_plan(source: ImportSource | Theme, corrections: Corrections, *, exact: bool = False) -> Plan:
    """With `exact`, a colour from the file stays as it is even where it misses its ratio."""
    if isinstance(source, Theme):
        if corrections:
            raise DesignerError(
                "this is an exported theme, whose tokens are our roles: there is nothing to map"
            )
        return Plan(source, notes=("This is an exported theme, so every token is taken as it is.",))
    stock = shipped_theme()
    chosen = _colour_choices(source, corrections)
    others = _other_choices(source, corrections)
    if not others and not any(chosen.values()):
        raise DesignerError(_nothing_found(source), source.file)

    given = {scheme: {role: each.value for role, each in chosen[scheme].items()} for scheme in SCHEMES}
    theme = _coloured(stock, given, exact=False)
    moves_brand = any(
        theme.colours(scheme)["accent"].hex != own["accent"].hex
        for scheme, own in given.items()
        if "accent" in own
    )
    if moves_brand or exact:
        theme = _coloured(with_accent_roles(stock) if moves_brand else stock, given, exact=exact)
    values = {role: each.value for role, each in others.items()}
    values |= derived_radii(values, stock)
    if "font-sans" in values:
        values["font-sans"] = with_fallbacks(values["font-sans"], stock.tokens["dark"]["font-sans"].value)
    theme = edited(theme, set_tokens(theme, [(None, role, value) for role, value in values.items()]))
    theme = edited(theme, renamed(theme, source.file.resolve().name.split(".")[0] or "Imported"))

    rows = []
    for role, token in stock.tokens["dark"].items():
        for scheme in reversed(SCHEMES) if token.colour else [None]:
            found, result = (
                (chosen[scheme] if scheme else others).get(role),
                theme.tokens[scheme or "dark"][role],
            )
            moved = found and result.colour and found.value.hex != result.colour.hex
            rows.append(
                Row(
                    role,
                    scheme,
                    found.name if found else None,
                    result,
                    found.value if found and moved else None,
                )
            )
    notes = _notes(source, others) + (_FILL_ONLY,) * moves_brand
    return Plan(theme, tuple(rows), _left_out(source, rows), notes)


def _coloured(start: Theme, given: Mapping[Scheme, Mapping[str, Colour]], *, exact: bool) -> Theme:
    colours = {
        scheme: complete(start, scheme, given[scheme], given[other], given[scheme] if exact else ())
        for scheme, other in zip(SCHEMES, reversed(SCHEMES), strict=True)
    }
    return edited(start, colour_files(start, colours))


def _colour_choices(source: ImportSource, corrections: Corrections) -> dict[Scheme, _Chosen]:
    chosen: dict[Scheme, _Chosen] = {}
    for scheme in sorted(SCHEMES, key=lambda scheme: not source.schemes[scheme].native):
        own, (fixed, derived) = source.schemes[scheme], _corrected(source, corrections, scheme)
        match = ColourMatch(own.colours, scheme, fixed)
        found = match.by_name() if own.native else match.by_palette(next(iter(chosen.values()), {}))
        chosen[scheme] = {role: each for role, each in found.items() if role not in derived}
    return chosen


def _other_choices(source: ImportSource, corrections: Corrections) -> _Chosen:
    tokens, (fixed, derived) = source.schemes["light"].tokens, _corrected(source, corrections, None)
    found: _Chosen = {**size_roles(tokens, shipped_theme())}
    if font := body_font(tokens):
        found["font-sans"] = font
    return {role: each for role, each in (found | fixed).items() if role not in derived}


def _corrected(
    source: ImportSource, corrections: Corrections, scheme: Scheme | None
) -> tuple[_Chosen, set[str]]:
    """The designer's choices for a scheme's colours, or with no scheme for the rest; and the roles to derive."""
    roles, fixed, derived = shipped_theme().tokens["dark"], {}, set()
    for (asked, role), text in sorted(corrections.items(), key=lambda item: item[0][0] is not None):
        if role not in roles:
            raise DesignerError(f"there is no role named {role!r}{_perhaps(role, list(roles))}")
        if bool(roles[role].colour) != bool(scheme) or (scheme and asked not in (None, scheme)):
            continue
        own = source.schemes[scheme or "light"]
        if text == DERIVE:
            derived.add(role)
        # A page or a text colour of the one scheme that the file has would be wrong in the other.
        elif own.native or asked or not scheme or not role.startswith(("bg-", "text-", "border")):
            fixed[role] = _named(text, roles[role], own.tokens.values, source)
    return fixed, derived - fixed.keys()


def value_type(role: Token) -> type:
    return Colour if role.colour else tuple if role.kind == "fontFamily" else float


def _named(text: str, role: Token, values: Mapping[str, Value], source: ImportSource) -> Named[Any]:
    everywhere = {
        name: value for each in source.schemes.values() for name, value in each.tokens.values.items()
    }
    known, bare = everywhere | dict(values), text.strip("{}")
    name = next((each for each in (bare, f"--{bare}", bare.partition(".")[2]) if each in known), text)
    value = known[name] if name in known else _written_value(text, role)
    if value is None:
        raise DesignerError(f"there is no token named {text!r}{_perhaps(text, list(known))}", source.file)
    if not isinstance(value, value_type(role)):
        raise DesignerError(f"{name} is not the kind of value that --{role.name} takes", source.file)
    return Named(name, value, tuple(concepts(name)))


def _written_value(text: str, role: Token) -> Value | None:
    if role.kind == "fontFamily":
        # A token's name that is misspelt must not pass for a font.
        return None if re.search(r"^--|[./{]", text) else fonts_in(text)
    return colour_in(text) if role.colour else number_in(text)


def _perhaps(name: str, names: list[str]) -> str:
    near = get_close_matches(name, names[:5000], 3)
    return f". Did you mean {' or '.join(near)}?" if near else ""


def _left_out(source: ImportSource, rows: list[Row]) -> tuple[tuple[str, tuple[str, ...]], ...]:
    used = {row.token for row in rows}
    reasons: dict[str, str] = {}
    for each in source.schemes.values():
        reasons |= each.tokens.unusable | dict.fromkeys(each.tokens.values, NO_ROLE)
    for each in source.schemes.values():
        reasons |= dict.fromkeys(each.colours.refused_pages, _NO_PAGE)
    by_reason = defaultdict(list)
    for name, reason in reasons.items():
        if name not in used:
            by_reason[reason].append(name)
    return tuple((reason, tuple(names)) for reason, names in sorted(by_reason.items()))


def _nothing_found(source: ImportSource) -> str:
    reasons = "".join(f"; {len(names)} left out, as {reason}" for reason, names in _left_out(source, []))
    return f"no colour, size or font here fits a role{reasons}"


def _notes(source: ImportSource, others: _Chosen) -> tuple[str, ...]:
    notes = [
        f"The file has no {scheme} scheme, so that one is derived."
        for scheme, each in source.schemes.items()
        if not each.native
    ]
    if unused := [
        label for label in source.variants if label not in {each.variant for each in source.schemes.values()}
    ]:
        notes.append(f"Variants not used: {', '.join(unused[:12])}{', …' * (len(unused) > 12)}.")
    if (font := others.get("font-sans")) and not font.value[0].startswith(("-", "ui-", "system-")):
        notes.append(f"{font.value[0]} shows only where it is installed, unless its file is in assets/.")
    return tuple(notes)
