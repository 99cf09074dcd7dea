import json

import pytest

from tests.support.apps import small_project
from tests.support.canvas import Canvas
from tests.templates.layouts import stack, text

LINES = ("One", "Two", "Three", "{{ 'Touched' if host.touch else 'Pointed at' }}")


@pytest.fixture
def driver(launch, tmp_path):
    small_project(root := tmp_path / "project", ["grid"])
    (app := root / "apps" / "lines").joinpath("fixtures").mkdir(parents=True)
    (app / "app.toml").write_text('template = "layout"\n')
    (app / "layout.json").write_text(json.dumps(stack(*map(text, LINES))))
    (app / "fixtures/default.json").write_text('{"a": 1}')
    driver = launch(root)
    driver.view(app="lines", mode="chat", host="claude")
    return driver


def test_a_desktop_stands_beside_a_phone_and_either_goes_fullscreen(driver):
    def size(key):
        return driver.in_pane("return [app.innerWidth, app.innerHeight]", key)

    assert "Pointed at" in driver.text("chat desktop")
    assert "Touched" in driver.text("chat phone")
    assert size("chat desktop")[0] == 720
    assert driver.on_board(
        """return [...document.querySelectorAll(".composer")].map((one) => one.getBoundingClientRect())
        .filter((box) => box.width && box.right < innerWidth && box.bottom < innerHeight).length == 2"""
    )
    driver.click_on_board("[data-device=phone] .enlarge")
    driver.until(lambda: size("chat phone") == [375, 812])
    driver.click_on_board("[data-device=phone] .close")
    driver.until(lambda: size("chat phone")[1] < 620)


def test_a_node_is_selected_and_dragged_in_the_conversation(driver):
    canvas = Canvas(driver)
    canvas.click("root.children.0")
    end = canvas.at("root.children.2", down=0.9)
    canvas.drag(canvas.at("root.children.0"), end, ".drop-line")
    canvas.release(end)
    driver.until(
        lambda: [one["text"] for one in canvas.saved()["root"]["children"][:3]] == ["Two", "Three", "One"]
    )
