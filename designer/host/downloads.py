"""Reads what an app offers in `ui/download-file`."""

import base64
import mimetypes
import re
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote

from designer.base.file_names import unreserved

_NOT_IN_A_NAME = re.compile(r'[\x00-\x1f<>:"/\\|?*\u202a-\u202e\u2066-\u2069\ud800-\udfff]')
_WEB_LINK = re.compile(r"(?:https?://[^\s/?#]|mailto:)[^\x00-\x1f]*", re.IGNORECASE)


@dataclass(frozen=True)
class Download:
    # A bare file name, safe to suggest.
    name: str
    content: bytes = field(default=b"", repr=False)
    # Set where the app gave a link in place of the content.
    url: str = ""


def is_web_link(url: str) -> bool:
    return bool(_WEB_LINK.fullmatch(url))


def read_downloads(contents: Any) -> tuple[Download, ...]:
    """Raises ValueError, with the cause."""
    if not isinstance(contents, list) or not contents:
        raise ValueError("needs contents, an array of resources or resource links")
    return tuple(map(_download, contents))


def _download(block: Any) -> Download:
    match block:
        case {"type": "resource_link", "uri": str(uri)} if is_web_link(uri):
            return Download(_name(uri, block), url=uri)
        case {"type": "resource", "resource": {"uri": str(uri), "text": str(text)} as resource}:
            return Download(_name(uri, resource), text.encode(errors="replace"))
        case {"type": "resource", "resource": {"uri": str(uri), "blob": str(blob)} as resource}:
            try:
                return Download(_name(uri, resource), base64.b64decode(blob, validate=True))
            except ValueError:
                raise ValueError("has a blob that is not base64") from None
    raise ValueError("takes only resources with a uri and text or a blob, and links to the web")


def _name(uri: str, resource: dict[str, Any]) -> str:
    last = unquote(re.split(r"[?#]", uri)[0].rpartition("/")[2])
    name = unreserved(_NOT_IN_A_NAME.sub("-", last).strip(". -")[-120:] or "download")
    return name if "." in name else name + (mimetypes.guess_extension(str(resource.get("mimeType"))) or "")
