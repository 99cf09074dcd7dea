"""What the designer has chosen to look at."""

from dataclasses import dataclass
from typing import Literal

from designer.host.preset import State
from designer.theme.model import Scheme

Mode = Literal["widths", "single", "sheet"]
MODES: tuple[Mode, ...] = ("widths", "single", "sheet")
ZOOMS = (0.25, 0.33, 0.5, 0.67, 0.75, 1.0, 1.25, 1.5, 2.0)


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
