"""Leaves out the style rules and the tokens that a page never refers to."""

import re
from dataclasses import replace
from functools import lru_cache

from designer.theme.model import Theme

_STRING = r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'"""
# A rule with none inside it, or else the text up to the next brace or semicolon.
_RULE = re.compile(rf"((?:{_STRING}|[^{{}};])++)(\{{(?:{_STRING}|[^{{}}])*+\}})?")
_EMPTY_GROUP = re.compile(r"@[^{};]+\{\}")
_BRACKETED = r"\((?:[^()]|\([^()]*\))*\)|\[[^\]]*\]"
_SELECTOR = re.compile(rf"(?:{_BRACKETED}|[^,])+")
_NOT_A_NAME = re.compile(rf"{_BRACKETED}|:[\w-]+|^(?:from|to)$")
_IN_PARENTHESES = re.compile(r"\(.*\)")
# The states that are named in full wherever they are set.
_ATTRIBUTE = re.compile(r"""\[data-(?:tone|density)="([\w-]+)""")
_VARIABLE = re.compile(r"--([\w-]+)")


def _begun(words: set[str]) -> tuple[str, ...]:
    """The starts of names that a script finishes, as in `series-${index}`."""
    return tuple(word for word in words if word.endswith("-"))


@lru_cache(maxsize=32)
def without_unused_rules(css: str, page: str) -> str:
    """Drops each selector that needs a class, id or tag which is nowhere in the page's markup or script."""
    words = set(re.findall(r"[\w-]+", page))
    begun = _begun(words)

    def can_match(selector: str) -> bool:
        names = re.findall(r"[^\W\d][\w-]*", _NOT_A_NAME.sub(" ", selector))
        names += _ATTRIBUTE.findall(_IN_PARENTHESES.sub("", selector))
        return all(name in words or name.startswith(begun) for name in names)

    def pruned(rule: re.Match[str]) -> str:
        if not rule[2] or rule[1].startswith("@"):
            return rule[0]
        kept = ",".join(filter(can_match, _SELECTOR.findall(rule[1])))
        return kept and kept + rule[2]

    return _EMPTY_GROUP.sub("", _RULE.sub(pruned, css))


def without_unused_tokens(theme: Theme, page: str) -> Theme:
    """Keeps the tokens that the page names, and those that they name in turn."""
    wanted = set(_VARIABLE.findall(page))
    begun = _begun(wanted)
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
