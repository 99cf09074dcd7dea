from designer.check.running.cells import Selection, plan
from designer.project.load import load_project


def test_a_picture_is_whole_though_the_view_had_to_grow_for_it(browser, tmp_path):
    (tmp_path / "tall.html").write_text(
        "<!doctype html><body style='margin:0;height:2000px;background:#123456'>"
    )
    cells = Selection(states=["data"], widths=[280], schemes=["light"])
    list(browser.observe(next(plan(load_project(tmp_path), cells)).scenes))
    panes = list(browser.board.panes.values())
    for height in range(1000, 2000, 50):
        # The engine takes one new size at a time, so the second is late.
        browser.board.view.resize(800, 300)
        browser.camera.strips(panes, [(0, 400)])
        browser.board.view.resize(800, 500)
        browser.process_events()
        [picture] = browser.camera.strips(panes, [(0, height)])
        assert {picture.pixelColor(9, y).name() for y in (0, height - 1)} == {"#123456"}
