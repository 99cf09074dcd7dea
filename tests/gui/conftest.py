import pytest

from designer.gui.launch import dispose, open_window
from designer.gui.model.preferences import Preferences
from designer.project.load import load_project
from tests.support.window import Driver


@pytest.fixture
def launch(qtbot, tmp_path_factory, monkeypatch):
    """Opens a window, after closing the one before. All share their preferences."""
    # The other test processes keep the cores busy, so a check at idle priority might never get a turn.
    monkeypatch.setattr("designer.gui.checking.check_job._yield_processor", lambda process_id: None)
    folder, drivers = tmp_path_factory.mktemp("preferences"), []

    def close():
        if drivers:
            driver = drivers.pop()
            dispose(driver.window)
            assert driver.board_errors == []

    def open_one(path=None, background=False):
        close()
        preferences = Preferences(folder)
        preferences.set("check/background", "on" if background else "off")
        window = open_window(path and load_project(path), preferences)
        window.resize(1280, 800)
        drivers.append(Driver(window, qtbot))
        return drivers[-1]

    yield open_one
    close()
