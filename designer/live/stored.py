"""The server that a project names in designer.toml, and the user's consent to it, which is kept elsewhere."""

import hashlib
import json
import os
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from designer.base.errors import DesignerError
from designer.base.files import read_text, write_atomically
from designer.base.toml_edit import set_toml
from designer.live.secrets import secrets_in_line, snake_case
from designer.live.target import Target, split_command
from designer.project.app_files import free_name
from designer.project.model import PROJECT_FILE, Project
from designer.project.settings_file import SettingsFile

_REFERENCE = re.compile(r"\$\{([A-Za-z_]\w*)\}", re.ASCII)


def stored_target(project: Project) -> Target | None:
    """With its `${NAME}` references as they are written."""
    if (server := project.settings.get("server")) is None:
        return None
    settings = SettingsFile(project.root / PROJECT_FILE, project.root)
    server = settings.get("server", dict[str, Any]())
    written = server.get("command", [])
    command = split_command(written) if type(written) is str else settings.get("command", list[Any](), server)
    headers, env = (settings.get(key, dict[str, Any](), server) for key in ("headers", "env"))
    if not all(isinstance(word, str) for word in (*command, *headers.values(), *env.values())):
        raise settings.error("server", "the server's command, headers and env must hold text in quotes")
    return Target(tuple(command), settings.get("url", "", server), headers, env, project.root)


def _rewritten(target: Target, change: Callable[[str], str]) -> Target:
    return replace(
        target,
        command=tuple(map(change, target.command)),
        url=change(target.url),
        headers={name: change(value) for name, value in target.headers.items()},
        env={name: change(value) for name, value in target.env.items()},
    )


def expanded(target: Target) -> Target:
    """Each `${NAME}` takes its value from the target's own variables, else from our environment."""
    values = dict(os.environ) | {
        name: text for name, text in target.env.items() if not _REFERENCE.search(text)
    }

    def value_of(reference: re.Match[str]) -> str:
        if reference[1] not in values:
            raise DesignerError(f"{reference[0]} has no value. Type one in its place, or set that variable")
        return values[reference[1]]

    return _rewritten(target, lambda text: _REFERENCE.sub(value_of, text))


def without_secrets(target: Target) -> Target:
    """Every value of a header or a variable, and each secret in the URL or command, becomes a reference."""
    names: dict[str, str] = {}
    for word, secret in secrets_in_line(target):
        if not _REFERENCE.search(secret) and secret not in names:
            free = free_name(_variable(word), lambda name: name.replace("-", "_") in names.values())
            names[secret] = free.replace("-", "_")
    longest_first = "|".join(map(re.escape, sorted(filter(None, names), key=len, reverse=True)))

    def hide(text: str) -> str:
        return re.sub(longest_first, lambda found: f"${{{names[found[0]]}}}", text) if longest_first else text

    def reference(name: str, value: str) -> str:
        scheme = next((word for word in ("Bearer ", "Basic ", "Token ") if value.startswith(word)), "")
        return value if _REFERENCE.fullmatch(value.removeprefix(scheme)) else f"{scheme}${{{name}}}"

    return replace(
        _rewritten(target, hide),
        headers={name: reference(_variable(name), value) for name, value in target.headers.items()},
        env={name: reference(name, value) for name, value in target.env.items()},
    )


def _variable(word: str) -> str:
    return f"MCP_{snake_case(word).upper()}"


def _as_table(target: Target) -> dict[str, Any]:
    parts = {"command": list(target.command), "url": target.url, "headers": target.headers, "env": target.env}
    return {key: value for key, value in parts.items() if value}


def remembering(project: Project, target: Target) -> dict[Path, str]:
    """The edit that stores `target`, less its secrets."""
    file = project.root / PROJECT_FILE
    known = project.settings.get("server")
    own_keys = ("command", "url", "headers", "env")
    others = (
        {key: value for key, value in known.items() if key not in own_keys} if type(known) is dict else {}
    )
    server = _as_table(without_secrets(target)) | others
    return {file: set_toml(read_text(file, project.root), ["server"], server)}


class Consents:
    """A consent is for one server, exactly as it is written, in one folder. Only its hash is kept."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder / "agreed-servers"

    def has(self, project: Project, target: Target) -> bool:
        return self._file(project, target).exists()

    def give(self, project: Project, target: Target) -> None:
        write_atomically(self._file(project, target), "")

    def _file(self, project: Project, target: Target) -> Path:
        subject = json.dumps([str(project.root), _as_table(target)], sort_keys=True)
        return self._folder / hashlib.sha256(subject.encode()).hexdigest()
