"""A template's style sheet as one readable file, for an app to have as its own."""

import os
import re
from pathlib import Path

from designer.base import bundled
from designer.base.files import exists, read_text
from designer.builder.styles import STYLE_COPY
from designer.project.model import App

_IMPORT = re.compile(r'^@import "(.+)";\n', re.MULTILINE)
_NOTE = "/* This app's own copy of the template's styles. Delete the file to follow the template again. */\n"


def _flat(file: Path, seen: set[Path]) -> str:
    if file in seen:
        return ""
    seen.add(file)
    source = read_text(file, bundled.TEMPLATES)
    imported = [_flat(Path(os.path.normpath(file.parent / name)), seen) for name in _IMPORT.findall(source)]
    own = _IMPORT.sub("", source).strip()
    return "".join(imported) + (own and f"\n{own}\n")


def copy_styles(app: App) -> dict[Path, str]:
    copy, original = app.path / STYLE_COPY, bundled.TEMPLATES / app.template / "style.css"
    return {} if exists(copy) else {copy: _NOTE + _flat(original, set())}
