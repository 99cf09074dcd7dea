"""Hears of changes to the files that a preview is made from."""

import os
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from watchdog import events
from watchdog.observers import Observer

from designer.base import bundled
from designer.project.app_files import COMPANION_FOLDERS
from designer.project.model import Project
from designer.project.templates import ASSETS, BLOCKS, LOCALES

_SOURCE_SUFFIXES = {".toml", ".json", ".css", ".js", ".j2", ".html", ".htm", ".po"}
_SOURCE_SUFFIXES |= {
    ".avif",
    ".gif",
    ".jpeg",
    ".jpg",
    ".png",
    ".svg",
    ".webp",
    ".otf",
    ".ttf",
    ".woff",
    ".woff2",
}
# Opens and closes are left out, or each build would set off the next.
_EVENTS: list[type[events.FileSystemEvent]] = [
    events.FileCreatedEvent,
    events.FileModifiedEvent,
    events.FileMovedEvent,
    events.FileDeletedEvent,
    events.DirCreatedEvent,
    events.DirMovedEvent,
    events.DirDeletedEvent,
]


@dataclass(frozen=True)
class FileEvent:
    # Something went away and nothing came: often the first half of a save.
    removal: bool
    # A folder came or went, so the watches must be laid again.
    restructured: bool


@dataclass(frozen=True)
class WatchedPaths:
    """Folders whose own files matter, whole trees that matter, and single files."""

    folders: frozenset[Path] = frozenset()
    trees: frozenset[Path] = frozenset()
    files: frozenset[Path] = frozenset()

    def covers(self, path: Path, is_folder: bool) -> bool:
        if path in self.files or any(
            known.is_relative_to(path) for known in self.folders | self.trees | self.files
        ):
            return True
        if path.name.startswith("."):
            return False
        in_tree = any(path.is_relative_to(tree) for tree in self.trees)
        if is_folder:
            return in_tree
        return path.suffix.lower() in _SOURCE_SUFFIXES and (in_tree or path.parent in self.folders)

    def watches(self) -> dict[Path, bool]:
        """Folder to whether it is watched all the way down. Each one's parent tells when it is replaced."""
        flat = {_nearest_folder(path.parent) for path in self.folders | self.trees | self.files}
        flat |= {folder for folder in self.folders if folder.is_dir()}
        return dict.fromkeys(flat, False) | {tree: True for tree in self.trees if tree.is_dir()}


def _nearest_folder(path: Path) -> Path:
    return next((folder for folder in (path, *path.parents) if folder.is_dir()), path)


def watched_paths(project: Project, siblings: Collection[Path] = ()) -> WatchedPaths:
    """Plain HTML may lie in a home folder, so only the places that it draws on are watched in depth."""
    if project.plain:
        folders = {project.root, *(app.path.parent for app in project.apps[:1])}
        bases = folders | {folder.parent for folder in folders}
        trees = {base / name for base in bases for name in COMPANION_FOLDERS}
    else:
        folders = {project.root}
        trees = {
            bundled.TEMPLATES,
            *(project.root / name for name in ("apps", "theme", BLOCKS, ASSETS, LOCALES)),
        }
    named = (app.data for app in project.apps if app.data)
    return WatchedPaths(frozenset(folders), frozenset(trees), frozenset([*siblings, *named]))


class Watcher(events.FileSystemEventHandler):
    """`changed` is called on a thread of watchdog's."""

    def __init__(self, changed: Callable[[FileEvent], None]) -> None:
        self._changed = changed
        self._paths = WatchedPaths()
        self._observer = Observer()
        self._observer.start()

    def watch(self, paths: WatchedPaths) -> None:
        """Raises OSError, after laying the rest, when the system allows no more watches."""
        self._paths = paths
        self._observer.unschedule_all()
        failure = None
        for folder, recursive in paths.watches().items():
            try:
                with suppress(FileNotFoundError, PermissionError):
                    self._observer.schedule(self, str(folder), recursive=recursive, event_filter=_EVENTS)
            except OSError as error:
                failure = error
        if failure:
            raise failure

    def close(self) -> None:
        self._observer.stop()
        self._observer.join()

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        source, destination = (
            bool(path) and self._paths.covers(Path(os.fsdecode(path)), event.is_directory)
            for path in (event.src_path, event.dest_path)
        )
        if source or destination:
            removal = (
                event.event_type in (events.EVENT_TYPE_DELETED, events.EVENT_TYPE_MOVED) and not destination
            )
            self._changed(FileEvent(removal, restructured=event.is_directory))
