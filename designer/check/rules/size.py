"""An app over the size budget."""

from collections.abc import Iterator

from designer.builder.built import SIZE_BUDGET, BuiltApp, size_text
from designer.check.findings import Fault
from designer.check.rule import Rule


def judge(app: BuiltApp) -> Iterator[Fault]:
    if app.size > SIZE_BUDGET:
        yield Fault(
            f"The app is {size_text(app.size)} ({app.size:,} bytes), over {SIZE_BUDGET // 1024} KB",
            severity="warning" if app.plain else "error",
            data={"bytes": app.size, "limit": SIZE_BUDGET},
        )


RULE = Rule("size", judge_app=judge)
