"""What is inferred for one template."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from designer.infer.fields import Field
from designer.infer.records import Records


@dataclass
class Plan:
    """`lists` and `shown` are what the schema describes."""

    mapping: dict[str, Any] = field(default_factory=dict)
    options: dict[str, Any] = field(default_factory=dict)
    lists: list[tuple[Records, list[Field]]] = field(default_factory=list)
    shown: list[Field] = field(default_factory=list)

    def point(self, records: Records, slot: str, **parts: Field | None) -> None:
        """Sets a list's slot and those of its items' parts."""
        found = {name: part for name, part in parts.items() if part}
        self.mapping |= {slot: records.path} | {name: part.path for name, part in found.items()}
        self.lists.append((records, list(found.values())))

    def list_fields(self, fields: Iterable[Field | None], **extra: Any) -> None:
        """Of the list that was pointed at last."""
        for one in filter(None, fields):
            self.mapping.setdefault("fields", []).append(one.entry() | extra)
            self.lists[-1][1].append(one)
