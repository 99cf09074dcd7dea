"""Lets the engine load the first panes in its own process, while this one still imports the window's code."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from PySide6.QtCore import QCoreApplication, QEventLoop, QObject, SignalInstance

# In ms: the longest that one import waits for the engine's events.
_TURN = 20


class _EventRunner:
    """An import hook that finds nothing."""

    def __init__(self, package: str) -> None:
        self._prefix, self._busy = f"{package}.", False

    def find_spec(self, name: str, _path: object, _target: object = None) -> None:
        if name.startswith(self._prefix) and not self._busy:
            self._busy = True
            QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents, _TURN)
            self._busy = False


@contextmanager
def events_between_imports(package: str) -> Iterator[None]:
    """No handler that can run meanwhile may import from `package`, whose modules are then half loaded."""
    sys.meta_path.insert(0, runner := _EventRunner(package))
    try:
        yield
    finally:
        sys.meta_path.remove(runner)


@contextmanager
def repeated_afterwards(*signals: SignalInstance) -> Iterator[None]:
    """What is emitted inside the block is emitted again at its end, for the listeners that it has made."""
    emitted: list[tuple[SignalInstance, tuple[Any, ...]]] = []

    def note(signal: SignalInstance, *arguments: Any) -> None:
        emitted.append((signal, arguments))

    connections = [signal.connect(partial(note, signal)) for signal in signals]
    try:
        yield
    finally:
        for connection in connections:
            QObject.disconnect(connection)
    for signal, arguments in emitted:
        signal.emit(*arguments)
