import json

import pytest

from designer import api
from designer.base.errors import DesignerError

PAGE = """<!doctype html><html lang="en"><title>Device</title>
<style>body { color: gray } p { display: none } #said { display: block }
@media (pointer: coarse) and (hover: none) { #finger { display: block } }
@media (any-hover) { #mouse { display: block } }</style>
<p id="finger">finger</p><p id="mouse">mouse</p><p id="said"></p>
<script>
const say = (told) => {
  said.textContent = JSON.stringify([told, matchMedia("(pointer:coarse)").matches, navigator.maxTouchPoints > 0]);
};
%s
</script>"""
MCP_APPS = """addEventListener("message", ({ data }) => {
  if (data.id !== 1) return;
  say(data.result.hostContext);
  parent.postMessage({ jsonrpc: "2.0", method: "ui/notifications/initialized", params: {} }, "*");
});
const params = { appInfo: { name: "a", version: "1" }, appCapabilities: {}, protocolVersion: "2026-01-26" };
parent.postMessage({ jsonrpc: "2.0", id: 1, method: "ui/initialize", params }, "*");"""
OPENAI = "const { userAgent, safeArea, maxHeight } = window.openai; say({ userAgent, safeArea, maxHeight });"


def shown(folder, script, **options):
    (folder / "app.html").write_text(PAGE % script, encoding="utf-8")
    cell = {"states": ["loading"], "widths": [375], "schemes": ["light"]}
    api.shot(folder / "app.html", folder / "out", **cell, **options)
    *words, said = next((folder / "out").rglob("*.txt")).read_text(encoding="utf-8").strip().split("\n")
    return list(filter(None, words)), *json.loads(said)


def test_a_phone_shows_in_the_context_the_style_sheets_and_the_navigator(qapp, tmp_path):
    words, context, *signs = shown(tmp_path, MCP_APPS, device="phone")
    assert (words, signs) == (["finger"], [True, True])
    assert (context["platform"], context["deviceCapabilities"]) == ("mobile", {"hover": False, "touch": True})
    assert context["containerDimensions"] == {"width": 375, "maxHeight": 620}
    assert all(context["safeAreaInsets"].values())


def test_a_desktop_has_no_touch_and_no_insets(qapp, tmp_path):
    words, context, coarse, _ = shown(tmp_path, MCP_APPS, device="desktop")
    assert "finger" not in words
    assert not (coarse or context["deviceCapabilities"]["touch"] or any(context["safeAreaInsets"].values()))


def test_window_openai_tells_of_the_phone(qapp, tmp_path):
    _, told, *_ = shown(tmp_path, OPENAI, device="phone", host="chatgpt", display_mode="fullscreen")
    assert told["userAgent"] == {
        "device": {"type": "mobile"},
        "capabilities": {"hover": False, "touch": True},
    }
    assert (told["maxHeight"], told["safeArea"]["insets"]["bottom"]) == (812, 98)


def test_an_unknown_device_is_refused(project_dir):
    with pytest.raises(DesignerError, match="'watch' is no device"):
        api.check(project_dir, device="watch")
