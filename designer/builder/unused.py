"""Leaves out the style rules and the tokens that a page never refers to."""

import html
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache

from designer.builder.css_rules import Rule, Rules, css_of, parse_rules, walk
from designer.builder.css_selectors import Selector
from designer.builder.css_tokens import tokenize
from designer.builder.styles import LEADING
from designer.theme.model import Theme

# These do nothing once they are empty. An empty `@layer` still takes its place in the order of layers.
_CONDITIONS = ("media", "supports", "container", "scope", "starting-style")
# Elements that a browser makes without their being named, by the word that leads to them.
_IMPLIED_TAGS = {"table": ("tbody", "tr", "td", "colgroup"), "image": ("img",)}
# No browser rejects such a declaration.
_SET_TO_TOKEN = re.compile(r"([a-z-]+):var\(--[\w-]+\)")
# These patterns search markup and scripts.
_WORD = re.compile(r"[\w-]+")
_VARIABLE = re.compile(r"--([\w-]+)")
_UNFINISHED_VARIABLE = re.compile(r"""--([\w-]*)(?:\$\{|["'`]\s*(?:\+|\.concat))""")
_COMPUTED_VARIABLE = re.compile(
    r"""getPropertyValue\(\s*+(?!["'`][\w-])|var\((?:\$\{|["'`])|["'`]--["'`]|computedStyleMap"""
)


def _begun(words: set[str]) -> tuple[str, ...]:
    """The starts of names that a script finishes, as in `series-${index}`."""
    return tuple(word for word in words if word.endswith("-"))


def without_unused_rules(css: str, page: str) -> str:
    return used_styles(parse_rules(tokenize(css)), page)[0]


@lru_cache(maxsize=32)
def used_styles(rules: Rules, page: str) -> tuple[str, str]:
    """The CSS without selectors that need a class, id or tag which is nowhere in the page; and its variables."""
    words = set(_WORD.findall(page))
    words.update(*(_WORD.findall(html.unescape(part)) for part in page.split() if "&" in part))
    tags = {"html", "head", "body", *map(str.lower, words)}
    tags.update(*(implied for word, implied in _IMPLIED_TAGS.items() if word in tags))
    # Most edits to a script change no word that a selector asks for, and then the pruning is not done again.
    asked = _words_in_selectors(rules)
    return _pruned_styles(rules, asked & words, asked & tags, tuple(sorted(_begun(words))))


@lru_cache(maxsize=32)
def _words_in_selectors(rules: Rules) -> frozenset[str]:
    return frozenset(_WORD.findall(" ".join(_names_in(rules))))


def _names_in(rules: Rules) -> set[str]:
    return {name for rule in walk(rules) for one in rule.selectors for name in one.names + one.tags}


@lru_cache(maxsize=32)
def _pruned_styles(
    rules: Rules, words: frozenset[str], tags: frozenset[str], begun: tuple[str, ...]
) -> tuple[str, str]:
    def has(names: tuple[str, ...], known: frozenset[str]) -> bool:
        # A class such as `md:w-1/2` is several words.
        return all(word in known or word.startswith(begun) for name in names for word in _WORD.findall(name))

    def can_match(selector: Selector) -> bool:
        return has(selector.names, words) and has(selector.tags, tags)

    # Dropping the rules above a misplaced import would bring it to life.
    start = max((at for at, rule in enumerate(rules) if rule.keyword in LEADING), default=0)
    kept = (*rules[:start], *_without_overridden([*_pruned(rules[start:], can_match, nested=False)]))
    return css_of(kept), variables_in(kept)


def _pruned(rules: Rules, can_match: Callable[[Selector], bool], *, nested: bool) -> Iterator[Rule]:
    # Outside a style rule, a stray semicolon or declaration spoils whichever rule comes next.
    if not nested and any(rule.body is None and not rule.keyword for rule in rules):
        yield from rules
        return
    for rule in rules:
        if rule.body is None or rule.keyword not in ("", "layer", *_CONDITIONS):
            yield rule
            continue
        body = tuple(_pruned(rule.body, can_match, nested=nested or not rule.keyword))
        if rule.keyword:
            if body or rule.keyword == "layer":
                yield rule._replace(body=body)
        elif (head := _pruned_head(rule, body, can_match)) is not None:
            yield rule._replace(head=head, body=body)


def _without_overridden(rules: list[Rule]) -> list[Rule]:
    """Drops a declaration that a later rule for the same selector is sure to replace."""
    if any(rule.body is None and not rule.keyword for rule in rules):
        return rules
    replaced, kept = set[tuple[str, str]](), list[Rule]()
    for rule in reversed(rules):
        if rule.keyword or not rule.body or any(one.body is not None or one.keyword for one in rule.body):
            kept.append(rule)
            continue
        # Those of its selectors that pruning has left.
        selectors = [one for one in rule.selectors if f",{one.text}," in f",{rule.head},"]
        body = tuple(
            each
            for each in rule.body
            if "!" in each.head
            or not selectors
            or any((one.text, each.head.partition(":")[0]) not in replaced for one in selectors)
        )
        if ",".join(one.text for one in selectors) == rule.head and all(
            one.surely_valid for one in selectors
        ):
            names = [found[1] for each in body if (found := _SET_TO_TOKEN.fullmatch(each.head))]
            replaced.update((one.text, name) for one in selectors for name in names)
        kept.append(rule._replace(body=body))
    return kept[::-1]


def _pruned_head(rule: Rule, body: Rules, can_match: Callable[[Selector], bool]) -> str | None:
    inner = [one for one in walk(body) if one.body is not None or one.keyword]
    if not any(map(can_match, rule.selectors)):
        has_effect = any(one.escapes_parent or one.keyword not in ("", *_CONDITIONS) for one in inner)
        return rule.head if has_effect else None
    # A nested rule is as specific as the most specific selector of its parent, whether that matches or not.
    if inner:
        return rule.head
    return ",".join(one.text for one in rule.selectors if not one.surely_valid or can_match(one))


def variables_in(rules: Rules) -> str:
    return " ".join(name for rule in walk(rules) for name in rule.variables)


def added_names(copy: Rules, original: Rules) -> str:
    """The classes, ids and tags that the user has added to their copy of a template's style sheet."""
    return " ".join(sorted(_names_in(copy) - _names_in(original)))


def without_unused_tokens(theme: Theme, page: str, own_script: str = "") -> Theme:
    """Keeps the tokens that the page names or its own script may name, and those that they name in turn."""
    if _COMPUTED_VARIABLE.search(own_script):
        return theme
    wanted = set(_VARIABLE.findall(page))
    begun = (*_begun(wanted), *_UNFINISHED_VARIABLE.findall(own_script))
    every = [pair for tokens in theme.tokens.values() for pair in tokens.items()]
    wanted |= {name for name, _ in every if name.startswith(begun)}
    while (
        more := {n for name, token in every if name in wanted for n in _VARIABLE.findall(token.css)} - wanted
    ):
        wanted |= more
    return replace(
        theme,
        tokens={
            scheme: {name: token for name, token in tokens.items() if name in wanted}
            for scheme, tokens in theme.tokens.items()
        },
    )
