"""A minified style sheet as plain data, which can be pruned, joined and cached without the parser."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from designer.builder.css_minify import minify, minify_head
from designer.builder.css_selectors import Selector, selectors_in
from designer.builder.css_tokens import Item, Token, descendants, items_in, significant


class Rule(NamedTuple):
    """A style rule or an at-rule. With no body, it is a declaration or a statement such as `@import`."""

    head: str
    body: tuple["Rule", ...] | None = None
    # An at-rule's name, in lower case.
    keyword: str = ""
    selectors: tuple[Selector, ...] = ()
    # The custom properties that its head names, with their escapes read.
    variables: tuple[str, ...] = ()
    # Whether it may match though its parent does not, as `:not(&)` does.
    escapes_parent: bool = False
    # Of an import: its address, then the heads of the blocks that mean what its conditions do.
    imports: tuple[str, ...] = ()


Rules = tuple[Rule, ...]
# By their text: a save usually changes one rule of a sheet.
_parsed: dict[str, Rule] = {}
_MAX_PARSED = 5000


def parse_rules(tokens: Sequence[Token]) -> Rules:
    if len(_parsed) > _MAX_PARSED:
        _parsed.clear()
    rules = []
    for item in items_in(tokens, top_level=True):
        text = "".join(token.text for token in (*item.head, item.block) if token)
        rule = _parsed[text] = _parsed.get(text) or _rule(item)
        # A copy, since a rule that is imported twice is known by its identity.
        rules.append(rule._replace())
    return tuple(rules)


def _rule(item: Item) -> Rule:
    head, block, _ = item
    keyword = head[0].value.lower() if head and head[0].kind == "at-keyword" else ""
    inner = [inside for token in head if token.children for inside in descendants(token.children)]
    return Rule(
        minify_head(head, has_block=block is not None),
        tuple(map(_rule, items_in(block.children))) if block else None,
        keyword,
        selectors_in(head) if block and not keyword else (),
        tuple(one.value for one in (*head, *inner) if one.kind == "ident" and one.value.startswith("--")),
        any(token.kind == "&" for token in inner),
        _import(head[1:]) if keyword == "import" and not block else (),
    )


def _import(prelude: Sequence[Token]) -> tuple[str, ...]:
    address, *rest = significant(prelude) or [Token("", "", "", 0)]
    if address.kind == "function" and address.value.lower() == "url":
        address = significant(address.children)[0]
    if address.kind not in ("string", "url"):
        return ()
    heads = []
    if rest and rest[0].kind in ("ident", "function") and rest[0].value.lower() == "layer":
        heads.append(f"@layer {minify(rest.pop(0).children, 'other')}".strip())
    if rest and rest[0].kind == "function" and rest[0].value.lower() == "supports":
        heads.append(f"@supports ({minify(rest.pop(0).children, 'other')})")
    if rest:
        heads.append(f"@media {minify([one for one in prelude if one.start >= rest[0].start], 'query')}")
    return (address.value, *heads)


def walk(rules: Rules) -> Iterator[Rule]:
    for rule in rules:
        yield rule
        if rule.body:
            yield from walk(rule.body)


def css_of(rules: Rules) -> str:
    """Safe inside a style element: an escaped letter reads the same in a string, a url() and a name."""
    first, *rest = _text(rules).split("</")
    return "</".join(
        [first, *(f"\\{ord(part[0]):x}{part[1:]}" if part[:5].lower() == "style" else part for part in rest)]
    )


def _text(rules: Rules) -> str:
    parts = []
    for rule in rules:
        if rule.body is None:
            parts.append(f"{rule.head};")
        else:
            parts.append(f"{rule.head}{{{_text(rule.body).removesuffix(';')}}}")
    return "".join(parts)
