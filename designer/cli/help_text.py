"""Keeps the names of Python's types out of `--help`."""

import re
from typing import Any

from typer.core import TyperArgument, TyperOption


def _value_label(parameter: TyperArgument | TyperOption, ctx: Any) -> str | None:
    """What to type after an option: nothing for a flag, else its placeholder or its choices."""
    if isinstance(parameter, TyperOption) and parameter.metavar:
        return parameter.metavar
    if parameter.type_descriptor.is_choice:
        return re.sub(r"^<(list\[)?|\]?>$", "", parameter.display_type(ctx))
    if isinstance(parameter, TyperOption) and not parameter.is_flag:
        return parameter.name.upper()
    return None


def hide_python_types() -> None:
    # Typer 0.29 prints <bool> and <list[str]>, and has no setting for it.
    for kind in (TyperArgument, TyperOption):
        kind.display_type_rich = _value_label  # type: ignore[method-assign, assignment]
