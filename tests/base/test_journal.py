"""An edit of several files is whole or undone."""

import base64
import hashlib
import json
import subprocess
import sys

import pytest

from designer.base import journal
from designer.project.edits import write_files
from designer.project.load import load_project
from tests.support.apps import snapshot

# Stops just before its Nth rename or deletion, with the new content in a draft file.
WRITER = """
import itertools, sys
from pathlib import Path
from designer.base.journal import commit

root, calls = Path(sys.argv[1]), itertools.count(1)

def pause(event, arguments):
    if event == "os.rename" or (event == "os.remove" and Path(arguments[0]).exists()):
        if next(calls) == int(sys.argv[2]):
            print("paused", flush=True)
            sys.stdin.readline()

sys.addaudithook(pause)
names = ("theme/dark.tokens.json", "theme/light.tokens.json", "new/deep/a.txt")
commit({root / name: b"{}" for name in names} | {root / "apps/grid/schema.json": None}, root)
"""


def paused_writer(root, step):
    command = [sys.executable, "-c", WRITER, root, str(step)]
    child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    assert child.stdout.readline().strip() == b"paused"
    return child


@pytest.mark.parametrize("step", range(1, 6))
def test_a_killed_edit_is_undone_when_the_project_is_opened(project_dir, step):
    before = snapshot(project_dir)
    with paused_writer(project_dir, step) as child:
        child.kill()
    assert snapshot(project_dir) != before
    load_project(project_dir)
    assert snapshot(project_dir) == before


def test_work_done_after_the_kill_stays(project_dir):
    with paused_writer(project_dir, 3) as child:
        child.kill()
    (project_dir / "theme/dark.tokens.json").write_text("mine")
    load_project(project_dir)
    assert (project_dir / "theme/dark.tokens.json").read_text() == "mine"
    assert (project_dir / "theme/light.tokens.json").read_bytes() != b"{}"


def test_a_reader_leaves_a_running_edit_alone(project_dir, monkeypatch):
    monkeypatch.setattr(journal, "_READER_WAIT", 0)
    with paused_writer(project_dir, 2) as child:
        load_project(project_dir)
        child.communicate(b"\n")
    assert child.returncode == 0
    assert {(project_dir / f"theme/{name}.tokens.json").read_bytes() for name in ("dark", "light")} == {b"{}"}


def test_ctrl_c_undoes_at_once(project_dir, monkeypatch):
    def interrupt(path, *arguments):
        if path.name == "b":
            raise KeyboardInterrupt
        write(path, *arguments)

    before, write = snapshot(project_dir), journal.write_atomically
    monkeypatch.setattr(journal, "write_atomically", interrupt)
    with pytest.raises(KeyboardInterrupt):
        write_files({project_dir / name: "x" for name in ("designer.toml", "new/a", "b")}, project_dir)
    assert snapshot(project_dir) == before


def test_a_strangers_journal_writes_nothing_outside_or_hidden(project_dir, tmp_path):
    (tmp_path / "mine.txt").write_bytes(b"mine")
    (project_dir / "link").symlink_to(tmp_path)
    before, planted = snapshot(tmp_path), base64.b64encode(b"planted").decode()
    entries = [[name, planted, None, 9] for name in ("../a", str(tmp_path / "b"), "link/c", ".git/config")]
    entries += [
        [name, None, hashlib.sha256(b"mine").hexdigest(), 9] for name in ("../mine.txt", "link/mine.txt")
    ]
    for text in (json.dumps(entries), '[["a", "', "5", "[[1, 2, 3, 4]]"):
        (project_dir / journal.JOURNAL).write_text(text)
        load_project(project_dir)
        assert snapshot(tmp_path) == before
