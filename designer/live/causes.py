"""Says why a request to a server failed. The words are not yet masked."""


def first_cause(error: BaseException) -> BaseException:
    return first_cause(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else error


def sign_in_failure(error: BaseException | None) -> str:
    from mcp.client.oauth import OAuthError

    from designer.live.sign_in import explain

    while error and not isinstance(error := first_cause(error), OAuthError):
        error = error.__cause__
    return explain(error) if isinstance(error, OAuthError) else ""


def cause_of(error: BaseException, url: str, http_refusal: str) -> str:
    import httpx2
    from mcp.shared.exceptions import ConnectionClosedError
    from pydantic import ValidationError

    error = first_cause(error)
    if failure := sign_in_failure(error):
        text = failure
    elif http_refusal:
        needs_key = http_refusal.startswith(("HTTP 401", "HTTP 403"))
        text = f"the server answered {http_refusal}. "
        text += "Check the Authorization header" if needs_key else f"It says: {error}"
    elif str(error).startswith(("Unexpected content type", "Failed to parse")):
        text = f"the server's answer is not MCP. Check the URL ({str(error).partition(': 1 ')[0]})"
    elif isinstance(error, httpx2.HTTPStatusError):
        text = f"the server answered HTTP {error.response.status_code} {error.response.reason_phrase}"
    elif isinstance(error, ConnectionClosedError):
        text = "the server closed the connection"
    elif isinstance(error, httpx2.TransportError):
        text = f"the server at {url} cannot be reached: {str(error) or 'the connection broke'}"
    elif isinstance(error, ValidationError):
        fault = error.errors()[0]
        text = f"the server's answer is not valid MCP at {'.'.join(map(str, fault['loc']))}: {fault['msg']}"
    else:
        text = str(error) or type(error).__name__
    return text
