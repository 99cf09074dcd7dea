import webbrowser

import httpx2
import keyring
import pytest
from keyring.backends import fail

from designer.base.errors import DesignerError
from designer.live.sign_in import sign_out
from designer.live.target import Target
from designer.live.tools import result_text
from tests.support.keychain import FileKeychain
from tests.support.oauth_server import Accounts, sdk_server
from tests.support.servers import connection_to


@pytest.fixture(autouse=True)
def keychain(tmp_path, monkeypatch):
    """Also a browser, in which the user agrees at once."""
    monkeypatch.setenv("TEST_KEYCHAIN", str(tmp_path / "keychain"))
    monkeypatch.setattr(
        webbrowser, "open", lambda url: httpx2.get(url, follow_redirects=True, trust_env=False)
    )
    before = keyring.get_keyring()
    keyring.set_keyring(FileKeychain())
    yield tmp_path / "keychain"
    keyring.set_keyring(before)


def whoami(url, **more):
    with connection_to(Target(url=url, **more)) as connection:
        connection.opened.result()
        return result_text(connection.call("whoami", {}).result())


@pytest.mark.parametrize("sse", [False, True])
def test_a_sign_in_is_kept_refreshed_and_forgotten(keychain, sse):
    accounts = Accounts()
    with sdk_server(accounts, sse=sse) as url:
        assert whoami(url) == "Ada REDACTED"
        assert next(iter(accounts.tokens))[:40] in keychain.read_text()
        accounts.tokens.clear()
        assert (whoami(url), accounts.sign_ins) == ("Ada REDACTED", 1)
        token = next(iter(accounts.tokens))
        assert sign_out(url)
        assert token[:40] not in keychain.read_text()
        assert not sign_out(url)
        whoami(url)
    assert accounts.sign_ins == 2


def test_with_no_keychain_a_sign_in_lasts_for_one_connection():
    keyring.set_keyring(fail.Keyring())
    with sdk_server(accounts := Accounts()) as url:
        whoami(url)
        whoami(url)
    assert accounts.sign_ins == 2


def test_a_declined_sign_in_and_a_wrong_header_are_named():
    with sdk_server(accounts := Accounts()) as url:
        with pytest.raises(DesignerError, match="Check the Authorization header"):
            whoami(url, headers={"authorization": "Bearer wrong"})
        assert accounts.sign_ins == 0
        accounts.declines = True
        with pytest.raises(DesignerError, match="the sign-in was declined"):
            whoami(url)


def test_the_older_transport_is_found_and_a_wrong_path_is_still_named():
    with sdk_server(sse=True) as url:
        assert whoami(url) == "Ada"
        with pytest.raises(DesignerError, match="HTTP 404"):
            whoami(f"{url}-not")
