"""One undo history for every kind of edit, and the edits that are not on disk yet."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from pathlib import Path

from designer.base.errors import DesignerError
from designer.project.app_files import free_path
from designer.project.edits import Contents, Files, encode_like, require_inside, saved_content, write_files

# Steps are dropped, oldest first, once they hold more than this.
_MAX_BYTES = 256 * 1024 * 1024
_DISCARD = "Discard unsaved text"


@dataclass(frozen=True)
class Draft:
    content: bytes
    # What was on disk when the draft began.
    base: bytes | None


@dataclass(frozen=True)
class UndoStep:
    label: str
    before: Contents
    after: Contents
    # Typing changes only the draft, until it is saved.
    typed: bool = False
    # Steps in a row that have the same one are joined.
    run: Hashable = None
    # Folders that were there and empty, which undoing must not take away.
    empty_folders: tuple[Path, ...] = ()


class OutsideChangeError(DesignerError):
    pass


class History:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.drafts: dict[Path, Draft] = {}
        self.done: list[UndoStep] = []
        self.undone: list[UndoStep] = []

    def content(self, path: Path) -> bytes | None:
        return self.drafts[path].content if path in self.drafts else saved_content(path)

    def conflicts(self) -> list[Path]:
        """Files that have changed on disk under a draft."""
        return [
            path
            for path, draft in self.drafts.items()
            if saved_content(path) not in (draft.base, draft.content)
        ]

    def apply(self, label: str, files: Files, *, typed: bool = False, run: Hashable = None) -> None:
        """An edit that cannot be written raises, and is kept as drafts unless it deletes something."""
        require_inside(files, self.root)
        before = {path: self.content(path) for path in files}
        after = {
            path: encode_like(before[path], new) if isinstance(new, str) else new
            for path, new in files.items()
        }
        changed = {path: content for path, content in after.items() if content != before[path]}
        if not changed:
            return
        folders = {folder for path in changed for folder in path.parents if folder.is_relative_to(self.root)}
        empty = tuple(folder for folder in folders if folder.is_dir() and not any(folder.iterdir()))
        step = UndoStep(label, {path: before[path] for path in changed}, changed, typed, run, empty)
        try:
            self._put(changed, as_draft=typed)
        finally:
            if self._holds(changed):
                self._record(step)

    def _holds(self, contents: Contents) -> bool:
        return all(self.content(path) == content for path, content in contents.items())

    def _record(self, step: UndoStep) -> None:
        last = self.done[-1] if self.done and not self.undone else None
        if last and step.run is not None and (last.run, last.after) == (step.run, step.before):
            step = replace(self.done.pop(), after=step.after)
        self.done.append(step)
        self.undone.clear()
        while len(self.done) > 1 and sum(map(_weight, self.done)) > _MAX_BYTES:
            del self.done[0]

    def _put(self, contents: Contents, *, as_draft: bool) -> None:
        keepable = None not in contents.values()
        try:
            if not as_draft:
                self._write(contents)
        except DesignerError:
            if keepable:
                self._keep(contents)
            raise
        if as_draft:
            self._keep(contents)

    def _keep(self, contents: Contents) -> None:
        for path, content in contents.items():
            on_disk = saved_content(path)
            base = self.drafts.pop(path).base if path in self.drafts else on_disk
            if content is not None and content != on_disk:
                self.drafts[path] = Draft(content, base)

    def _write(self, contents: Contents) -> None:
        if clash := next((path for path in self.conflicts() if path in contents), None):
            raise OutsideChangeError("it has changed on disk; choose which version to keep", clash)
        write_files(contents, self.root)
        for path in contents:
            self.drafts.pop(path, None)

    def save(self) -> None:
        self._write({path: draft.content for path, draft in self.drafts.items()})

    def discard(self) -> None:
        before = {path: draft.content for path, draft in self.drafts.items()}
        self.drafts = {}
        self._record(UndoStep(_DISCARD, before, {path: saved_content(path) for path in before}, typed=True))

    def undo(self) -> None:
        step = self.done[-1]
        # Typing that has been saved since is undone on disk. Text that was thrown away comes back as a draft.
        unsaved = step.typed and (step.after.keys() <= self.drafts.keys() or step.label == _DISCARD)
        self._move(step, step.after, step.before, unsaved, self.done, self.undone)
        for folder in step.empty_folders:
            folder.mkdir(parents=True, exist_ok=True)

    def redo(self) -> None:
        step = self.undone[-1]
        self._move(step, step.before, step.after, step.typed, self.undone, self.done)

    def _move(
        self,
        step: UndoStep,
        old: Contents,
        new: Contents,
        as_draft: bool,
        source: list[UndoStep],
        target: list[UndoStep],
    ) -> None:
        for path, content in old.items():
            if self.content(path) != content:
                raise OutsideChangeError("it has been changed outside the designer since", path)
        try:
            self._put(new, as_draft=as_draft)
        finally:
            if self._holds(new):
                source.pop()
                target.append(replace(step, typed=as_draft, run=None))

    def resolve(self, path: Path, *, keep_mine: bool) -> Path | None:
        """Ends a conflict. The other version is saved beside the file, and its path is returned."""
        mine, theirs = self.drafts[path].content, saved_content(path)
        winner, loser, suffix = (mine, theirs, "from-disk") if keep_mine else (theirs, mine, "unsaved")
        copy = free_path(path, suffix)
        contents = {path: winner} | ({} if loser is None else {copy: loser})
        write_files(contents, self.root)
        del self.drafts[path]
        self._record(
            UndoStep(f"Choose a version of {path.name}", {path: theirs, copy: None}, {copy: loser} | contents)
        )
        return None if loser is None else copy


def _weight(step: UndoStep) -> int:
    return sum(len(content or b"") for content in (*step.before.values(), *step.after.values()))
