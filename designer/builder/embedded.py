"""The fonts and translations in an app's page, and the budget that they share with its pictures."""

from collections.abc import Sequence

from designer.assets.font_faces import UsedFont
from designer.assets.fonts import cut_font
from designer.base import bundled
from designer.builder.built import ASSET_BUDGET
from designer.builder.config import inline_json
from designer.builder.scripts import bundle_script
from designer.builder.styles import bundle_styles
from designer.languages.tags import locale_of
from designer.project.model import PROJECT_FILE, Project
from designer.project.settings_file import SettingsFile

_BUDGET_KEY = "asset_budget_kb"


def asset_budget(project: Project) -> int:
    """In bytes."""
    if (size := project.settings.get(_BUDGET_KEY)) is None:
        return ASSET_BUDGET
    if type(size) is not int or size < 0:
        settings = SettingsFile(project.root / PROJECT_FILE, project.root)
        raise settings.error(_BUDGET_KEY, f"{_BUDGET_KEY} must be a whole number, such as 200")
    return size * 1024


def json_element(name: str, value: object) -> str:
    return f'<script type="application/json" id="{name}">{inline_json(value)}</script>'


def right_to_left_styles(tags: Sequence[str]) -> str:
    if all(locale_of(tag).text_direction == "ltr" for tag in tags):
        return ""
    return bundle_styles(bundled.TEMPLATES / "shared/css/right-to-left.css", bundled.TEMPLATES)


def font_elements(project: Project, fonts: Sequence[UsedFont], tags: Sequence[str], text: str) -> str:
    """Hosts refuse a font's `data:` address, but not a FontFace that is made from bytes."""
    if not fonts:
        return ""
    faces = [[font.family, cut_font(font.file, project.root, tags, text), font.descriptors] for font in fonts]
    loader = bundle_script(bundled.TEMPLATES / "shared/js/page/fonts.js", bundled.TEMPLATES)
    return f"{json_element('app-fonts', faces)}<script>{loader.text}</script>"
