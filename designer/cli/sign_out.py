from typing import Annotated

import typer


def sign_out(
    url: Annotated[str, typer.Argument(metavar="URL", help="The server, as given to --url.")],
) -> None:
    """Remove a server's sign-in from the system's keychain."""
    from designer.live import sign_in

    typer.echo("Signed out." if sign_in.sign_out(url) else "You were not signed in to that server.")


def register(app: typer.Typer) -> None:
    app.command("sign-out")(sign_out)
