"""A browser for the commands, started only if something is really looked at."""

import sys
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing
from typing import TYPE_CHECKING

from designer.check.observation import Observation
from designer.host.scene import Scene

if TYPE_CHECKING:
    from designer.check.context import Context
    from designer.web.headless import HeadlessBrowser


class _LazyBrowser:
    def __init__(self) -> None:
        self._browser: HeadlessBrowser | None = None

    def observe(
        self,
        scenes: Sequence[Scene],
        *,
        pictures: bool = False,
        needs: Collection[str] = (),
        context: "Context | None" = None,
    ) -> Iterator[Observation]:
        if self._browser is None:
            from designer.web.startup import start_application

            start_application(headless=True)
            from designer.web.headless import HeadlessBrowser

            self._browser = HeadlessBrowser()
        return self._browser.observe(scenes, pictures=pictures, needs=needs, context=context)

    def close(self) -> None:
        if self._browser:
            self._browser.close()


def open_browser() -> "closing[_LazyBrowser]":
    return closing(_LazyBrowser())


def show_progress(done: int, total: int) -> None:
    """One line that rewrites itself, and only on a terminal."""
    if sys.stderr.isatty():
        line = f"{done} of {total} cells"
        print(line if done < total else " " * len(line), end="\r", file=sys.stderr, flush=True)
