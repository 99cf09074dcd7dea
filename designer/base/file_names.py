"""File names that Windows keeps for its devices. They are avoided everywhere, since folders travel."""

import re

# Whatever follows a dot makes no difference.
_DEVICE = re.compile(r"(?:con|conin\$|conout\$|prn|aux|nul|(?:com|lpt)[0-9¹²³])(?= *(?:\.|$))", re.IGNORECASE)


def is_reserved(name: str) -> bool:
    return bool(_DEVICE.match(name))


def unreserved(name: str, word: str = "file") -> str:
    """`con.txt` becomes `con-file.txt`."""
    found = _DEVICE.match(name)
    return f"{found[0]}-{word}{name[found.end() :]}" if found else name
