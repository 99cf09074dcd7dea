"""The directories' rules, each with its source. They are data, in guidelines.toml."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from designer.base.files import read_text
from designer.check.findings import Severity

DIRECTORIES = {"claude": "Claude", "chatgpt": "ChatGPT"}


@dataclass(frozen=True)
class Guideline:
    id: str
    text: str
    source: str
    # Of a finding. None where only a person, or another rule, judges it.
    severity: Severity | None = None
    advice: str = ""
    # The other rules that judge it.
    rules: tuple[str, ...] = ()

    @property
    def is_for_a_person(self) -> bool:
        return not (self.severity or self.rules)


@cache
def guidelines_of(directory: str) -> tuple[Guideline, ...]:
    document = tomllib.loads(read_text(Path(__file__).with_name("guidelines.toml")))
    sources = document.pop("sources").get(directory, {})
    return tuple(
        Guideline(
            name,
            entry["text"],
            "; ".join(cited),
            entry.get("severity"),
            entry.get("advice", ""),
            tuple(entry.get("rules", ())),
        )
        for name, entry in document.items()
        if (cited := [sources[key] for key in entry["sources"] if key in sources])
    )


def for_a_person(directory: str) -> list[dict[str, Any]]:
    return [
        {"guideline": one.id, "text": one.text, "source": one.source}
        for one in guidelines_of(directory)
        if one.is_for_a_person
    ]
