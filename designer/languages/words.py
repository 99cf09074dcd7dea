"""A fixed word, which may be a whole sentence with placeholders, and the rules for translating one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from jinja2 import nodes

from designer.layout.expressions import ExpressionError, parse_text
from designer.project.app_files import free_name

# From a layout; from options or markup; the runtime's own; or a label for a value or a key of the data.
Kind = Literal["layout", "app", "runtime", "value"]
_PLACEHOLDER = re.compile(r"\{\{.*?\}\}|\{[\w.]+\}", re.DOTALL)
_QUOTED = r"""(?:'([^'\\]*)'|"([^"\\]*)")"""
_BY_COUNT = re.compile(rf"\{{\{{\s*{_QUOTED}\s+if\s+([^{{}}]+?)\s*(==|!=|>)\s*1\s+else\s+{_QUOTED}\s*\}}\}}")
_ACCENTS = str.maketrans("AaCcDdEeGgIiNnOoSsUuYyZz", "ÅåÇçÐðÉéĜĝÎîÑñÖöŠšÜüÝýŽž")


@dataclass(frozen=True)
class Word:
    text: str
    kind: Kind
    # The file that it is in, from the project's folder.
    source: str = ""
    # For a text that differs with a count: `text` is for one, and this for any other.
    plural: str = ""


def has_words(text: str) -> bool:
    """Whether a layout's text says anything of its own, beside the data that it shows."""
    try:
        parts = parse_text(text)
    except ExpressionError:
        return False
    return any(character.isalpha() for part in parts for said in _said(part) for character in said)


def _said(node: nodes.Node | None) -> Iterator[str]:
    match node:
        case nodes.TemplateData(data=str(text)) | nodes.Const(value=str(text)):
            yield text
        case nodes.CondExpr():
            yield from (*_said(node.expr1), *_said(node.expr2))
        case nodes.Or() | nodes.Concat() | nodes.Add() | nodes.Filter(name="default"):
            yield from (text for child in node.iter_child_nodes() for text in _said(child))


def plural_parts(text: str) -> tuple[str, str, str] | None:
    """The text for one, for any other and the count, where it says `{{ 'night' if n == 1 else 'nights' }}`."""
    counts = {match[3] for match in _BY_COUNT.finditer(text)}
    if len(counts) != 1:
        return None

    def form(is_one: bool) -> str:
        return _BY_COUNT.sub(
            lambda m: (m[1] or m[2] if is_one == (m[4] == "==") else m[5] or m[6]) or "", text
        )

    return form(True), form(False), counts.pop()


def first_value(text: str) -> str:
    """What a plural is chosen by where the text does not say: its first placeholder, unformatted."""
    match = re.search(r"\{\{(.*?)\}\}", text, re.DOTALL)
    return re.sub(r"\|\s*(?:number|money|percent)\b.*", "", match[1], flags=re.DOTALL) if match else "none"


def objection(word: Word, translation: str) -> str:
    """Why it would show a wrong value, or nothing. It may leave a placeholder out."""
    source = f"{word.text} {word.plural}"
    if word.kind != "layout":
        extra = set(_PLACEHOLDER.findall(translation)) - set(_PLACEHOLDER.findall(source))
    else:
        try:
            extra = _names(translation) - _names(source)
        except ExpressionError as error:
            return str(error)
        extra |= _loose(translation) - _loose(source)
    return f"the translation has {max(extra, key=len)}, which is not in {word.text!r}" if extra else ""


def _loose(text: str) -> set[str]:
    """Names in single braces, which a layout would show as they are."""
    return {found for found in _PLACEHOLDER.findall(text) if not found.startswith("{{")}


def _names(text: str) -> set[str]:
    def name(node: nodes.Node) -> str:
        if isinstance(node, nodes.Getattr):
            return f"{name(node.node)}.{node.attr}"
        return node.name if isinstance(node, nodes.Name) else "…"

    whole = nodes.Output(list(parse_text(text)))
    return {name(node) for node in whole.find_all((nodes.Name, nodes.Getattr))}


def short_names(word: Word) -> dict[str, str]:
    """What a designer sees for each of a layout's placeholders: `{price}` for `{{ hotel.price | money }}`."""
    names: dict[str, str] = {}
    for written in dict.fromkeys(_PLACEHOLDER.findall(f"{word.text} {word.plural}")):
        if (path := re.match(r"\{\{[\s(]*(?:\w+\.)*([^\W\d]\w*)", written)) and not has_words(written):
            names[written] = f"{{{free_name(path[1], lambda name: f'{{{name}}}' in names.values())}}}"
    return names


def stretched(text: str) -> str:
    """Accented, bracketed and longer, as short texts are in German or Finnish."""
    fixed = _PLACEHOLDER.split(text)
    length = len("".join(fixed))
    parts = zip(fixed, [*_PLACEHOLDER.findall(text), ""], strict=True)
    padding = " ·····" * (length // 14) or "···"
    return f"[{''.join(own.translate(_ACCENTS) + kept for own, kept in parts)}{padding}]"
