"""How an app misses a guideline."""

from dataclasses import dataclass

from designer.check.findings import Severity
from designer.host.scene import Cell


@dataclass(frozen=True)
class Breach:
    guideline: str
    message: str
    # What tells it from the guideline's other breaches.
    cause: str = ""
    selector: str | None = None
    where: tuple[Cell, ...] = ()
    # In place of the guideline's own, where less is known.
    severity: Severity | None = None
    # Where it was seen in a page.
    device: str = ""
