import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from typer.main import get_command

from designer.cli.main import app, main
from tests.support.needs import ROOT


def imported_by(file):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_every_imported_library_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = [
        line for name, lines in project["optional-dependencies"].items() if name != "dev" for line in lines
    ]
    declared = {canonicalize_name(Requirement(line).name) for line in project["dependencies"] + extras}
    imported = {name for file in (ROOT / "designer").rglob("*.py") for name in imported_by(file)}
    libraries, providers = imported - sys.stdlib_module_names - {"designer"}, packages_distributions()
    assert "typer" in libraries
    assert [
        name
        for name in libraries
        if declared.isdisjoint(map(canonicalize_name, [name, *providers.get(name, [])]))
    ] == []


def commands_in(command, path=""):
    yield path.strip()
    for name, inner in getattr(command, "commands", {}).items():
        yield from commands_in(inner, f"{path} {name}")


@pytest.mark.parametrize("command", list(commands_in(get_command(app))))
def test_help_names_no_python_type(command, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["mcp-designer", *command.split(), "--help"])
    with pytest.raises(SystemExit, match="0"):
        main()
    text = capsys.readouterr().out
    assert "Usage" in text
    assert re.findall(r"<(?:bool|str|int|float|path|file|dir|list)\b|list\[", text) == []
