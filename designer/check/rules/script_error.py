"""An exception that nothing caught."""

import re
from collections.abc import Iterator

from designer.base import bundled
from designer.base.errors import shown_path
from designer.check.context import Context
from designer.check.findings import Fault
from designer.check.observation import Observation
from designer.check.rule import Rule
from designer.check.rules.network import doubted_offline

_LACKS_A_FILE = re.compile(r"https?://|failed to (?:fetch|load)|network|is not defined", re.IGNORECASE)


def judge(context: Context, seen: Observation) -> Iterator[Fault]:
    for error in seen.script_errors:
        shipped = error.file is not None and error.file.is_relative_to(bundled.TEMPLATES)
        root = bundled.ROOT if shipped else context.project.root
        file = shown_path(error.file, root) if error.file else ""
        fault = Fault(
            error.describe(root),
            data={"file": file, "line": error.line},
            # One statement is one cause, even if its message quotes the data.
            cause=f"{file}:{error.line}:{error.cause.partition(':')[0]}" if error.line else None,
        )
        yield doubted_offline(fault, seen) if _LACKS_A_FILE.search(error.cause) else fault


RULE = Rule(
    "script-error",
    judge_cell=judge,
    after_presses=True,
    advice="Open the file at that line. If it reads a value that the data can lack, check for the value "
    "first.",
)
