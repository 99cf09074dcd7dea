"""The errors that users see."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

_MOST_NAMED = 20


def shown_path(file: Path, root: Path | None) -> str:
    """Relative to `root` for a file inside it."""
    inside = root is not None and file != root and file.is_relative_to(root)
    return file.relative_to(root).as_posix() if root and inside else str(file)


@dataclass(frozen=True)
class Problem:
    """A cause in words and, where it is known, the place to mend it."""

    cause: str
    file: Path | None = None
    line: int | None = None
    column: int | None = None

    def describe(self, root: Path | None = None) -> str:
        if self.file is None:
            return self.cause
        place = ":".join(str(part) for part in (shown_path(self.file, root), self.line, self.column) if part)
        return f"{place}: {self.cause}"


class DesignerError(Exception):
    """Something the user can mend. It is shown as a message, never as a traceback."""

    def __init__(
        self, cause: str, file: Path | None = None, line: int | None = None, column: int | None = None
    ) -> None:
        self.problem = Problem(cause, file, line, column)
        super().__init__(self.problem.describe())

    def in_file(self, file: Path) -> "DesignerError":
        """The same error, from code that had only the file's text."""
        return DesignerError(self.problem.cause, file, self.problem.line, self.problem.column)


class OverwriteError(DesignerError):
    """Files that are the user's are in the way. `files` are their paths."""

    def __init__(self, files: Iterable[Path], root: Path) -> None:
        self.files = tuple(files)
        names = [shown_path(file, root) for file in self.files]
        more = [f"and {len(names) - _MOST_NAMED} more"] if len(names) > _MOST_NAMED else []
        self.listing = "\n".join([*names[:_MOST_NAMED], *more])
        listed = ", ".join([*names[:_MOST_NAMED], *more])
        super().__init__(
            f"nothing was written, because it would replace files that are yours or were changed: {listed}. "
            "Choose another place, or use --force to replace them and keep a copy of each",
            root,
        )
