"""Ctrl+C during a check, and the death of one of its processes."""

import signal
import subprocess
from contextlib import closing, contextmanager

import psutil
import pytest
from PySide6.QtCore import QTimer

from tests.support.apps import mcp_app, save
from tests.support.command import COMMAND, environment
from tests.support.needs import PATIENCE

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
    for _ in range(PATIENCE // 100):
        if all(map(has_ended, started)):
            return
        psutil.wait_procs(started, 0.1)
    pytest.fail("a process outlived the check")


def is_worker_with_browser(process):
    try:
        return "-P" in process.cmdline() and bool(process.children())
    except psutil.NoSuchProcess:
        return False


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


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
