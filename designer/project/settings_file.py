"""A TOML file whose values are checked as they are taken out."""

from pathlib import Path
from typing import Any, TypeVar

from designer.base.errors import DesignerError
from designer.base.files import read_text
from designer.base.parsing import line_of_key, parse_toml
from designer.project.model import PROJECT_FILE

T = TypeVar("T")
_KINDS = {str: "text in quotes", int: "a whole number", list: "a list", dict: "a table"}


class SettingsFile:
    def __init__(self, path: Path, within: Path) -> None:
        self.path = path
        self.text = read_text(path, within)
        self.values = parse_toml(self.text, path)

    def get(self, key: str, default: T, table: dict[str, Any] | None = None) -> T:
        """The value of `key`, which must be of the same type as `default`."""
        value: T = (self.values if table is None else table).get(key, default)
        if type(value) is not type(default):
            raise self.error(key, f"{key} must be {_KINDS[type(default)]}")
        return value

    def error(self, key: str, cause: str) -> DesignerError:
        return DesignerError(cause, self.path, line_of_key(self.text, key))


def scheme_files(root: Path, scheme: str) -> dict[Path, str]:
    """The change that gives a project its default scheme."""
    from designer.base.toml_edit import set_toml

    file = root / PROJECT_FILE
    return {file: set_toml(read_text(file, root), ["scheme"], scheme)}
