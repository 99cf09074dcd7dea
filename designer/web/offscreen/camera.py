"""Takes pictures of the headless board's panes, several in one grab."""

import itertools
import math
import time
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QBuffer, QIODevice, QRect, QSize
from PySide6.QtGui import QColor, QImage, QPainter

from designer.web.preview.board import Board
from designer.web.preview.pane import Pane

if TYPE_CHECKING:
    from designer.check.colours.pixels import Picture

_MAX_VIEW_WIDTH, _MAX_VIEW_HEIGHT = 2560, 2048
# A canvas animates without touching the DOM, so its picture is taken until it holds still.
_STILL_SECONDS, _MAX_STILL_TRIES = 0.1, 15
_ROOM_ABOVE, _ROOM_BESIDE, _MAX_CLOSE_UP = 44, 160, 420
_OUTLINE = "#e11d74"


class Camera:
    def __init__(
        self, board: Board, wait_until: Callable[[Callable[[], object]], None], density: int = 1
    ) -> None:
        """`density` is the number of pixels in a picture for each one of the app's, on any screen."""
        self._board, self._density = board, density
        self._zoom = density / board.view.devicePixelRatioF()
        if self._zoom != 1:
            board.view.setZoomFactor(self._zoom)
        self._wait_until = wait_until
        self._markers = itertools.cycle(range(1, 256))
        self._frozen: list[dict[str, Any]] = []
        board.page_event.connect(self._hear)

    def _hear(self, event: dict[str, Any]) -> None:
        if event["type"] == "frozen":
            self._frozen = event["panes"]

    def portraits(self, panes: Sequence[Pane]) -> list[tuple[QImage, str]]:
        """Each app at its full height with its animations stopped, and its visible text."""
        self._frozen = []
        self._board.bridge.send("freeze", ids=[pane.host for pane in panes])
        self._wait_until(lambda: self._frozen)
        looks = self._frozen
        spans = [(0, look["height"]) for look in looks]
        pictures = self.strips(panes, spans)
        for _ in range(_MAX_STILL_TRIES if any(look["hasCanvas"] for look in looks) else 0):
            until = time.monotonic() + _STILL_SECONDS
            self._wait_until(lambda until=until: time.monotonic() > until)  # type: ignore[misc]
            before, pictures = pictures, self.strips(panes, spans)
            if before == pictures:
                break
        return [(picture, look["text"]) for picture, look in zip(pictures, looks, strict=True)]

    def strips(self, panes: Sequence[Pane], spans: Sequence[tuple[int, int]]) -> list[QImage]:
        """The whole width of each pane as it is now, between its span's top and bottom."""
        span_of = dict(zip(panes, spans, strict=True))
        pictures = []
        for row in _rows(panes):
            top, bottom = min(span_of[pane][0] for pane in row), max(span_of[pane][1] for pane in row)
            sheet, left = self._grab_row(row, top, bottom), 0
            for pane in row:
                (start, end), width = span_of[pane], pane.scene.cell.width
                pictures.append(
                    sheet.copy(*(n * self._density for n in (left, start - top, width, end - start)))
                )
                left += width
        self.stow()
        return pictures

    def close_up(self, pane: Pane, box: Sequence[int], frame_height: int) -> QImage:
        """An element with a line round it, and enough of its neighbours to know where it is."""
        left, top, right, bottom = box
        start = max(top - _ROOM_ABOVE, 0)
        [strip] = self.strips(
            [pane], [(start, min(bottom + _ROOM_ABOVE, start + _MAX_CLOSE_UP, frame_height))]
        )
        with QPainter(strip) as painter:
            for colour, reach in (("white", 5), (_OUTLINE, 4), (_OUTLINE, 3)):
                painter.setPen(QColor(colour))
                outline = QRect(left, top - start, right - left, bottom - top).adjusted(
                    -reach, -reach, reach, reach
                )
                painter.drawRect(outline.intersected(strip.rect().adjusted(0, -5, -1, 5)))
        return strip.copy(
            strip.rect().intersected(
                QRect(left - _ROOM_BESIDE, 0, right - left + 2 * _ROOM_BESIDE, strip.height())
            )
        )

    def stow(self) -> None:
        """Stacks all panes in the corner, where they get animation frames but cost no painting."""
        self._board.bridge.send("expose", ids=[], top=0, marker="")

    def _grab_row(self, row: list[Pane], top: int, bottom: int) -> QImage:
        """The panes side by side, pieced together where they are taller than the view."""
        view, density = self._board.view, self._density
        width, step = (
            sum(pane.scene.cell.width for pane in row),
            min(bottom - top, _MAX_VIEW_HEIGHT // density),
        )
        area = QRect(0, 0, math.ceil(width * self._zoom), math.ceil(step * self._zoom))
        # One more row of pixels holds the marker. Growing only spares the engine most resizes.
        size = area.size() + QSize(0, math.ceil(self._zoom))
        # A multiple of 8 is a whole number of pixels on a display at 125% or 150% too, so the marker is not blurred.
        unit = 1 if density == 1 else 8
        view.resize(
            view.size().expandedTo(
                QSize(*(math.ceil(n / unit) * unit for n in (size.width(), size.height())))
            )
        )
        sheet = QImage(width * density, (bottom - top) * density, QImage.Format.Format_RGB32)
        for start in range(top, bottom, step):
            tile = self._grab_tile([pane.host for pane in row], start, area)
            tile.setDevicePixelRatio(1)
            with QPainter(sheet) as painter:
                painter.drawImage(0, (start - top) * density, tile)
        return sheet

    def _grab_tile(self, ids: list[str], top: int, area: QRect) -> QImage:
        """A grab is stale until the pixel that was painted along with the change shows in it."""
        view = self._board.view
        marker = QColor(next(self._markers), 7, 77)
        self._board.bridge.send("expose", ids=ids, top=top, marker=marker.name())
        # The far corner, so that a picture from before the view grew lacks it too.
        corner = QRect(view.width() - 1, view.height() - 1, 1, 1)
        self._wait_until(lambda: view.grab(corner).toImage().pixelColor(0, 0) == marker)
        return view.grab(area).toImage()


def _rows(panes: Sequence[Pane]) -> Iterator[list[Pane]]:
    row: list[Pane] = []
    for pane in panes:
        if row and sum(other.scene.cell.width for other in [*row, pane]) > _MAX_VIEW_WIDTH:
            yield row
            row = []
        row.append(pane)
    if row:
        yield row


def as_png(image: QImage) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    image.save(buffer, "PNG", 80)  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def as_array(image: QImage) -> "Picture":
    """Rows of red, green and blue."""
    import numpy

    padded = image.convertToFormat(QImage.Format.Format_RGBX8888)
    pixels = numpy.frombuffer(padded.constBits(), numpy.uint8).reshape(padded.height(), padded.width(), 4)
    return pixels[..., :3].copy()
