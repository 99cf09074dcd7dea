"""A field of the data, as a drag carries it."""

import json

from PySide6.QtCore import QMimeData

from designer.layout.expressions import DataPath

_FIELD = "application/x-mcp-designer-field"


def field_mime(path: DataPath) -> QMimeData:
    mime = QMimeData()
    mime.setData(_FIELD, json.dumps(path).encode())
    return mime


def dragged_path(mime: QMimeData) -> DataPath:
    return tuple(json.loads(bytes(mime.data(_FIELD).data()))) if mime.hasFormat(_FIELD) else ()
