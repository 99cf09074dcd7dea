"""Makes jsonschema give up on a schema that would never finish, by its patterns or by `$ref`s that multiply."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache
from typing import Any

import regex
from jsonschema import FormatChecker, ValidationError, validators

# In seconds of the processor: for one match; and for all, with more for each million characters of data.
_MATCH, _ALL, _A_MILLION = 1, 2, 10
_MAX_REPEATS = 100_000
_COUNT = regex.compile(r"(\))?\{(\d{1,9})")
_deadline: ContextVar[float] = ContextVar("deadline")
_Keyword = Callable[[Any, Any, Any, Any], Iterator[ValidationError]]


class TooSlowError(Exception):
    """Its text names the part of the schema at fault."""


@lru_cache(maxsize=256)
def _compiled(pattern: str) -> "regex.Pattern[str]":
    """The module writes counted repeats out, and those of groups multiply."""
    counts = [(bool(group), max(int(least), 1)) for group, least in _COUNT.findall(pattern)]
    longest = max((count for of_group, count in counts if not of_group), default=1)
    if longest * math.prod(count for of_group, count in counts if of_group) > _MAX_REPEATS:
        raise regex.error(f"it repeats more than {_MAX_REPEATS:,} times", pattern)
    return regex.compile(pattern)


# For `check_schema`.
PATTERNS = FormatChecker(formats=())
PATTERNS.checks("regex", raises=regex.error)(lambda text: not isinstance(text, str) or bool(_compiled(text)))


@contextmanager
def allowance(characters: int) -> Iterator[None]:
    token = _deadline.set(time.thread_time() + _ALL + _A_MILLION * characters / 1e6)
    try:
        yield
    finally:
        _deadline.reset(token)


def _matches(pattern: str, text: str) -> bool:
    seconds = min(_deadline.get() - time.thread_time(), _MATCH)
    try:
        return bool(_compiled(pattern).search(text, timeout=max(seconds, 1e-6), concurrent=True))
    except TimeoutError:
        raise TooSlowError(f"the pattern {pattern}") from None


def _pattern(_validator: Any, pattern: str, value: Any, _schema: Any) -> Iterator[ValidationError]:
    if isinstance(value, str) and not _matches(pattern, value):
        yield ValidationError(f"it does not match {pattern}")


def _pattern_properties(validator: Any, rules: Any, value: Any, _schema: Any) -> Iterator[ValidationError]:
    for pattern, rule in rules.items() if isinstance(value, dict) else ():
        for key in value:
            if _matches(pattern, key):
                yield from validator.descend(value[key], rule, path=key, schema_path=pattern)


def _past_patterns(keyword: _Keyword) -> _Keyword:
    """These keywords would run `patternProperties` again, with no limit."""

    def run(validator: Any, rule: Any, value: Any, schema: Any) -> Iterator[ValidationError]:
        if isinstance(value, dict) and (patterns := schema.get("patternProperties")):
            covered = {key: True for key in value if any(_matches(one, key) for one in patterns)}
            schema = schema | {"patternProperties": {}, "properties": covered | schema.get("properties", {})}
        return keyword(validator, rule, value, schema)

    return run


def _in_time(keyword: _Keyword) -> _Keyword:
    def run(*arguments: Any) -> Iterator[ValidationError]:
        if time.thread_time() > _deadline.get():
            raise TooSlowError("$refs that multiply")
        return keyword(*arguments)

    return run


@cache
def limited(dialect: Any) -> Any:
    """To be used within an `allowance`, on a schema with no `$schema`, which would bring the plain class back."""
    wrappers = dict.fromkeys(("$ref", "$dynamicRef", "$recursiveRef"), _in_time)
    wrappers |= dict.fromkeys(("additionalProperties", "unevaluatedProperties"), _past_patterns)
    keywords = {
        name: wrap(dialect.VALIDATORS[name]) for name, wrap in wrappers.items() if name in dialect.VALIDATORS
    }
    keywords |= {"pattern": _pattern, "patternProperties": _pattern_properties}
    return validators.extend(dialect, keywords)  # type: ignore[no-untyped-call]
