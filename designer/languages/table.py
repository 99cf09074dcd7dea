"""An app's words as rows, with a text for each language, and the edits that change one."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from designer.base.errors import DesignerError
from designer.base.json_edit import set_json
from designer.languages.catalogs import own_translations, plural_forms, shipped_translations
from designer.languages.edits import listing_files, read_catalog, translation_files
from designer.languages.tags import ENGLISH
from designer.languages.words import Word, objection, short_names
from designer.layout.model import Layout
from designer.project.model import Project

_CATEGORIES = ("zero", "one", "two", "few", "many", "other")


@dataclass(frozen=True)
class Row:
    word: Word
    # A plural has a row for each form that some language has.
    category: str = ""


class WordTable:
    """The first of `tags` is the language that the project is written in."""

    def __init__(self, project: Project, tags: Sequence[str], words: Iterable[Word]) -> None:
        self._project, self._tags = project, tags
        self._own = {tag: own_translations(project.root, tag) for tag in tags}
        self._forms = {
            tag: own.forms or plural_forms(read_catalog(project, tag), own.file, tag)
            for tag, own in self._own.items()
        }
        used = [name for name in _CATEGORIES if any(name in forms for forms in self._forms.values())]
        # One entry serves a text wherever it is used.
        distinct: dict[tuple[str, bool], Word] = {}
        for word in words:
            distinct.setdefault((word.text, word.kind == "value"), word)
        self.rows = [
            Row(word, name) for word in distinct.values() for name in (used if word.plural else [""])
        ]

    def text(self, row: Row, tag: str) -> str | None:
        """Empty where it is still to be translated, and None for a form that the language lacks."""
        text = self.written(row, tag)
        for written, name in short_names(row.word).items():
            text = text and text.replace(written, name)
        return text

    def lacks_fixed_words(self, tag: str) -> bool:
        """A value from the data, such as a name, may need no translation."""
        return any(row.word.kind != "value" and self.written(row, tag) == "" for row in self.rows)

    def written(self, row: Row, tag: str) -> str | None:
        """With its placeholders in full."""
        word, forms = row.word, self._forms[tag]
        if row.category and row.category not in forms:
            return None
        if word.kind == "value":
            return self._own[tag].values.get(word.text) or (word.text if tag == self._tags[0] else "")
        entry = self._own[tag].words.get(word.text)
        if entry is None and (word.kind == "runtime" or tag != self._tags[0]):
            entry = shipped_translations(tag).words.get(word.text)
        if entry:
            return entry.texts[min(forms[row.category or "other"], len(entry.texts) - 1)]
        is_source = tag.partition("-")[0] == ENGLISH if word.kind == "runtime" else tag == self._tags[0]
        return "" if not is_source else word.text if row.category in ("", "one") else word.plural

    def files(self, row: Row, tag: str, text: str, layout: Layout | None) -> dict[Path, str]:
        word = row.word
        written = {name: placeholder for placeholder, name in short_names(word).items()}
        text = re.sub(r"(?<!\{)\{[\w-]+\}", lambda name: written.get(name[0], name[0]), text)
        if tag == self._tags[0] and layout and word.kind == "layout" and not word.plural:
            return self._reworded(word, text, layout)
        texts = [text]
        if row.category:
            forms = self._forms[tag]
            by_form = {at: self.written(Row(word, name), tag) or "" for name, at in forms.items()}
            by_form[forms[row.category]] = text
            texts = [by_form.get(at, "") for at in range(max(by_form) + 1)]
        return listing_files(self._project, tag) | translation_files(self._project, tag, word, texts)

    def _reworded(self, word: Word, text: str, layout: Layout) -> dict[Path, str]:
        """Changes the layout itself, and takes the translations along."""
        if cause := objection(word, text) or ("" if text.strip() else "a text cannot be empty"):
            raise DesignerError(cause)
        files: dict[Path, str] = {}
        for place in (place for written, place in layout.words if written == word.text):
            files[place.file] = set_json(files.get(place.file, place.text), list(place.keys), text)
        new = replace(word, text=text)
        for tag, own in list(self._own.items())[1:]:
            entry = own.words.get(word.text)
            if entry and text not in own.words and not any(objection(new, one) for one in entry.texts):
                files |= translation_files(self._project, tag, new, entry.texts)
        return files
