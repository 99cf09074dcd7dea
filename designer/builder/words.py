"""Every fixed word of a project, found by building its apps."""

from collections.abc import Iterable
from dataclasses import replace

from designer.builder.build import build_app
from designer.languages.finding import in_data
from designer.languages.table import WordTable
from designer.languages.tags import ENGLISH, languages_of, name_of
from designer.languages.words import Word
from designer.project.model import App, Project


def words_of(project: Project, app: App) -> list[Word]:
    """The designer's own come first."""
    alone = replace(project, settings={**project.settings, "languages": [ENGLISH]})
    built = build_app(alone, app)
    labels = in_data(project, app, built.layout) if built.words else []
    listed = {word.text for word in built.words if word.kind == "value"}
    words = [
        *built.words,
        *(Word(text, "value", f"apps/{app.name}/fixtures") for text in labels if text not in listed),
    ]
    return sorted(words, key=lambda word: (word.kind == "runtime", word.kind == "value"))


def untranslated_notes(project: Project, apps: Iterable[App]) -> tuple[str, ...]:
    """A sentence for each language in which some of the apps' fixed words would show as they were written."""
    if len(tags := languages_of(project)) < 2:
        return ()
    words = {app.title: words_of(project, app) for app in apps if not app.plain}
    tables = {title: WordTable(project, tags, found) for title, found in words.items()}
    notes = []
    for tag in tags[1:]:
        if lacking := [title for title, table in tables.items() if table.lacks_fixed_words(tag)]:
            notes.append(f"Some words are not yet in {name_of(tag)}: see {', '.join(lacking)}")
    return tuple(notes)
