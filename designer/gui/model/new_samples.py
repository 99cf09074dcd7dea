"""Where data goes that is dropped or pasted on an app."""

import json
from pathlib import Path

from designer.base.files import read_text
from designer.gui.model.content import Content
from designer.project.fixtures import Fixture
from designer.project.model import App
from designer.project.scaffold import new_fixture_path

# What a blank layout starts with.
_BLANK_DATA, _BLANK_TITLE = {"title": "Untitled"}, json.dumps("{{ data.title }}")


def sample_files(content: Content, app: App, sample: Fixture) -> tuple[str, dict[Path, str]]:
    """Its name and its files. It is one more sample, unless the app has only a blank layout's stand-in."""
    from designer.infer.bindings import literal

    blank = content.fixture
    if app.plain or app.template != "layout" or not blank or blank.data != _BLANK_DATA:
        path = new_fixture_path(content.project, app, sample.name)
        return path.stem, {path: sample.text}
    files = {blank.path: sample.text}
    if not (isinstance(sample.data, dict) and "title" in sample.data):
        title = json.dumps(literal(app.title), ensure_ascii=False)
        files[app.layout_file] = read_text(app.layout_file, content.project.root).replace(_BLANK_TITLE, title)
    return blank.name, files
