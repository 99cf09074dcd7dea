"""Writes a built page and the files beside it as the one file that a host takes."""

import base64
import html
import mimetypes
import re
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import tinycss2

from designer.base.files import is_inside, read_bytes, read_text
from designer.builder.chunks import join_chunks

_TYPES = mimetypes.MimeTypes()
for _suffix, _type in {
    ".woff2": "font/woff2",
    ".woff": "font/woff",
    ".ttf": "font/ttf",
    ".webp": "image/webp",
}.items():
    _TYPES.add_type(_type, _suffix)
_ELEMENT = re.compile(
    r"<!--.*?-->|<(?P<raw>script|style)\b(?P<raw_attributes>[^>]*)>(?P<text>.*?)</(?P=raw)\s*>"
    r"|<(?P<tag>link|img|source|video|audio|image|use)\b(?P<attributes>[^>]*)>",
    re.IGNORECASE | re.DOTALL,
)
_ATTRIBUTE = re.compile(r"""([\w:-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'>]+)))?""")
# A bundler leaves each asset's address in the script as a whole string.
_ASSET = re.compile(
    r"""(["'`])([\w./@%~+-]+\.(?:png|jpe?g|gif|svg|webp|avif|mp[34]|webm|woff2?|ttf)(?:#[\w-]+)?)\1"""
)
_OWN_MODULE = re.compile(r"""\b(?:from|import)\s*\(?\s*["'`](\.{0,2}/[^"'`]+)["'`]""")
# Vite lists here the style sheets of the chunks that load later.
_LATE_FILES = re.compile(r"__vite__mapDeps=.{0,80}?\[([^\]]*)\]")


def single_file(page: Path) -> str:
    return _Inliner(page.parent).page(read_text(page, page.parent))


class _Inliner:
    def __init__(self, root: Path) -> None:
        self._root = root
        # `<use>` takes no data: address, so a sheet of symbols goes into the page.
        self._sprites: dict[Path, str] = {}
        self._deferred: list[str] = []
        self._late_sheets: dict[Path, str] = {}

    def page(self, text: str) -> str:
        text = _ELEMENT.sub(self._element, text)
        sprites = "".join(self._sprites.values())
        hidden = f'<div aria-hidden="true" style="position:absolute;width:0;height:0;overflow:hidden">{sprites}</div>'
        end = at if (at := text.lower().rfind("</body")) >= 0 else len(text)
        return (
            text[:end]
            + (hidden if sprites else "")
            + "".join([*self._late_sheets.values(), *self._deferred])
            + text[end:]
        )

    def _file(self, address: str, folder: Path) -> Path | None:
        """Only what the preview would load too: nothing hidden, and nothing outside the page's folder."""
        if (
            not (name := unquote(re.split(r"[?#]", address)[0]))
            or re.match(r"[\w+.-]+:|//", name)
            or "\0" in name
        ):
            return None
        path = ((self._root if name.startswith("/") else folder) / name.lstrip("/")).resolve()
        is_own = is_inside(path, self._root) and path.is_file()
        return (
            path
            if is_own and not any(part[0] == "." for part in path.relative_to(self._root).parts)
            else None
        )

    def _data_url(self, address: str, folder: Path) -> str:
        if (path := self._file(address, folder)) is None:
            return address
        kind = _TYPES.guess_type(path.name)[0] or "application/octet-stream"
        return f"data:{kind};base64,{base64.b64encode(read_bytes(path)).decode()}"

    def _asset(self, address: str, folder: Path) -> str:
        path, fragment = self._file(address, folder), address.partition("#")[2]
        if not (path and fragment and path.suffix == ".svg"):
            return self._data_url(address, folder)
        self._sprites[path] = read_text(path)
        return f"#{fragment}"

    def _element(self, found: re.Match[str]) -> str:
        tag = (found["raw"] or found["tag"] or "").lower()
        written = _ATTRIBUTE.findall(found["raw_attributes"] or found["attributes"] or "")
        attributes = {name.lower(): html.unescape("".join(values)) for name, *values in written}
        path = self._file(attributes.get("src") or attributes.get("href", ""), self._root)
        if tag == "style":
            return _raw_element(tag, attributes, self._css(found["text"], self._root))
        if path is None:
            return found[0]
        if tag == "script":
            kept = {name: value for name, value in attributes.items() if name in ("type", "id", "nomodule")}
            code, is_module = self._script(path), kept.get("type") == "module"
            if is_split := is_module and any(
                self._file(name, path.parent) for name in _OWN_MODULE.findall(code)
            ):
                code, kept = join_chunks(path, self._script, self._file), {}
            script = _raw_element(tag, kept, code)
            # An inline script cannot wait for the page, so it moves to the page's end.
            if is_split or ("defer" in attributes and not is_module):
                self._deferred.append(script)
                return ""
            return script
        if tag == "link" and attributes.get("rel") == "stylesheet":
            kept = {name: value for name, value in attributes.items() if name in ("media", "id")}
            return _raw_element("style", kept, self._css(read_text(path), path.parent))
        if tag == "link":
            return ""
        key = "src" if "src" in attributes else "href"
        attributes[key] = self._asset(attributes[key], self._root)
        return f"<{tag}{_written(attributes)}{' /' if found[0].endswith('/>') else ''}>"

    def _script(self, path: Path) -> str:
        code = read_text(path)
        for name in re.findall(r"[^\"'`,]+\.css", ",".join(_LATE_FILES.findall(code))):
            if sheet := self._file(name, path.parent) or self._file(name, self._root):
                self._late_sheets[sheet] = _raw_element(
                    "style", {}, self._css(read_text(sheet), sheet.parent)
                )

        def inlined(found: re.Match[str]) -> str:
            folder = path.parent if self._file(found[2], path.parent) else self._root
            return found[1] + self._asset(found[2], folder) + found[1]

        return _ASSET.sub(inlined, code).replace("<!--", r"\x3C!--")

    def _css(self, text: str, folder: Path, depth: int = 0) -> str:
        parts = []
        for rule in tinycss2.parse_stylesheet(text):
            if rule.type == "at-rule" and rule.lower_at_keyword == "import" and depth < 8:
                values = [one for one in rule.prelude if one.type != "whitespace"]
                if len(values) == 1 and (path := self._file(_address(values[0], strings=True), folder)):
                    parts.append(self._css(read_text(path), path.parent, depth + 1))
                    continue
            self._inline_urls(getattr(rule, "content", None) or [], folder)
            parts.append("" if rule.type == "error" else rule.serialize())
        return "".join(parts)

    def _inline_urls(self, values: list[Any], folder: Path) -> None:
        for at, value in enumerate(values):
            if self._file(address := _address(value), folder):
                values[at] = tinycss2.parse_one_component_value(f"url({self._data_url(address, folder)})")
            else:
                self._inline_urls(getattr(value, "content", None) or getattr(value, "arguments", []), folder)


def _address(value: Any, *, strings: bool = False) -> str:
    if value.type == "function" and value.lower_name == "url":
        return next((str(one.value) for one in value.arguments if one.type == "string"), "")
    return str(value.value) if value.type == "url" or (strings and value.type == "string") else ""


def _written(attributes: dict[str, str]) -> str:
    return "".join(f' {name}="{html.escape(value)}"' for name, value in attributes.items())


def _raw_element(tag: str, attributes: dict[str, str], text: str) -> str:
    safe = re.sub(rf"</(?={tag})", r"<\\/", text, flags=re.IGNORECASE)
    return f"<{tag}{_written(attributes)}>{safe}</{tag}>"
