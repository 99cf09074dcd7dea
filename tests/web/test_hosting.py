"""The host and the pictures, through the real engine."""

import base64
import io
import random

import pytest
from PIL import Image

from tests.support.apps import localbosses_app, mcp_app, page, replace_in, save

REPORT = "send({method: 'ui/notifications/size-changed', params: {height: %s}})"


def picture(seen):
    return Image.open(io.BytesIO(seen.png)).convert("RGB")


def test_a_late_handshake_is_answered(observe, tmp_path):
    seen = observe(save(tmp_path, "app", mcp_app(start="setTimeout(begin, 1500)")))
    assert (seen.text, seen.protocol, seen.handshake_fault) == ('got {"n":1}', "mcp-apps", None)


@pytest.mark.parametrize(("state", "text"), [("data", '{"n":1}'), ("empty", "{}"), ("loading", "null")])
def test_an_app_that_only_polls(observe, tmp_path, state, text):
    delay = 0 if state == "loading" else 900
    script = (
        f"setTimeout(async () => out.append(await (await fetch('/api/app-data?app=app')).text()), {delay})"
    )
    seen = observe(save(tmp_path, "app", page(script=script)), states=[state], host="localbosses")
    assert (seen.text.replace(" ", ""), seen.requests) == (text, ())


def test_drawing_that_is_put_off_is_waited_for(observe, tmp_path):
    script = "function draw() { out.append('drawn'); null.boom }\nsetTimeout(draw, 1500)"
    seen = observe(save(tmp_path, "app", page(script=script)))
    assert (seen.text, len(seen.script_errors)) == ("drawn", 1)


def test_our_apps_may_poll_an_address_of_their_own(observe, project_dir):
    replace_in(project_dir / "apps/dashboard/app.toml", "[options]", '[options]\npoll_url = "/v2/data"')
    (project_dir / "apps/dashboard/app.js").write_text(
        "fetch('/v2/data').then(() => document.body.append('answered'))"
    )
    seen = observe(project_dir, host="localbosses")
    assert ("answered" in seen.text, seen.requests) == (True, ())


@pytest.mark.parametrize(
    "html",
    [
        mcp_app(
            style="body{min-height:100vh;padding:20px}",
            script=f"new ResizeObserver(() => {REPORT % 'document.documentElement.scrollHeight'}).observe(document.body)",
        ),
        mcp_app(script=f"onresize = onload = () => {REPORT % 'innerHeight - 1'}"),
        localbosses_app(style="body{min-height:100vh;padding:20px}"),
        localbosses_app(style="p{position:fixed;inset:0}"),
        localbosses_app(style="html,body{height:100%;overflow:hidden}").removeprefix("<!doctype html>"),
    ],
    ids=["100vh-reported", "one-lower", "100vh-measured", "all-positioned", "no-doctype"],
)
def test_a_height_that_follows_the_frame_settles(observe, tmp_path, html):
    assert 350 <= picture(observe(save(tmp_path, "app", html))).height <= 430


def test_a_picture_has_the_full_height_and_the_exact_width(observe, tmp_path):
    stripes = "".join(f"<div style='height:1000px;background:rgb({n * 40} 0 0)'></div>" for n in range(5))
    style = "body,p{margin:0} @media (max-width:399px){div{border-left:9px solid lime}}"
    narrow, wide = map(picture, observe(save(tmp_path, "app", page(stripes, style=style)), widths=[399, 400]))
    assert (narrow.size, wide.size) == ((399, 5000), (400, 5000))
    assert (narrow.getpixel((0, 0)), narrow.getpixel((398, 4999))) == ((0, 255, 0), (160, 0, 0))
    assert [wide.getpixel((0, y))[0] for y in (0, 999, 1000, 2047, 2048, 4096, 4999)] == [
        0,
        0,
        40,
        80,
        80,
        160,
        160,
    ]


@pytest.mark.parametrize("style", ["", ":root{color-scheme:light dark}"])
def test_a_transparent_body_shows_the_hosts_backdrop(observe, tmp_path, style):
    dark, light = observe(save(tmp_path, "app", page("Hello", style=style)), schemes=["dark", "light"])
    assert (picture(dark).getpixel((300, 5)), picture(light).getpixel((300, 5))) == (
        (26, 29, 35),
        (255, 255, 255),
    )


def test_pictures_are_of_settled_animations_and_repeat(observe, project_dir):
    for state in ("loading", "data"):
        first, second = (observe(project_dir, states=[state]) for _ in range(2))
        assert first.png == second.png
    assert "$248.4K" in first.text


def test_a_three_megabyte_inline_image_renders(observe, tmp_path):
    noise, encoded = (
        Image.frombytes("RGB", (900, 900), random.Random(1).randbytes(900 * 900 * 3)),
        io.BytesIO(),
    )
    noise.save(encoded, "PNG")
    image = f"<img style='display:block' src='data:image/png;base64,{base64.b64encode(encoded.getvalue()).decode()}'>"
    seen = observe(save(tmp_path, "app", page(image, style="body{margin:0}")))
    assert seen.scene.app.size > 3_000_000
    assert picture(seen).getpixel((123, 456)) == noise.getpixel((123, 456))


def test_errors_are_traced_to_the_users_own_files(observe, project_dir):
    folder = project_dir / "apps/dashboard"
    (folder / "app.js").write_text("// </script>\n\nPromise.reject(new Error('from script'));\n")
    (folder / "app.html.j2").write_text("<p>Hi</p>\n<script>\n  missingFunction();\n</script>")
    found = {(error.file.name, error.line, error.cause) for error in observe(project_dir).script_errors}
    assert found == {
        ("app.js", 3, "Error: from script"),
        ("app.html.j2", 3, "ReferenceError: missingFunction is not defined"),
    }


def test_slow_panes_are_not_mistaken_for_a_hang(observe, tmp_path):
    busy = "for (const end = Date.now() + 1000; Date.now() < end;);"
    seen = observe(
        save(tmp_path, "app", localbosses_app(script=busy)), widths=[280, 400, 600, 800], schemes=[]
    )
    assert [(one.stopped, one.text) for one in seen] == [(None, 'got {"n":1}')] * 8
