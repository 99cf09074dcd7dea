"""Pictures that sample data names and that lie beside it. They stand in for a server's addresses."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from designer.assets.pictures import is_picture, picture_address
from designer.base.errors import DesignerError
from designer.base.files import is_inside, read_bytes
from designer.project.fixtures import Fixture
from designer.project.replies import Reply

_RELATIVE = re.compile(r"(?:\./)?((?:[^./\\:\0][^/\\:\0]*/)*[^./\\:\0][^/\\:\0]*)")
_MAX_NAME = 200


def texts_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping | list | tuple):
        for member in value.values() if isinstance(value, Mapping) else value:
            yield from texts_in(member)


def named_photos(fixtures: Iterable[Fixture | None], replies: Iterable[Reply] = ()) -> dict[str, Path]:
    """Each name as it is written, with the file that it would be. Hidden and outside files never count."""
    photos: dict[str, Path] = {}
    shared = [reply.data for reply in replies]
    for fixture in filter(None, fixtures):
        folder = fixture.path.parent
        values = [fixture.data, fixture.input, [reply.data for reply in fixture.replies], shared]
        for name in {text for text in texts_in(values) if len(text) < _MAX_NAME and is_picture(text)}:
            if (match := _RELATIVE.fullmatch(unquote(name))) and is_inside(file := folder / match[1], folder):
                photos.setdefault(name, file)
    return dict(sorted(photos.items()))


def copied_photos(data: Any, file: Path | None, app_folder: Path) -> dict[Path, bytes]:
    """Those that lie beside the data's `file`, by their paths among a new app's fixtures."""
    if file is None:
        return {}
    copies = {}
    for photo in named_photos([Fixture(file.stem, file, "", data)]).values():
        with suppress(DesignerError):
            copies[app_folder / "fixtures" / photo.relative_to(file.parent)] = read_bytes(photo, file.parent)
    return copies


def photo_addresses(photos: Mapping[str, Path], room: int) -> dict[str, str]:
    """`data:` addresses of those that can be read, each of about `room` bytes at most."""
    addresses = {}
    for name, file in photos.items():
        with suppress(DesignerError):
            addresses[name] = picture_address(file, file.parent, 400, room=room)
    return addresses


def with_addresses(value: Any, addresses: Mapping[str, str]) -> Any:
    if isinstance(value, dict):
        return {key: with_addresses(member, addresses) for key, member in value.items()}
    if isinstance(value, list):
        return [with_addresses(member, addresses) for member in value]
    return addresses.get(value, value) if isinstance(value, str) else value
