"""Sees that what a command started has ended."""

import psutil
import pytest

from tests.support.needs import PATIENCE


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def wait_until_ended(processes):
    for _ in range(PATIENCE // 100):
        if all(map(has_ended, processes)):
            return
        psutil.wait_procs(processes, 0.1)
    pytest.fail("a process outlived the command")
