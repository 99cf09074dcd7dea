"""Logos, photos and fonts that are dropped on the window."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QEvent, QMimeData, QObject, Qt, QTimer
from PySide6.QtGui import QDropEvent

from designer.assets import edits
from designer.assets.fonts import FONT_SUFFIXES
from designer.assets.pictures import is_picture
from designer.assets.sample_photos import named_photos
from designer.base.errors import DesignerError
from designer.base.files import read_bytes
from designer.gui.controls.widgets import sentence
from designer.gui.model.layout_editor import Drop
from designer.gui.shell import Shell
from designer.layout.edits.properties import set_property
from designer.layout.edits.tree import Slot
from designer.layout.expressions import ITEM, DataPath


def install(shell: Shell) -> None:
    DroppedAssets(shell)


def _assets_in(dragged: QMimeData) -> list[Path]:
    paths = (Path(url.toLocalFile()) for url in dragged.urls() if url.isLocalFile())
    return [path for path in paths if is_picture(path.name) or path.suffix.lower() in FONT_SUFFIXES]


class DroppedAssets(QObject):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell.window)
        self._shell, self._workspace, self._editor = shell, shell.workspace, shell.workspace.layout
        self._editor.accept_drops(self._read)
        shell.window.installEventFilter(self)

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        """What the canvas does not take: a drop beside it, or on a template's app."""
        if (
            event.type() != QEvent.Type.Drop
            or not isinstance(event, QDropEvent)
            or not self._read(event.mimeData())
        ):
            return False
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        # Afterwards, so that the file manager is not kept waiting.
        QTimer.singleShot(0, self, partial(self._take, _assets_in(event.mimeData()), self._add, None))
        return True

    def _read(self, dragged: QMimeData) -> Drop | None:
        if not (paths := _assets_in(dragged)) or self._workspace.content.project.plain:
            return None
        return Drop(
            paths[0].name if len(paths) == 1 else f"{len(paths)} files",
            partial(self._take, paths, self._add),
            onto={"image": partial(self._take, paths, self._replace)},
        )

    def _take(
        self, paths: Sequence[Path], use_pictures: Callable[[Sequence[Path], Any], None], where: object
    ) -> None:
        pictures = [path for path in paths if is_picture(path.name)]
        try:
            if fonts := [path for path in paths if path not in pictures]:
                self._use_fonts(fonts)
            if pictures:
                use_pictures(pictures, where)
        except DesignerError as error:
            self._shell.notify(sentence(error.problem, paths[0].parent))

    def _use_fonts(self, sources: Sequence[Path]) -> None:
        files, family = edits.font_files(self._workspace.content.project, sources)
        if self._workspace.edits.apply(f"Use the font {family}", files):
            self._shell.notify(f"Every app is now set in {family}.")

    def _sort_out(self, sources: Sequence[Path]) -> tuple[edits.Files, list[str], list[Path]]:
        """Copies of those that the sample data names, the names as it writes them, and the other sources."""
        content, dropped = self._workspace.content, {source.name: source for source in sources}
        photos = named_photos([content.fixture], content.replies)
        named = {name: file for name, file in photos.items() if file.name in dropped}
        copies: edits.Files = {file: read_bytes(dropped[file.name]) for file in named.values()}
        others = [source for source in sources if all(file.name != source.name for file in copies)]
        return copies, list(named), others

    def _add(self, dropped: Sequence[Path], slot: Slot | None) -> None:
        content, (awaited, _, sources) = self._workspace.content, self._sort_out(dropped)
        are_logos = [edits.shape_of(source)[1] for source in sources]
        if content.app is None:
            raise DesignerError("add an app first, and then drop the picture on it")
        repeated = [path for path in self._bound_pictures() if ITEM in path]
        if repeated and len(dropped) > 1 and are_logos != [True]:
            self._use_as_samples(dropped, repeated[0])
            return
        if awaited:
            self._workspace.edits.apply("Add sample photos", awaited)
        if not sources:
            return
        if self._editor.file is None and are_logos == [True]:
            self._workspace.edits.apply(
                "Add logo", edits.header_logo_files(content.project, content.app, sources[0])
            )
        else:
            copies, nodes = edits.image_nodes(content.project, sources)
            is_logo = are_logos == [True]
            if slot is None and is_logo and self._editor.nodes.get("root", {}).get("type") == "stack":
                slot = Slot("root", 0)
            self._editor.insert("Add logo" if is_logo else "Add picture", nodes, slot, copies)

    def _replace(self, sources: Sequence[Path], address: str) -> None:
        if paths := self._bound_pictures(address):
            self._use_as_samples(sources, paths[0])
            return
        files, [node] = edits.image_nodes(self._workspace.content.project, sources[:1])
        self._editor.apply(
            "Replace picture", lambda text: set_property(text, [address], "src", node["src"], ""), files
        )

    def _bound_pictures(self, address: str = "") -> list[DataPath]:
        built = self._workspace.content.built
        reads = built.layout.reads if built and built.layout else []
        return [
            read.path
            for read in reads
            if read.kind == "picture" and read.path[0] == "data" and address in ("", read.place.address)
        ]

    def _use_as_samples(self, sources: Sequence[Path], path: DataPath) -> None:
        if (fixture := self._workspace.content.fixture) is None:
            raise DesignerError("this picture comes from the data, and the app has no sample data yet")
        # Several photos keep the rows that name them, in whatever order they come.
        copies, kept, others = self._sort_out(sources) if len(sources) > 1 else ({}, [], list(sources))
        placed = edits.sample_photo_files(fixture, path, others, kept) if others else {}
        if not self._workspace.edits.apply("Add sample photos", copies | placed):
            return
        if others and not placed:
            self._shell.notify(f"The sample data has no place for {', '.join(one.name for one in others)}.")
        else:
            self._shell.notify("These are now the sample data’s photos. In use, the tool sends its own.")
