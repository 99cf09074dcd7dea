from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from designer.base.errors import DesignerError
from designer.cli.options import SchemeName
from designer.cli.outputs import Force, print_notes

if TYPE_CHECKING:
    from designer.theme.importing.plan import Corrections

theme_app = typer.Typer(help="Choose, derive, import or export a project's theme.", no_args_is_help=True)
Folder = Annotated[Path, typer.Argument(metavar="DIR", help="The project.")]


def _root(folder: Path) -> Path:
    from designer.project.load import load_designed_project

    return load_designed_project(folder).root


def _replace_theme(root: Path, files: dict[Path, str]) -> None:
    """A broken theme cannot say which tokens are the designer's own, and a command has no undo."""
    from designer.base.files import read_bytes
    from designer.project.app_files import free_path
    from designer.project.edits import write_files
    from designer.theme.shipped import present_theme

    broken = [] if present_theme(root) else [file for file in files if file.is_file()]
    copies = {free_path(file, "broken"): read_bytes(file, root) for file in broken}
    write_files({**copies, **files}, root)
    if copies:
        kept = ", ".join(copy.name for copy in copies)
        typer.echo(f"The old theme could not be read. Its files are kept as {kept}", err=True)


@theme_app.command("use")
def use(
    folder: Folder,
    name: Annotated[str, typer.Argument(metavar="NAME", help="localbosses, high-contrast or host.")],
) -> None:
    """Take one of the shipped themes. Tokens that you added stay."""
    from designer.theme.shipped import shipped_files

    root = _root(folder)
    _replace_theme(root, shipped_files(root, name))
    typer.echo(f"The theme of {folder} is now {name}")


@theme_app.command("derive")
def derive(
    folder: Folder,
    colour: Annotated[str, typer.Argument(metavar="COLOUR", help="Any CSS colour, or a hex with no #.")],
) -> None:
    """Make every colour of the theme, light and dark, from one brand colour."""
    from designer.project.edits import write_files
    from designer.theme.accent import brand_changes
    from designer.theme.colour import typed_colour
    from designer.theme.derive import derive_files
    from designer.theme.edits import edited
    from designer.theme.palette import verdict
    from designer.theme.token_files import load_theme

    root, brand = _root(folder), typed_colour(colour)
    if brand is None:
        raise DesignerError(f"{colour!r} is not a colour. Give one such as 0a66c2, '#0a66c2' or teal")
    theme = load_theme(root / "theme", root)
    files = derive_files(root, theme, brand)
    write_files(files, root)
    after = edited(theme, files)
    light, dark = after.colours("light")["accent"], after.colours("dark")["accent"]
    typer.echo(f"Derived from {brand.hex}: the accent is {light.hex} in light and {dark.hex} in dark.")
    typer.echo("\n".join([*brand_changes(after, brand), verdict(after)]))


@theme_app.command("scheme")
def default_scheme(
    folder: Folder, scheme: Annotated[SchemeName, typer.Argument(metavar="light|dark", help="The scheme.")]
) -> None:
    """Choose what apps show where the host names no scheme, and what review.html opens in."""
    from designer.project.edits import write_files
    from designer.project.settings_file import scheme_files

    root = _root(folder)
    write_files(scheme_files(root, scheme.value), root)
    typer.echo(f"The default scheme of {folder} is now {scheme.value}")


def _corrections(entries: list[str]) -> "Corrections":
    from designer.theme.model import SCHEMES

    corrections = {}
    for entry in entries:
        role, _, token = (part.strip() for part in entry.partition("="))
        prefix, _, role = role.rpartition(":")
        scheme = next((each for each in SCHEMES if each == prefix), None)
        if not token or (prefix and not scheme):
            raise DesignerError(
                f"--map takes ROLE=TOKEN, dark:ROLE=TOKEN or light:ROLE=TOKEN, and not {entry!r}"
            )
        corrections[scheme, role.removeprefix("--")] = token
    return corrections


@theme_app.command("import")
def import_theme(
    folder: Folder,
    file: Annotated[
        Path,
        typer.Argument(metavar="FILE", help="Design tokens, a resolver, CSS, or a folder of token files."),
    ],
    corrections: Annotated[
        list[str] | None,
        typer.Option(
            "--map",
            metavar="ROLE=TOKEN",
            help="Correct a role: a token, a value or 'derive'. dark:ROLE is for one scheme.",
        ),
    ] = None,
    variant: Annotated[
        str | None, typer.Option(metavar="NAME", help="Which of the file's themes to take.")
    ] = None,
    exact: Annotated[
        bool, typer.Option("--exact", help="Keep the file's colours even where they fail.")
    ] = False,
    every: Annotated[bool, typer.Option("--all", help="Name every token that is left out.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Print the mapping, and write nothing.")] = False,
) -> None:
    """Take a token file or a CSS file as the project's theme, and print how it was mapped."""
    from designer.live.output import printable
    from designer.theme.importing.plan import make_plan
    from designer.theme.importing.reading import open_source
    from designer.theme.importing.report import report_lines
    from designer.theme.shipped import present_theme

    root = _root(folder)
    current = present_theme(root)
    plan = make_plan(open_source(file, current, variant), _corrections(corrections or []), exact=exact)
    files = plan.files(root, current)
    if not dry_run:
        _replace_theme(root, files)
    for line in report_lines(plan, every=every):
        typer.echo(printable(line))
    if plan.rows:
        typer.echo(
            "To correct a role, import again with --map ROLE=TOKEN. --exact moves no colour.", err=True
        )


@theme_app.command("export")
def export(
    folder: Folder,
    out: Annotated[
        Path, typer.Option(metavar="FILE", help="NAME.tokens.json for a token file, NAME.css for CSS.")
    ],
    force: Force = False,
) -> None:
    """Write the theme as one token file, or as CSS."""
    from designer.theme.exporting import export_theme
    from designer.theme.token_files import load_theme

    root = _root(folder)
    print_notes(export_theme(load_theme(root / "theme", root), out, force=force).notes)
    typer.echo(f"Wrote {out}")


def register(app: typer.Typer) -> None:
    app.add_typer(theme_app, name="theme")
