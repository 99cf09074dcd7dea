"""`agent`, driven by the official client."""

import base64
import io
import json

import anyio
from mcp import Client, StdioServerParameters
from PIL import Image

from tests.support.apps import replace_in
from tests.support.command import COMMAND, environment


def test_an_agent_adds_edits_looks_checks_and_exports(project_dir, tmp_path):
    replace_in(project_dir / "designer.toml", "280, 400, 600, 800", "280")
    layout, out = project_dir / "apps/hello/layout.json", tmp_path / "out"
    server = StdioServerParameters(
        command=COMMAND, args=["agent", str(project_dir), "--out", str(out)], env=environment()
    )

    async def design():
        async with Client(server) as client:

            async def call(tool, fails=False, **arguments):
                result = await client.call_tool(tool, arguments)
                assert result.is_error == fails, result.content
                return result.content

            assert "### carousel" in (await call("read_components"))[0].text
            await call("add_app", name="hello", template="layout", data={"title": "Hi", "price": 4.5})
            badge = {"type": "badge", "text": "x"}
            edits = [
                {"layout": {"root": {"type": "stack", "children": [{"type": "text", "text": "Old"}]}}},
                {"insert": badge, "into": "root", "index": 0},
                {"set": "text", "on": "root.children.1", "to": "{{ data.price | money }}"},
                {"remove": "root.children.0"},
            ]
            await call("edit_layout", app="hello", edits=edits)
            for width in (280, 800):
                picture, text = await call("picture", app="hello", width=width)
                assert Image.open(io.BytesIO(base64.b64decode(picture.data))).width == width
                assert text.text.splitlines()[0] == "$4.50"

            saved = layout.read_bytes()
            for edit, cause in (
                ({"insert": {"type": "bagde"}, "into": "root"}, "badge"),
                ({"remove": "root.children.7"}, "no node at"),
                ({"rename": "root"}, "an edit has"),
            ):
                assert cause in (await call("edit_layout", fails=True, app="hello", edits=[edit]))[0].text
            await call("add_app", fails=True, name="../../escaped")
            assert layout.read_bytes() == saved

            assert "No findings" in (await call("check", apps=["hello"], rules=["overflow"]))[0].text
            await call("export", apps=["hello"])

    anyio.run(design)
    assert [app["name"] for app in json.loads((out / "mcp-apps.json").read_bytes())["apps"]] == ["hello"]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["out", project_dir.name]
