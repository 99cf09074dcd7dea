"""Every fixed word of a project, found by building its apps."""

from dataclasses import replace

from designer.builder.build import build_app
from designer.languages.finding import in_data
from designer.languages.tags import ENGLISH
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
