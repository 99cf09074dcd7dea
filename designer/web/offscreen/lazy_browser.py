"""A browser with no window, started only if something is really looked at."""

import os
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from typing import TYPE_CHECKING

from designer.check.observation import Observation, Spot
from designer.check.pressing import Exploration
from designer.host.scene import Scene

if TYPE_CHECKING:
    from designer.check.context import Context
    from designer.web.offscreen.headless import HeadlessBrowser


class _LazyBrowser:
    def __init__(self, time_zone: str, real_time: bool) -> None:
        self._time_zone, self._real_time = time_zone, real_time
        self._browser: HeadlessBrowser | None = None

    def _started(self, scenes: Sequence[Scene]) -> "HeadlessBrowser":
        if self._browser is None:
            from designer.web.engine.startup import start_application

            # The engine's processes read their zone as they start.
            os.environ["TZ"] = (scenes and scenes[0].setting.time_zone) or self._time_zone
            start_application(headless=True)
            from designer.web.offscreen.headless import HeadlessBrowser

            self._browser = HeadlessBrowser(None) if self._real_time else HeadlessBrowser()
        return self._browser

    def observe(
        self,
        scenes: Sequence[Scene],
        *,
        pictures: bool = False,
        needs: Collection[str] = (),
        context: "Context | None" = None,
    ) -> Iterator[Observation]:
        return self._started(scenes).observe(scenes, pictures=pictures, needs=needs, context=context)

    def explore(
        self,
        scenes: Sequence[Scene],
        scenarios: Sequence[Scene],
        needs: Collection[str],
        context: "Context",
        pressed: Callable[[int], None],
    ) -> Exploration:
        return self._started([*scenes, *scenarios]).explore(scenes, scenarios, needs, context, pressed)

    def close_ups(self, scene: Scene, spots: Sequence[Spot]) -> list[bytes | None]:
        return self._started([scene]).close_ups(scene, spots)

    def close(self) -> None:
        if self._browser:
            self._browser.close()


_kept: list[_LazyBrowser] = []


@contextmanager
def kept_open() -> Iterator[None]:
    """Meanwhile `open_browser` gives the same browser each time, unless it is asked for another clock."""
    with open_browser() as browser:
        _kept.append(browser)
        try:
            yield
        finally:
            _kept.pop()


def open_browser(
    time_zone: str | None = None, *, real_time: bool = False
) -> AbstractContextManager[_LazyBrowser]:
    """The zone that the user chose for the host comes first, then this one, then UTC."""
    if _kept and not real_time and (time_zone or "UTC") == "UTC":
        return nullcontext(_kept[-1])
    return closing(_LazyBrowser(time_zone or "UTC", real_time))
