"""Keeps the names in `designer._moved` working, each with a DeprecationWarning."""

import sys
import warnings
from collections.abc import Callable, Mapping, Sequence
from functools import partial, wraps
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from types import FunctionType, ModuleType
from typing import Any

from designer._moved import MEMBERS, MODULES, NAMES

_PREFIX = "designer."
_WITH_OLD_NAMES = {*NAMES, *(place.partition(":")[0] for place in MEMBERS)}


def _warn(old: str, new: str) -> None:
    warnings.warn(f"{old} is now {new}", DeprecationWarning, stacklevel=3)


class _Finder:
    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        module = name.removeprefix(_PREFIX) if name.startswith(_PREFIX) else ""
        if module in MODULES:
            return ModuleSpec(name, _Loader(module))  # type: ignore[arg-type]
        if module in _WITH_OLD_NAMES and (spec := PathFinder.find_spec(name, path)):
            spec.loader = _Loader(module, spec.loader)  # type: ignore[assignment]
            return spec
        return None


class _Loader:
    """With no `real` loader the module is gone, and an empty one forwards to its new place."""

    def __init__(self, module: str, real: Any = None) -> None:
        self._module, self._real = module, real

    def __getattr__(self, name: str) -> Any:
        return getattr(self._real, name)

    def create_module(self, _spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        if self._real:
            self._real.exec_module(module)
        else:
            _warn(module.__name__, _PREFIX + MODULES[self._module])
        vars(module)["__getattr__"] = partial(_old_name, self._module)
        for place, renamed in MEMBERS.items():
            home, _, name = place.partition(":")
            if home == self._module:
                setattr(module, name, _with_old_members(getattr(module, name), renamed))


def _old_name(module: str, name: str) -> Any:
    home = MODULES.get(module, module)
    if new := NAMES.get(module, {}).get(name):
        elsewhere, _, new = new.rpartition(":")
        home = _PREFIX + (elsewhere or home)
        _warn(f"{_PREFIX}{module}.{name}", f"{home}.{new}")
        return getattr(import_module(home), new)
    if home != module and name == "__all__":
        names = [*vars(import_module(_PREFIX + home)), *NAMES.get(module, ())]
        return [one for one in names if not one.startswith("_")]
    if home != module and not name.startswith("__"):
        return getattr(import_module(_PREFIX + home), name)
    raise AttributeError(f"module {_PREFIX + module!r} has no attribute {name!r}")


def _with_old_members(owner: Any, renamed: Mapping[str, str]) -> Any:
    if isinstance(owner, FunctionType):
        return _with_old_keywords(owner, renamed)
    for name, member in list(vars(owner).items()):
        if isinstance(member, FunctionType):
            setattr(owner, name, _with_old_keywords(member, renamed))
    for old, new in renamed.items():
        setattr(owner, old, _old_attribute(f"{owner.__name__}.{old}", new))
    return owner


def _old_attribute(old: str, new: str) -> property:
    def read(self: object) -> Any:
        _warn(old, new)
        return getattr(self, new)

    def write(self: object, value: object) -> None:
        _warn(old, new)
        setattr(self, new, value)

    return property(read, write)


def _with_old_keywords(function: FunctionType, renamed: Mapping[str, str]) -> Callable[..., Any]:
    code = function.__code__
    if set(renamed.values()).isdisjoint(code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]):
        return function

    @wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Any:
        for old in keywords.keys() & renamed.keys():
            _warn(f"The argument {old} of {function.__qualname__}", renamed[old])
            keywords[renamed[old]] = keywords.pop(old)
        return function(*arguments, **keywords)

    return call


def install() -> None:
    sys.meta_path.insert(0, _Finder)
