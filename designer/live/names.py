"""Turns a name from a server or a document into one that is safe as an app's name on any system."""

import re
import unicodedata
from collections.abc import Iterable

from designer.base.file_names import unreserved
from designer.project.app_files import free_name

_LONGEST = 56


def _marks_in(text: str) -> str:
    return "".join(each for each in set(text) if unicodedata.category(each).startswith("M"))


def safe_name(name: str) -> str:
    # A letter keeps its combining marks, such as the vowels of Hindi, which `\w` leaves out.
    safe = "-".join(re.findall(rf"\w[\w{_marks_in(name)}]*", name))[:_LONGEST].strip("-") or "app"
    return unreserved(safe, "app")


def kebab_name(name: str) -> str:
    return safe_name(re.sub(r"(?<=[a-z])(?=[A-Z])|_", "-", name).lower())


def unused_name(name: str, taken: Iterable[str]) -> str:
    """macOS and Windows see no difference in case."""
    folded = {other.casefold() for other in taken}
    return free_name(name, lambda candidate: candidate.casefold() in folded)
