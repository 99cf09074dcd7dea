"""An app on a development server, opened as a project.

It has no folder, so it is given one among the designer's own, for its fixtures, replies and baselines. A file there
holds the address. Only such a file counts, since one in a project would let the project reach the network.
"""

import hashlib
import json
import os
import re
from pathlib import Path
from urllib.parse import urlsplit

from platformdirs import user_data_path

from designer.base.errors import DesignerError
from designer.base.files import read_text, write_atomically
from designer.base.parsing import parse_json
from designer.project.model import App, Project

_URL = re.compile(r"https?://", re.IGNORECASE)
_SUFFIX = ".address"


def is_url(target: str) -> bool:
    return bool(_URL.match(target))


def _home() -> Path:
    own = os.environ.get("MCP_DESIGNER_CACHE") or user_data_path("mcp-app-designer", appauthor=False)
    return Path(own).resolve() / "dev-servers"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:8]


def target_path(target: str | os.PathLike[str], data: Path | None = None) -> Path:
    """The path to open for what the user typed. `data` is the fixture of an address."""
    if not is_url(url := os.fspath(target)):
        return Path(url)
    try:
        parts = urlsplit(url)
        if not re.fullmatch(r"[\w.:-]+", parts.hostname or "", re.ASCII) or parts.username or parts.port == 0:
            raise ValueError
    except ValueError:
        raise DesignerError(f"{url} is no address of a server. Write it as http://localhost:5173") from None
    if data and not data.is_file():
        raise DesignerError("there is no such file", data)
    url = parts._replace(netloc=parts.netloc.lower(), path=parts.path or "/").geturl()
    text = json.dumps({"url": url, "data": data and str(data.resolve())}, indent=2)
    path = _home() / f"{_name(url)}-{_digest(url)}" / f"{_digest(text)}{_SUFFIX}"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, text)
    return path


def _name(url: str) -> str:
    parts = urlsplit(url)
    last = Path(parts.path.removesuffix("index.html")).stem
    return re.sub(r"[^A-Za-z0-9_]+", "-", last or "index").strip("-")[:60] or "app"


def dev_project(path: Path) -> Project | None:
    if path.suffix != _SUFFIX or path.parent.parent != _home():
        return None
    match parse_json(read_text(path), path):
        case {"url": str(url), "data": str() | None as data} if is_url(url):
            app = App(_name(url), _name(url), path, plain=True, url=url, data=Path(data) if data else None)
            return Project(path, path.parent, urlsplit(url).netloc, (app,), plain=True)
    raise DesignerError("this file is damaged. Delete it, and open the address again", path)
