"""The project's languages as the window uses them."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from designer.base.errors import DesignerError
from designer.gui.model.content import Content
from designer.languages.table import Row, WordTable
from designer.languages.tags import ENGLISH, PSEUDO, languages_of
from designer.languages.words import Word, has_words, plural_parts


def tags_of(content: Content) -> tuple[str, ...]:
    """The window tells of a mistake in the list."""
    with suppress(DesignerError):
        return languages_of(content.project) or (ENGLISH,)
    return (ENGLISH,)


def shown_language(content: Content) -> str:
    locale, tags = content.setting.locale or ENGLISH, tags_of(content)
    alike = (tag for tag in tags if tag.partition("-")[0] == locale.partition("-")[0])
    return locale if locale in (*tags, PSEUDO) else next(alike, tags[0])


@dataclass(frozen=True)
class Translation:
    """One of a layout's texts in a language other than the one that the layout is written in."""

    tag: str
    word: Word

    def text(self, content: Content) -> str:
        """Until it is translated, the layout's own."""
        return _table(content).written(Row(self.word), self.tag) or self.word.text

    def files(self, content: Content, text: str) -> dict[Path, str]:
        return _table(content).files(Row(self.word), self.tag, text, None)


def translation_shown(content: Content, text: str) -> Translation | None:
    """What the canvas shows in place of a layout's text, if anything."""
    tag = shown_language(content)
    if tag in (tags_of(content)[0], PSEUDO) or not has_words(text):
        return None
    if plural_parts(text):
        raise DesignerError("this text changes with a number. Translate each of its forms in Words")
    return Translation(tag, Word(text, "layout"))


def _table(content: Content) -> WordTable:
    return WordTable(content.project, tags_of(content), [])
