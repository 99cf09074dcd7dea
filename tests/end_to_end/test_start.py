"""The short way by which the window starts."""

import subprocess
import sys

from typer.main import get_command

from designer.cli.main import app
from designer.cli.start import is_only_a_path

SLOW = {"babel", "coloraide", "jsonschema", "mcp", "numpy", "PIL", "psutil", "pydantic", "tomlkit", "typer"}


def test_no_command_is_taken_for_a_path():
    assert [name for name in get_command(app).commands if is_only_a_path([name])] == []
    assert not is_only_a_path(["--help"])
    assert not is_only_a_path(["http://localhost:5173", "--data", "rows.json"])
    assert is_only_a_path([])
    assert is_only_a_path(["my-project"])


def test_the_window_imports_no_slow_library_that_it_can_do_without():
    code = (
        "import sys, designer.cli.start, designer.gui.launch, designer.gui.window;"
        "designer.gui.shell.panel_modules(); print(*sys.modules)"
    )
    imported = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert SLOW & set(imported.split()) == set()
