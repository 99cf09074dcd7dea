"""How far a long command has come, on stderr."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache


@lru_cache(maxsize=1)
def print_count(done: int, total: int) -> None:
    """For programs. A count that has not changed is not repeated."""
    print(f"{done}/{total}", file=sys.stderr, flush=True)


def print_step(text: str) -> None:
    """Only on a terminal. For a command that asks questions, which a bar would draw over."""
    if sys.stderr.isatty():
        print(text, file=sys.stderr, flush=True)


@contextmanager
def progress_bar(label: str, unit: str = "cells") -> Iterator[Callable[[int, int], None]]:
    """Only on a terminal, and gone when the work is done."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich import progress
    from rich.console import Console

    # Cells are done in bursts, so an estimate of the time that is left would be far out.
    columns = (progress.BarColumn(), progress.MofNCompleteColumn(), unit, progress.TimeElapsedColumn())
    console = Console(stderr=True)
    with progress.Progress(label, *columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
