"""The apps of the official example servers, with the results that those servers really give."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support import needs
from tests.support.command import run

# What each app must show of its result.
EXPECTED = {
    "basic-vanillajs": lambda result: [result.content[0].text],
    "basic-react": lambda result: [result.content[0].text],
    "budget-allocator": lambda result: [
        item["name"] for item in result.structured_content["config"]["categories"]
    ],
    "cohort-heatmap": lambda result: [
        f"{row['originalUsers']:,}" for row in result.structured_content["cohorts"]
    ],
}


async def app_and_result(name):
    import mcp

    script = needs.node_modules() / f"@modelcontextprotocol/server-{name}/dist/index.js"
    # Without --stdio these servers listen on every interface.
    async with mcp.Client(mcp.StdioServerParameters(command="node", args=[str(script), "--stdio"])) as client:
        [tool] = (await client.list_tools()).tools
        resource = await client.read_resource(tool.meta["ui"]["resourceUri"])
        return resource.contents[0].text, await client.call_tool(tool.name, {})


@pytest.mark.parametrize("name", EXPECTED)
def test_an_example_app_renders_its_own_result(tmp_path, name):
    needs.node_modules()
    # On a thread of its own, since Playwright may hold this one's event loop.
    with ThreadPoolExecutor() as pool:
        html, result = pool.submit(asyncio.run, app_and_result(name)).result()
    (tmp_path / "app.html").write_text(html, encoding="utf-8")
    (tmp_path / "app.json").write_text(json.dumps(result.model_dump(mode="json", by_alias=True)))

    done = run("shot", tmp_path, "--out", tmp_path, "--state", "data", "--width", 600, "--scheme", "light")
    assert done.stderr == ""
    text = (tmp_path / "app.default.data.600.light.txt").read_text(encoding="utf-8")
    expected = EXPECTED[name](result)
    assert expected
    assert [value for value in expected if value not in text] == []
