"""Reads what an assistant answers from: a folder of Markdown or text, or a JSONL file of chunks."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise
from pathlib import Path, PurePosixPath
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

from designer.base.errors import DesignerError
from designer.base.files import is_inside, read_text
from designer.base.parsing import parse_json

MAX_DOCUMENTS = 200
# Of each document. Four questions need no more, and a manual of any size is read in seconds.
MAX_CHARACTERS = 20_000
_PROSE = {".md", ".markdown", ".mdx", ".txt", ".text"}
_CHUNKS = {".jsonl", ".ndjson"}
_TEXT_KEYS = ("text", "content", "page_content", "chunk", "body")
_HEADING_KEYS = ("heading", "section", "header", "title")
_NAME_KEYS = ("source_name", "source", "filename", "file_name", "file", "path", "source_url", "url")
_FRONT_MATTER = re.compile(r"\A(---|\+\+\+)\n(.*?)\n\1\n", re.DOTALL)
_MARKDOWN = MarkdownIt()


@dataclass(frozen=True)
class Document:
    name: str
    headings: tuple[str, ...]
    # Without code, markup and headings.
    prose: str


def read_documents(source: Path) -> list[Document]:
    files = _files_under(source) if source.is_dir() else [source]
    found = list(islice((one for file in files for one in _read(file, source)), MAX_DOCUMENTS))
    if not found:
        raise DesignerError("there is no Markdown, text or JSONL to read here", source)
    return found


def _files_under(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if name[0] != "." and name != "node_modules")
        for file in (Path(parent, name) for name in sorted(names) if name[0] != "."):
            if file.suffix.lower() in _PROSE | _CHUNKS and is_inside(file, folder):
                yield file


def _read(file: Path, source: Path) -> Iterator[Document]:
    suffix = file.suffix.lower()
    if file == source and file.exists() and suffix not in _PROSE | _CHUNKS:
        raise DesignerError("choose a folder of Markdown or text, or a .jsonl file of chunks", file)
    text = read_text(file)
    if suffix in _CHUNKS:
        yield from _from_chunks(text, file)
    elif text.strip():
        yield _parse(file.stem, text)


def _plain(inline: Token) -> str:
    kept = ("text", "code_inline", "softbreak", "hardbreak")
    return "".join(child.content or " " for child in inline.children or () if child.type in kept).strip()


def _parse(name: str, text: str, stated: tuple[str, ...] = ()) -> Document:
    headings, prose = list(stated), list[str]()
    if front := _FRONT_MATTER.match(text):
        headings += re.findall(r"""^title\s*[:=]\s*["']?(.*?)["']?$""", front[2], re.MULTILINE)
        text = text[front.end() :]
    for before, token in pairwise(_MARKDOWN.parse(text[:MAX_CHARACTERS].replace("\N{NO-BREAK SPACE}", " "))):
        if token.type == "inline":
            (headings if before.type == "heading_open" else prose).append(_plain(token))
    return Document(name, tuple(headings), "\n".join(prose))


def _first_text(chunk: dict[str, Any], keys: tuple[str, ...]) -> str:
    places = [place for place in (chunk, chunk.get("metadata")) if isinstance(place, dict)]
    values = (place.get(key) for key in keys for place in places)
    return next((value for value in values if isinstance(value, str) and value.strip()), "")


def _from_chunks(text: str, file: Path) -> Iterator[Document]:
    """The chunks of one source make one document."""
    if text.lstrip().startswith("["):
        raise DesignerError("this is one JSON list; a JSONL file holds one chunk on each line", file)
    chunks: defaultdict[str, list[dict[str, Any]]] = defaultdict(list)
    for line in re.finditer(r"^.*\S.*$", text, re.MULTILINE):
        chunk = parse_json(text, file, line.start(), line.end())
        chunk = chunk if isinstance(chunk, dict) else {"text": chunk}
        chunks[_first_text(chunk, _NAME_KEYS)].append(chunk)
    for name, parts in chunks.items():
        stated = tuple(filter(None, (_first_text(part, _HEADING_KEYS) for part in parts)))
        body = "\n\n".join(_first_text(part, _TEXT_KEYS) for part in parts)
        last = PurePosixPath(name.replace("\\", "/")).name
        yield _parse(re.sub(r"\.[a-z]{2,8}$", "", last, flags=re.IGNORECASE), body, stated)
