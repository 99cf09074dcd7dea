"""Ctrl+C during a check or a pull, and the death of one of a check's processes."""

import os
import signal
import subprocess
from contextlib import closing, contextmanager

import psutil
import pytest
from PySide6.QtCore import QTimer

from tests.support.apps import mcp_app, save
from tests.support.command import COMMAND, environment
from tests.support.processes import wait_until_ended
from tests.support.servers import shop_server

CELLS = ["--rule=overflow", "--state=data", "--width=400", "--scheme=light"]
# Enough that the first process is still at work when a slow second one has started.
APPS = "abcdefghijkl"


@pytest.fixture
def ctrl_c_is_heard():
    """A shell has its background jobs ignore it."""
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, usual)


@contextmanager
def shared_check(folder):
    """Gives the command and its further process once both have a browser, and sees that none is left."""
    for name in APPS:
        save(folder, name, mcp_app(f"<div id={name} style='width: 500px'>Wide</div>"))
    command = [COMMAND, "check", folder, *CELLS, "--no-cache", "--jobs=2", "--progress"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, **pipes, encoding="utf-8", env=environment()) as check:
        first = psutil.Process(check.pid)
        helper = next(
            child for line in check.stderr for child in first.children() if is_worker_with_browser(child)
        )
        started = first.children(recursive=True)
        yield check, helper
    wait_until_ended(started)


def is_worker_with_browser(process):
    try:
        return "-P" in process.cmdline() and bool(process.children())
    except psutil.NoSuchProcess:
        return False


def test_the_work_of_a_killed_process_is_done_again(tmp_path):
    with shared_check(tmp_path) as (check, helper):
        helper.kill()
        counts, report = check.stderr.read().split(), check.stdout.read()
    assert (check.returncode, counts[-1]) == (1, f"{len(APPS)}/{len(APPS)}")
    assert [name for name in APPS if f"#{name} makes the page scroll" not in report] == []


def test_ctrl_c_ends_a_check_with_no_report(tmp_path, ctrl_c_is_heard):
    with shared_check(tmp_path) as (check, _):
        check.send_signal(signal.SIGINT)
        assert "Traceback" not in check.stderr.read()
        assert (check.stdout.read(), check.wait()) == ("", 130)


@pytest.mark.skipif(os.name != "posix", reason="uses a pseudo-terminal")
def test_pull_shows_its_steps_and_ctrl_c_leaves_no_server_and_no_file(tmp_path, ctrl_c_is_heard):
    screen, terminal = os.openpty()
    command = [COMMAND, "pull", tmp_path / "out", "--yes", "--", *shop_server()]
    with (
        os.fdopen(screen, encoding="utf-8") as shown,
        subprocess.Popen(command, stderr=terminal, env=environment()) as pull,
    ):
        os.close(terminal)
        assert shown.readline() == "Connecting…\n"
        assert any(line.startswith("Pulling") and "(2 of " in line for line in shown)
        started = psutil.Process(pull.pid).children(recursive=True)
        pull.send_signal(signal.SIGINT)
    assert pull.returncode == 130
    wait_until_ended(started)
    assert not (tmp_path / "out").exists()


def test_ctrl_c_is_not_lost_in_a_slot(qapp, ctrl_c_is_heard):
    from designer.web.offscreen.headless import HeadlessBrowser

    steps = []

    def slot():
        steps.append("begun")
        signal.raise_signal(signal.SIGINT)
        steps.append("finished")

    with closing(HeadlessBrowser()) as browser, pytest.raises(KeyboardInterrupt):
        QTimer.singleShot(0, slot)
        browser.wait_until(lambda: steps)
    assert steps == ["begun", "finished"]
