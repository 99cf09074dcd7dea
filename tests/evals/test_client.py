import sys

import keyring
import pytest

from designer.base.errors import DesignerError
from designer.models.client import Model, ModelError
from designer.models.keys import find_key, store_key
from tests.support.keychain import FileKeychain
from tests.support.model_server import SILENCE, call

HELLO = [{"role": "user", "content": "Hello"}]
APIS = pytest.mark.parametrize("api", ["openai", "anthropic"])


@APIS
def test_a_key_goes_only_to_the_address_that_it_is_for(server, monkeypatch, api):
    prefix = api.upper()
    for name in ("API_KEY", "AUTH_TOKEN", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"{prefix}_{name}", "secret")
    monkeypatch.setenv(f"{prefix}_CUSTOM_HEADERS", "X-Gateway: secret")
    assert Model(server.url, "m", api).ask(HELLO).text == "Hello."
    assert "secret" not in str(server.headers)

    monkeypatch.setenv(f"{prefix}_BASE_URL", server.url)
    server.script = lambda request: (401, "secret is wrong")
    with pytest.raises(ModelError, match=r"key refused: .* \[key\] is wrong"):
        Model(server.url, "m", api).ask(HELLO)
    assert server.headers[-1][{"openai": "authorization", "anthropic": "x-api-key"}[api]].endswith("secret")


def test_the_keychain_keeps_a_key_for_one_address(server, monkeypatch, tmp_path):
    monkeypatch.setenv("TEST_KEYCHAIN", str(tmp_path / "keys"))
    monkeypatch.setattr(keyring.core, "_keyring_backend", FileKeychain())
    store_key("https://models.invalid/v1", "kept")
    assert [find_key(url) for url in ("https://models.invalid:443/x", server.url)] == ["kept", ""]
    monkeypatch.setenv("MINE", "given")
    assert find_key(server.url, "MINE") == "given"
    with pytest.raises(DesignerError, match="unencrypted"):
        find_key("http://models.invalid/v1", "MINE")


@APIS
def test_passing_faults_are_retried_and_lasting_ones_are_named(server, api):
    model, replies = Model(server.url, "m", api), [(429, ""), (200, "<html>"), (500, ""), (200, "{}"), "Fine"]
    server.script = lambda request: replies.pop(0)
    assert model.ask(HELLO).text == "Fine"
    for reply, kind in (((429, ""), "rate limit"), ((200, "[]"), "malformed reply"), ((307, ""), "redirect")):
        server.script = lambda request, reply=reply: reply
        with pytest.raises(ModelError) as caught:
            model.ask(HELLO)
        assert caught.value.kind == kind


def test_silence_is_a_timeout(server, monkeypatch):
    monkeypatch.setattr("designer.models.client._RETRIES", 1)
    server.script = lambda request: SILENCE
    with pytest.raises(ModelError, match="timeout"):
        Model(server.url, "m", timeout=0.1).ask(HELLO)


def test_a_name_that_providers_refuse_comes_back_whole(server):
    server.script = lambda request: [call(request["tools"][0]["function"]["name"])]
    answer = Model(server.url, "m").ask(HELLO, [{"name": "orders.list", "description": "", "parameters": {}}])
    assert answer.calls[0].tool == "orders.list"
    assert "orders.list" not in str(server.requests)


def test_a_missing_package_is_named(server, monkeypatch):
    monkeypatch.setitem(sys.modules, "openai", None)
    with pytest.raises(DesignerError, match="pipx inject mcp-app-designer openai"):
        Model(server.url, "m")
