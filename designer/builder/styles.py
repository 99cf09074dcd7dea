"""Reads style sheets: imports inlined, mistakes named, white space removed."""

import os
import re
from functools import lru_cache
from pathlib import Path

import rcssmin

from designer.base import bundled
from designer.base.files import read_text

# In an app's folder, it stands in for the template's style sheet.
STYLE_COPY = "template.css"
_LOCAL_IMPORT = re.compile(r"""(?<![^;}])@import ?["'](?!\w+:|//)([^"']+)["'](?:;|$)""")
# Safe in what ships, though not in every style sheet. Selectors stay as they are written.
_SQUEEZES = [(r"(?<=[\s:,(])0\.(?=\d)", "."), (r" / ", "/"), (r"\(width (<|>=|<=|>) ", r"(width\1")]


def bundle_styles(path: Path, within: Path, seen: set[Path] | None = None) -> str:
    """Each imported file appears once, where it is first asked for."""
    seen = set() if seen is None else seen
    if path in seen:
        return ""
    seen.add(path)
    # Imports are looked for once the comments have gone.
    css = _minified(path, read_text(path, within))
    imported = (Path(os.path.normpath(path.parent / name)) for name in _LOCAL_IMPORT.findall(css))
    return "".join(bundle_styles(file, within, seen) for file in imported) + _LOCAL_IMPORT.sub("", css)


@lru_cache(maxsize=256)
def _minified(path: Path, source: str) -> str:
    # CSS reads a NUL as the replacement character.
    css: str = rcssmin.cssmin(source.replace("\0", "\ufffd"))
    if path.is_relative_to(bundled.TEMPLATES):
        for pattern, shorter in _SQUEEZES:
            css = re.sub(pattern, shorter, css)
    else:
        # What ships is linted before release, so a launch need not load the parser for it.
        from designer.builder.css_syntax import check_syntax

        check_syntax(path, source)
    return re.sub(r"<(?=/style)", r"\\3c ", css, flags=re.IGNORECASE)
