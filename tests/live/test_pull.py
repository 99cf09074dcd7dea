import json
import subprocess

from tests.support.command import COMMAND, environment, run
from tests.support.servers import all_text, shop_on_loopback, shop_server

KEY = "hunter2-hunter2"


def test_pull_calls_only_what_it_may_and_the_folder_works_offline(tmp_path):
    out, log = tmp_path / "deep" / "out", tmp_path / "calls"
    out.mkdir(parents=True)
    (out / "purge-orders.html").write_text("<p>mine")
    # The first question is about the app's own call, and gets a yes.
    command = [COMMAND, "pull", out, "--env", f"SHOP_KEY={KEY}", "--", *shop_server()]
    done = subprocess.run(
        command, input="y\nn\n", capture_output=True, text=True, env=environment(CALL_LOG=str(log))
    )
    assert done.returncode == 0, done.stderr
    assert sorted(log.read_text().split()) == ["clear-cart", "get-stock", "show-orders"]
    assert "needs arguments. Add --args" in done.stderr
    assert "'purge-orders' was not called" in done.stderr
    assert {path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*.html")} == {
        f"deep/out/{name}.html" for name in ("show-orders", "get-order", "purge-orders", "purge-orders-2")
    }
    assert (out / "purge-orders.html").read_text() == "<p>mine"
    assert KEY not in all_text(out) + done.stdout + done.stderr
    assert "orders" in json.loads((out / "schemas/show-orders.schema.json").read_bytes())["properties"]

    cell = ("--app", "show-orders", "--state", "data", "--width", 400, "--scheme", "light")
    run("shot", out, "--out", tmp_path / "shots", *cell)
    text = (tmp_path / "shots/show-orders.default.data.400.light.txt").read_text()
    assert [part for part in ("Order 17", "12 of A1", "cleared") if part not in text] == []


def test_pull_over_http_with_a_header_and_arguments(tmp_path):
    with shop_on_loopback() as url:
        tool = ("--tool", "../../get order", "--args", "../../get order=id=17")
        done = run("pull", tmp_path, "--url", url, "--header", f"Authorization: Bearer {KEY}", *tool)
    assert done.stderr == ""
    scenario = json.loads((tmp_path / "fixtures/get-order/default.json").read_bytes())
    assert (scenario["input"], scenario["result"]["structuredContent"]) == ({"id": "17"}, {"order": "17"})
    assert KEY not in all_text(tmp_path)


def test_a_second_pull_does_not_replace_a_changed_fixture(tmp_path):
    with shop_on_loopback() as url:
        tool = ("--tool", "../../get order", "--args", '../../get order={"id": "17"}')
        pull = ("pull", tmp_path, "--url", url, "--header", f"Authorization: Bearer {KEY}", *tool)
        run(*pull)
        fixture = tmp_path / "fixtures/get-order/default.json"
        fixture.write_bytes(fixture.read_bytes().replace(b"17", b"mine"))
        assert "fixtures/get-order/default.json" in run(*pull, status=2).stderr
        run(*pull, "--force")
    assert b"mine" in fixture.with_name("default.json.backup").read_bytes()


def test_a_dead_server_is_status_2_and_nothing_is_written(tmp_path):
    done = run("pull", tmp_path / "out", "--", "node", "-e", "console.error('no database')", status=2)
    assert "no database" in done.stderr
    assert not (tmp_path / "out").exists()
