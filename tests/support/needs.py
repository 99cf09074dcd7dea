"""What some tests need from the machine. A lack is a skip with its reason, and a failure in CI."""

import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
NODE_DIR = ROOT / "tests" / "node"
# The longest wait for any condition, in ms. It is long because the machine may be busy.
PATIENCE = int(os.environ.get("TEST_PATIENCE_MS", 90_000))


def missing(reason):
    if os.environ.get("CI") == "true":
        pytest.fail(reason)
    pytest.skip(reason)


def program(*names):
    for name in names:
        if found := shutil.which(name):
            return found
    return missing(f"{names[0]} is not on PATH")


def chromium():
    return program("chromium", "chromium-browser", "google-chrome", "chrome")


def node_modules():
    program("node")
    folder = NODE_DIR / "node_modules"
    if not folder.is_dir():
        missing("the npm packages in tests/node are not installed; scripts/test installs them")
    return folder


def reference_data(name):
    folder = ROOT.parent / "shared" / "data" / name
    if not folder.is_dir():
        missing(f"the third-party {name} files are not beside this checkout")
    return folder


def font() -> Path:
    """One with Latin and Cyrillic letters."""
    found = next(Path("/usr/share/fonts").rglob("Inter-Regular.*"), None)
    return found or missing("the font Inter is not installed")
