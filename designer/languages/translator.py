"""Gathers an app's words while it is built, and gives the runtime their translations."""

import json
import re
from collections.abc import Iterator
from typing import Any

from designer.base.errors import DesignerError
from designer.languages import finding
from designer.languages.catalogs import own_translations, runtime_words, shipped_translations
from designer.languages.tags import ENGLISH, PSEUDO, languages_of, locale_of
from designer.languages.words import Kind, Word, first_value, has_words, objection, plural_parts, stretched
from designer.layout.catalogue import Property
from designer.layout.model import Layout, Place, Translated
from designer.project.model import APP_FILE, App, Project
from designer.project.templates import Template

_LOADING = "Loading {0}…"
_LONE_VALUE = re.compile(r"\{\{\s*([\w.]+)\s*\}\}")
_IN_OWN_SCRIPT = re.compile(r"""\bApp\.t\(\s*(["'`])((?:(?!\1)[^\\$\n])+)\1""")


class Translator:
    def __init__(self, project: Project, app: App) -> None:
        self._project, self._app = project, app
        self.tags = languages_of(project)
        self._own = {tag: own_translations(project.root, tag) for tag in self.tags}
        self.words: dict[Word, None] = {}

    def in_layout(self, value: Any, declared: Property, place: Place) -> Any:
        """A layout's `rewrite`."""
        if isinstance(value, list) and place.keys[-1] == "options":
            # A choice shows a label for each, and keeps it as it was written.
            labels = (each.get("label") if isinstance(each, dict) else each for each in value)
            fixed = (
                text for text in labels if isinstance(text, str) and "{{" not in text and has_words(text)
            )
            self.words |= dict.fromkeys(Word(text, "value", self._source(place)) for text in fixed)
        if not declared.translate or not isinstance(value, str):
            return value
        if lone := _LONE_VALUE.fullmatch(value):
            is_label = place.nodes[-1].get("type") == "badge" or finding.STATUS_KEY.search(lone[1])
            return Translated(value, is_label=True) if is_label else value
        if not has_words(value):
            return value
        one, other, count = plural_parts(value) or (value, "", first_value(value))
        word = Word(one, "layout", self._source(place), other)
        self.words[word] = None
        texts = {tag: said for tag in self.tags if (said := self._translation(word, tag))}
        return Translated(value, texts, count) if texts else value

    def table(
        self,
        template: Template,
        layout: Layout | None,
        config: str,
        markup: str,
        script: str,
        own_script: str,
    ) -> dict[str, Any]:
        """What the runtime is given: each language's words, and where the app's settings hold some."""
        texts = {key for key, option in template.options.items() if option.type == "text"}
        settings = dict(finding.in_config(json.loads(config), texts))
        loading = _LOADING.format(self._app.title)
        fixed = [*settings.values(), *finding.in_markup(markup)]
        fixed += (match[2] for match in _IN_OWN_SCRIPT.finditer(own_script))
        # The bundle holds each word that it can say as it is written.
        fixed += (text for text in runtime_words() if re.search(rf"""["'|]{re.escape(text)}["'|]""", script))
        words = [self._word(_LOADING if text == loading else text) for text in dict.fromkeys(fixed)]
        self.words |= dict.fromkeys(words)
        languages = {}
        for tag in self.tags:
            said = {word.text: text for word in words if (text := self._translation(word, tag))}
            title = said.get(self._app.title, self._app.title)
            said[loading] = str(said.pop(_LOADING, _LOADING)).replace("{0}", str(title))
            languages[tag] = {
                "dir": locale_of(tag).text_direction,
                "words": {text: own for text, own in said.items() if own != text},
                "values": self._values(tag, layout),
            }
        return {"languages": languages, "settings": list(settings)}

    def _source(self, place: Place) -> str:
        return place.file.relative_to(self._project.root).as_posix()

    def _word(self, text: str) -> Word:
        kind: Kind = "runtime" if text in runtime_words() else "app"
        return Word(text, kind, f"apps/{self._app.name}/{APP_FILE}" if kind == "app" else "")

    def _values(self, tag: str, layout: Layout | None) -> dict[str, str]:
        if tag == PSEUDO:
            own = [word.text for word in self.words if word.kind == "value"]
            return {text: stretched(text) for text in own + finding.in_data(self._project, self._app, layout)}
        return {**self._own[self.tags[0]].values, **self._own[tag].values}

    def _translation(self, word: Word, tag: str) -> str | dict[str, str] | None:
        if tag == PSEUDO:
            return (
                {"one": stretched(word.text), "other": stretched(word.plural)}
                if word.plural
                else stretched(word.text)
            )
        stays = word.kind == "runtime" and tag.partition("-")[0] == ENGLISH
        for language in (tag,) if stays else (tag, self.tags[0]):
            for found in (self._own[language], shipped_translations(language)):
                # The designer's own words are theirs in the language that they wrote them in.
                if found is not self._own[language] and word.kind != "runtime" and language == self.tags[0]:
                    continue
                if entry := found.words.get(word.text):
                    if cause := next(filter(None, (objection(word, text) for text in entry.texts)), None):
                        raise DesignerError(cause, found.file, entry.line)
                    return found.said(entry)
        return None


def translations_in(tree: Any) -> Iterator[Any]:
    """The parts of a compiled layout that it would not have in one language."""
    if isinstance(tree, list) and tree[:1] == ["say"]:
        yield tree[2:]
    elif isinstance(tree, list | dict):
        for member in tree.values() if isinstance(tree, dict) else tree:
            yield from translations_in(member)
