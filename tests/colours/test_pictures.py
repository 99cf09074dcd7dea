"""Visual baselines, and the pictures of the HTML report."""

import base64
import io
import re

import pytest
from PIL import Image

from designer.base.errors import DesignerError
from designer.check.findings import Report
from designer.check.reporting.html_report import as_html
from designer.check.reporting.junit import as_junit
from designer.check.running.cells import Selection
from designer.check.running.run import context_for
from designer.project.load import load_project
from tests.colours.pages import write_page
from tests.support.apps import replace_in
from tests.support.command import run

RESTLESS = """<style>@keyframes turn{to{rotate:1turn}}</style><p style="animation:turn 1s infinite">Busy</p>
  <input id=field><p id=now></p><div style="width:20px;height:10px;background:#336699"></div>
  <script>field.focus(); now.textContent = [new Date(), Date.now(), Math.random(), new Intl.DateTimeFormat("en",
    {timeStyle: "full"}).format()]; for (const start = Date.now(); Date.now() - start < 5;);</script>"""


def pictures_in(html):
    return [Image.open(io.BytesIO(base64.b64decode(data))) for data in re.findall(r'base64,([^"]+)', html)]


def report_of(browser, path, found):
    return as_html(Report(1, found), context_for(load_project(path), Selection(), browser))


def test_a_change_shows_against_the_baseline_until_it_is_accepted(browser, findings, tmp_path):
    page = write_page(tmp_path, RESTLESS)
    assert findings(page, "visual") == ()
    assert not (tmp_path / "baselines").exists()
    assert findings(page, "visual", accept=True) == ()
    assert findings(page, "visual", "contrast") == ()

    replace_in(page, "#336699", "#33669d")
    changed, unknown = found = findings(page, "visual", widths=[400, 600])
    assert (changed.severity, changed.data["pixels"], [cell.width for cell in changed.where]) == (
        "error",
        200,
        [600],
    )
    assert (unknown.severity, [cell.width for cell in unknown.where]) == ("review", [400])
    with Image.open(diff := tmp_path / changed.data["diff"]) as sheet:
        left, top, _, _ = changed.data["box"]
        assert sheet.getpixel((sheet.width - 600 + left, top)) == (225, 29, 116)
        assert [picture.size for picture in pictures_in(report_of(browser, page, found))] == [sheet.size]

    assert findings(page, "visual", accept=True) == findings(page, "visual") == ()
    assert not diff.exists()


def test_a_broken_baseline_is_named(findings, tmp_path):
    page = write_page(tmp_path, "<p>Text</p>")
    baseline = tmp_path / "baselines" / "page" / "default.data.600.light.png"
    baseline.parent.mkdir(parents=True)
    baseline.write_text("version https://git-lfs.github.com/spec/v1", encoding="utf-8")
    with pytest.raises(DesignerError, match="not a whole PNG"):
        findings(page, "visual")


def test_baselines_hold_in_another_time_zone(tmp_path, monkeypatch):
    cell = [
        write_page(tmp_path, RESTLESS),
        "--rule",
        "visual",
        "--state",
        "data",
        "--width",
        400,
        "--scheme",
        "light",
    ]
    monkeypatch.setenv("TZ", "Asia/Tokyo")
    assert "now the baselines" in run("check", *cell, "--accept").stderr
    monkeypatch.setenv("TZ", "America/Los_Angeles")
    assert run("check", *cell).stdout == "No findings in 1 cell\n"


def test_the_report_crops_each_element_and_keeps_text_as_text(browser, findings, tmp_path):
    body = """<style>a:hover{background:#0000ee}</style><div style="height:60px;overflow:auto">
      <p style="margin-top:700px;width:300px;background:#ff8000;color:#eee">&lt;script>$&amp;{{ 7*7 }}&lt;!--</p></div>
      <p style="margin-top:900px"><a href=# style="color:#00f">Link</a></p>"""
    page = write_page(tmp_path, body)
    html = report_of(browser, page, findings(page, "contrast"))
    assert "&lt;script&gt;$&amp;{{ 7*7 }}&lt;!--" in html
    assert "<script" not in html
    assert 'style="background: #ff8000"' in html
    link, strip = pictures = pictures_in(html)
    assert all(picture.height < 150 for picture in pictures)
    assert (0, 0, 238) in {colour for _, colour in link.convert("RGB").getcolors(9999)}
    assert (255, 128, 0) in {colour for _, colour in strip.convert("RGB").getcolors(9999)}


def test_a_rule_with_nothing_to_judge_is_not_said_to_pass(tmp_path):
    """Plain HTML has no theme, and this page no baselines."""
    context = context_for(load_project(write_page(tmp_path, "Text")), Selection(), None)
    report = Report(1, (), apps=("page",), rules=("off-palette", "palette", "size", "visual"))
    assert re.findall(r'<testcase .*?\bname="(.+?)"', as_junit(report, context)) == ["size"]
    assert '<p class="quiet">size</p>' in as_html(report, context)
