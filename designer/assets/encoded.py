"""Keeps a converted file under a hash of its source, between builds and between runs."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress

from designer.base.cache import cache_folder
from designer.base.errors import DesignerError
from designer.base.files import read_text, write_atomically

# Change it when a conversion changes.
_VERSION = 1
_MAX_KEPT = 300


def encoded(content: bytes, settings: object, encode: Callable[[], str]) -> str:
    key = hashlib.sha256(repr((_VERSION, settings)).encode() + content).hexdigest()
    file = cache_folder("assets") / key
    with suppress(DesignerError):
        return read_text(file)
    text = encode()
    with suppress(DesignerError, OSError):
        write_atomically(file, text)
        for oldest in sorted(file.parent.glob("?" * 64), key=os.path.getmtime)[:-_MAX_KEPT]:
            oldest.unlink()
    return text
