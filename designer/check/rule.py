"""What a rule is, and how the rules are found."""

import importlib
import pkgutil
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import ModuleType

from designer.base.errors import DesignerError
from designer.builder.built import BuiltApp
from designer.check import rules
from designer.check.context import Context
from designer.check.findings import Fault, Finding
from designer.check.observation import Observation
from designer.host.scene import Scene
from designer.project.fixtures import Fixture
from designer.project.model import App
from designer.project.schema import Schema
from designer.theme.model import Scheme, Theme


@dataclass(frozen=True)
class Rule:
    """A rule fills in the judges that it needs. Only `judge_cell` and `judge_cells` cost a browser."""

    id: str
    judge_theme: Callable[[Context, Theme, Scheme], Iterable[Fault]] | None = None
    judge_app: Callable[[BuiltApp], Iterable[Fault]] | None = None
    judge_fixture: Callable[[Context, Schema | None, Fixture], Iterable[Fault]] | None = None
    judge_cell: Callable[[Context, Observation], Iterable[Fault]] | None = None
    # Gets all cells of one app that ran, at least one, and gives each fault its `where`.
    judge_cells: Callable[[Context, Sequence[Observation]], Iterable[Fault]] | None = None
    # The probes whose results it reads. It is not asked about a cell that lacks them.
    needs: tuple[str, ...] = ()
    # Probes that are run for it too, but that it can do without.
    uses: tuple[str, ...] = ()
    # Has the last word on this rule's findings in all apps, cached ones included.
    conclude: Callable[[Context, Sequence[Finding]], Iterable[Finding]] | None = None
    # Whether the cells of the named app are worth measuring for this rule.
    wanted: Callable[[Context, str], bool] = lambda context, app: True
    # Further files on which its verdict on the named app depends.
    reads: Callable[[Context, str], Iterable[Path]] = lambda context, app: ()
    # Whether it also judges what shows after a press, in a cell with steps.
    after_presses: bool = False
    # Gets the scenes of one app before they run, at least one.
    judge_bindings: Callable[[Context, App, Sequence[Scene]], Iterable[Fault]] | None = None
    # How to mend a finding that has no advice of its own. A rule without it is refused.
    advice: str = ""

    @property
    def needs_browser(self) -> bool:
        return bool(self.judge_cell or self.judge_cells)

    def __reduce__(self) -> tuple[Callable[[str], "Rule"], tuple[str]]:
        """Another process is sent its id, since functions do not travel."""
        return _rule_named, (self.id,)


def _rule_named(name: str) -> Rule:
    return choose_rules([name])[0]


def _modules() -> list[ModuleType]:
    found = pkgutil.iter_modules(rules.__path__, f"{rules.__name__}.")
    return [importlib.import_module(module.name) for module in found]


@cache
def all_rules() -> tuple[Rule, ...]:
    found: tuple[Rule, ...] = tuple(module.RULE for module in _modules())
    if silent := [rule.id for rule in found if not rule.advice]:
        raise TypeError(f"the rule {silent[0]} has no advice")
    return found


def what_rules_find() -> dict[str, str]:
    """By id: the first line of the rule's module."""
    return {module.RULE.id: (module.__doc__ or "").partition("\n")[0] for module in _modules()}


def choose_rules(ids: Sequence[str]) -> tuple[Rule, ...]:
    known = [rule.id for rule in all_rules()]
    if unknown := [name for name in ids if name not in known]:
        raise DesignerError(f"there is no rule named {unknown[0]!r}. The rules are: {', '.join(known)}")
    return tuple(rule for rule in all_rules() if not ids or rule.id in ids)
