import sys

import typer

from designer.base.errors import DesignerError
from designer.cli.add import add
from designer.cli.new import new

app = typer.Typer()
app.command()(new)
app.command()(add)


def main() -> None:
    try:
        app()
    except DesignerError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
