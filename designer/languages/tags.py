"""The languages of a project, and what is known of each."""

import re
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from designer.base.errors import DesignerError
from designer.base.files import exists
from designer.project.model import PROJECT_FILE, Project
from designer.project.settings_file import SettingsFile
from designer.project.templates import LOCALES

if TYPE_CHECKING:
    from babel import Locale

# The runtime's own words are written in it.
ENGLISH = "en"
# Accented and stretched English, made from the words themselves.
PSEUDO = "en-XA"
_TAG = re.compile(r"([a-z]{2,3})(?:[-_]([a-z]{4}))?(?:[-_]([a-z]{2}|\d{3}))?", re.IGNORECASE | re.ASCII)
_MAX_LANGUAGES = 100


def canonical(tag: object) -> str:
    """`pt_br` gives `pt-BR`."""
    from babel.localedata import exists

    match = _TAG.fullmatch(tag) if isinstance(tag, str) else None
    if not match or not exists(match[1].lower()):
        raise DesignerError(f"{tag!r} is not a language tag. Write one such as de, pt-BR or zh-Hant")
    return "-".join(filter(None, (match[1].lower(), (match[2] or "").title(), (match[3] or "").upper())))


def tag_for(name: str) -> str:
    """From a tag, or from a language's name in English."""
    named = (
        code
        for code, text in locale_of(ENGLISH).languages.items()
        if text.casefold() == name.strip().casefold()
    )
    return canonical(next(named, name.strip()))


def languages_of(project: Project) -> tuple[str, ...]:
    """The first is the one that the project is written in, and that apps fall back on."""
    listed = project.settings.get("languages", [])
    try:
        if not isinstance(listed, list) or len(listed) > _MAX_LANGUAGES:
            raise DesignerError(
                f'languages must be a list of up to {_MAX_LANGUAGES} tags, such as ["en", "de"]'
            )
        return tuple(dict.fromkeys(map(canonical, listed)))
    except DesignerError as error:
        raise SettingsFile(project.root / PROJECT_FILE, project.root).error(
            "languages", error.problem.cause
        ) from None


def with_language(project: Project, tag: str) -> Project:
    """The project as it would be with one more language. One that lists none is taken to be in English."""
    listed = dict.fromkeys([*(languages_of(project) or [ENGLISH]), canonical(tag)])
    return replace(project, settings={**project.settings, "languages": list(listed)})


@cache
def locale_of(tag: str) -> "Locale":
    from babel import Locale, UnknownLocaleError

    try:
        return Locale.parse(tag, sep="-")
    except UnknownLocaleError:
        return Locale(tag.partition("-")[0])


@cache
def script_of(tag: str) -> str:
    """Its ISO 15924 code, such as Latn."""
    from babel.core import get_global, parse_locale

    locale = locale_of(tag)
    return (
        locale.script
        or parse_locale(get_global("likely_subtags").get(locale.language, "en_Latn_US"))[2]
        or "Latn"
    )


def name_of(tag: str) -> str:
    return "Stretched text" if tag == PSEUDO else locale_of(tag).english_name or tag


def catalog_file(root: Path, tag: str) -> Path:
    """Translators' tools write `pt_BR.po`."""
    theirs = root / LOCALES / f"{tag.replace('-', '_')}.po"
    return theirs if exists(theirs) else root / LOCALES / f"{tag}.po"
