"""The SDK's own server on the loopback address, with or without its OAuth, on either HTTP transport."""

import secrets
import socket
import threading
from contextlib import contextmanager

import uvicorn
from mcp.server.auth.provider import AccessToken, AuthorizationCode, RefreshToken, construct_redirect_uri
from mcp.server.auth.settings import AuthSettings, ClientRegistrationOptions
from mcp.server.mcpserver import MCPServer
from mcp.shared.auth import OAuthToken


class Accounts:
    def __init__(self):
        self.clients, self.codes, self.tokens = {}, {}, {}
        self.sign_ins, self.declines = 0, False

    async def get_client(self, client_id):
        return self.clients.get(client_id)

    async def register_client(self, client_info):
        self.clients[client_info.client_id] = client_info

    async def authorize(self, client, params):
        self.sign_ins += 1
        code = secrets.token_hex()
        given = params.model_dump(exclude={"state", "scopes"})
        self.codes[code] = AuthorizationCode(
            code=code, scopes=[], expires_at=2**33, client_id=client.client_id, **given
        )
        answer = {"error": "access_denied"} if self.declines else {"code": code}
        return construct_redirect_uri(str(params.redirect_uri), state=params.state, **answer)

    async def load_authorization_code(self, client, code):
        return self.codes.get(code)

    async def exchange_authorization_code(self, client, _grant, _scopes=None):
        token = secrets.token_hex(1000)
        self.tokens[token] = AccessToken(token=token, client_id=client.client_id, scopes=[])
        return OAuthToken(access_token=token, refresh_token=secrets.token_hex(), expires_in=3600)

    exchange_refresh_token = exchange_authorization_code

    async def load_refresh_token(self, client, token):
        return RefreshToken(token=token, client_id=client.client_id, scopes=[])

    async def load_access_token(self, token):
        return self.tokens.get(token)


@contextmanager
def sdk_server(accounts=None, *, sse=False):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        origin = f"http://127.0.0.1:{listener.getsockname()[1]}"
        url = f"{origin}/{'sse' if sse else 'mcp'}"
        options = ClientRegistrationOptions(enabled=True)
        auth = AuthSettings(
            issuer_url=origin,
            resource_server_url=url,
            client_registration_options=options,
            validate_token_resource=False,
        )
        server = MCPServer(
            "Accounts",
            log_level="ERROR",
            **({"auth": auth, "auth_server_provider": accounts} if accounts else {}),
        )

        @server.tool()
        def whoami() -> str:
            return f"Ada {' '.join(accounts.tokens) if accounts else ''}".strip()

        app = server.sse_app() if sse else server.streamable_http_app()
        running = uvicorn.Server(uvicorn.Config(app, log_level="critical", timeout_graceful_shutdown=1))
        thread = threading.Thread(target=running.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield url
        finally:
            running.should_exit = True
            thread.join()
