"""Builds apps that are not in the project yet, in a scratch folder with the project's theme."""

import shutil
import tempfile
from pathlib import Path

from designer.assets.sample_photos import copied_photos
from designer.base.errors import DesignerError
from designer.base.files import read_bytes, visible
from designer.gui.model.content import ContentReader
from designer.gui.model.view import View
from designer.host.scene import Scene
from designer.infer import Sample, new_app_files
from designer.project.edits import Files, write_files
from designer.project.load import load_project
from designer.project.model import DEFAULT_HOST, FORMAT, PROJECT_FILE, Project
from designer.project.recipes import shipped_recipes
from designer.project.scaffold import app_files, recipe_files
from designer.theme.model import Scheme


def draft_files(
    project: Project, name: str, template: str, sample: Sample | None, title: str | None = None
) -> Files:
    """`template` can be a recipe's name."""
    if recipe := next((one for one in shipped_recipes() if one.name == template), None):
        if sample:
            raise DesignerError("a recipe comes with its own sample data. Clear yours, or choose Layout")
        return recipe_files(project.root, name, recipe)
    settings = {"title": title} if title else None
    if sample:
        photos = copied_photos(sample.data, sample.file, project.root / "apps" / name)
        return {**new_app_files(project, name, sample, template, settings=settings), **photos}
    return app_files(project.root, name, template, settings)


class Drafts:
    def __init__(self, project: Project, scheme: Scheme, width: int) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="mcp-designer-")
        self._root, self._scheme, self._width = Path(self._folder.name).resolve(), scheme, width
        theme = (file for file in visible(project.root, "theme/**/*") if file.is_file())
        files = {
            self._root / file.relative_to(project.root): read_bytes(file, project.root) for file in theme
        }
        write_files({**files, self._root / PROJECT_FILE: f"format = {FORMAT}\n"}, self._root)
        self._project = load_project(self._root)

    def scene(self, template: str, sample: Sample | None, title: str | None = None) -> Scene:
        """Raises a DesignerError where the template has no use for the data."""
        # The others stay, since their sample photos are read when they are shown.
        shutil.rmtree(self._root / "apps" / template, ignore_errors=True)
        files = draft_files(self._project, template, template, sample, title)
        wanted = {
            path: text
            for path, text in files.items()
            if path.parent.name != "fixtures" or path.suffix != ".json" or path.stem == "default"
        }
        write_files(wanted, self._root)
        content = ContentReader(self._project).read(View(app=template, host=DEFAULT_HOST))
        if scene := content.scene("data", self._width, self._scheme):
            return scene
        raise DesignerError(content.problems[0].describe(self._root))

    def close(self) -> None:
        self._folder.cleanup()
