"""Runs the named groups, or all, each in a process of its own, and prints medians and ratios."""

import importlib
import platform
import subprocess
import sys
import tempfile
from pathlib import Path

import psutil

from benchmarks.results import HEADING

GROUPS = ("saves", "drag", "launch", "checks", "scale", "rows", "layouts", "canvas", "agent", "stalls")


def main(arguments: list[str]) -> None:
    if arguments[:1] == ["--here"]:
        with tempfile.TemporaryDirectory() as scratch:
            for result in importlib.import_module(f"benchmarks.{arguments[1]}").measure(
                Path(scratch).resolve()
            ):
                print(result, flush=True)
        return
    if unknown := set(arguments) - set(GROUPS):
        sys.exit(f"There is no group {unknown.pop()}. The groups are: {', '.join(GROUPS)}")
    memory = psutil.virtual_memory().total / 2**30
    print(
        f"{platform.system()} {platform.machine()}, {psutil.cpu_count()} cores, {memory:.0f} GB\n\n{HEADING}",
        flush=True,
    )
    for group in arguments or GROUPS:
        subprocess.run([sys.executable, "-m", "benchmarks", "--here", group], check=True)


main(sys.argv[1:])
