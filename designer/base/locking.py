"""One writer in a folder at a time. The system releases the lock of a process that is killed."""

import hashlib
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

if sys.platform == "win32":
    import msvcrt

    from designer.base.cache import cache_folder

    def _open(folder: Path) -> int:
        """Windows cannot lock a folder, so a file elsewhere stands for it."""
        cache_folder("locks").mkdir(parents=True, exist_ok=True)
        name = hashlib.sha256(os.fsencode(os.path.normcase(folder.resolve()))).hexdigest()
        return os.open(cache_folder("locks") / name, os.O_RDWR | os.O_CREAT)

    def _lock(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    def _open(folder: Path) -> int:
        return os.open(folder, os.O_RDONLY)

    def _lock(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


def _try_lock(descriptor: int) -> bool:
    try:
        _lock(descriptor)
    except (BlockingIOError, PermissionError):
        return False
    except OSError:
        # Some network drives have no locks, and must still be writable.
        pass
    return True


@contextmanager
def folder_lock(folder: Path, seconds: float) -> Iterator[bool]:
    """Gives False if somebody else still holds the lock after `seconds`."""
    descriptor, deadline = _open(folder), time.monotonic() + seconds
    try:
        while not (held := _try_lock(descriptor)) and time.monotonic() < deadline:
            time.sleep(0.01)
        yield held
    finally:
        os.close(descriptor)
