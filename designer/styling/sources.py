"""Finds the place in a file of a declaration that the browser has named."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from designer.base import bundled
from designer.base.errors import DesignerError
from designer.base.files import exists, read_text, visible
from designer.builder.styles import STYLE_COPY
from designer.project.model import App, Project
from designer.styling.css_text import blocks_in, same_words
from designer.styling.element import Origin

_STYLE_ELEMENT = re.compile(r"<!--.*?-->|<script\b.*?</script|<style\b[^>]*>(.*?)</style", re.I | re.DOTALL)


@dataclass(frozen=True)
class DeclarationSpan:
    """The span of a declaration's value in the whole text of its file."""

    file: Path
    text: str
    name: str
    start: int
    end: int

    @property
    def line(self) -> int:
        return self.text.count("\n", 0, self.start) + 1

    @property
    def place(self) -> str:
        """A template's style.css is named with its folder, to tell it from the app's."""
        is_template = self.file.parent.parent == bundled.TEMPLATES
        return f"{f'{self.file.parent.name}/' * is_template}{self.file.name}:{self.line}"


class AppStyleSheets:
    """An app's style sheets, as they stand now."""

    def __init__(self, project: Project, app: App, siblings: Collection[Path] = ()) -> None:
        if app.plain:
            files = [*sorted(path for path in siblings if path.suffix.lower() == ".css"), app.path]
        else:
            shipped = [
                *visible(bundled.TEMPLATES / "shared", "**/*.css"),
                *visible(bundled.TEMPLATES, f"{app.template}/*.css"),
            ]
            files = [*shipped, app.path / STYLE_COPY, app.path / "style.css"]
        self._texts: dict[Path, str] = {}
        for file in filter(exists, files):
            try:
                self._texts[file] = read_text(
                    file, None if file.is_relative_to(bundled.TEMPLATES) else project.root
                )
            except DesignerError:
                continue

    def _sheets(self) -> Iterator[tuple[Path, int, str]]:
        for file, text in self._texts.items():
            if file.suffix.lower() == ".css":
                yield file, 0, text
            else:
                yield from (
                    (file, found.start(1), found[1]) for found in _STYLE_ELEMENT.finditer(text) if found[1]
                )

    def find(self, origin: Origin | None, names: Sequence[str]) -> DeclarationSpan | None:
        """The last that fits, as in the cascade."""
        if origin is None:
            return None
        if not origin.selector:
            return self._in_attribute(origin.attribute, names)
        found = [
            DeclarationSpan(
                file, self._texts[file], declaration.name, shift + declaration.start, shift + declaration.end
            )
            for file, shift, sheet in self._sheets()
            for block in blocks_in(sheet)
            if len(block.conditions) == len(origin.conditions)
            # The probe names no rule inside these.
            and not any(head.startswith(("@container", "@scope", "@starting-style")) for head in block.within)
            for declaration in block.declarations
            if declaration.name in names
            and same_words(block.head, origin.selector)
            and all(map(same_words, block.conditions, origin.conditions))
        ]
        return found[-1] if found else None

    def _in_attribute(self, attribute: str, names: Sequence[str]) -> DeclarationSpan | None:
        """Only where there is no doubt which element it is."""
        for file, text in self._texts.items():
            places = list(re.finditer(rf"""\bstyle\s*=\s*(["']){re.escape(attribute)}\1""", text))
            if attribute and len(places) == 1:
                shift = places[0].end(1) - len("a{")
                own = [
                    one
                    for block in blocks_in(f"a{{{attribute}}}")
                    for one in block.declarations
                    if one.name in names
                ]
                if own:
                    return DeclarationSpan(
                        file, text, own[-1].name, shift + own[-1].start, shift + own[-1].end
                    )
        return None
