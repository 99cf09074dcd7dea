"""Opens a project, adds an app to it, and builds one."""

from pathlib import Path

from designer.api.arguments import PathLike
from designer.api.values import AddedApp, App, Project


def open_project(path: PathLike) -> Project:
    """Describes a project, a folder of HTML files, or one HTML file."""
    from designer.project.app_files import fixture_files
    from designer.project.load import load_project

    project = load_project(Path(path))
    apps = tuple(
        App(
            app.name,
            app.title,
            app.template,
            app.path,
            tuple(one.name for one in fixture_files(project, app)),
        )
        for app in project.apps
    )
    return Project(project.path, project.name, apps, project.widths, project.host, project.plain)


def add_app(
    project: PathLike,
    name: str,
    *,
    template: str | None = None,
    data: PathLike | None = None,
    recipe: str | None = None,
    card: PathLike | None = None,
) -> AddedApp:
    """Adds an app for the file `data`, or with the sample data of its template or its `recipe`.

    With `card`, the app is a layout made from that Adaptive Card, and `data` is the card's data.
    The template is by default the one that suits the data, or the one called `name`, or grid.
    """
    from designer.assets.sample_photos import copied_photos
    from designer.base.errors import DesignerError
    from designer.infer import new_app_files, read_sample, suggest_template
    from designer.project.load import load_designed_project
    from designer.project.recipes import find_recipe
    from designer.project.scaffold import DEFAULT_TEMPLATE, app_files, recipe_files, write_app
    from designer.project.templates import template_names

    loaded = load_designed_project(Path(project))
    notes: tuple[str, ...] = ()
    photos: dict[Path, bytes] = {}
    if card is not None:
        from designer.infer.cards import card_app_files

        if recipe is not None or template not in (None, "layout"):
            raise DesignerError("a card becomes a layout of its own, so it takes no template or recipe")
        files, notes = card_app_files(loaded, name, Path(card), None if data is None else Path(data))
    elif recipe is not None:
        if data is not None or template not in (None, "layout"):
            raise DesignerError(
                "a recipe has its own layout and sample data, so it takes no template or data"
            )
        files = recipe_files(loaded.root, name, find_recipe(recipe))
    elif data is None:
        files = app_files(
            loaded.root, name, template or (name if name in template_names() else DEFAULT_TEMPLATE)
        )
    else:
        sample = read_sample(Path(data))
        files = new_app_files(loaded, name, sample, template or suggest_template(sample))
        photos = copied_photos(sample.data, sample.file, loaded.root / "apps" / name)
        notes = sample.notes
    folder = write_app(loaded.root, name, {**files, **photos})
    app = next(app for app in open_project(loaded.root).apps if app.path.samefile(folder))
    return AddedApp(app.name, app.title, app.template, app.path, app.fixtures, notes)


def build(project: PathLike, app: str) -> str:
    """The app's HTML, exactly as it is previewed, checked and exported."""
    from designer.builder.build import build_app
    from designer.project.load import load_project

    loaded = load_project(Path(project))
    return build_app(loaded, loaded.app(app)).html
