"""What a host's sandbox disables, and where an app's code asks for it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from html.parser import HTMLParser

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser

ADVICE = {
    "confirm()": "A host shows no dialog, so confirm() is always false. Ask inside the page",
    "alert()": "A host shows no dialog, so nobody sees alert(). Show the message in the page",
    "prompt()": "A host shows no dialog, so prompt() is always null. Use a field in the page",
    "print()": "A host ignores print(). Offer the content through ui/download-file",
    "eval": "A host's policy forbids eval and new Function, which throw. Use JSON.parse or plain functions",
    "wasm": "This host's policy forbids WebAssembly. Of the presets, only claude allows it",
    "worker": "This host's policy forbids the worker. Of the presets, only claude allows workers",
    "webgl": "This machine gives the preview no WebGL, so the app's canvas is blank here. A reader's may show it",
    "pop-up": "A host blocks window.open() and links to new windows. Send ui/open-link",
    "clipboard": "A host denies the clipboard unless the app declares the permission clipboardWrite",
    "geolocation": "A host denies the location unless the app declares the permission geolocation",
    "form": "A host blocks the submission of a form. Call preventDefault(), and send a tool call",
}
REMEDIES = {
    **dict.fromkeys(("confirm()", "alert()", "prompt()"), "Use a <dialog>, or a message in the page."),
    "print()": "Offer the content as a file, through ui/download-file.",
    "eval": "Read data with JSON.parse, and compile templates before you ship the app.",
    "wasm": "Use a JavaScript build of the library, or do that work in a tool on the server.",
    "worker": "Do the work in the page, in short steps, or in a tool on the server.",
    "webgl": "Look at the app on a machine with WebGL, and show a message to readers who have none.",
    "pop-up": "Ask the host to open the address, with ui/open-link.",
    "clipboard": "Declare clipboardWrite in the resource's permissions.",
    "geolocation": "Declare geolocation in the resource's permissions.",
    "form": "Call preventDefault() in the submit handler, and send the values in a tool call.",
}
# The permission that a resource may declare to be allowed it.
PERMISSIONS = {"clipboard": "clipboardWrite", "geolocation": "geolocation"}
_GLOBALS = {name: f"{name}()" for name in ("confirm", "alert", "prompt", "print")}
_GLOBALS |= {"eval": "eval", "Function": "eval", "open": "pop-up"}
_CALL = re.compile(
    rf"(?<![\w$.])(?:(?:window|self|globalThis)\.)?({'|'.join(_GLOBALS)})\s*\("
    r"|\bnavigator\.(clipboard|geolocation)\??\.(?:write|writeText|getCurrentPosition|watchPosition)\s*\(".encode()
)
_BINDERS = {"variable_declarator", "function_declaration", "class_declaration", "import_specifier"}
_PARAMETERS = {"formal_parameters", "object_pattern", "array_pattern"}
_MINIFIED_LINE = 500
_LANGUAGE = Language(tree_sitter_javascript.language())


class _Code(HTMLParser):
    """A page's scripts and event attributes, each with the line on which it starts."""

    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[tuple[str, int]] = []
        self._in_script = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        kind = (dict(attrs).get("type") or "module").lower()
        self._in_script = tag == "script" and (kind == "module" or "javascript" in kind)
        self.pieces += [(value, self.getpos()[0]) for name, value in attrs if value and name.startswith("on")]

    def handle_endtag(self, tag: str) -> None:
        self._in_script = False

    def handle_data(self, data: str) -> None:
        if self._in_script:
            self.pieces.append((data, self.getpos()[0]))


@lru_cache(maxsize=4)
def disabled_calls(html: str, foreign: str) -> tuple[tuple[str, int], ...]:
    """Each as a key of ADVICE and a line. Our runtime copes with refusals, so only foreign code is read."""
    if not _CALL.search(html.encode()):
        return ()
    page = _Code()
    page.feed(html)
    page.close()
    pieces = [(code, line) for code, line in page.pieces if not _is_runtime(code, foreign)]
    return tuple((ability, line + row) for code, line in pieces for ability, row in _calls(code.encode()))


def _is_runtime(code: str, foreign: str) -> bool:
    return code.startswith('(()=>{"use strict";') and code not in foreign


def _calls(code: bytes) -> Iterator[tuple[str, int]]:
    matches = list(_CALL.finditer(code))
    root = Parser(_LANGUAGE).parse(code).root_node if matches else None
    for found in matches:
        name = (found[1] or found[2]).decode()
        bracket = root.descendant_for_byte_range(found.end() - 1, found.end()) if root else None
        # Otherwise it is in a string or a comment, or it declares a method of that name.
        if not (root and bracket and bracket.parent and bracket.parent.type == "arguments"):
            continue
        if found[1] and found.start(1) == found.start() and _is_declared(name, code, root):
            continue
        if _GLOBALS.get(name) == "eval" and _is_feature_test(bracket.parent):
            continue
        row = bracket.start_point[0]
        # Libraries try `Function` to learn whether it works, and do without it.
        if name != "Function" or (
            len(code.split(b"\n")[row]) < _MINIFIED_LINE
            and b"return this" not in (bracket.parent.text or b"")
        ):
            yield _GLOBALS.get(name, name), row


def _is_feature_test(arguments: Node) -> bool:
    """Whether the call has only fixed text, and its failure is caught."""
    if any(one.type != "string" and one.text != b"``" for one in arguments.named_children):
        return False
    node = arguments
    while (parent := node.parent) and "function" not in parent.type:
        if parent.child_by_field_name("handler") and node == parent.child_by_field_name("body"):
            return True
        node = parent
    return False


def _is_declared(name: str, code: bytes, root: Node) -> bool:
    """Whether the script gives that name a meaning of its own."""
    for found in re.finditer(rf"(?<![\w$.]){name}\b".encode(), code):
        node = root.descendant_for_byte_range(*found.span())
        if node and (parent := node.parent):
            is_name = node in (parent.child_by_field_name("name"), parent.child_by_field_name("parameter"))
            if parent.type in _PARAMETERS or (is_name and parent.type in {*_BINDERS, "arrow_function"}):
                return True
    return False
