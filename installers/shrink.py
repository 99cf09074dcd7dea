"""Makes the application's files smaller without changing what they do."""

import pickle
import pickletools
import subprocess
from pathlib import Path


def strip_symbols(application: Path) -> None:
    """For Linux. The libraries in `*.libs` were patched for their wheels, and stripping can break them."""
    files = (file for file in application.rglob("*.so*") if file.is_file() and not file.is_symlink())
    chosen = [file for file in files if file.parent.suffix != ".libs" and "PySide6" not in file.parts]
    subprocess.run(["strip", "--strip-unneeded", *chosen], check=True)


def repacked_locale(source: Path, folder: Path) -> Path:
    """Babel's data is pickled in an old protocol, which takes half as much room again."""
    folder.mkdir(parents=True, exist_ok=True)
    data = pickle.loads(source.read_bytes())
    (folder / source.name).write_bytes(pickletools.optimize(pickle.dumps(data, protocol=5)))
    return folder / source.name
