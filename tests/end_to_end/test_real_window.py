"""The installed command in a real X window, driven by keys and judged by the screen's pixels."""

import os
import subprocess
import time

import pytest
from PIL import ImageGrab

from designer.web.engine.system_libraries import missing_packages
from tests.support import needs
from tests.support.apps import few_cells, replace_in, set_colour, small_project
from tests.support.command import COMMAND, environment

ORANGE, GREEN = (255, 109, 90), (0, 176, 80)
BOARD = (200, 110, 960, 580)


def until(condition, what):
    deadline = time.monotonic() + needs.PATIENCE / 1000
    while not (result := condition()):
        assert time.monotonic() < deadline, f"never saw {what}"
        time.sleep(0.05)
    return result


class Screen:
    def __init__(self, display):
        self.display = display

    def xdotool(self, *arguments):
        command = [needs.program("xdotool"), *arguments]
        return subprocess.run(
            command, env=environment(DISPLAY=self.display), capture_output=True, text=True
        ).stdout

    def focus(self, title):
        found = until(lambda: self.xdotool("search", "--onlyvisible", "--name", title).split(), title)
        self.xdotool("windowfocus", "--sync", found[-1])

    def board_shows(self, colour):
        """Scaled type is blended at its edges, so a near colour counts."""
        colours = ImageGrab.grab(BOARD, xdisplay=self.display).convert("RGB").getcolors(1_000_000)
        near = (
            count
            for count, seen in colours
            if max(abs(a - b) for a, b in zip(seen, colour, strict=True)) < 24
        )
        return sum(near) > 50


@pytest.fixture
def screen():
    needs.program("xdotool")
    if lacking := missing_packages(window=True):
        needs.missing(f"a window needs {' '.join(lacking)}")
    reading, writing = os.pipe()
    command = [
        needs.program("Xvfb"),
        "-displayfd",
        str(writing),
        "-screen",
        "0",
        "1280x800x24",
        "-nolisten",
        "tcp",
        "-noreset",
    ]
    with subprocess.Popen(command, pass_fds=[writing], stderr=subprocess.DEVNULL) as server:
        os.close(writing)
        with os.fdopen(reading) as pipe:
            yield Screen(f":{pipe.readline().strip()}")
        server.terminate()


def test_open_switch_edit_export_quit(screen, tmp_path):
    project, out = tmp_path / "project", tmp_path / "handoff"
    few_cells(small_project(project, ["dashboard"]))
    replace_in(project / "designer.toml", "[280]", "[600]")
    settings = environment(DISPLAY=screen.display, XDG_DATA_HOME=str(tmp_path / "data"))
    with (tmp_path / "output").open("w") as output:
        window = subprocess.Popen(
            [COMMAND, project], env=settings, cwd=tmp_path, stdout=output, stderr=output
        )
    try:
        screen.focus("MCP App Designer")
        until(lambda: screen.board_shows(ORANGE), "the dashboard's figures")
        screen.xdotool("key", "1")
        until(lambda: not screen.board_shows(ORANGE), "the skeleton")
        screen.xdotool("key", "3")
        until(lambda: screen.board_shows(ORANGE), "the figures again")

        set_colour(project, "accent", "#00b050")
        until(lambda: screen.board_shows(GREEN) and not screen.board_shows(ORANGE), "the new accent")

        screen.xdotool("key", "ctrl+e")
        screen.focus("^Export$")
        screen.xdotool("type", str(out))
        screen.xdotool("key", "Return")
        for name in ("review.html", "app-ui/dashboard.html"):
            until((out / name).exists, f"the exported {name}")
        assert "--accent:#00b050" in (out / "app-ui/dashboard.html").read_text(encoding="utf-8")

        screen.focus("MCP App Designer")
        screen.xdotool("key", "ctrl+q")
        assert window.wait(needs.PATIENCE / 1000) == 0
    finally:
        window.kill()
    assert (tmp_path / "output").read_text() == ""
