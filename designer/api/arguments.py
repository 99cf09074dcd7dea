"""The types of the arguments that several functions share, and their checks."""

import os
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypeVar, get_args

from designer.base.errors import DesignerError
from designer.base.limits import MAX_WIDTH, MIN_WIDTH

if TYPE_CHECKING:
    from designer.check.running.cells import Selection
    from designer.host.setting import Setting

PathLike = str | os.PathLike[str]
State = Literal["loading", "empty", "data", "updating", "error"]
Scheme = Literal["light", "dark"]
Level = Literal["AA", "AAA"]
ReportFormat = Literal["text", "json", "junit", "html"]
# Called with the number of cells that are done, and their total.
Progress = Callable[[int, int], None]
_Name = TypeVar("_Name", bound=str)


def no_progress(done: int, total: int) -> None:
    pass


def names(given: Sequence[_Name] | None) -> tuple[_Name, ...]:
    """A type checker takes one string for a sequence of them, so it is taken as one name."""
    return (given,) if isinstance(given, str) else tuple(dict.fromkeys(given or ()))  # type: ignore[return-value]


def require_among(what: str, given: Collection[str], choices: object) -> None:
    """`choices` is a Literal."""
    if unknown := [one for one in given if one not in get_args(choices)]:
        raise DesignerError(f"{unknown[0]!r} is no {what}. Choose from: {', '.join(get_args(choices))}")


def selection(
    apps: Sequence[str],
    fixtures: Sequence[str],
    states: Sequence[State],
    widths: Sequence[int],
    schemes: Sequence[Scheme],
    host: str | None,
    data: PathLike | None,
) -> "Selection":
    from designer.check.running.cells import Selection

    require_among("state", names(states), State)
    require_among("scheme", names(schemes), Scheme)
    if not all(type(width) is int and MIN_WIDTH <= width <= MAX_WIDTH for width in widths or ()):
        raise DesignerError(f"a width is a whole number from {MIN_WIDTH} to {MAX_WIDTH}")
    return Selection(
        apps=names(apps),
        fixtures=names(fixtures),
        states=names(states),
        widths=tuple(widths or ()),
        schemes=names(schemes),
        host=host,
        data=None if data is None else Path(data),
    )


def host_setting(
    locale: str = "",
    time_zone: str = "",
    display_mode: str = "",
    allow_network: bool = False,
    device: str = "",
) -> "Setting":
    from designer.host.setting import EVERY_ORIGIN, Setting, checked

    network = frozenset({EVERY_ORIGIN} if allow_network else ())
    return checked(Setting(locale, time_zone, display_mode, network=network, device=device))
