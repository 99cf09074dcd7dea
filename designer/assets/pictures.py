"""Turns a picture file into a `data:` address, no larger than it is shown."""

import base64
import io
import warnings
from pathlib import Path
from typing import TYPE_CHECKING

from designer.assets.encoded import encoded
from designer.base.errors import DesignerError
from designer.base.files import read_bytes

if TYPE_CHECKING:
    from PIL.Image import Image

PICTURE_TYPES = {
    ".avif": "image/avif",
    ".gif": "image/gif",
    ".jpeg": "image/jpeg",
    ".jpg": "image/jpeg",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webp": "image/webp",
}
FULL_WIDTH = 800
_FORMATS = ("AVIF", "GIF", "JPEG", "PNG", "WEBP")
_MAX_PIXELS = 120_000_000
# Pixels for each one shown, and the quality. The first that fits is taken.
_STEPS = ((2, 82), (2, 65), (1.5, 60), (1, 60), (1, 35))
_USUAL_BYTES = 45_000


def is_picture(name: str) -> bool:
    return "." + name.rpartition(".")[2].lower() in PICTURE_TYPES and "." in name


def picture_address(
    file: Path, within: Path, width: int = FULL_WIDTH, ratio: float = 0, room: int = _USUAL_BYTES
) -> str:
    """`width` is in CSS pixels, `ratio` is that of a frame which it must cover, and `room` is in bytes."""
    content = read_bytes(file, within)

    def encode() -> str:
        if file.suffix.lower() == ".svg":
            from designer.assets.svg import without_script

            kind, data = "svg+xml", without_script(content, file)
        else:
            kind, data = _resized(content, file, width, ratio, room)
        return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"

    return encoded(content, (file.suffix.lower(), width, ratio, room), encode)


def open_picture(content: bytes, file: Path) -> "Image":
    """Only its header is read yet."""
    from PIL import Image

    Image.init()
    try:
        with warnings.catch_warnings(action="ignore"):
            picture = Image.open(io.BytesIO(content), formats=[one for one in _FORMATS if one in Image.OPEN])
    except Image.DecompressionBombError:
        picture = None
    except (OSError, ValueError):
        raise DesignerError("this is not a PNG, JPEG, WebP, AVIF or GIF picture", file) from None
    if picture is None or picture.width * picture.height > _MAX_PIXELS:
        raise DesignerError(f"a picture is limited to {_MAX_PIXELS // 1_000_000} megapixels", file)
    return picture


def _resized(content: bytes, file: Path, width: int, ratio: float, room: int) -> tuple[str, bytes]:
    source = open_picture(content, file)
    if source.format in ("GIF", "PNG", "WEBP") and getattr(source, "is_animated", False):
        return source.format.lower(), content
    try:
        longest = round(2 * max(width, width / (ratio or 1)))
        source.draft(None, (longest, longest))
        picture = _upright_in_srgb(source)
    except (OSError, ValueError, SyntaxError) as error:
        raise DesignerError(f"the picture is damaged: {error}", file) from error
    shown = max(width, width / ratio * picture.width / picture.height) if ratio else width
    is_drawing = source.format in ("PNG", "GIF") and picture.getcolors(2048) is not None
    for density, quality in _STEPS:
        copy = picture.copy()
        # WebP holds no longer side than this.
        copy.thumbnail((round(shown * density), 16383))
        data = _webp(copy, lossless=True) if is_drawing else b""
        if not data or len(data) > room // 2:
            data = min(filter(None, (data, _webp(copy, quality=quality))), key=len)
        if len(data) <= room:
            break
    return "webp", data


def _upright_in_srgb(source: "Image") -> "Image":
    """The copy has no metadata, so what that said of turning and colour is applied first."""
    from PIL import ImageCms, ImageOps

    picture = ImageOps.exif_transpose(source)
    mode = "RGBA" if picture.has_transparency_data else "RGB"
    if picture.mode.startswith("I"):
        picture = picture.point(lambda level: level / 256)
    if (profile := source.info.get("icc_profile")) and picture.mode in ("RGB", "RGBA", "CMYK"):
        try:
            srgb = ImageCms.createProfile("sRGB")
            return ImageCms.profileToProfile(picture, io.BytesIO(profile), srgb, outputMode=mode) or picture
        except ImageCms.PyCMSError:
            pass  # A browser ignores a broken profile too.
    return picture.convert(mode)


def _webp(picture: "Image", **settings: object) -> bytes:
    picture.info.clear()
    picture.save(buffer := io.BytesIO(), "WEBP", **settings)
    return buffer.getvalue()
