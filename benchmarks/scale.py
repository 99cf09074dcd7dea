"""Ten times the apps."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.processes import DESIGNER, launch, timed_and_weighed
from benchmarks.projects import table_project
from benchmarks.results import Result


def measure(scratch: Path) -> Iterator[Result]:
    many, few = scratch / "many", scratch / "few"
    table_project(many, apps=100)
    table_project(few, apps=10)
    opened = [(launch("ours", many).all_panes, launch("ours", few).all_panes) for _ in range(3)]
    yield Result(
        "Opening 100 apps, against 10",
        median(one[0] for one in opened),
        median(one[1] for one in opened),
        1.3,
    )
    check = [*DESIGNER, "check", "--no-cache", "--state", "data", "--width", 400]
    (time, memory), (few_time, few_memory) = (timed_and_weighed([*check, folder]) for folder in (many, few))
    yield Result("Checking 100 apps, against 10", time / 1000, few_time / 1000, 11, "s")
    yield Result("Peak memory of that check", memory, few_memory, 1.1, "MB")
