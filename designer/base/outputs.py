"""Writes generated files where the user may have files too, and replaces only our own."""

import hashlib
import json
import os
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from itertools import count
from pathlib import Path

from designer.base.cache import cache_folder
from designer.base.errors import DesignerError, OverwriteError, shown_path
from designer.base.files import is_inside, write_atomically
from designer.base.journal import commit, recover
from designer.base.parsing import pretty_json

# Stands in a text where `with_checksum` puts the text's own checksum.
CHECKSUM = "mcp-designer-sha256:" + "0" * 64
_CHECKSUM = re.compile(rb"mcp-designer-sha256:([0-9a-f]{64})")
# Undo and git bring back earlier versions, which are still ours.
_VERSIONS_REMEMBERED = 20


class Owner(Enum):
    # We wrote it, and nobody has changed it.
    US = auto()
    # It has the form that we write, but no checksum proves it. A copy goes to the cache folder.
    PROBABLY_US = auto()
    USER = auto()


OwnerOf = Callable[[Path, bytes], Owner]


@dataclass(frozen=True)
class Written:
    files: tuple[Path, ...] = ()
    removed: tuple[Path, ...] = ()
    # Sentences about the copies that were kept and the files that were left.
    notes: tuple[str, ...] = ()


def digest(content: str | bytes) -> str:
    """Line ends do not count, since git may change them."""
    data = content.encode() if isinstance(content, str) else content
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()


def with_checksum(text: str) -> str:
    before, found, after = text.rpartition(CHECKSUM)
    return before + found.replace("0" * 64, digest(text)) + after


def checksum_owner(content: bytes) -> Owner | None:
    """None if the content has no checksum."""
    if not (found := list(_CHECKSUM.finditer(content))):
        return None
    start, end = found[-1].span(1)
    intact = digest(content[:start] + b"0" * 64 + content[end:]) == found[-1][1].decode()
    return Owner.US if intact else Owner.USER


def _record_of(path: Path) -> Path:
    return cache_folder("written") / digest(os.fsencode(path.resolve()))


def _remembered(path: Path) -> list[bytes]:
    with suppress(OSError):
        return _record_of(path).read_bytes().split()
    return []


def remember(files: Mapping[Path, str | bytes]) -> None:
    """Records what was written, for files that have no room for a checksum."""
    with suppress(OSError):
        cache_folder("written").mkdir(parents=True, exist_ok=True)
        for path, content in files.items():
            versions = [digest(content).encode(), *_remembered(path)][:_VERSIONS_REMEMBERED]
            _record_of(path).write_bytes(b"\n".join(dict.fromkeys(versions)))


def remembered_owner(has_our_form: Callable[[Path, bytes], object]) -> OwnerOf:
    """Goes by what `remember` recorded. A file from another computer or release goes by its form."""

    def owner_of(path: Path, content: bytes) -> Owner:
        if versions := _remembered(path):
            return Owner.US if digest(content).encode() in versions else Owner.USER
        return Owner.PROBABLY_US if has_our_form(path, content) else Owner.USER

    return owner_of


def is_pretty_json(content: bytes) -> bool:
    with suppress(ValueError, RecursionError):
        return digest(pretty_json(json.loads(content))) == digest(content)
    return False


def _owners(files: Mapping[Path, str | bytes | None], root: Path, owner_of: OwnerOf) -> dict[Path, Owner]:
    """Of the files that hold something which would be lost."""
    recover(root)
    owners = {}
    for path, new in files.items():
        if root.exists() and not root.is_dir():
            raise DesignerError("cannot be written: this is a file, and not a folder", root)
        if not is_inside(path, root):
            raise DesignerError("this leads outside the folder, so nothing is written", path)
        if path.exists() and not path.is_file():
            raise DesignerError("cannot be written: this is not a file", path)
        old = path.read_bytes() if path.exists() else b""
        if old and (new is None or digest(old) != digest(new)):
            owners[path] = owner_of(path, old)
    return owners


def refuse_overwrite(files: Mapping[Path, str | bytes | None], root: Path, owner_of: OwnerOf) -> None:
    """For use before slow work. None stands for content that is not known yet."""
    if theirs := [path for path, owner in _owners(files, root, owner_of).items() if owner is Owner.USER]:
        raise OverwriteError(theirs, root)


def _backup_path(file: Path) -> Path:
    names = (f"{file.name}.backup{f'-{number}' * (number > 1)}" for number in count(1))
    return next(path for path in map(file.with_name, names) if not os.path.lexists(path))


def write_outputs(
    files: Mapping[Path, str | bytes | None], root: Path, owner_of: OwnerOf, *, force: bool = False
) -> Written:
    """Writes all or nothing. None removes a file, unless it has become the user's.

    A file of the user's raises OverwriteError or, with `force`, is kept as NAME.backup.
    """
    owners = _owners(files, root, owner_of)
    theirs = [path for path, owner in owners.items() if owner is Owner.USER]
    left = [path for path in theirs if files[path] is None]
    backups = {path: _backup_path(path) for path in theirs if path not in left}
    if backups and not force:
        raise OverwriteError(backups, root)
    notes = [f"Your {shown_path(path, root)} is kept as {copy.name}" for path, copy in backups.items()]
    notes += [
        f"{shown_path(path, root)} is no longer needed, but stays because it was changed" for path in left
    ]
    notes += _keep_unproven([path for path, owner in owners.items() if owner is Owner.PROBABLY_US], root)

    new = {path: one.encode() if isinstance(one, str) else one for path, one in files.items()}
    written = {path: content for path, content in new.items() if content is not None}
    removed = [path for path in new if path not in written and path not in left and path.exists()]
    copies = {copy: path.read_bytes() for path, copy in backups.items()}
    root.mkdir(parents=True, exist_ok=True)
    commit({**copies, **written, **dict.fromkeys(removed)}, root)
    return Written(tuple(written), tuple(removed), tuple(notes))


def write_remembered(
    files: Mapping[Path, str | bytes], root: Path, owner_of: OwnerOf, *, force: bool = False
) -> Written:
    """`write_outputs`, for an `owner_of` that came from `remembered_owner`."""
    written = write_outputs(files, root, owner_of, force=force)
    remember(files)
    return written


def _keep_unproven(paths: list[Path], root: Path) -> list[str]:
    if not paths:
        return []
    contents = {shown_path(path, root): path.read_bytes() for path in paths}
    folder = cache_folder("replaced") / digest(b"".join(contents.values()))[:12]
    for name, content in contents.items():
        write_atomically(folder / name, content)
    return [f"Earlier output had no checksum to show that it was unchanged, so a copy is in {folder}"]
