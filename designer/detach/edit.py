"""The edit of an app's files that detaches it."""

import importlib
import importlib.util
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from designer.base.errors import DesignerError
from designer.base.files import exists, read_bytes, read_text
from designer.base.parsing import pretty_json
from designer.builder.config import checked_mapping, resolve_options, template_of
from designer.builder.styles import STYLE_COPY
from designer.detach.frame import layout_of
from designer.detach.source import Parts, Source
from designer.layout.document import compile_layout
from designer.project.app_edits import set_settings
from designer.project.app_files import fixture_files, free_name
from designer.project.customise import copied_blocks, is_whole_copy
from designer.project.edits import Files
from designer.project.fixtures import load_fixture
from designer.project.model import APP_FILE, MARKUP_FILE, App, Project
from designer.project.templates import LAYOUT_FILE, LAYOUT_TEMPLATE, load_template

# In the app's folder. It keeps the files that a layout does not read.
KEPT_FOLDER = "before-detach"
# Options that every template has, and that become nodes.
_DRAWN_OPTIONS = ("title", "actions", "empty_title", "empty_prompt")


@dataclass(frozen=True)
class Detached:
    files: Files
    # Sentences on what the layout does not carry.
    notes: tuple[str, ...]


def detach_app(project: Project, app: App) -> Detached:
    """Writes nothing. The layout has been compiled, so the app builds once the files are written."""
    if app.problem:
        raise DesignerError(app.problem.cause, app.problem.file, app.problem.line, app.problem.column)
    if app.plain or app.template == LAYOUT_TEMPLATE:
        kind = "plain HTML" if app.plain else "a layout already"
        raise DesignerError(f"{app.name} is {kind}. Only a template's app can be detached")
    template = template_of(project, app)
    if template.standalone or not importlib.util.find_spec(module := f"designer.detach.{template.name}"):
        raise DesignerError(f"the {template.name} template cannot become a layout")

    options = resolve_options(project, app, template)
    source = Source(app, options, checked_mapping(project, app), list(_samples(project, app)))
    parts: Parts = importlib.import_module(module).parts(source)
    text = pretty_json(layout_of(source, parts))
    compile_layout(text, app.path / LAYOUT_FILE, project.root)

    staying = {*load_template(LAYOUT_TEMPLATE).options, *parts.kept_options} - set(_DRAWN_OPTIONS)
    changes: dict[tuple[str, ...], Any] = {("template",): LAYOUT_TEMPLATE, ("tool", "name"): app.tool}
    changes |= {("options", key): None for key in app.options if key in template.options.keys() - staying}
    changes |= {("mapping",): None} if "mapping" in app.settings else {}

    kept = app.path / free_name(KEPT_FOLDER, lambda name: (app.path / name).exists())
    files: dict[Path, str | bytes | None] = {}
    unread = dict(_unread_files(project, app))
    for name in (APP_FILE, *unread):
        files |= {kept / name: read_bytes(app.path / name, project.root), app.path / name: None}
    settings = set_settings(project, app, changes)[app.path / APP_FILE]
    for key in template.options.keys() - staying:
        # The comments that a new app has for each option.
        hint = rf"^# {re.escape(template.options[key].label)}(: .*)?\n(# {key} = .*\n)?(\n|\Z)"
        settings = re.sub(hint, "", settings, flags=re.MULTILINE)
    files |= {app.path / APP_FILE: f"{settings.rstrip()}\n", app.path / LAYOUT_FILE: text}
    notes = [f"{what} not carried over. The file is now {kept.name}/{name}." for name, what in unread.items()]
    return Detached(files, (*source.notes, *notes, *_own_code_notes(project, app)))


def _samples(project: Project, app: App) -> Iterator[Any]:
    """Stress fixtures are made to be unlike the real data, and a broken fixture tells nothing."""
    for file in fixture_files(project, app):
        try:
            if not file.name.startswith("stress-") and not (fixture := load_fixture(file)).is_error:
                yield fixture.data
        except DesignerError:
            continue


def _unread_files(project: Project, app: App) -> Iterator[tuple[str, str]]:
    """Each file that would spoil a layout, with the start of a sentence on what it held."""
    if exists(app.path / MARKUP_FILE):
        blocks = list(copied_blocks(project, app))
        markup = read_text(app.path / MARKUP_FILE, project.root)
        if is_whole_copy(project, app):
            yield MARKUP_FILE, "Your copy of the template's page is"
        # A layout's page has a head and a footer too, but not the template's options.
        elif set(blocks) - {"head", "footer"} or "options" in markup or "extends" in markup:
            yield MARKUP_FILE, f"Your overridden blocks ({', '.join(blocks)}) are"
    if exists(app.path / STYLE_COPY):
        yield STYLE_COPY, "Your copy of the template's style sheet is"
    if exists(app.path / LAYOUT_FILE):
        yield LAYOUT_FILE, "The layout that was there before is"


def _own_code_notes(project: Project, app: App) -> Iterator[str]:
    for name in ("style.css", "app.js"):
        text = read_text(app.path / name, project.root) if exists(app.path / name) else ""
        gone = ("#title", "#subtitle", "#actions", ".header", ".actions", ".refresh", ".metrics", ".activity")
        if named := [selector for selector in gone if selector in text]:
            yield f"{name} still applies, but names {', '.join(named)}, which the layout draws with other nodes."
