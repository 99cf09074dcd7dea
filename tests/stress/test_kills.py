"""The process is killed at random moments. `KILLS=200` gives the full run."""

import json
import os
import random
import subprocess
import sys
import threading

from designer.builder.build import build_app
from designer.gui.model.recovery import Recovery
from designer.project.load import load_project
from tests.support.apps import snapshot
from tests.support.needs import ROOT

KILLS = int(os.environ.get("KILLS", 8))


def start(*arguments):
    command = [sys.executable, "-m", "tests.stress.endless_writer", *map(str, arguments)]
    child = subprocess.Popen(command, stdout=subprocess.PIPE, cwd=ROOT)
    assert child.stdout.readline()
    return child


def files(folder):
    return {name: data for name, data in snapshot(folder).items() if data is not None}


def test_every_file_is_the_old_or_the_new_version(project_dir, tmp_path):
    out, versions = tmp_path / "out", []
    for version in ("0", "1"):
        with start("once", project_dir, out, version) as child:
            assert child.wait() == 0
        versions.append(files(project_dir) | files(out))
    assert sum(versions[0][name] != versions[1][name] for name in versions[0]) > 5
    pick = random.Random(8)
    for _ in range(KILLS):
        with start("endless", project_dir, out) as child:
            threading.Timer(pick.uniform(0, 0.25), child.kill).start()
        project = load_project(project_dir)
        load_project(out)
        found = files(project_dir) | files(out)
        assert found.keys() == versions[0].keys()
        assert [
            name for name, data in found.items() if data not in (versions[0][name], versions[1][name])
        ] == []
        assert all(build_app(project, app).html for app in project.apps)


def test_unsaved_text_survives_a_kill_and_is_not_taken_from_a_living_window(project_dir, tmp_path):
    with start("type", project_dir, tmp_path / "unsaved") as child:
        assert Recovery(tmp_path / "unsaved", project_dir).adopt() == {}
        child.kill()
    drafts = Recovery(tmp_path / "unsaved", project_dir).adopt()
    assert json.loads(drafts[project_dir / "apps/grid/fixtures/default.json"].content) == {"typed": True}
