"""The installed application does each part of the job with no Python to be found."""

import json
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from PIL import Image, ImageFont, ImageGrab

from designer.assets.edits import font_files, header_logo_files
from designer.base.own_program import CALL_OPTION
from designer.project.edits import write_files
from designer.project.load import load_project
from installers import BUILD
from installers.conftest import Installed
from tests.support.apps import few_cells
from tests.support.model_server import model_server

_PATIENCE_SECONDS = 180
_GREEN = (0, 176, 80)


def until(condition: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, f"never saw {what}"
        time.sleep(0.2)


@pytest.fixture
def project(installed: Installed, tmp_path: Path) -> Path:
    folder = tmp_path / "my проект"
    installed.run("new", folder, "--empty")
    installed.run("add", folder, "sales", "--template", "dashboard")
    few_cells(folder)
    return folder


def test_nothing_unused_is_shipped(installed: Installed) -> None:
    unused = ("playwright", "Qt6Multimedia", "QtMultimedia", "Quick3D", "Qt6Pdf", "QtPdf")
    names = {path.name for path in installed.folder.rglob("*")}
    assert [
        name for name in names if not name.startswith("axe_") and any(one in name for one in unused)
    ] == []


def _has_busy_worker(check: psutil.Process) -> bool:
    """A check does a failed worker's share itself, so its report alone would prove nothing."""
    with suppress(psutil.Error):
        workers = [child for child in check.children() if CALL_OPTION in child.cmdline()]
        return any("QtWebEngine" in one.name() for worker in workers for one in worker.children())
    return False


def test_a_check_uses_its_workers_and_finds_a_fault(installed: Installed, project: Path) -> None:
    for name in ("invoice", "cart"):
        installed.run("add", project, name, "--recipe", name)
    (project / "apps/unnamed").mkdir()
    (project / "apps/unnamed/app.toml").write_text('template = "dashboard"\n')
    shutil.copytree(project / "apps/sales/fixtures", project / "apps/unnamed/fixtures")
    (project / "apps/unnamed/app.js").write_text('document.body.append(document.createElement("button"));\n')
    report = project.with_name("report.json")
    options = ["--jobs=2", "--depth=1", "--format=json", f"--out={report}"]
    with subprocess.Popen(
        [installed.command, "check", project, *options], env=installed.environment
    ) as check:
        process = psutil.Process(check.pid)
        until(lambda: check.poll() is not None or _has_busy_worker(process), "a worker")
        assert check.returncode is None, "no worker started a browser"
    findings = json.loads(report.read_bytes())["findings"]
    assert check.returncode == 1
    assert {finding["app"] for finding in findings} == {"unnamed"}
    assert "a11y" in {finding["rule"] for finding in findings}


def test_a_picture_and_an_export(installed: Installed, project: Path, tmp_path: Path) -> None:
    installed.run("strings", project, "--language", "de")
    installed.run("detach", project, "sales")
    installed.run("shot", project, "--out", tmp_path / "shots", "--state=data", "--scheme=dark")
    with Image.open(tmp_path / "shots/sales.default.data.280.dark.png") as picture:
        assert picture.width == 280
    untranslated = "Some words are not yet in German: see Sales"
    installed.run("export", project, "--out", tmp_path / "out", warning=untranslated)
    for name in ("SPEC.md", "review.html", "app-ui/sales.html"):
        assert (tmp_path / "out" / name).stat().st_size > 1000


def test_a_font_and_a_picture_are_embedded(installed: Installed, project: Path, tmp_path: Path) -> None:
    (font := tmp_path / "brand.ttf").write_bytes(ImageFont.load_default(12).font_bytes)
    Image.radial_gradient("L").resize((2000, 2000)).save(logo := tmp_path / "logo.jpg")
    loaded = load_project(project)
    write_files({**font_files(loaded, [font])[0], **header_logo_files(loaded, loaded.apps[0], logo)}, project)
    installed.run("export", project, "--out", tmp_path / "out", "--no-check")
    page = (tmp_path / "out/app-ui/sales.html").read_text(encoding="utf-8")
    # How a WOFF2 file begins, in base64.
    assert "d09GMg" in page
    assert "data:image/webp" in page


def test_the_entry_for_a_host_serves_the_apps(installed: Installed, project: Path, tmp_path: Path) -> None:
    [entry] = json.loads(installed.run("serve", project, "--print-config"))["mcpServers"].values()
    installed.run("pull", tmp_path / "pulled", "--yes", "--", entry["command"], *entry["args"])
    [fixture] = (tmp_path / "pulled/fixtures").glob("*/default.json")
    sample = json.loads((project / "apps/sales/fixtures/default.json").read_bytes())
    assert sample["title"] in fixture.read_text(encoding="utf-8")


def test_serving_over_http(installed: Installed, project: Path, tmp_path: Path) -> None:
    command = [str(installed.command), "serve", str(project), "--http=0"]
    with subprocess.Popen(command, env=installed.environment, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert server.stderr
            url = server.stderr.readline().split()[2]
            assert "Pulled 1 of 1" in installed.run("pull", tmp_path / "pulled", "--yes", "--url", url)
        finally:
            server.terminate()


@pytest.mark.parametrize("api", ["openai", "anthropic"])
def test_the_clients_for_models_are_there(
    installed: Installed, project: Path, monkeypatch: pytest.MonkeyPatch, api: str
) -> None:
    cases = project.with_name("cases.json")
    cases.write_text(json.dumps([{"prompt": "Thanks", "expected": []}]))
    with model_server(monkeypatch) as server:
        options = (f"--url={server.url}", "--model=m", f"--api={api}", f"--cases={cases}", "--format=json")
        assert json.loads(installed.run("eval", project, *options))["tool_correctness"] == 1
        assert len(server.requests) == 1


def _screen_shows_green() -> bool:
    screen = ImageGrab.grab().convert("RGB")
    screen.save(BUILD / "window.png")
    colours = screen.getcolors(screen.width * screen.height) or []
    near = (
        count
        for count, seen in colours
        if isinstance(seen, tuple) and max(abs(a - b) for a, b in zip(seen, _GREEN, strict=True)) < 32
    )
    return sum(near) > 5000


def _end_processes_in(folder: Path) -> None:
    """The desktop started them, so they are not our children."""
    for process in psutil.process_iter(["exe"]):
        if Path(process.info["exe"] or "").is_relative_to(folder):
            with suppress(psutil.Error):
                process.kill()


def test_a_double_click_opens_the_project_in_the_window(installed: Installed, project: Path) -> None:
    if sys.platform == "linux":
        assert "DISPLAY" in installed.environment, "this needs a display: run it under xvfb-run"
    (project / "apps/sales/style.css").write_text("html, body { background: #00b050 !important; }\n")
    assert not _screen_shows_green()
    cache = project.with_name("cache")
    environment = installed.environment | {"MCP_DESIGNER_CACHE": str(cache)}
    try:
        subprocess.run([*installed.opener, project / "project.mcpdesign"], env=environment, check=True)
        until(_screen_shows_green, "the app's own background")
        until(lambda: any(cache.glob("check/*")), "the result of the window's own check")
        assert _screen_shows_green()
    finally:
        _end_processes_in(installed.folder)
