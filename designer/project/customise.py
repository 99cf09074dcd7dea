"""Copies a block of a template's markup, or all of it, into an app, which then looks as it did."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path

from designer.base import bundled
from designer.base.errors import DesignerError, Problem
from designer.base.files import exists, read_text
from designer.project.model import MARKUP_FILE, App, Project

_TAG = re.compile(r"\{#.*?#\}|\{%[-+]?\s*(?:block\s+(\w+)|(endblock))\b.*?%\}", re.DOTALL)
_EXTENDS = re.compile(r"""\{%[-+]?\s*extends\s+["'](.+?)["']\s*[-+]?%\}""")
_IMPORT = re.compile(r"\{%[-+]?\s*(?:import|from)\s.*?%\}")
_SUPER = re.compile(r"\{\{-?\s*super\(\)\s*-?\}\}")
_WHOLE_PAGE = re.compile(r"<!doctype|<html", re.IGNORECASE)


def _spans(source: str) -> dict[str, tuple[int, int, int, int]]:
    """For each block: where its opening tag starts and ends, and where its closing tag does."""
    spans, unclosed = {}, []
    for tag in _TAG.finditer(source):
        if tag[1]:
            unclosed.append(tag)
        elif tag[2] and unclosed:
            opening = unclosed.pop()
            spans[opening[1]] = (*opening.span(), *tag.span())
    return dict(sorted(spans.items(), key=lambda item: item[1]))


def _overridden(parent: str, child: str) -> str:
    for name, (start, opened, closing, end) in _spans(child).items():
        if span := _spans(parent).get(name):
            body = parent[span[1] : span[2]].strip("\n").join(_SUPER.split(child[opened:closing]))
            parent = f"{parent[: span[0]]}{child[start:opened]}{body}{child[closing:end]}{parent[span[3] :]}"
    return _with_imports(parent, child)


def _with_imports(source: str, other: str) -> str:
    return "".join(f"{line}\n" for line in _IMPORT.findall(other) if line not in source) + source


def _flat(name: str) -> str:
    source = read_text(bundled.TEMPLATES / name, bundled.TEMPLATES)
    return _overridden(_flat(parent[1]), source) if (parent := _EXTENDS.search(source)) else source


def _own(project: Project, app: App) -> str:
    source = read_text(path, project.root) if exists(path := app.path / MARKUP_FILE) else ""
    is_bare = source.strip() and not (_spans(source) or _WHOLE_PAGE.search(source) or _EXTENDS.search(source))
    # Markup outside any block is the footer, and must say so once there are other blocks.
    return f"{{% block footer %}}\n{source.rstrip()}\n{{% endblock %}}\n" if is_bare else source


def block_names(app: App) -> list[str]:
    return list(_spans(_flat(f"{app.template}/{MARKUP_FILE}")))


def copied_blocks(project: Project, app: App) -> Mapping[str, int]:
    """The blocks that the app has already, with their lines."""
    source = _own(project, app)
    return {name: source.count("\n", 0, span[0]) + 1 for name, span in _spans(source).items()}


def misspelt_blocks(project: Project, app: App) -> list[Problem]:
    """Jinja passes over a block that the template lacks, so one that is nearly a block's name is worth a word."""
    source = "" if app.plain else _own(project, app)
    if not source or _WHOLE_PAGE.search(source):
        return []
    spans, known = _spans(source), block_names(app)
    return [
        Problem(f"there is no block {name}. Did you mean {meant}?", app.path / MARKUP_FILE, line)
        for name, line in copied_blocks(project, app).items()
        if name not in known and not any(span[0] < spans[name][0] < span[3] for span in spans.values())
        for meant in get_close_matches(name, known, n=1, cutoff=0.7)
    ]


def is_whole_copy(project: Project, app: App) -> bool:
    return bool(_WHOLE_PAGE.search(_own(project, app)))


def customise(project: Project, app: App, block: str | None = None) -> dict[Path, str]:
    """With no block, the whole page. What the app has overridden already is kept."""
    own, page = _own(project, app), _flat(f"{app.template}/{MARKUP_FILE}")
    if is_whole_copy(project, app) or block in _spans(own):
        return {}
    if block is None:
        if _TAG.sub("", _IMPORT.sub("", _EXTENDS.sub("", _outside_blocks(own)))).strip():
            raise DesignerError("move what stands outside the blocks into one first", app.path / MARKUP_FILE)
        notes = "".join(f"{note}\n" for note in re.findall(r"\{#.*?#\}", _outside_blocks(own), re.DOTALL))
        return {app.path / MARKUP_FILE: notes + _overridden(page, own)}
    if block not in (spans := _spans(page)):
        raise DesignerError(f"there is no block {block!r}. The blocks are: {', '.join(spans)}")
    start, opened, closing, end = spans[block]
    copy = page[start:end] if opened < closing else f"{page[start:opened]}\n{page[closing:end]}"
    return {app.path / MARKUP_FILE: f"{_with_imports(own, page).rstrip()}\n\n{copy}\n".lstrip()}


def _outside_blocks(source: str) -> str:
    kept, at = [], 0
    for start, _, _, end in _spans(source).values():
        kept.append(source[at:start])
        at = max(at, end)
    return "".join(kept) + source[at:]
