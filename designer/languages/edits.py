"""Writes a project's gettext files."""

import io
from collections.abc import Iterable, Sequence
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from designer.base.errors import DesignerError
from designer.base.files import exists, read_text
from designer.languages.catalogs import (
    VALUE_CONTEXT,
    VALUE_NOTE,
    parse_catalog,
    runtime_words,
    shipped_translations,
)
from designer.languages.tags import (
    PSEUDO,
    canonical,
    catalog_file,
    languages_of,
    locale_of,
    name_of,
    with_language,
)
from designer.languages.words import Word, objection
from designer.project.model import PROJECT_FILE, Project

if TYPE_CHECKING:
    from babel.messages import Catalog, Message

RUNTIME_NOTE = "One of the runtime's own words."
MODEL_NOTE = "Model-translated."


def read_catalog(project: Project, tag: str) -> "Catalog":
    from babel.messages import Catalog

    if exists(file := catalog_file(project.root, tag)):
        return parse_catalog(read_text(file, project.root), file, tag)
    about = f"# {name_of(tag)}. Leave what is in {{ }} or {{{{ }}}} as it is."
    made = Catalog(locale_of(tag), header_comment=about, project=project.name, version="1", fuzzy=False)
    made.revision_date, made.last_translator, made.language_team, made.msgid_bugs_address = (
        datetime.now(),
        "",
        "",
        "",
    )
    return made


def catalog_text(catalog: "Catalog") -> str:
    from babel.messages.pofile import write_po

    # babel takes a percent sign or a brace for Python's, and translators' tools would then check them so.
    for message in catalog:
        message.flags -= {"python-format", "python-brace-format"}
    write_po(buffer := io.BytesIO(), catalog, width=0)
    return buffer.getvalue().decode().rstrip("\n") + "\n"


def listing_files(project: Project, tag: str) -> dict[Path, str]:
    from designer.base.toml_edit import set_toml

    if tag in languages_of(project):
        return {}
    file, listed = project.root / PROJECT_FILE, with_language(project, tag).settings["languages"]
    return {file: set_toml(read_text(file, project.root), ["languages"], listed)}


def language_files(project: Project, tag: str, words: Iterable[Word]) -> dict[Path, str]:
    """Lists the language, and brings its file up to date. No translation is lost."""
    files = listing_files(project, tag := canonical(tag))
    if tag == PSEUDO:
        return files
    catalog = read_catalog(project, tag)
    # What was added by hand, such as a value that no sample holds, has no location and stays.
    found_before = [
        message for message in catalog if message.id and (message.locations or message.auto_comments)
    ]
    for message in found_before:
        message.locations = []
    in_use = {id(_entry(catalog, word, tag)) for word in words}
    for message in (one for one in found_before if id(one) not in in_use):
        key = message.id if isinstance(message.id, str) else message.id[0]
        is_translated = any(message.string or "") and MODEL_NOTE not in message.user_comments
        if is_translated and VALUE_NOTE in message.auto_comments:
            continue
        catalog.delete(key, message.context)
        if is_translated:
            catalog.obsolete[key] = message
    return files | {catalog_file(project.root, tag): catalog_text(catalog)}


def translation_files(project: Project, tag: str, word: Word, texts: Sequence[str]) -> dict[Path, str]:
    """`texts` are one translation, or the forms of a plural."""
    if cause := next(filter(None, (objection(word, text) for text in texts)), None):
        raise DesignerError(cause)
    catalog = read_catalog(project, tag)
    message = _entry(catalog, word, tag)
    padded = (*texts, *[texts[-1]] * catalog.num_plurals)[: catalog.num_plurals]
    message.string = padded if message.pluralizable else texts[-1]
    message.flags.discard("fuzzy")
    message.user_comments = [note for note in message.user_comments if note != MODEL_NOTE]
    return {catalog_file(project.root, tag): catalog_text(catalog)}


def context_of(word: Word) -> str | None:
    return VALUE_CONTEXT if word.kind == "value" and word.text in runtime_words() else None


def _entry(catalog: "Catalog", word: Word, tag: str) -> "Message":
    """The word's entry, which is added, or taken back from the obsolete ones, if need be."""
    context = context_of(word)
    message = catalog.get(word.text, context)
    message = message or next((one for one in catalog if one.pluralizable and one.id[1] == word.text), None)
    if message is None:
        shipped = shipped_translations(tag).words.get(word.text) if word.kind == "runtime" else None
        if not context and (earlier := catalog.obsolete.pop(word.text, None)):
            message = catalog.add(
                earlier.id, earlier.string, flags=earlier.flags, user_comments=earlier.user_comments
            )
        elif shipped:
            ids = (word.text, word.text) if shipped.is_plural else word.text
            message = catalog.add(
                ids, shipped.texts if shipped.is_plural else shipped.texts[0], user_comments=[MODEL_NOTE]
            )
        else:
            message = catalog.add(word.text, "", context=context)
    if word.plural and not message.pluralizable:
        message.string = (str(message.string or ""), *[""] * (catalog.num_plurals - 1))
        message.id = (word.text, word.plural)
    if word.source and all(file != word.source for file, _ in message.locations):
        message.locations.append((word.source, 0))
    note = {"value": VALUE_NOTE, "runtime": RUNTIME_NOTE}.get(word.kind)
    if note and note not in message.auto_comments:
        message.auto_comments.append(note)
    return message
