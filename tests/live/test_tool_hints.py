"""Which tools `pull` calls. The app of show-orders calls clear-cart and get-stock as it loads."""

import json
import os
import subprocess

import pytest

from designer.live.tools import Tool
from tests.support.command import COMMAND, environment
from tests.support.servers import shop_server

READS, WRITES = {"readOnlyHint": True}, {"readOnlyHint": False}
ADDS = WRITES | {"destructiveHint": False}


@pytest.mark.parametrize(
    ("hints", "kinds"),
    [
        (None, ["unhinted"]),
        ({"title": "Orders", "readOnlyHint": None}, ["unhinted"]),
        ({"readOnlyHint": "true"}, ["unhinted"]),
        (READS, ["read_only"]),
        (WRITES, ["destructive"]),
        ({"destructiveHint": True}, ["destructive"]),
        (READS | {"destructiveHint": True}, ["destructive"]),
        (ADDS, []),
        ({"destructiveHint": False}, []),
    ],
)
def test_hints_are_read_with_the_defaults_of_mcp(hints, kinds):
    tool = Tool({"name": "t", "annotations": hints})
    assert [kind for kind in ("read_only", "destructive", "unhinted") if getattr(tool, kind)] == kinds


def pull(folder, hints, *options, stdin=subprocess.DEVNULL):
    """The tools that the server ran, and the finished command."""
    (log := folder / "calls").touch()
    done = subprocess.run(
        [COMMAND, "pull", folder / "out", *options, "--", *shop_server()],
        stdin=stdin,
        capture_output=True,
        encoding="utf-8",
        env=environment(CALL_LOG=str(log), SHOP_HINTS=json.dumps(hints)),
    )
    assert done.returncode == 0, done.stderr
    return sorted(log.read_text().split()), done


def test_unattended_a_tool_that_writes_is_left_and_one_with_no_hints_is_named(tmp_path):
    called, done = pull(tmp_path, {"purge-orders": WRITES, "clear-cart": WRITES, "get-stock": ADDS})
    assert called == ["get-stock", "show-orders"]
    assert "whether they change anything: show-orders\n" in done.stdout
    assert "'purge-orders' was not called" in done.stderr and "'clear-cart' was not called" in done.stderr


def test_read_only_holds_for_an_apps_own_calls_and_against_yes(tmp_path):
    called, done = pull(tmp_path, {"show-orders": READS, "purge-orders": ADDS}, "--read-only", "--yes")
    assert called == ["show-orders"]
    assert "'clear-cart' was not called" in done.stderr and "[y/N]" not in done.stderr
    assert (tmp_path / "out/purge-orders.html").exists()


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pseudo-terminal")
@pytest.mark.parametrize(
    ("answer", "wanted"), [(b"y\n", ["clear-cart", "get-stock", "purge-orders", "show-orders"]), (b"\n", [])]
)
def test_at_a_terminal_one_question_covers_all_tools_with_no_hints(tmp_path, answer, wanted):
    keyboard, terminal = os.openpty()
    try:
        # A second question would get a no, and not hang.
        os.write(keyboard, answer + b"n\n" * 5)
        called, done = pull(tmp_path, {"purge-orders": {}, "clear-cart": {}}, stdin=terminal)
    finally:
        os.close(keyboard)
        os.close(terminal)
    assert (called, done.stderr.count("[y/N]")) == (wanted, 1)
