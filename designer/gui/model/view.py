"""What the designer has chosen to look at."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from designer.host.preset import State
from designer.host.setting import Setting
from designer.project.fixtures import Fixture
from designer.theme.model import Scheme

Mode = Literal["widths", "single", "chat", "sheet", "hosts", "variants"]
MODES: tuple[Mode, ...] = ("widths", "single", "chat", "sheet", "hosts")
ZOOMS = (0.25, 0.33, 0.5, 0.67, 0.75, 1.0, 1.25, 1.5, 2.0)


@dataclass(frozen=True)
class Place:
    app: str
    title: str
    fixture: str | None
    state: State


@dataclass(frozen=True, eq=False)
class Visit:
    """One app has opened another, which shows `data` in place of its own fixture."""

    source: Place
    target: Place
    data: Fixture


@dataclass(frozen=True)
class View:
    """None means the first app, its first fixture, the project's host, and fitted to the window."""

    app: str | None = None
    fixture: str | None = None
    state: State = "data"
    scheme: Scheme = "dark"
    mode: Mode = "widths"
    width: int = 400
    host: str | None = None
    zoom: float | None = None
    setting: Setting = field(default_factory=Setting)
    # The project for which the user has agreed to the setting's network and chat server.
    agreed_for: Path | None = None
    trail: tuple[Visit, ...] = ()
    # The variant that is edited. None means the one that is exported.
    variant: str | None = None

    def setting_for(self, project: Path) -> Setting:
        agreed = project == self.agreed_for
        return self.setting if agreed else replace(self.setting, network=frozenset(), chat_server="")

    @property
    def visit(self) -> Visit | None:
        """The trail ends once the designer chooses another app or fixture."""
        last = self.trail[-1] if self.trail else None
        return last if last and (last.target.app, last.target.fixture) == (self.app, self.fixture) else None
