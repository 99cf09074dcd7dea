"""Reads the custom properties of a style sheet, one variant for each selector that makes a theme."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from pathlib import Path
from typing import Any

import tinycss2

from designer.base.errors import DesignerError
from designer.base.parsing import line_of_key
from designer.theme.importing.literals import literal
from designer.theme.importing.source import (
    DANGLING,
    MAX_VALUE_LENGTH,
    Tokens,
    UnusableError,
    Variant,
    refuse_circle,
    refuse_too_many,
    scheme_named,
)
from designer.theme.model import SCHEMES, Scheme

ROOT = ":root"
# Tailwind's block mostly points at the root's variables, so the root overrides it.
_THEME_BLOCK = "@theme"
_ROOTS = re.compile(r":root|:host|html|body|\*|&")
_LINE_COMMENT = re.compile(r"""(/\*(?s:.*?)(?:\*/|\Z)|"[^"\n]*"|'[^'\n]*'|url\([^)\n]*\)?)|//.*""")
_MAX_NESTING = 20


def css_blocks(text: str, file: Path) -> dict[str, dict[str, str]]:
    """Each selector's variables, as written."""
    blocks: dict[str, dict[str, str]] = {}
    # Sass has them and people write them. CSS would take one for the start of the next declaration.
    text = _LINE_COMMENT.sub(lambda found: found[1] or "", text)
    try:
        for count, (label, name, value) in enumerate(_declarations(_contents(text), ROOT, 0), 1):
            refuse_too_many(count, file)
            blocks.setdefault(label, {})[name] = value
    except DesignerError as error:
        raise error.in_file(file) from None
    except RecursionError:
        raise DesignerError("the CSS is nested too deeply", file) from None
    if not blocks:
        raise DesignerError("there are no CSS variables here, such as --background: #fff under :root", file)
    return blocks


def css_variants(blocks: Mapping[str, Mapping[str, str]], text: str, file: Path) -> list[Variant]:
    root = dict(blocks.get(ROOT, {}))
    root |= {name: value for name, value in blocks.get(_THEME_BLOCK, {}).items() if name not in root}
    themes = {ROOT: root} if root else {}
    for label, own in blocks.items():
        is_theme = scheme_named(label) or "theme" in label or _is_more_than_a_component(own, root)
        if is_theme and label not in (ROOT, _THEME_BLOCK):
            themes[label] = {**root, **own}
    variants = []
    for label, variables in themes.items():
        both = not scheme_named(label) and any("light-dark(" in value for value in variables.values())
        for scheme in SCHEMES if both else [scheme_named(label)]:
            variants.append(Variant(label, scheme, _Variables(variables, scheme, text, file).tokens))
    return variants


def _is_more_than_a_component(own: Mapping[str, str], root: Mapping[str, str]) -> bool:
    return not root or len(own) >= 40 or len(own.keys() & root.keys()) >= 4


def _contents(source: Any) -> Any:
    return tinycss2.parse_blocks_contents(source, skip_comments=True, skip_whitespace=True)


def _declarations(nodes: Iterable[Any], label: str, depth: int) -> Iterator[tuple[str, str, str]]:
    for node in nodes:
        if node.type == "declaration":
            _refuse_run_on(node)
        if node.type == "declaration" and node.name.startswith("--"):
            parts = [part for part in node.value if part.type not in ("comment", "error")]
            yield label, node.name, tinycss2.serialize(parts).strip()
        elif node.type in ("at-rule", "qualified-rule") and node.content and depth < _MAX_NESTING:
            for inner in _labels(node, label):
                yield from _declarations(_contents(node.content), inner, depth + 1)


def _refuse_run_on(declaration: Any) -> None:
    """With no semicolon, the next variable would be a part of this value."""
    parts = [part for part in declaration.value if part.type not in ("comment", "whitespace")]
    for name, colon in pairwise(parts):
        if name.type == "ident" and name.value.startswith("--") and colon == ":":
            cause = f"a semicolon is missing between {declaration.name} and {name.value}"
            raise DesignerError(cause, None, declaration.source_line)


def _labels(rule: Any, outer: str) -> list[str]:
    """Whose variables a rule holds. None for those of a condition that is not the scheme, such as print."""
    prelude = tinycss2.serialize([part for part in rule.prelude if part.type != "comment"]).strip()
    if rule.type == "at-rule":
        keyword = rule.lower_at_keyword
        if keyword in ("media", "variant"):
            return [scheme] if (scheme := scheme_named(prelude)) else []
        return [] if keyword in ("supports", "keyframes") else [_THEME_BLOCK if keyword == "theme" else outer]
    plain = re.sub(r":(?:where|is)\(|\)", "", re.sub(r":not\([^()]*\)", "", prelude))
    selectors = [selector.strip() for selector in plain.split(",")]
    if outer not in (ROOT, _THEME_BLOCK):
        return [outer if any(_ROOTS.fullmatch(each) for each in selectors) else f"{outer} {selectors[0]}"]
    # `:root, .light` is the root. Of the rest, one name is enough for each scheme.
    named = {scheme_named(each): each for each in reversed(selectors) if not _ROOTS.fullmatch(each)}
    return [ROOT] if any(_ROOTS.fullmatch(each) for each in selectors) else list(named.values())


class _Variables:
    def __init__(self, written: Mapping[str, str], scheme: Scheme | None, text: str, file: Path) -> None:
        self._written, self._scheme, self._text, self._file = written, scheme, text, file
        self._known: dict[str, str | None] = {}

    def tokens(self) -> Tokens:
        tokens = Tokens()
        for name in self._written:
            try:
                if (text := self._text_of(name, [])) is None:
                    raise UnusableError(DANGLING)
                tokens.values[name] = literal(name, "", text)
            except UnusableError as error:
                tokens.unusable[name] = str(error)
            except DesignerError as error:
                raise DesignerError(error.problem.cause, self._file, line_of_key(self._text, name)) from None
        return tokens

    def _text_of(self, name: str, trail: list[str]) -> str | None:
        # `--font-sans: var(--font-sans)` is how Tailwind takes a variable that is set elsewhere.
        if name not in self._written or trail[-1:] == [name]:
            return None
        refuse_circle(name, trail, self._file)
        if name not in self._known:
            written = self._written[name]
            plain = "var(" not in written and "light-dark(" not in written
            parts = [] if plain else tinycss2.parse_component_value_list(written[:MAX_VALUE_LENGTH])
            self._known[name] = written if plain else self._filled(parts, [*trail, name])
        return self._known[name]

    def _filled(self, parts: list[Any], trail: list[str]) -> str | None:
        texts = [self._part(part, trail) for part in parts]
        if None in texts:
            # A font stack is still one without a font that is loaded elsewhere.
            is_stack = "font" in trail[-1] and "," in texts
            if not is_stack:
                return None
        return "".join(filter(None, texts))[: MAX_VALUE_LENGTH + 1]

    def _part(self, part: Any, trail: list[str]) -> str | None:
        if part.type not in ("function", "() block"):
            return "" if part.type == "error" else str(part.serialize())
        name, inside = (part.lower_name, part.arguments) if part.type == "function" else ("", part.content)
        comma = next((at for at, each in enumerate(inside) if each == ","), len(inside))
        first, rest = inside[:comma], inside[comma + 1 :]
        if name == "var":
            found = self._text_of(tinycss2.serialize(first).strip(), trail)
            return self._filled(rest, trail) if found is None and rest else found
        if name == "light-dark":
            return self._filled(rest if self._scheme == "dark" else first, trail)
        filled = self._filled(inside, trail)
        return None if filled is None else f"{name}({filled})"
