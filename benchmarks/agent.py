"""A second picture from `agent`, against a `shot` of the same cell."""

import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import anyio
from mcp import Client, StdioServerParameters

from benchmarks.processes import DESIGNER, timed
from benchmarks.projects import table_project
from benchmarks.results import Result

_RUNS = 5


def measure(scratch: Path) -> Iterator[Result]:
    project = scratch / "project"
    app = table_project(project).name
    cell = ("--app", app, "--fixture", "default", "--state", "data", "--width", 400, "--scheme", "light")
    warm, cold = list[float](), list[float]()

    async def by_turns() -> None:
        server = StdioServerParameters(command=DESIGNER[0], args=[*DESIGNER[1:], "agent", str(project)])
        async with Client(server) as client:
            await client.call_tool("picture", {"app": app, "width": 280})
            for _ in range(_RUNS):
                start = time.perf_counter()
                if (await client.call_tool("picture", {"app": app, "width": 400})).is_error:
                    raise RuntimeError("the agent gave no picture")
                warm.append((time.perf_counter() - start) * 1000)
                cold.append(timed([*DESIGNER, "shot", project, "--out", scratch / "shots", *cell])[0])

    anyio.run(by_turns)
    yield Result("A later picture from `agent`, against `shot`", median(warm), median(cold), 1 / 3)
