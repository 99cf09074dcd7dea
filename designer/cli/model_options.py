"""The options that name a model."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

import typer

from designer.base.errors import DesignerError

if TYPE_CHECKING:
    from designer.models.client import Model


class ApiName(StrEnum):
    openai = "openai"
    anthropic = "anthropic"


def _option(name: str, metavar: str, text: str, **more: Any) -> Any:
    return typer.Option(name, metavar=metavar, help=text, rich_help_panel="Model", **more)


Url = Annotated[str | None, _option("--url", "BASE", "Its address, as in BASE/chat/completions.")]
Name = Annotated[str | None, _option("--model", "NAME", "The model. Nothing is sent without it.")]
Api = Annotated[ApiName | None, _option("--api", "openai|anthropic", "By default, told from the address.")]
KeyVariable = Annotated[str | None, _option("--key-env", "VARIABLE", "The variable that holds its key.")]
Timeout = Annotated[float, _option("--timeout", "SECONDS", "The wait for one reply.", min=0.1, max=3600)]


def named_model(
    url: str | None, name: str | None, api: ApiName | None, key_variable: str | None, timeout: float
) -> "Model":
    from designer.models.client import Model

    if not (url and name):
        raise DesignerError(
            "name a model with --url and --model, such as --url http://localhost:11434/v1 --model qwen3"
        )
    return Model(url, name, api, key_variable, timeout)
