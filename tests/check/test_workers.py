"""Real further processes, given jobs that need no browser."""

import os
from contextlib import closing, nullcontext
from dataclasses import dataclass
from pathlib import Path

import pytest

from designer.check.context import Context
from designer.check.running.workers import WorkerPool, Workers
from designer.project.load import load_project


@dataclass
class Waiting:
    """Keeps this process busy until another has begun a job."""

    sign: Path
    until: object
    cells = 1

    def run(self, pool, step):
        pool.start_workers()
        self.until(self.sign.exists, timeout=60_000)
        return ["waited"]


@dataclass
class Signing:
    sign: Path
    dies_unless_in: int = 0
    cells = 2

    def run(self, pool, step):
        step(1)
        self.sign.touch()
        if self.dies_unless_in not in (0, os.getpid()):
            os._exit(1)
        return [os.getpid()]


@dataclass
class Splitting:
    parts: list
    cells = 3

    def run(self, pool, step):
        return pool.share(self.parts, step)


@pytest.mark.parametrize("dies", [False, True])
def test_the_parts_of_one_job_are_shared_and_none_is_lost(project_dir, tmp_path, monkeypatch, qtbot, dies):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]), prepend=os.pathsep)
    sign, steps = tmp_path / "begun", []
    job = Splitting([Waiting(sign, qtbot.waitUntil), Signing(sign, os.getpid() * dies)])
    with closing(WorkerPool(Context(load_project(project_dir)), Workers(nullcontext, 2))) as pool:
        [[first, [process]]] = pool.share([job], steps.append)
    assert (first, process == os.getpid(), steps[-1]) == (["waited"], dies, 3)
