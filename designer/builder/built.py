"""The result of a build."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from designer.layout.model import Layout

SIZE_BUDGET = 50 * 1024
POLLING_ROUTE = "/api/app-data"

Origin = tuple[Path, int]


@dataclass(frozen=True)
class BuiltApp:
    """One HTML file: the same bytes are previewed, checked and exported."""

    name: str
    html: str
    # The HTML file itself, or the app's folder.
    source: Path
    plain: bool
    tool: str | None = None
    polling_route: str = POLLING_ROUTE
    # The script that is not our runtime, whose habits we cannot vouch for.
    foreign_script: str = ""
    origins: Mapping[int, Origin] = field(default_factory=dict, compare=False, repr=False)
    # A page of its own, such as the chat: it speaks neither host protocol and is no MCP resource.
    standalone: bool = False
    layout: "Layout | None" = field(default=None, compare=False, repr=False)

    @property
    def size(self) -> int:
        return len(self.html.encode())

    def origin_of(self, line: int) -> Origin | None:
        """The source file and line behind a line of the HTML."""
        return (self.source, line) if self.plain else self.origins.get(line)


def size_text(size: int) -> str:
    return f"{size / 1024:.1f} KB" if size < 1024 * 1024 else f"{size / 1024 / 1024:.1f} MB"
