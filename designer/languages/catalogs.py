"""Reads gettext files: the project's, and those that ship with the runtime's own words."""

import gettext
import io
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from designer.base.errors import DesignerError
from designer.base.files import exists, read_text
from designer.languages.tags import catalog_file, locale_of, script_of

if TYPE_CHECKING:
    from babel.messages import Catalog

SHIPPED = Path(__file__).with_name("shipped")
# Sets the label of a value apart from a fixed word that is spelt the same.
VALUE_CONTEXT = "value"
VALUE_NOTE = "The label for a value or a key in the data."


@dataclass(frozen=True)
class Entry:
    # One text, or the forms of a plural in the file's order.
    texts: tuple[str, ...]
    line: int | None = None
    is_plural: bool = False


@dataclass(frozen=True)
class Translations:
    """The entries that are filled in and not marked fuzzy."""

    file: Path
    words: Mapping[str, Entry] = field(default_factory=dict)
    values: Mapping[str, str] = field(default_factory=dict)
    # Which of a plural's forms each of the browser's categories takes.
    forms: Mapping[str, int] = field(default_factory=dict)

    def said(self, entry: Entry) -> str | dict[str, str]:
        if not entry.is_plural or len(set(entry.texts)) == 1:
            return entry.texts[0]
        return {name: entry.texts[min(at, len(entry.texts) - 1)] for name, at in self.forms.items()}


def parse_catalog(text: str, file: Path, tag: str) -> "Catalog":
    from babel.messages.pofile import PoFileError, read_po

    try:
        # Bytes would be decoded as the header says, and tools leave CHARSET there.
        catalog = read_po(io.StringIO(text), locale_of(tag), abort_invalid=True)
    except PoFileError as error:
        raise DesignerError(f"this line is not gettext: {error.line[:80]}", file, error.lineno + 1) from error
    except (ValueError, LookupError) as error:
        raise DesignerError(f"this cannot be read as a gettext file: {error}", file) from error
    catalog.charset = "utf-8"
    return catalog


def own_translations(root: Path, tag: str) -> Translations:
    file = catalog_file(root, tag)
    return _translations(read_text(file, root), file, tag) if exists(file) else Translations(file)


@cache
def shipped_translations(tag: str) -> Translations:
    language = tag.partition("-")[0]
    file = SHIPPED / f"{language}.po"
    if not file.exists() or script_of(tag) != script_of(language):
        return Translations(file)
    return _translations(read_text(file), file, language)


def runtime_words() -> Mapping[str, Entry]:
    """Every shipped file has them all."""
    return shipped_translations("de").words


@lru_cache(maxsize=128)
def _translations(text: str, file: Path, tag: str) -> Translations:
    catalog = parse_catalog(text, file, tag)
    words: dict[str, Entry] = {}
    values: dict[str, str] = {}
    for message in catalog:
        ids = [message.id] if isinstance(message.id, str) else message.id
        texts = (message.string,) if isinstance(message.string, str) else tuple(message.string or ())
        filled = next((one for one in reversed(texts) if one), "")
        if not ids[0] or not filled or message.fuzzy:
            continue
        if message.context == VALUE_CONTEXT:
            values[ids[0]] = filled
            continue
        entry = Entry(tuple(one or filled for one in texts), message.lineno, message.pluralizable)
        words = {**dict.fromkeys(ids[1:], entry), **words} if ids[1:] else words
        words[ids[0]] = entry
        by_hand = not message.locations and not message.auto_comments and "{" not in ids[0]
        is_value = VALUE_NOTE in " ".join(message.auto_comments)
        if is_value or (by_hand and file.parent != SHIPPED and ids[0] not in runtime_words()):
            values.setdefault(ids[0], filled)
    return Translations(file, words, values, plural_forms(catalog, file, tag))


def plural_forms(catalog: "Catalog", file: Path, tag: str) -> dict[str, int]:
    """gettext numbers the forms by a formula, and a browser names them."""
    category = locale_of(tag).plural_form
    examples = {category(count): count for count in (*range(200, 1, -1), 0, 1)}
    if examples.setdefault("other", 2) == 0:
        examples["other"] = 2
    try:
        formula = gettext.c2py(catalog.plural_expr)
        return {name: max(formula(count), 0) for name, count in sorted(examples.items())}
    except (ValueError, ArithmeticError, SyntaxError) as error:
        raise DesignerError(f"the Plural-Forms header cannot be used: {error}", file) from error
