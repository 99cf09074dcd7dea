"""Takes script and editors' notes out of an SVG. As a picture it runs none, but it can be saved and opened."""

from pathlib import Path
from xml.etree import ElementTree

from designer.base.errors import DesignerError

_SVG = "http://www.w3.org/2000/svg"
_XLINK = "{http://www.w3.org/1999/xlink}"
_XML = "{http://www.w3.org/XML/1998/namespace}"
_LEFT_OUT = {"script", "foreignobject", "metadata", "handler", "iframe"}
_MAX_DEPTH = 200


def parse_svg(content: bytes, file: Path) -> ElementTree.Element:
    try:
        root = ElementTree.fromstring(content.lstrip())
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise DesignerError(f"this is not an SVG picture: {error}", file) from error
    if root.tag not in ("svg", f"{{{_SVG}}}svg"):
        raise DesignerError("this is not an SVG picture: it does not start with <svg>", file)
    return root


def without_script(content: bytes, file: Path) -> bytes:
    root = parse_svg(content, file)

    def clean(element: ElementTree.Element, depth: int) -> None:
        if depth > _MAX_DEPTH:
            raise DesignerError(f"an SVG's elements can be nested {_MAX_DEPTH} deep at most", file)
        element.tag = _name(element)
        attributes = {name.removeprefix(_XLINK): value for name, value in element.attrib.items()}
        element.attrib = {name: value for name, value in attributes.items() if _is_kept(name, value)}
        element[:] = filter(_is_drawn, element)
        for child in element:
            clean(child, depth + 1)

    clean(root, 0)
    root.set("xmlns", _SVG)
    return ElementTree.tostring(root, "unicode").encode()


def _name(element: ElementTree.Element) -> str:
    return element.tag.removeprefix(f"{{{_SVG}}}")


def _is_drawn(element: ElementTree.Element) -> bool:
    name, animated = _name(element).lower(), element.get("attributeName", "").lower()
    return not (name[0] == "{" or name in _LEFT_OUT or animated.startswith("on") or animated.endswith("href"))


def _is_kept(name: str, value: str) -> bool:
    if name == "href":
        return value.lstrip().startswith(("#", "data:image/")) and "data:image/svg" not in value
    return not name.lower().startswith(("on", "{")) or name.startswith(_XML)
