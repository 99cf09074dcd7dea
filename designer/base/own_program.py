"""Commands that start this program again. The packaged application has no Python to start."""

import sys
from collections.abc import Callable
from pathlib import Path

PACKAGED = bool(getattr(sys, "frozen", False))
# Read by installers/entry.py.
CALL_OPTION = "--call"
# -P keeps a module in the working directory, which may be a stranger's, from being run.
_PYTHON = [sys.executable, "-P"]


def designer_command(*arguments: str) -> list[str]:
    """`mcp-designer` with these arguments, whatever is on the PATH."""
    if not PACKAGED:
        return [*_PYTHON, "-m", "designer", *arguments]
    # On Windows the window is a second program beside this one.
    return [str(Path(sys.executable).with_stem("mcp-designer")), *arguments]


def function_command(function: Callable[[], object]) -> list[str]:
    """Calls a module's own function in a new process. Further arguments reach it in `sys.argv`."""
    module, name = function.__module__, function.__name__
    if PACKAGED:
        return [sys.executable, CALL_OPTION, f"{module}:{name}"]
    return [*_PYTHON, "-c", f"from {module} import {name}; {name}()"]
