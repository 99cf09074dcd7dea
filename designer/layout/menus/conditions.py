"""A condition as a list of comparisons, of which all or any must hold."""

from collections.abc import Iterator
from dataclasses import dataclass

from designer.layout.menus.source import constant, operand, parsed, split

# Each test's words, and how it is written. One that another would also read comes first.
TESTS = {
    "matches": "{value} | default('') | lower in {field} | lower",
    "is": "{field} == {value}",
    "is not": "{field} != {value}",
    "is more than": "{field} > {value}",
    "is at least": "{field} >= {value}",
    "is less than": "{field} < {value}",
    "is at most": "{field} <= {value}",
    "contains": "{value} in {field}",
    "does not contain": "{value} not in {field}",
    "is missing": "{field} is none",
    "is present, even as 0": "{field} is not none",
    "is no or empty": "not {field}",
    "is yes or filled": "{field}",
}
FILLED = "is yes or filled"


@dataclass(frozen=True)
class Clause:
    field: str
    test: str = FILLED
    value: str = "''"

    @property
    def compares(self) -> bool:
        return "{value}" in TESTS[self.test]

    def __str__(self) -> str:
        return TESTS[self.test].format(field=operand(self.field), value=operand(self.value))


@dataclass(frozen=True)
class Condition:
    clauses: tuple[Clause, ...] = ()
    joiner: str = "and"

    def __str__(self) -> str:
        return f" {self.joiner} ".join(map(str, self.clauses))


def _guesses(source: str) -> Iterator[Clause]:
    sides = split(source, "==", "!=", ">", ">=", "<", "<=", "in")
    if len(sides) == 2:
        left, right = sides[0].removesuffix(" not"), sides[1]
        yield Clause(right.removesuffix(" | lower"), "matches", left.removesuffix(" | default('') | lower"))
        for test, pattern in TESTS.items():
            yield Clause(right, test, left) if pattern.startswith("{value}") else Clause(left, test, right)
    for test in ("is missing", "is present, even as 0"):
        yield Clause(source.removesuffix(TESTS[test].removeprefix("{field}")), test)
    yield Clause(source.removeprefix("not").strip(), "is no or empty")
    yield Clause(source)


def _clause(source: str) -> Clause | None:
    """A guess counts only if writing it gives the same expression."""
    for guess in _guesses(source):
        is_field = operand(guess.field) == guess.field and guess.field[:1] not in "(["
        if is_field and constant(guess.field) is None and parsed(str(guess)) == parsed(source):
            return guess
    return None


def read_condition(expression: str) -> Condition | None:
    """None where the menus cannot show it."""
    if not expression:
        return Condition()
    if (whole := parsed(expression)) is None:
        return None
    for joiner in ("and", "or"):
        clauses = [_clause(piece) for piece in split(expression, joiner)]
        if all(clauses) and parsed(str(found := Condition(tuple(filter(None, clauses)), joiner))) == whole:
            return found
    return None
