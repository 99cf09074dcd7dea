"""The edit that gives one property of an element a new value, in a chosen scope."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from designer.base.errors import DesignerError
from designer.base.files import exists, read_text
from designer.base.json_edit import set_json
from designer.project.model import App, Project
from designer.styling.element import Element, Value
from designer.styling.own_rules import set_declaration
from designer.styling.plain_edits import set_in_place
from designer.styling.sources import AppStyleSheets
from designer.theme.colour import Colour
from designer.theme.edits import set_token
from designer.theme.model import SCHEMES, Scheme, Theme, Token
from designer.theme.values import colour_value, to_pixels

# The token or variable wherever it is used; this kind of element; this kind at narrow widths only.
Scope = Literal["token", "app", "narrow"]
_FAMILIES = {"padding": "gap-", "margin": "gap-", "gap": "gap-", "border-radius": "radius-"}
_FAMILIES |= {"font-size": "font-size-", "font-weight": "font-weight-"}


@dataclass(frozen=True)
class Target:
    project: Project
    app: App
    element: Element
    scheme: Scheme
    scope: Scope
    # Which of the element's kinds.
    kind: int = 0
    siblings: frozenset[Path] = frozenset()


def tokens_for(theme: Theme, scheme: Scheme, name: str, value: Value) -> list[Token]:
    """Those that a property of this name can take."""
    tokens = theme.tokens[scheme].values()
    if isinstance(value, Colour):
        return [token for token in tokens if token.colour]
    family = next((prefix for start, prefix in _FAMILIES.items() if name.startswith(start)), None)
    return [token for token in tokens if family and token.name.startswith(family)]


def restyle(target: Target, name: str, value: Value | Token) -> dict[Path, str]:
    facet = target.element.facets[name]
    theme = target.project.read_theme()
    if theme is None:
        assert not isinstance(value, Token)
        return _restyle_plain(target, name, value)
    if isinstance(value, Token):
        return _own_rule(target, name, f"var(--{value.name})")
    token = theme.tokens[target.scheme].get((facet.variable or "").removeprefix("--"))
    if token and target.scope == "token":
        return set_token(theme, target.scheme, token.name, value)
    for other in tokens_for(theme, target.scheme, name, value):
        if value in (other.colour, to_pixels(other.css)):
            return _own_rule(target, name, f"var(--{other.name})")
    if isinstance(value, Colour):
        own, files = _own_colour(target, theme, name, value, token)
        return files | _own_rule(target, name, f"var(--{own})")
    return _own_rule(target, name, f"{value:g}{'' if name == 'font-weight' else 'px'}")


def _own_colour(
    target: Target, theme: Theme, name: str, colour: Colour, was: Token | None
) -> tuple[str, dict[Path, str]]:
    """A new colour becomes a token, so that each scheme has its own and the theme holds them all."""
    part = {"color": "text", "background-color": "fill", "border-color": "border"}.get(name, name)
    kind = target.element.kinds[target.kind].replace("data-tone", "")
    words = re.findall(
        r"[^\W_]+", f"{target.app.name} {kind} {part} {target.scope * (target.scope == 'narrow')}"
    )
    own = "-".join(words).lower()
    if own in theme.tokens[target.scheme]:
        return own, set_token(theme, target.scheme, own, colour)
    files = {}
    for scheme in SCHEMES:
        file = target.project.root / "theme" / f"{scheme}.tokens.json"
        kept = theme.colours(scheme).get(was.name) if was and scheme != target.scheme else None
        token = {"$type": "color", "$value": colour_value(kept or colour)}
        files[file] = set_json(theme.sources.get(file, "{}\n"), [own], token)
    return own, files


def _own_rule(target: Target, name: str, css: str) -> dict[Path, str]:
    file, facets = target.app.path / "style.css", target.element.facets
    text = read_text(file, target.project.root) if exists(file) else ""
    selector = facets[name].selectors[target.kind]
    if not selector:
        selector, css = target.element.kinds[target.kind], f"{css} !important"
    narrow = target.scope == "narrow"
    if name in ("border-width", "border-color") and facets["border-width"].value == 0:
        text = set_declaration(text, selector, "border", "1px solid var(--border)", narrow=narrow)
    return {file: set_declaration(text, selector, name, css, narrow=narrow)}


def _restyle_plain(target: Target, name: str, value: Value) -> dict[Path, str]:
    facet, sources = target.element.facets[name], AppStyleSheets(target.project, target.app, target.siblings)
    if (
        facet.variable
        and target.scope == "token"
        and (source := sources.find(facet.variable_origin, [facet.variable]))
    ):
        return set_in_place(source, name, value)
    if source := sources.find(facet.origin, facet.names):
        return set_in_place(source, name, value, facet.variable)
    raise DesignerError(f"no declaration in the file sets this element's {name}; add one in the Code tab")
