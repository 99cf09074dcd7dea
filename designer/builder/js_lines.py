"""Trades exact line numbers for room."""

from dataclasses import replace

from designer.builder.js_syntax import parse
from designer.builder.script_cache import Script

_CONTINUING = (b"{", b"(", b",", b"=>", b";", b"?", b":", b"&&", b"||")
_TEXT = {"string", "string_fragment", "escape_sequence", "template_string"}


def without_needless_breaks(script: Script) -> Script:
    """An error then names the right file, and a line a little before its own."""
    source = script.text.encode()
    root, (first, *others) = parse(source), source.split(b"\n")
    lines, origins, at = [first], [script.origins[0]], len(first)
    for line, origin in zip(others, script.origins[1:], strict=True):
        around = root.descendant_for_byte_range(at, at + 1)
        is_code = around is not None and around.type not in _TEXT
        if is_code and lines[-1].endswith(_CONTINUING) and origin[0] == origins[-1][0]:
            lines[-1] += line
        else:
            lines.append(line)
            origins.append(origin)
        at += 1 + len(line)
    return replace(script, text=b"\n".join(lines).decode(), origins=tuple(origins))
