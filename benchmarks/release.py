"""The released version, as a baseline."""

import io
import subprocess
import sys
import zipfile
from pathlib import Path

COMMIT = "b2d7eef"
_CHECKOUT = Path(__file__).parents[1]


def released_designer(scratch: Path) -> tuple[str, ...]:
    """The command that runs it. Its files come from this repository's history, and it uses our libraries."""
    folder = scratch / "release"
    if not folder.exists():
        archive = subprocess.run(
            ["git", "archive", "--format=zip", COMMIT], cwd=_CHECKOUT, stdout=subprocess.PIPE
        )
        if archive.returncode:
            sys.exit(f"The baseline is the commit {COMMIT}. In a shallow clone, run git fetch --unshallow")
        zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(folder)
    # Worker processes find it through the variable.
    start = (
        f"import os, runpy, sys; sys.path.insert(0, {str(folder)!r}); os.environ['PYTHONPATH'] = sys.path[0]; "
        "runpy.run_module('designer', run_name='__main__')"
    )
    return (sys.executable, "-P", "-c", start)
