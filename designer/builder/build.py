"""Builds one app."""

import re
from pathlib import Path
from typing import Any, NamedTuple

from markupsafe import Markup

from designer.assets.embedding import Pictures
from designer.assets.font_faces import declared_fonts, named_fonts
from designer.base import bundled
from designer.base.errors import DesignerError
from designer.base.files import exists, read_text
from designer.builder.app_styles import app_sheets
from designer.builder.built import SIZE_BUDGET, AppKind, BuiltApp, Origin, Provenance
from designer.builder.config import (
    checked_mapping,
    config_json,
    features_of,
    inline_json,
    polling_route,
    resolve_options,
    template_of,
)
from designer.builder.embedded import asset_budget, font_elements, json_element, right_to_left_styles
from designer.builder.foreign import read_foreign
from designer.builder.inline_schema import USUAL_ROOM, inline_schema
from designer.builder.layout_parts import layout_api, layout_modules, layout_sheets, layout_texts
from designer.builder.markup import render_markup
from designer.builder.scripts import Script, bundle_script, inline_script
from designer.languages.tags import ENGLISH
from designer.languages.translator import Translator, translations_in
from designer.layout.catalogue import Property
from designer.layout.document import load_layout
from designer.layout.model import Place
from designer.project.model import MARKUP_FILE, App, Project
from designer.project.schema import load_schema
from designer.project.templates import LAYOUT_TEMPLATE


class _Extra(NamedTuple):
    """Shared code that ships only when the app's own script asks for it."""

    cue: re.Pattern[str]
    script: str
    style: str = ""


_SHARED = bundled.TEMPLATES / "shared"
# Tells the chart kit which types an app's own script names.
_QUOTED_WORD = re.compile(r"""["'`]([a-z]{3,12})(?=["'`])""")
# What lets a reader choose a chart's label or series. `breakdown` is the analytics template's.
_PICKING = {"breakdown", "own_script"} | {
    f"chart.{name}" for name in ("filter", "summary", "breakdown", "on_open", "on_click")
}
# What may give a field a format that its layout does not name.
_GUESSING = {"own_script", "facts", "timeline", "pipeline", "calendar", "table.max_columns"}
_EXTRAS = (
    _Extra(re.compile(r"\bApp\b"), "js/page/app-global.js"),
    _Extra(
        re.compile(r"\bApp\.chart\b|\bchart\b[^{}]*\}\s*=\s*App\b"), "js/chart/api.js", "css/chart-kit.css"
    ),
)


