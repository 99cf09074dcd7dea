"""A template's style sheet as one readable file, for an app to have as its own."""

from pathlib import Path

from designer.base import bundled
from designer.base.files import exists, read_text
from designer.builder.css_rules import parse_rules
from designer.builder.css_tokens import items_in, tokenize
from designer.builder.styles import STYLE_COPY, imported_file
from designer.project.model import App

_NOTE = "/* This app's own copy of the template's styles. Delete the file to follow the template again. */\n"


def _flat(file: Path, seen: set[Path]) -> str:
    if file in seen:
        return ""
    seen.add(file)
    source = read_text(file, bundled.TEMPLATES)
    tokens = tokenize(source)
    imported, own, copied = [], "", 0
    for item, rule in zip(items_in(tokens, top_level=True), parse_rules(tokens), strict=True):
        if item.semicolon and (part := imported_file(file, rule)):
            text = _flat(part, seen)
            for head in rule.imports[1:]:
                text = f"\n{head} {{{text}}}\n"
            imported.append(text)
            own += source[copied : item.head[0].start]
            copied = item.semicolon.end + source.startswith("\n", item.semicolon.end)
    own = (own + source[copied:]).strip()
    return "".join(imported) + (own and f"\n{own}\n")


def copy_styles(app: App) -> dict[Path, str]:
    copy, original = app.path / STYLE_COPY, bundled.TEMPLATES / app.template / "style.css"
    return {} if exists(copy) else {copy: _NOTE + _flat(original, set())}
