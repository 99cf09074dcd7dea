"""Changes several files in a folder: all of them or none, even if the process is killed.

The old contents go into a journal in the folder first, and the journal is deleted last.
So a journal whose writer no longer holds the folder's lock marks an edit to undo.
"""

import base64
import hashlib
import json
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from designer.base.errors import DesignerError
from designer.base.files import is_inside, write_atomically
from designer.base.locking import folder_lock

JOURNAL = ".mcp-designer-journal"
_DRAFT = ".mcp-designer.tmp"
# How many seconds each waits for a running edit to end.
_WRITER_WAIT, _READER_WAIT = 30, 2


class _Entry(NamedTuple):
    name: str
    # In base 64. Here and in the digest, None stands for no file.
    old_content: str | None
    new_digest: str | None
    # How many of the folders above the file are new.
    new_folders: int


def commit(contents: Mapping[Path, bytes | None], root: Path) -> None:
    """Every path is inside `root`. None deletes, and a folder that this leaves empty goes too."""
    if not contents:
        return
    try:
        with folder_lock(root, _WRITER_WAIT) as held:
            if not held:
                raise DesignerError("another program is writing here; try again when it has finished", root)
            _undo_journal(root)
            _commit(contents, root.resolve())
    except OSError as error:
        raise DesignerError(f"cannot be written: {error.strerror}", next(iter(contents))) from error


def recover(root: Path) -> None:
    """Undoes an edit whose writer was killed. A running edit is waited for, and never undone."""
    if os.path.lexists(root / JOURNAL):
        # A read-only folder still opens, and keeps its journal for later.
        with suppress(OSError, DesignerError), folder_lock(root, _READER_WAIT) as held:
            if held:
                _undo_journal(root)


def _commit(contents: Mapping[Path, bytes | None], root: Path) -> None:
    # A linked file is edited where it lies, and stays linked. Deleting it deletes the link.
    changes = {
        (path.parent.resolve() / path.name if new is None else path.resolve()): new
        for path, new in sorted(contents.items(), key=lambda item: item[1] is None)
    }
    entries = [_entry(path, new, root) for path, new in changes.items()]
    try:
        with (root / JOURNAL).open("x", encoding="ascii") as stream:
            stream.write(json.dumps(entries))
            stream.flush()
            if len(entries) > 1:
                os.fsync(stream.fileno())
        for path, new in changes.items():
            _put(path, new)
    except BaseException:
        with suppress(OSError, DesignerError):
            _undo(entries, root)
        raise
    (root / JOURNAL).unlink()
    for path in (path for path, new in changes.items() if new is None):
        _remove_empty_folders(path, len(path.relative_to(root).parts) - 1)


def _entry(path: Path, new: bytes | None, root: Path) -> _Entry:
    old = _content(path)
    return _Entry(
        path.relative_to(root).as_posix(),
        None if old is None else base64.b64encode(old).decode(),
        _digest(new),
        sum(not folder.exists() for folder in path.parents),
    )


def _content(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None


def _digest(content: bytes | None) -> str | None:
    return None if content is None else hashlib.sha256(content).hexdigest()


def _put(path: Path, content: bytes | None) -> None:
    if content is not None:
        write_atomically(path, content, _DRAFT)
        return
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise DesignerError(f"cannot be deleted: {error.strerror}", path) from error


def _remove_empty_folders(path: Path, levels: int) -> None:
    for folder in path.parents[:levels]:
        with suppress(OSError):
            folder.rmdir()


def _undo(entries: list[_Entry], root: Path) -> None:
    for entry in reversed(entries):
        path = root / entry.name
        with suppress(OSError):
            path.with_name(_DRAFT).unlink()
        old = None if entry.old_content is None else base64.b64decode(entry.old_content)
        # Any other content was never replaced, or is somebody's later work.
        if (now := _content(path)) != old and _digest(now) == entry.new_digest:
            _put(path, old)
        _remove_empty_folders(path, min(entry.new_folders, entry.name.count("/")))
    (root / JOURNAL).unlink(missing_ok=True)


def _undo_journal(root: Path) -> None:
    journal = root / JOURNAL
    if not os.path.lexists(journal):
        return
    try:
        listed = [] if journal.is_symlink() else json.loads(_content(journal) or b"[]")
        entries = [_Entry(*entry) for entry in listed]
        _undo([entry for entry in entries if _may_undo(entry.name, root)], root)
    except (ValueError, TypeError, AttributeError, RecursionError):
        # It was cut short before any file had been touched, or it is not ours.
        journal.unlink()


def _may_undo(name: str, root: Path) -> bool:
    """A journal may come with a stranger's folder. It must not reach outside, or into .git and its like."""
    path = root.resolve() / name
    parts = name.removesuffix("/.gitignore").split("/")
    return (
        not any(part.startswith(".") or not part or "\\" in part for part in parts)
        and Path(os.path.realpath(path)) == path
        and is_inside(path, root.resolve())
    )
