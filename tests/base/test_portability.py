"""What Windows needs, as far as any system can show it."""

import os
import sys
from types import SimpleNamespace

import pytest

from designer.host.downloads import read_downloads
from designer.live.tools import Tool
from designer.live.typed_arguments import arguments_for, parse_arguments, suggestion
from designer.project.load import load_project
from designer.project.scaffold import new_fixture_path
from designer.web.engine import startup, system_libraries
from tests.support.command import run

WINDOWS = SimpleNamespace(platform="win32")


@pytest.mark.parametrize(
    ("offered", "saved"),
    [
        ("CON", "CON-file.txt"),
        ("nul.tar.gz", "nul-file.tar.gz"),
        ("com¹ .csv", "com¹-file .csv"),
        ("conout$.txt", "conout$-file.txt"),
        ("contacts.csv", "contacts.csv"),
        ("com10.csv", "com10.csv"),
    ],
)
def test_a_download_is_never_named_after_a_device(offered, saved):
    resource = {"uri": f"file:///{offered}", "text": "", "mimeType": "text/plain"}
    assert read_downloads([{"type": "resource", "resource": resource}])[0].name == saved


def test_nor_is_a_sample(project_dir):
    project = load_project(project_dir)
    assert new_fixture_path(project, project.apps[0], "aux").name == "aux-data.json"


def test_arguments_need_no_quotes_and_take_their_types_from_the_schema():
    types = {"zip": "string", "count": "integer", "open": "boolean", "ids": "array", "q": "string"}
    properties = {name: {"type": kind} for name, kind in types.items()}
    properties["page"] = {"anyOf": [{"type": "integer"}, {"type": "null"}]}
    tool = Tool({"name": "find", "inputSchema": {"properties": properties, "required": ["zip", "count"]}})
    typed = ["zip=10115", "count=7", "open=true", "ids=[1,2]", "q=a=b c", "page=2", '{"more": "x=1"}']
    given = parse_arguments(f"find={one}" for one in typed)
    assert arguments_for(tool, given["find"]) == {
        "zip": "10115",
        "count": 7,
        "open": True,
        "ids": [1, 2],
        "q": "a=b c",
        "page": 2,
        "more": "x=1",
    }


def test_a_suggestion_holds_nothing_that_a_shell_would_act_on():
    assert suggestion("get order", ["id", "day"]) == '--args "get order=id=..." --args "get order=day=..."'
    assert suggestion("%PATH% $HOME", ["id", "day"]) == '--args "TOOL=NAME=VALUE"'


def test_offscreen_qt_is_told_where_the_fonts_are(monkeypatch, tmp_path):
    monkeypatch.setattr(startup, "sys", WINDOWS)
    monkeypatch.setattr(os, "environ", {"SYSTEMROOT": str(tmp_path)})
    startup._set_environment(offscreen=True)
    assert os.environ["QT_QPA_FONTDIR"] == str(tmp_path / "Fonts")


def test_no_debian_package_is_advised(qapp, monkeypatch, capsys):
    from designer.web.offscreen import determinism

    monkeypatch.setattr(system_libraries, "sys", WINDOWS)
    monkeypatch.setattr(system_libraries, "_loads", lambda library: False)
    system_libraries.require_libraries(window=True)
    monkeypatch.setattr(determinism, "sys", SimpleNamespace(platform="win32", stderr=sys.stderr))
    determinism._say_unpinned.__wrapped__()
    advice = capsys.readouterr().err
    assert "Arial" in advice
    assert "apt-get" not in advice


def test_the_help_of_pull_quotes_as_cmd_does():
    assert '"NAME: VALUE"' in run("pull", "--help").stdout
