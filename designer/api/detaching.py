"""Turns a template's app into a layout."""

from pathlib import Path

from designer.api.arguments import PathLike
from designer.api.projects import open_project
from designer.api.values import AddedApp


def detach(project: PathLike, app: str) -> AddedApp:
    """Makes the app a layout that shows the same. The result's `notes` name what it could not carry."""
    from designer.builder.build import build_app
    from designer.builder.built import SIZE_BUDGET, size_text
    from designer.detach import detach_app
    from designer.project.edits import write_files
    from designer.project.load import load_designed_project

    loaded = load_designed_project(Path(project))
    detached = detach_app(loaded, loaded.app(app))
    write_files(detached.files, loaded.root)
    notes, loaded = detached.notes, load_designed_project(loaded.root)
    if (size := build_app(loaded, loaded.app(app)).code_size) > SIZE_BUDGET:
        notes += (
            f"As a layout the app is {size_text(size)}, over the limit of {SIZE_BUDGET // 1024} KB. "
            "Remove a part that you do not need, or give its chart one kind.",
        )
    now = next(one for one in open_project(loaded.root).apps if one.name == app)
    return AddedApp(now.name, now.title, now.template, now.path, now.fixtures, notes)
