"""A fixture that breaks the app's schema."""

from collections.abc import Iterator

from designer.base.errors import shown_path
from designer.check.findings import Fault
from designer.check.rule import Rule
from designer.project.fixtures import Fixture
from designer.project.model import Project
from designer.project.schema import Schema, Violation, violations


def judge(project: Project, schema: Schema, fixture: Fixture) -> Iterator[Fault]:
    by_keyword: dict[str, list[Violation]] = {}
    for violation in [] if fixture.is_error else violations(schema, fixture.data):
        by_keyword.setdefault(violation.keyword, []).append(violation)
    file = shown_path(fixture.path, project.root)
    for first, *others in by_keyword.values():
        more = f" (and {len(others)} more like it)" if others else ""
        yield Fault(
            f"{file} breaks the schema at {first.path}: {first.message}{more}",
            data={"fixture": fixture.name, "path": first.path, "file": file},
        )


RULE = Rule("schema", judge_fixture=judge)
