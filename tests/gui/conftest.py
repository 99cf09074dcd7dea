import pytest

from designer.gui.launch import dispose, open_window
from designer.gui.model.preferences import Preferences
from designer.project.load import load_project
from tests.support.window import Driver


@pytest.fixture
def launch(qtbot, tmp_path_factory):
    """Opens a window, after closing the one before. All share their preferences."""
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
