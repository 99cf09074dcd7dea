"""Exports a hand-off: builds its files, checks the apps, then writes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from designer.api import checking
from designer.api.arguments import PathLike, Progress, names, no_progress
from designer.api.values import ExportResult


@dataclass(frozen=True)
class PreparedExport:
    """A hand-off that is built but not written, for a caller that runs the check in its own way."""

    out: Path
    apps: tuple[str, ...]
    # Each file's text by its path in `out`.
    files: Mapping[str, str | bytes] = field(repr=False)
    notes: tuple[str, ...] = ()

    def write(self, *, force: bool = False) -> ExportResult:
        from designer.export.handoff import write_handoff

        written = write_handoff(dict(self.files), self.out, force=force)
        return ExportResult(True, self.apps, written.files, written.removed, (*written.notes, *self.notes))


def prepare_export(project: PathLike, out: PathLike, *, apps: Sequence[str] = ()) -> PreparedExport:
    from designer.builder.words import untranslated_notes
    from designer.export.handoff import check_destination, handoff_files, partial_handoff_files
    from designer.project.load import load_designed_project

    loaded, folder = load_designed_project(Path(project)), Path(out)
    check_destination(loaded, folder)
    chosen = [loaded.app(name) for name in names(apps)]
    exported = tuple(app.name for app in chosen or loaded.apps)
    files = partial_handoff_files(loaded, exported, folder) if chosen else handoff_files(loaded)
    return PreparedExport(folder, exported, files, untranslated_notes(loaded, chosen or loaded.apps))


def export(
    project: PathLike,
    out: PathLike,
    *,
    apps: Sequence[str] = (),
    check: bool = True,
    force: bool = False,
    progress: Progress = no_progress,
) -> ExportResult:
    """Writes the hand-off to the folder `out`, unless the check finds errors.

    `force` exports despite errors, and replaces files that are the user's, keeping a copy of each.
    """
    from designer.export.handoff import refuse_users_files

    prepared = prepare_export(project, out, apps=apps)
    if not force:
        refuse_users_files(prepared.files, prepared.out)
    checked = checking.check(project, apps=apps, progress=progress) if check else None
    if checked and not checked.passed and not force:
        return ExportResult(False, prepared.apps, check=checked)
    return replace(prepared.write(force=force), check=checked)
