"""Ctrl+C with no window. Qt swallows what a slot raises, so a check would go on with a message lost."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

_heard = _is_deferred = False


def _hear(*_: object) -> None:
    global _heard
    _heard = True
    if not _is_deferred:
        raise KeyboardInterrupt


def listen_for_interruption() -> None:
    """Unless the signal is ignored, or is somebody else's to handle."""
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _hear)


@contextmanager
def interruption_deferred() -> Iterator[None]:
    """Raises at its end, also for an earlier Ctrl+C that was swallowed."""
    global _heard, _is_deferred
    _is_deferred = True
    try:
        yield
    finally:
        _is_deferred = False
    if _heard:
        _heard = False
        raise KeyboardInterrupt
