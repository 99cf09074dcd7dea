"""Reading and writing files, with failures put in words."""

import os
import secrets
import shutil
import stat
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from designer.base.errors import DesignerError
from designer.base.limits import MAX_FILE_BYTES

# Edits in the window that are not on disk. Every reader sees them, so the panes and the panels agree.
_unsaved: Mapping[Path, bytes] = {}
# In seconds.
_PAUSES = (0.01, 0.05, 0.2)


def set_unsaved(contents: Mapping[Path, bytes]) -> None:
    global _unsaved
    _unsaved = contents


def exists(path: Path) -> bool:
    """On disk, or as unsaved text."""
    return path in _unsaved or path.exists()


def is_inside(path: Path, folder: Path) -> bool:
    """Whether `path` is still under `folder` once links are followed."""
    return _is_plainly_inside(str(path), str(folder)) or (
        Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))
    )


def _is_plainly_inside(path: str, folder: str) -> bool:
    """The usual case, with no link on the way, at a tenth of the cost: every save reads dozens of files."""
    if not path.startswith(folder + os.sep) or ".." in path:
        return False
    try:
        while path != folder:
            status = os.lstat(path)
            if stat.S_ISLNK(status.st_mode) or getattr(status, "st_reparse_tag", False):
                return False
            path = path.rpartition(os.sep)[0]
    except OSError:
        return False
    return True


def visible(folder: Path, pattern: str) -> list[Path]:
    """Matches in name order, without the dot-files that editors and macOS leave about."""
    return sorted(path for path in folder.glob(pattern) if not path.name.startswith("."))


def name_as_text(path: Path) -> str:
    """Linux allows any bytes in a name, as in an old archive from Windows, but no page or report does."""
    try:
        path.name.encode()
    except UnicodeEncodeError:
        raise DesignerError("this name is not UTF-8 text; rename it", path) from None
    return path.name


def read_bytes(path: Path, within: Path | None = None) -> bytes:
    if within is not None and not is_inside(path, within):
        raise DesignerError("this leads outside the open folder, so it is not read", path)
    unsaved = _unsaved.get(path)
    return read_saved(path) if unsaved is None else unsaved


def read_saved(path: Path) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise DesignerError("this is not a file", path)
        if status.st_size > MAX_FILE_BYTES:
            raise DesignerError(f"the file is larger than the limit of {MAX_FILE_BYTES >> 20} MB", path)
        return path.read_bytes()
    except FileNotFoundError:
        raise DesignerError("the file is missing", path) from None
    except OSError as error:
        raise DesignerError(f"cannot be read: {error.strerror}", path) from error


def read_text(path: Path, within: Path | None = None) -> str:
    """UTF-8 text with LF line ends, however the file was saved."""
    data = read_bytes(path, within)
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise DesignerError("this is not UTF-8 text; save the file as UTF-8", path, line) from error
    return text.replace("\r\n", "\n").replace("\r", "\n")


def write_atomically(path: Path, content: str | bytes, draft_name: str | None = None) -> None:
    """A reader, or a crash, sees the old file or the new one and never a part."""
    data = content.encode() if isinstance(content, str) else content
    draft = path.with_name(draft_name or f".{secrets.token_hex(6)}.tmp")
    if path.exists() and not os.access(path, os.W_OK):
        raise DesignerError("cannot be written: the file is read-only", path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        _replace(draft, path)
    except OSError as error:
        raise DesignerError(f"cannot be written: {error.strerror}", path) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _replace(draft: Path, path: Path) -> None:
    """Windows refuses for as long as anybody has the file open, such as a running check or a virus scanner."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(pause)
    draft.replace(path)
