"""The edit behind a text that was rewritten in place."""

from pathlib import Path

from designer.base.errors import DesignerError
from designer.base.files import exists, read_text
from designer.infer.field_edits import rename_field, rename_group
from designer.project.app_edits import set_settings
from designer.project.customise import block_names, customise
from designer.project.fixtures import Fixture
from designer.project.model import MARKUP_FILE, App, Project
from designer.project.templates import load_template
from designer.styling.element import Rewrite
from designer.styling.plain_edits import with_text


def rewrite_text(project: Project, app: App, fixture: Fixture | None, rewrite: Rewrite) -> dict[Path, str]:
    if not app.plain and rewrite.option in load_template(app.template).options:
        return set_settings(project, app, {("options", rewrite.option): rewrite.text})
    if not app.plain and rewrite.field:
        return rename_field(
            project, app, rewrite.field, rewrite.text, rewrite.shown, fixture and fixture.data
        )
    if not app.plain and rewrite.status and "status_labels" in load_template(app.template).options:
        return set_settings(project, app, {("options", "status_labels", rewrite.status): rewrite.text})
    if not app.plain and any(one.get("group") == rewrite.before for one in rewrite.shown or ()):
        return rename_group(
            project, app, rewrite.before, rewrite.text, rewrite.shown, fixture and fixture.data
        )
    markup = app.path if app.plain else app.path / MARKUP_FILE
    if exists(markup) and (text := with_text(read_text(markup, project.root), rewrite.before, rewrite.text)):
        return {markup: text}
    # Words of the template's own: the app takes a copy of the smallest block that has them.
    copies = (customise(project, app, block) for block in ([] if app.plain else block_names(app)))
    texts = [with_text(files[markup], rewrite.before, rewrite.text) for files in copies if files]
    if text := min(filter(None, texts), key=len, default=None):
        return {markup: text}
    raise DesignerError("that text comes from the data or from a script. Change it in the Sample or Code tab")
