from types import SimpleNamespace

import pytest

from designer.base.errors import DesignerError
from designer.live.secrets import Mask
from designer.live.stored import Consents, expanded, remembering, stored_target, without_secrets
from designer.live.target import Target, parse_headers, split_command
from designer.project.edits import write_files
from designer.project.load import load_project

SECRET = "s3cret-Value"
TOKEN = "a1B2c3D4e5F6g7H8i9J0k1L2m3"


@pytest.mark.parametrize(
    ("target", "secret"),
    [
        (Target(url="https://h.test/mcp", headers={"Authorization": f"Bearer {SECRET}"}), SECRET),
        (Target(url="https://h.test/mcp", headers={"X-Tenant": SECRET}), SECRET),
        (Target(url=f"https://h.test/mcp?region=eu&apiKey={SECRET}"), SECRET),
        (Target(url=f"https://me:{SECRET}@h.test/mcp"), SECRET),
        (Target(url=f"https://h.test/s/{TOKEN}/mcp"), TOKEN),
        (Target(("server",), env={"ANYTHING": SECRET}), SECRET),
        (Target(("server", "--api-key", SECRET)), SECRET),
        (Target(("server", f"--token={SECRET}")), SECRET),
        (Target(("server", "--header", f"Authorization: Bearer {SECRET}")), SECRET),
        (Target(("docker", "run", "-e", f"DB_PASSWORD={SECRET}")), SECRET),
        (Target(("server", f"postgres://me:{SECRET}@db/shop")), SECRET),
        (Target(("server", "sk-live_0123456789")), "sk-live_0123456789"),
    ],
)
def test_a_secret_is_masked_and_is_stored_as_a_reference(project_dir, target, secret):
    assert secret not in str(Mask(target).value({"echo": [f"got {secret}."], secret: 1}))
    write_files(remembering(load_project(project_dir), target), project_dir)
    text = (project_dir / "designer.toml").read_text(encoding="utf-8")
    assert secret not in text
    assert "${" in text
    with pytest.raises(DesignerError, match="has no value"):
        expanded(stored_target(load_project(project_dir)))


def test_each_secret_gets_a_variable_of_its_own():
    stored = without_secrets(Target(("server", *(f"{TOKEN}{number}" for number in range(3)))))
    assert stored.command[1:] == ("${MCP_TOKEN}", "${MCP_TOKEN_2}", "${MCP_TOKEN_3}")


@pytest.mark.parametrize("system", ["posix", "nt"])
def test_a_command_is_shown_as_it_will_be_run(monkeypatch, system):
    monkeypatch.setattr("designer.live.target.os", SimpleNamespace(name=system))
    command = ("node", r"C:\Users\O'Brien\server.js", '--filter={"a": 1}', "")
    assert split_command(Target(command).line) == command


def test_ordinary_words_are_left_alone():
    mask = Mask(
        Target(("node", "server.js", "--mode", "orders"), env={"NODE_ENV": "production", "KEY": "test"})
    )
    mask.learn({"page_token": "page-number-2", "password": SECRET})
    text = "orders in production, latest page-number-2"
    assert mask.text(f"{text} {SECRET} test") == f"{text} REDACTED REDACTED"
    assert mask.text("/a/.test(x)", code=True) == "/a/.test(x)"


def test_a_reference_takes_its_value_from_the_environment(project_dir, monkeypatch):
    target = Target(url="https://h.test/mcp", headers={"Authorization": f"Bearer {SECRET}"})
    write_files(remembering(load_project(project_dir), target), project_dir)
    monkeypatch.setenv("MCP_AUTHORIZATION", SECRET)
    assert expanded(stored_target(load_project(project_dir))).headers == target.headers


def test_consent_is_for_one_command_in_one_folder(project_dir, tmp_path):
    consents, project, target = Consents(tmp_path / "user"), load_project(project_dir), Target(("a", "b"))
    consents.give(project, target)
    assert consents.has(project, target)
    assert not consents.has(project, Target(("a", "c")))
    assert not consents.has(project, Target(("a", "b"), env={"NODE_OPTIONS": "x"}))
    assert not consents.has(load_project(project_dir.rename(tmp_path / "copy")), target)


def test_a_mistake_in_what_was_typed_never_quotes_it():
    for mistake in (lambda: parse_headers([f"Bearer {SECRET}"]), lambda: split_command(f"run '{SECRET}")):
        with pytest.raises(DesignerError) as caught:
            mistake()
        assert SECRET not in str(caught.value)