def build_app(project: Project, app: App) -> BuiltApp:
    """Always reads the files again; the slow steps are cached by content, never by modification time."""
    if app.problem:
        raise DesignerError(app.problem.cause, app.problem.file, app.problem.line, app.problem.column)
    if not app.plain:
        built = _build_from_template(project, app, USUAL_ROOM)
        # An app that is just too large gives up line breaks and more of its schema, to stay under the limit.
        if 0 <= built.code_size - SIZE_BUDGET < 2 * USUAL_ROOM:
            leaner = (_build_from_template(project, app, room) for room in (USUAL_ROOM // 10, 0))
            return next((lean for lean in leaner if lean.code_size < SIZE_BUDGET), built)
        return built
    return read_foreign(project, app)


def _build_from_template(project: Project, app: App, schema_room: int) -> BuiltApp:
    template = template_of(project, app)
    options = resolve_options(project, app, template)
    script_file, markup_file = app.path / "app.js", app.path / MARKUP_FILE
    own_script, own_markup = (_optional(file, project) for file in (script_file, markup_file))
    pictures, translator = Pictures(project.root), Translator(project, app)
    # A standalone page has no host to name a language.
    translated = bool(translator.tags) and not template.standalone

    def rewrite(value: Any, declared: Property, place: Place) -> Any:
        value = pictures.in_layout(value, declared, place)
        return translator.in_layout(value, declared, place) if translated else value

    layout = load_layout(project, app, rewrite) if template.name == LAYOUT_TEMPLATE else None

    contract = None if template.standalone else load_schema(project, app)
    schema, keywords = inline_schema(contract.document if contract else {}, schema_room)
    foreign_script = own_script + (own_markup if "<script" in own_markup.lower() else "")
    extras = [] if template.standalone else [extra for extra in _EXTRAS if extra.cue.search(foreign_script)]

    features = features_of(template, checked_mapping(project, app), options, keywords)
    features |= {f"script.{word}" for word in _QUOTED_WORD.findall(foreign_script) if _EXTRAS[1] in extras}
    features |= {"own_script"} if foreign_script.strip() and not template.standalone else set()
    modules = [template.folder / "app.js", *(_SHARED / extra.script for extra in extras)]
    files = [template.folder / "style.css", *(_SHARED / extra.style for extra in extras if extra.style)]
    if layout:
        pictures.keep_shapes(layout)
        features |= {"layout", *layout.features, *["state"] * bool(extras)}
        features -= {"basic_layout"} if foreign_script else set()
        features |= set() if features & _GUESSING else {"stated_formats"}
        modules = [*layout_modules(layout), *modules, *[layout_api()] * bool(extras)]
        files += layout_sheets(layout)
    features |= {"lean"} if schema_room < USUAL_ROOM else set()
    features |= {"chart_picks"} if features & _PICKING else set()
    scripts = [bundle_script(modules[0], bundled.TEMPLATES, features, modules[1:])]
    embedded = {"translations": -len(scripts[0].text.encode()) if translated else 0}
    if translated:
        scripts = [bundle_script(modules[0], bundled.TEMPLATES, features | {"languages"}, modules[1:])]
    if own_script.strip():
        scripts.append(inline_script(script_file, pictures.in_script(own_script)))
    reader, linked = None if foreign_script else scripts[0].text, layout.targets("app") if layout else []
    config = config_json(project, app, template, options, schema, reader, linked)
    elements = [f'<script type="application/json" id="app-config">{config}</script>']
    if layout:
        elements.append(json_element("app-layout", layout.program))
    elements += [f"<script>{script.text}</script>" for script in scripts]

    def page(sheets: list[str]) -> str:
        context = {
            "app": {
                "name": app.name,
                "title": app.title,
                "template": template.name,
                "scheme": project.scheme,
            },
            "options": options,
            "views": list(layout.program) if layout else [],
            "styles": Markup("\n".join(f"<style>{sheet}</style>" for sheet in sheets)),
            "scripts": Markup("\n".join(elements)),
        }
        return render_markup(template.name, markup_file, own_markup, context)

    looks = layout.css if layout else ""
    bare = page([])
    wording = bare
    if layout and not foreign_script:
        wording = bare.replace("\n".join(elements), layout_texts(layout, scripts[0].texts))
    tokens, shipped, own = app_sheets(project, app, files, wording + looks, foreign_script)
    words = ""
    if translated:
        mirrored = right_to_left_styles(translator.tags)
        shipped += mirrored
        words = json_element(
            "app-words", translator.table(template, layout, config, bare, scripts[0].text, own_script)
        )
        in_layout = "".join(map(inline_json, translations_in(layout.program))) if layout else ""
        embedded["translations"] += len((scripts[0].text + words + in_layout + mirrored).encode())
    own, fonts = declared_fonts(own, project.root)
    declared = {font.family for font in fonts}
    fonts += (
        font for font in named_fonts([tokens, shipped, own], project.root) if font.family not in declared
    )
    faces = font_elements(project, fonts, translator.tags or [ENGLISH], bare + words)
    embedded["fonts"] = len(faces.encode())
    elements[0] += words + faces
    html = page([tokens, shipped + looks, own])
    origins = _origins(html, scripts, markup_file, own_markup)
    html, embedded["pictures"] = pictures.embed(html)
    return BuiltApp(
        name=app.name,
        html=html,
        source=app.path,
        provenance=Provenance(
            AppKind.DESIGNED_PAGE if template.standalone else AppKind.DESIGNED, foreign_script
        ),
        tool=app.tool,
        polling_route=polling_route(options),
        layout=layout,
        origins=origins,
        embedded=embedded,
        asset_budget=asset_budget(project),
        words=tuple(translator.words),
    )


def _optional(file: Path, project: Project) -> str:
    return read_text(file, project.root) if exists(file) else ""


def _origins(html: str, scripts: list[Script], markup_file: Path, own_markup: str) -> dict[int, Origin]:
    """Scripts are traced by position, and the user's markup by lines that come through unchanged."""
    origins: dict[int, Origin] = {}
    own_lines = [
        (number, line.strip()) for number, line in enumerate(own_markup.split("\n"), 1) if line.strip()
    ]
    whole = {text: number for number, text in reversed(own_lines)}
    for number, line in enumerate(html.split("\n") if own_lines else [], 1):
        text = line.strip()
        if text and (found := whole.get(text) or next((at for at, own in own_lines if text in own), None)):
            origins[number] = (markup_file, found)
    for script in scripts:
        if (offset := html.find(f"<script>{script.text}</script>")) >= 0:
            origins.update(enumerate(script.origins, html.count("\n", 0, offset) + 1))
    return origins
