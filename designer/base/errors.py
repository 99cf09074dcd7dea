"""The one kind of error that users see."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Problem:
    """A cause in words and, where it is known, the place to mend it."""

    cause: str
    file: Path | None = None
    line: int | None = None
    column: int | None = None

    def place(self, root: Path | None = None) -> str:
        """`file:line:column`, relative to `root` for a file inside it."""
        if self.file is None:
            return ""
        inside = root is not None and self.file != root and self.file.is_relative_to(root)
        name = self.file.relative_to(root).as_posix() if root and inside else str(self.file)
        return ":".join(str(part) for part in (name, self.line, self.column) if part)

    def describe(self, root: Path | None = None) -> str:
        return f"{self.place(root)}: {self.cause}" if self.file else self.cause


class DesignerError(Exception):
    """Something the user can mend. It is shown as a message, never as a traceback."""

    def __init__(
        self, cause: str, file: Path | None = None, line: int | None = None, column: int | None = None
    ) -> None:
        self.problem = Problem(cause, file, line, column)
        super().__init__(self.problem.describe())
