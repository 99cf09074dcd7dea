"""Gathers what an app's scenes need beside its HTML and its fixture."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from designer.base.errors import DesignerError
from designer.builder.built import BuiltApp
from designer.host.preset import Preset
from designer.host.resource import resource_of
from designer.host.scene import Cell, Scene
from designer.host.setting import Setting, laid_over, project_setting
from designer.project.fixtures import Fixture
from designer.project.model import App, Project
from designer.project.replies import Reply, load_replies


def replies_file(app: App) -> Path:
    """Holds the replies that serve all of the app's fixtures."""
    return app.path.with_name(f"{app.name}.replies.json") if app.plain else app.path / "replies.json"


def replies_of(project: Project, app: App) -> tuple[Reply, ...]:
    return load_replies(replies_file(app), project.root)


def scene_maker(
    project: Project, app: App, built: BuiltApp, preset: Preset, setting: Setting, chosen: Fixture | None
) -> Callable[[Cell, Fixture | None], Scene]:
    """`chosen` gives its tool input and its replies to the states that have no fixture of their own."""
    if setting.display_mode and setting.display_mode not in preset.display_modes:
        modes = ", ".join(preset.display_modes)
        raise DesignerError(f"the {preset.name} host has no {setting.display_mode} mode. It has: {modes}")
    scene = partial(
        Scene,
        chosen=chosen,
        resource=resource_of(project, app),
        replies=replies_of(project, app),
        setting=laid_over(setting, project_setting(project)),
    )
    return lambda cell, fixture: scene(cell, built, preset, fixture)
