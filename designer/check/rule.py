"""What a rule is, and how the rules are found."""

import importlib
import pkgutil
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from designer.base.errors import DesignerError
from designer.builder.built import BuiltApp
from designer.check import rules
from designer.check.findings import Fault
from designer.check.observation import Observation
from designer.project.fixtures import Fixture
from designer.project.model import Project
from designer.project.schema import Schema
from designer.theme.model import Scheme, Theme


@dataclass(frozen=True)
class Rule:
    """A rule fills in the judges that it needs. Only `judge_cell` costs a browser."""

    id: str
    judge_theme: Callable[[Theme, Scheme], Iterable[Fault]] | None = None
    judge_app: Callable[[BuiltApp], Iterable[Fault]] | None = None
    judge_fixture: Callable[[Project, Schema, Fixture], Iterable[Fault]] | None = None
    judge_cell: Callable[[Project, Observation], Iterable[Fault]] | None = None
    # The probes whose results it reads. It is not asked about a cell that lacks them.
    needs: tuple[str, ...] = ()


@cache
def all_rules() -> tuple[Rule, ...]:
    modules = pkgutil.iter_modules(rules.__path__, f"{rules.__name__}.")
    return tuple(importlib.import_module(module.name).RULE for module in modules)


def choose_rules(ids: Sequence[str]) -> tuple[Rule, ...]:
    known = [rule.id for rule in all_rules()]
    if unknown := [name for name in ids if name not in known]:
        raise DesignerError(f"there is no rule named {unknown[0]!r}. The rules are: {', '.join(known)}")
    return tuple(rule for rule in all_rules() if not ids or rule.id in ids)
