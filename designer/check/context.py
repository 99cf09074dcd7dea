"""What a rule may know of the run that it is part of."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from designer.check.observation import Browser
from designer.check.running.cells import Selection
from designer.project.model import Project
from designer.theme.model import SCHEMES, Scheme, Theme

Level = Literal["AA", "AAA"]


@dataclass(frozen=True)
class Context:
    project: Project
    level: Level = "AA"
    # Whether the pictures of this run become the baselines.
    accept: bool = False
    # Those that the user named. With none, layout is swept over every width.
    widths: tuple[int, ...] = ()
    schemes: tuple[Scheme, ...] = SCHEMES
    # For a rule that needs a second look. The window's live panes have none.
    browser: Browser | None = field(default=None, compare=False, repr=False)
    selection: Selection | None = None
    # For what rules work out once and share within a run.
    memo: dict[Any, Any] = field(default_factory=dict, compare=False, repr=False)

    @cached_property
    def theme(self) -> Theme | None:
        return self.project.read_theme()

    @property
    def depth(self) -> int:
        return self.selection.depth if self.selection else 0

    @property
    def cell_widths(self) -> tuple[int, ...]:
        return self.widths or self.project.widths
