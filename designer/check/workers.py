"""Shares a check's apps between this process and further ones, since one browser keeps only one core busy."""

import os
import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, replace
from threading import Thread
from typing import IO, Any

from designer.base.errors import DesignerError, Problem
from designer.check.cache import Cache
from designer.check.cells import AppOutline
from designer.check.context import Context
from designer.check.findings import Report
from designer.check.observation import Browser
from designer.check.one_app import check_app
from designer.check.rule import Rule, choose_rules

Progress = Callable[[int, int], None]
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


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class SharedCheck:
    def __init__(
        self, context: Context, rules: Sequence[Rule], cache: Cache | None, progress: Progress
    ) -> None:
        self._context, self._rules, self._cache, self._progress = context, rules, cache, progress
        self._waiting: deque[AppOutline] = deque()
        self._results: dict[str, Report | Problem] = {}
        self._done: dict[str, int] = {}
        self._total = 0
        self._children: dict[subprocess.Popen[bytes], Thread] = {}
        self._taken: dict[subprocess.Popen[bytes], str] = {}
        self._workers: Workers | None = None

    def run(self, apps: Sequence[AppOutline], workers: Workers | None) -> dict[str, Report | Problem]:
        # The largest go first, so that the processes end together.
        self._waiting = deque(sorted(apps, key=lambda app: -len(app.cells)))
        self._done = {app.app.name: 0 for app in apps}
        self._total, self._workers = sum(len(app.cells) for app in apps), workers
        try:
            while app := self._next():
                self._check_here(app)
            for child, thread in self._children.items():
                while child in self._taken and thread.is_alive():
                    thread.join(0.1)
                    self._tell()
        finally:
            for child, thread in self._children.items():
                child.kill()
                thread.join()
        # What a process took and did not finish is done here, where its failure can be told.
        for app in apps:
            if app.app.name not in self._results:
                self._check_here(app)
        self._tell()
        return {app.app.name: self._results[app.app.name] for app in apps}

    def _next(self) -> AppOutline | None:
        with suppress(IndexError):
            return self._waiting.popleft()
        return None

    def _tell(self) -> None:
        self._progress(sum(self._done.values()), self._total)

    def _check_here(self, app: AppOutline) -> None:
        def step(count: int) -> None:
            self._start_children()
            self._done[app.app.name] = count
            self._tell()

        self._keep(app, check_app(self._context, self._rules, app, self._cache, step))
        self._tell()

    def _keep(self, app: AppOutline, result: Report | Problem) -> None:
        self._results[app.app.name], self._done[app.app.name] = result, len(app.cells)

    def _start_children(self) -> None:
        """Not before an app needs the browser: a run from the cache is quicker alone."""
        workers, self._workers = self._workers, None
        if workers is None:
            return
        worth = sum(len(app.cells) for app in self._waiting) // _WORTH_A_PROCESS
        wanted = workers.processes - 1 if workers.processes else min(_cores() - 1, _MOST_PROCESSES - 1, worth)
        job = (
            replace(self._context, browser=None, memo={}),
            [rule.id for rule in self._rules],
            self._cache,
            workers,
        )
        for _ in range(min(wanted, len(self._waiting))):
            # -P keeps a module in the working directory, which may be a stranger's, from being run.
            command = [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"]
            child = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
            )
            self._children[child] = Thread(target=self._feed, args=(child, job), daemon=True)
            self._children[child].start()

    def _feed(self, child: "subprocess.Popen[bytes]", job: object) -> None:
        assert child.stdin and child.stdout
        with suppress(OSError, EOFError, pickle.UnpicklingError), child:
            _send(child.stdin, job)
            pickle.load(child.stdout)
            while app := self._next():
                self._taken[child] = app.app.name
                _send(child.stdin, app)
                while isinstance(message := pickle.load(child.stdout), int):
                    self._done[app.app.name] = message
                self._keep(app, message)
            self._taken.pop(child, None)


def _send(pipe: IO[bytes], message: Any) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def serve() -> None:
    """A further process. It ends when either pipe closes, and so never outlives the check."""
    # Nothing that the engine prints may get into the pipe.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    context, rule_ids, cache, workers = pickle.load(sys.stdin.buffer)
    rules = choose_rules(rule_ids)
    with suppress(EOFError, OSError, DesignerError), workers.open_browser() as browser:
        context = replace(context, browser=browser)
        _send(replies, "ready")
        while True:
            app = pickle.load(sys.stdin.buffer)
            _send(replies, check_app(context, rules, app, cache, lambda count: _send(replies, count)))
