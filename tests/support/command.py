"""Runs the installed command as a user would."""

import json
import os
import subprocess
import sysconfig
from pathlib import Path

# CI points this at installs made outside the checkout.
COMMAND = os.environ.get("MCP_DESIGNER_COMMAND") or str(Path(sysconfig.get_path("scripts")) / "mcp-designer")


def environment(**more):
    """With no display, and without what the tests' own Qt has set."""
    unwanted = ("QT", "DISPLAY", "WAYLAND_DISPLAY")
    # An install from elsewhere must not find the checkout's code.
    unwanted += ("PYTHONPATH",) if "MCP_DESIGNER_COMMAND" in os.environ else ()
    return {key: value for key, value in os.environ.items() if not key.startswith(unwanted)} | more


def run(*arguments, status=0, cwd=None):
    done = subprocess.run(
        [COMMAND, *map(str, arguments)], capture_output=True, encoding="utf-8", env=environment(), cwd=cwd
    )
    assert done.returncode == status, done.stdout + done.stderr
    assert "Traceback" not in done.stderr
    return done


def check(*arguments, status):
    done = run("check", *arguments, "--format", "json", status=status)
    assert done.stderr == ""
    return json.loads(done.stdout)
