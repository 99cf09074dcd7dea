"""Edits and exports a project, as the window does, until it is killed. Prints a line once it is under way."""

import itertools
import json
import sys
from pathlib import Path

from designer.base.toml_edit import set_toml
from designer.project.history import History
from designer.project.load import load_project
from designer.theme.edits import set_token


def edit_and_export(root, out, version):
    from designer.export.handoff import handoff_files, write_handoff

    history, settings = History(root), root / "apps/grid/app.toml"
    history.apply("Accent", set_token(load_project(root).read_theme(), "dark", "accent", f"#ff6d5{version}"))
    edit = {
        settings: set_toml(settings.read_text(encoding="utf-8"), ["title"], f"Version {version}"),
        root / "apps/grid/fixtures/big.json": json.dumps({"data": [{"name": f"Row {version}"}] * 5000}),
    }
    history.apply("Edit", edit)
    write_handoff(handoff_files(load_project(root)), out)


def type_and_wait(root, folder):
    from PySide6.QtCore import QCoreApplication, QTimer

    from designer.gui.model.edits import Edits

    application = QCoreApplication([])
    edits = Edits(folder, application)
    edits.open(root)
    edits.type_in(root / "apps/grid/fixtures/default.json", '{"typed": true}', None)
    timer = QTimer(interval=10)
    timer.timeout.connect(lambda: any(folder.glob("*.json")) and (timer.stop(), print("kept", flush=True)))
    timer.start()
    application.exec()


def main(mode, root, out, version="0"):
    if mode == "type":
        type_and_wait(Path(root), Path(out))
    edit_and_export(Path(root), Path(out), version)
    print("under way", flush=True)
    for version in itertools.cycle("10") if mode == "endless" else ():
        edit_and_export(Path(root), Path(out), version)


if __name__ == "__main__":
    main(*sys.argv[1:])
