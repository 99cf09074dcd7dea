"""An app that eats memory or floods the console is held to a limit."""

from designer.web.engine import heartbeat
from designer.web.engine.page import MAX_LINES_A_SECOND
from tests.support.apps import page, save


def test_an_app_that_allocates_without_end_is_stopped(observe, tmp_path, monkeypatch):
    monkeypatch.setattr(heartbeat, "MAX_RENDERER_BYTES", 400 << 20)
    # It ends at 600 MB, so that the test is safe even if the limit fails.
    script = """const kept = [];
      for (;;) if (kept.length < 60) kept.push(new Uint8Array(10 << 20).fill(1));"""
    assert observe(save(tmp_path, "app", page(script=script))).stopped == "memory"


def test_a_flood_of_console_lines_is_cut_and_hides_no_error(observe, browser, tmp_path):
    lines = []
    link = browser.board.traffic.connect(lambda entry, _scene: lines.append(entry.text))
    script = "for (let n = 0; n < 20000; n++) console.log('line'); throw new Error('after')"
    seen = observe(save(tmp_path, "app", page(script=script)))
    browser.board.disconnect(link)
    assert MAX_LINES_A_SECOND <= lines.count("line") < 10000
    assert sum("the rest are dropped" in line for line in lines) == 1
    assert "after" in seen.script_errors[0].cause
