"""Writes an edit, which is new contents by path, to a project: all of it or none."""

import re
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import chain, repeat
from pathlib import Path

from designer.base.errors import DesignerError
from designer.base.files import is_inside, read_saved
from designer.base.journal import commit

# Text has LF line ends and takes on the file's own. None deletes.
Files = Mapping[Path, str | bytes | None]
Contents = Mapping[Path, bytes | None]
_LINE = re.compile(rb"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")


def saved_content(path: Path) -> bytes | None:
    return read_saved(path) if path.exists() else None


def encode_like(old: bytes | None, text: str) -> bytes:
    """Keeps the byte-order mark, and the ends of the lines before and after the change."""
    new = text.replace("\r\n", "\n").encode(errors="backslashreplace")
    mark = BOM_UTF8 if old and old.startswith(BOM_UTF8) else b""
    if not old or b"\r" not in old:
        return mark + new
    before, after = _LINE.findall(old.removeprefix(mark)), _LINE.findall(new)
    ends = [line[len(line.rstrip(b"\r\n")) :] for line in before]
    usual = Counter(filter(None, ends)).most_common(1)[0][0]
    plain = [line.rstrip(b"\r\n") + (end and b"\n") for line, end in zip(before, ends, strict=True)]
    head = _shared(plain, after)
    tail = _shared(plain[head:][::-1], after[head:][::-1])
    # A line that takes another's place takes its end too.
    own_ends = chain(ends[head : len(before) - tail], repeat(usual))
    changed = b"".join(
        line.replace(b"\n", next(own_ends) or usual) for line in after[head : len(after) - tail]
    )
    return mark + b"".join(before[:head]) + changed + b"".join(before[len(before) - tail :])


def _shared(one: list[bytes], other: list[bytes]) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(one), len(other)))


def require_inside(paths: Iterable[Path], root: Path) -> None:
    for path in paths:
        if not is_inside(path, root):
            raise DesignerError("this leads outside the open folder, so nothing is written there", path)


def write_files(files: Files, root: Path) -> None:
    """A folder that a deletion leaves empty goes too."""
    require_inside(files, root)
    if not root.is_dir():
        raise DesignerError("the folder is gone, so nothing can be written in it", root)
    contents = {
        path: encode_like(saved_content(path), new) if isinstance(new, str) else new
        for path, new in files.items()
    }
    commit(contents, root)
