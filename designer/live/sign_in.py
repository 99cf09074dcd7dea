"""Signs in to a server by OAuth, in the user's browser, when the server asks for it."""

import asyncio
import threading
import webbrowser
from collections.abc import Callable

from mcp.client.oauth import (
    AuthorizationFailedError,
    Challenge,
    OAuthApp,
    OAuthError,
    PreRegistrationRequiredError,
    UserAuth,
    authorize_in_browser,
)

from designer.base.errors import DesignerError
from designer.live.keychain import KeychainStore
from designer.live.target import Target

_NO_KEYCHAIN = "There is no keychain to keep the sign-in in, so it lasts only for this connection."


class SignIn:
    def __init__(self, url: str, tell: Callable[[str], None], on_secret: Callable[[str], None]) -> None:
        self._tell, self.store = tell, KeychainStore(on_secret)
        # While the user is in the browser, which is no delay of the server's.
        self.waiting = False
        app = OAuthApp("MCP App Designer", store=self.store, authorization_handler=self._authorize)
        self.auth = app.auth(url, user_id="local")

    async def _authorize(self, auth: UserAuth, challenge: Challenge | None) -> None:
        try:
            await authorize_in_browser(auth, challenge, open_url=self._open)
        finally:
            self.waiting = False
        self._tell("Signed in." if self.store.has_keychain else f"Signed in. {_NO_KEYCHAIN}")

    async def _open(self, url: str) -> None:
        self.waiting = True
        self._tell(f"Sign in to the server in your browser. If none opens, go to {url}")
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()


def explain(error: OAuthError) -> str:
    if error.reason == "access_denied":
        return "the sign-in was declined"
    if isinstance(error, AuthorizationFailedError):
        return f"the sign-in failed: {error}"
    cause = (
        "it takes only clients that it knows" if isinstance(error, PreRegistrationRequiredError) else error
    )
    return (
        "the server answered HTTP 401 Unauthorized. Check the Authorization header. "
        f"Signing in by OAuth did not work: {cause}"
    )


def sign_out(url: str) -> bool:
    """Forgets the server's tokens, and asks it to revoke them. False if there were none."""
    Target(url=url).check()

    async def forget() -> bool:
        auth = SignIn(url, lambda _: None, lambda _: None).auth
        if await auth.get_tokens() is None:
            return False
        await auth.delete_tokens()
        return True

    try:
        return asyncio.run(forget())
    except OAuthError as error:
        raise DesignerError(f"signing out failed: {error}") from error
