"""Shares a check's jobs between this process and further ones, since one browser keeps only one core busy."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field, replace
from queue import SimpleQueue
from threading import Thread
from typing import IO, Any, Protocol

from designer.base.errors import DesignerError
from designer.base.own_program import function_command
from designer.check.context import Context
from designer.check.observation import Browser

Progress = Callable[[int, int], None]
# Told how many cells are done.
CellsDone = Callable[[int], None]
# Each takes several hundred MB.
_MOST_PROCESSES = 4
# Fewer cells than this are done before another browser has started.
_WORTH_A_PROCESS = 16


@dataclass(frozen=True)
class Workers:
    """`open_browser` is called in each further process, so it must be a module's own function."""

    open_browser: Callable[[], AbstractContextManager[Browser]]
    # In all, this one included. By default one for each core.
    processes: int = 0


class Job(Protocol):
    """It is pickled, and gives the same result in any process."""

    @property
    def cells(self) -> int: ...

    def run(self, pool: "WorkerPool", step: CellsDone) -> Any: ...


@dataclass(eq=False)
class _Task:
    job: Job
    # Cancelled when this process takes the job itself.
    outcome: Future[Any] = field(default_factory=Future)
    done: int = 0

    @property
    def is_open(self) -> bool:
        return not (self.outcome.running() or self.outcome.done())


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class WorkerPool:
    """With no workers, it does every job itself. A job may share out smaller ones in its turn."""

    def __init__(self, context: Context, workers: Workers | None = None) -> None:
        self.context, self._workers = context, workers
        self._tasks: list[_Task] = []
        self._queue: SimpleQueue[_Task | None] = SimpleQueue()
        self._children: dict[subprocess.Popen[bytes], Thread] = {}

    def share(self, jobs: Sequence[Job], step: CellsDone) -> list[Any]:
        """The jobs' results. They are begun in their order, so the longest should come first."""
        tasks = [_Task(job) for job in jobs]
        self._tasks += tasks if self._workers else []
        for task in tasks if self._workers or self._children else ():
            self._queue.put(task)

        def tell() -> None:
            step(sum(task.done for task in tasks))

        def run_here(task: _Task) -> Any:
            def advance(count: int) -> None:
                task.done = count
                tell()

            result = task.job.run(self, advance)
            advance(task.job.cells)
            return result

        results = {task: run_here(task) for task in tasks if task.outcome.cancel()}
        taken = [task for task in tasks if task not in results]
        while wait([task.outcome for task in taken], 0.1).not_done:
            tell()
        tell()
        for task in taken:
            # What a process took and did not finish is done here, where its failure can be told.
            results[task] = run_here(task) if task.outcome.exception() else task.outcome.result()
        return [results[task] for task in tasks]

    def start_workers(self) -> None:
        """For when a browser is first needed: a run from the cache is quicker alone."""
        workers, self._workers = self._workers, None
        if workers is None:
            return
        waiting, self._tasks = [task.job.cells for task in self._tasks if task.is_open], []
        usual = min(_cores() - 1, _MOST_PROCESSES - 1, sum(waiting) // _WORTH_A_PROCESS)
        setup = (replace(self.context, browser=None, memo={}), workers.open_browser)
        for _ in range(min(workers.processes - 1 if workers.processes else usual, len(waiting))):
            child = subprocess.Popen(
                function_command(serve),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
            self._children[child] = Thread(target=self._feed, args=(child, setup), daemon=True)
            self._children[child].start()

    def close(self) -> None:
        for child in self._children:
            child.kill()
            self._queue.put(None)
        for thread in self._children.values():
            thread.join()

    def _feed(self, child: "subprocess.Popen[bytes]", setup: object) -> None:
        assert child.stdin and child.stdout
        with suppress(OSError, EOFError, pickle.UnpicklingError), child:
            _send(child.stdin, setup)
            pickle.load(child.stdout)
            while task := self._queue.get():
                if not task.outcome.set_running_or_notify_cancel():
                    continue
                try:
                    _send(child.stdin, task.job)
                    while isinstance(message := pickle.load(child.stdout), int):
                        task.done = message
                except Exception as error:
                    task.outcome.set_exception(error)
                    return
                task.done = task.job.cells
                task.outcome.set_result(message)


def _send(pipe: IO[bytes], message: Any) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def serve() -> None:
    """A further process. It ends when either pipe closes, and so never outlives the check."""
    # Nothing that the engine prints may get into the pipe.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    context, open_browser = pickle.load(sys.stdin.buffer)
    with suppress(EOFError, OSError, DesignerError), open_browser() as browser:
        pool = WorkerPool(replace(context, browser=browser))
        _send(replies, "ready")
        while True:
            job: Job = pickle.load(sys.stdin.buffer)
            _send(replies, job.run(pool, lambda count: _send(replies, count)))
