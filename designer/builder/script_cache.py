"""Keeps bundled scripts between runs, since parsing the runtime would be a fifth of every launch."""

import hashlib
import json
import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from designer.base.cache import cache_folder
from designer.base.errors import DesignerError
from designer.base.files import read_bytes, read_text, write_atomically
from designer.builder.built import Origin

# In memory, and on disk.
_MAX_HELD, _MAX_KEPT = 64, 200


@dataclass(frozen=True)
class Script:
    text: str
    # One for each line of the text.
    origins: tuple[Origin, ...]
    # What a bundle may write into a page.
    texts: str = ""


# A script, and the text of each module that it was made from.
Bundle = tuple[Script, Mapping[Path, str]]
_held: dict[str, Bundle] = {}


@cache
def builder_hash() -> str:
    """What another version of this package has kept is of no use."""
    return hashlib.sha256(b"".join(map(read_bytes, sorted(Path(__file__).parent.glob("*.py"))))).hexdigest()


def remembered(request: str, make: Callable[[], Bundle]) -> Script:
    """`request` says what is to be bundled. What was kept counts only while every module reads the same."""
    known = _held.pop(request, None) or _load(request)
    if known is None or not _is_current(known[1]):
        _store(request, known := make())
    _held[request] = known
    if len(_held) > _MAX_HELD:
        _held.pop(next(iter(_held)), None)
    return known[0]


def _is_current(sources: Mapping[Path, str]) -> bool:
    with suppress(DesignerError):
        return all(read_text(path) == text for path, text in sources.items())
    return False


def _file(request: str) -> Path:
    return cache_folder("scripts") / f"{hashlib.sha256(request.encode(errors='replace')).hexdigest()}.json"


def _load(request: str) -> Bundle | None:
    with suppress(DesignerError, ValueError, TypeError, LookupError):
        bundler, text, texts, origins, sources = json.loads(read_bytes(_file(request)))
        paths = {name: Path(name) for name in sources}
        script = Script(text, tuple((paths[name], line) for name, line in origins), texts)
        if bundler == builder_hash():
            return script, {paths[name]: source for name, source in sources.items()}
    return None


def _store(request: str, bundle: Bundle) -> None:
    script, sources = bundle
    origins = [(str(path), line) for path, line in script.origins]
    entry = [
        builder_hash(),
        script.text,
        script.texts,
        origins,
        {str(path): text for path, text in sources.items()},
    ]
    with suppress(DesignerError, OSError):
        write_atomically(file := _file(request), json.dumps(entry))
        for oldest in sorted(file.parent.glob("?" * 64 + ".json"), key=os.path.getmtime)[:-_MAX_KEPT]:
            oldest.unlink()
