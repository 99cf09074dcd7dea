"""Runs commands, and weighs a process with all of its children."""

import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import psutil

DESIGNER = (sys.executable, "-m", "designer")
NODE = Path(__file__).parent / "node"


def family(process_id: int | None = None) -> list[psutil.Process]:
    parent = psutil.Process(process_id)
    return [parent, *parent.children(recursive=True)]


def megabytes(process_id: int | None = None) -> float:
    """Shared pages count once, where the system tells how they are shared."""
    total = 0
    with suppress(psutil.NoSuchProcess):
        for process in family(process_id):
            with suppress(psutil.NoSuchProcess):
                memory = process.memory_full_info()
                total += getattr(memory, "pss", memory.uss)
    return total / 2**20


def timed(command: Sequence[object]) -> tuple[float, str]:
    """Milliseconds, and what it printed."""
    start = time.perf_counter()
    done = subprocess.run([*map(str, command)], stdout=subprocess.PIPE, encoding="utf-8")
    if done.returncode > 1:
        raise RuntimeError(f"{command} ended with {done.returncode}")
    return (time.perf_counter() - start) * 1000, done.stdout


def timed_and_weighed(command: Sequence[object]) -> tuple[float, float]:
    """Milliseconds, and the most megabytes seen in a look every second."""
    start, peak = time.perf_counter(), 0.0
    with subprocess.Popen([*map(str, command)], stdout=subprocess.DEVNULL) as child:
        while child.poll() is None:
            peak = max(peak, megabytes(child.pid))
            with suppress(subprocess.TimeoutExpired):
                child.wait(1)
    return (time.perf_counter() - start) * 1000, peak


class Launch(NamedTuple):
    # In milliseconds from starting the process.
    first_pane: float
    all_panes: float
    # Once it is at rest.
    megabytes: float


def launch(kind: str, folder: Path) -> Launch:
    start = time.perf_counter()
    command = [sys.executable, "-m", "benchmarks.launched", kind, str(folder)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as child:
        assert child.stdout
        first, every = ((time.perf_counter() - start) * 1000 for _ in islice(child.stdout, 2))
        return Launch(first, every, float(child.stdout.readline()))
