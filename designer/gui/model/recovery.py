"""Keeps unsaved text outside the project, so that it outlives the process."""

import hashlib
import json
import secrets
from base64 import b64decode, b64encode
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile

from designer.base.files import write_atomically
from designer.project.history import Draft


def _lock(file: Path) -> QLockFile:
    lock = QLockFile(str(file.with_suffix(".lock")))
    # Stale only when its process is gone, however old it is.
    lock.setStaleLockTime(0)
    return lock


class Recovery:
    """One file for each window, since two may have the same project open."""

    def __init__(self, folder: Path, root: Path) -> None:
        self._folder, self._root = folder, root
        self._project = hashlib.sha256(bytes(root)).hexdigest()[:16]
        self._file = folder / f"{self._project}-{secrets.token_hex(4)}.json"
        self._held = _lock(self._file)

    def adopt(self) -> dict[Path, Draft]:
        """The drafts that windows now gone have left for this project."""
        drafts: dict[Path, Draft] = {}
        for file in sorted(self._folder.glob(f"{self._project}-*.json")):
            lock = _lock(file)
            if not lock.tryLock(0):
                continue
            with suppress(OSError, ValueError):
                left = self._read(file)
                # A second draft of the same file waits for the next window.
                if not left.keys() & drafts.keys():
                    drafts |= left
                    self.store(drafts)
                    file.unlink()
            lock.unlock()
        return drafts

    def _read(self, file: Path) -> dict[Path, Draft]:
        return {
            self._root / name: Draft(b64decode(content), None if base is None else b64decode(base))
            for name, (content, base) in json.loads(file.read_bytes()).items()
        }

    def store(self, drafts: Mapping[Path, Draft]) -> None:
        if not drafts:
            self._file.unlink(missing_ok=True)
            return
        self._folder.mkdir(parents=True, exist_ok=True)
        if not self._held.isLocked():
            self._held.tryLock(0)
        entries = {
            path.relative_to(self._root).as_posix(): [
                None if data is None else b64encode(data).decode() for data in (draft.content, draft.base)
            ]
            for path, draft in drafts.items()
        }
        write_atomically(self._file, json.dumps(entries))

    def close(self) -> None:
        self._held.unlock()
