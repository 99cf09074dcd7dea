import base64
import io
import json
import re

import pytest
from PIL import Image

from designer.base.errors import DesignerError
from designer.builder.build import build_app
from designer.check.rules import size
from designer.export.handoff import handoff_files, write_handoff
from designer.live.catalog import Catalog
from designer.project.load import load_project
from designer.project.scaffold import add_app
from tests.support import command
from tests.support.apps import replace_in

RED, BLUE = (200, 30, 30), (30, 30, 200)
SVG = """<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"
 viewBox="0 0 8 8" onload="alert(1)"><script>alert(2)</script><a xlink:href="javascript:alert(3)">
 <rect id="a" width="8" height="8"/></a><use xlink:href="#a"/><set attributeName="href" to="javascript:alert(4)"/></svg>"""


@pytest.fixture
def folder(project_dir):
    add_app(project_dir, "shop", "layout")
    (project_dir / "assets").mkdir()
    return project_dir / "apps/shop"


def build(folder, *images):
    nodes = [{"type": "image", "alt": "", **keys} for keys in images]
    if nodes:
        (folder / "layout.json").write_text(json.dumps({"root": {"type": "stack", "children": nodes}}))
    project = load_project(folder.parents[1])
    return build_app(project, project.app("shop"))


def embedded(text):
    return [base64.b64decode(data) for data in re.findall(r"data:image/[\w+]+;base64,([\w+/=]+)", text)]


def test_a_photo_is_turned_upright_and_resized_to_what_is_shown(folder):
    photo, exif = Image.new("RGB", (3000, 1500), RED), Image.Exif()
    photo.paste(BLUE, (0, 0, 1500, 1500))
    exif[274], exif[271] = 6, "A camera"
    photo.save(folder.parents[1] / "assets/My photo.JPG", exif=exif)
    [data] = embedded(build(folder, {"src": "assets/My photo.JPG", "width": 120}).html)
    shown = Image.open(io.BytesIO(data))
    assert shown.size == (240, 480)
    assert shown.getpixel((120, 20)) == pytest.approx(BLUE, abs=8)
    assert b"A camera" not in data


def test_an_svg_loses_its_script(folder):
    (folder.parents[1] / "assets/logo.svg").write_text(SVG, encoding="utf-8-sig")
    [data] = embedded(build(folder, {"src": "{{ 'assets/logo.svg' if data.title else none }}"}).html)
    assert b"alert" not in data
    assert b'<use href="#a"' in data


def test_assets_have_their_own_budget_and_keep_their_shape(folder):
    root = folder.parents[1]
    Image.effect_noise((600, 600), 80).save(root / "assets/a.png")
    built = build(folder, {"src": "assets/a.png"})
    assert built.code_size < 50 * 1024 < built.size
    assert '"ratio":"auto"' in built.html
    replace_in(root / "designer.toml", "format = 1", "format = 1\nasset_budget_kb = 1000")
    assert list(size.judge(build(folder))) == []
    replace_in(root / "designer.toml", "= 1000", "= 10")
    [fault] = size.judge(build(folder))
    assert "over their budget of 10 KB" in fault.message


def test_the_domain_of_a_blocked_picture_is_proposed(folder):
    (folder / "fixtures/default.json").write_text('{"photos": ["https://img.test/1", "https://img.test/2"]}')
    build(folder, {"src": "{{ photo }}", "repeat": {"in": "data.photos", "as": "photo"}})
    narrow = ("--app", "shop", "--width", 280, "--rule", "network")
    [finding] = command.check(folder.parents[1], *narrow, status=1)["findings"]
    assert finding["data"]["resourceDomains"] == ["https://img.test"]


def test_markup_styles_and_scripts_embed_too_and_follow_the_file(folder):
    (folder / "app.html.j2").write_text('<img src="assets/a.png" width="10" alt=""> assets/a.png')
    (folder / "style.css").write_text("main { background: url(../../assets/a.png) }")
    (folder / "app.js").write_text('const logo = "assets/a.png";')
    for colour in (RED, BLUE):
        Image.new("RGB", (50, 50), colour).save(folder.parents[1] / "assets/a.png")
        html = build(folder).html
        pictures = [Image.open(io.BytesIO(data)) for data in embedded(html)]
        assert [(one.width, one.getpixel((5, 5))) for one in pictures] == [
            (50, colour),
            (20, colour),
            (50, colour),
        ]
        assert "> assets/a.png" in html


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("assets/lgo.png", "assets/logo.png"),
        ("assets/logo.png", "not a PNG"),
        ("assets/../../outside.png", "outside the open folder"),
    ],
)
def test_a_picture_that_cannot_be_embedded_says_why(folder, name, cause):
    (folder.parents[1] / "assets/logo.png").write_text("text")
    Image.new("RGB", (5, 5)).save(folder.parents[2] / "outside.png")
    with pytest.raises(DesignerError, match=cause):
        build(folder, {"src": name})


def test_a_sample_photo_shows_everywhere_and_is_never_embedded(folder, tmp_path):
    root = folder.parents[1]
    Image.new("RGB", (900, 600), RED).save(folder / "fixtures/hôtel 1.png")
    Image.new("RGB", (5, 5)).save(folder / "private.png")
    (folder / "fixtures/default.json").write_text(json.dumps({"photo": "hôtel 1.png", "x": "../private.png"}))
    assert not embedded(build(folder, {"src": "{{ data.photo }}"}).html)

    narrow = ("--app", "shop", "--width", 280)
    assert command.check(root, *narrow, "--rule", "network", status=0)["findings"] == []
    command.run("shot", root, *narrow, "--state", "data", "--out", tmp_path / "shots")
    shot = Image.open(next((tmp_path / "shots").rglob("*.png"))).convert("RGB")
    assert shot.getpixel((shot.width // 2, shot.height // 2)) == RED

    files = handoff_files(load_project(root))
    write_handoff(files, tmp_path / "out")
    copies = sorted(path.name for path in (tmp_path / "out").rglob("*.png"))
    assert copies == ["hôtel 1.png"]
    assert len(embedded(files["review.html"])) == 1
    result, _ = Catalog(root).call(load_project(root).app("shop").tool, {})
    assert result["structuredContent"]["photo"].startswith("data:image/webp")
    assert not embedded(result["content"][0]["text"])
