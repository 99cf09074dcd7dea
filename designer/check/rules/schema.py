"""A fixture that breaks the app's schema, or holds an integer that JavaScript will round."""

from collections.abc import Iterator

from designer.base.errors import shown_path
from designer.check.analysis.json_values import leaves, path_text
from designer.check.context import Context
from designer.check.findings import Fault
from designer.check.rule import Rule
from designer.project.fixtures import Fixture
from designer.project.schema import Schema, Violation, violations


def judge(context: Context, schema: Schema | None, fixture: Fixture) -> Iterator[Fault]:
    file = shown_path(fixture.path, context.project.root)
    by_keyword: dict[str, list[Violation]] = {}
    for violation in violations(schema, fixture.data) if schema and not fixture.is_error else ():
        by_keyword.setdefault(violation.keyword, []).append(violation)
    for keyword, (first, *others) in by_keyword.items():
        yield Fault(
            f"{file} breaks the schema at {first.path}: {first.message}{_more(len(others))}",
            data={"fixture": fixture.name, "path": first.path, "file": file},
            cause=f"{fixture.name} {keyword}",
        )
    if rounded := [(path_text(steps), value) for steps, value in leaves(fixture.data) if _is_rounded(value)]:
        path, value = rounded[0]
        at = fixture.text.find(str(value))
        yield Fault(
            f"{file} holds {value} at {path}, which JavaScript will round{_more(len(rounded) - 1)}. "
            "Send such numbers as text",
            "warning",
            {
                "fixture": fixture.name,
                "path": path,
                "file": file,
                "line": fixture.text.count("\n", 0, at) + 1,
            },
            cause=f"{fixture.name} rounded",
        )


def _is_rounded(value: object) -> bool:
    return type(value) is int and abs(value) > 2**53


def _more(count: int) -> str:
    return f" (and {count} more like it)" if count else ""


RULE = Rule(
    "schema",
    judge_fixture=judge,
    advice="Correct the fixture, or the schema if the data is right. Send very large numbers as text.",
)
