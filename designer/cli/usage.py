import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from designer.cli import model_options


class UsageFormat(StrEnum):
    text = "text"
    json = "json"
    html = "html"


def usage(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="Logs, with one JSON object a line.")
    ],
    form: Annotated[UsageFormat, typer.Option("--format", metavar="text|json|html")] = UsageFormat.text,
    save_failed: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Keep the payloads that failed as sample data in this project."),
    ] = None,
    url: model_options.Url = None,
    model_name: model_options.Name = None,
    api: model_options.Api = None,
    key_variable: model_options.KeyVariable = None,
    timeout: model_options.Timeout = 120,
    project: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Tell the judging model of this project's tools.")
    ] = None,
) -> None:
    """Report by week on logs from production. Exits with 1 if a target is missed."""
    from designer.live.output import printable
    from designer.project.load import load_project
    from designer.usage.failed_payloads import save_failed_payloads
    from designer.usage.reports import as_html, as_json, as_text
    from designer.usage.weeks import Turn, UsageReport

    files = [found for file in files for found in _matches(file)]
    judge = None
    if url or model_name or project:
        from designer.evals.judge import judge_calls
        from designer.evals.tools import ProjectTools

        model = model_options.named_model(url, model_name, api, key_variable, timeout)
        tools = ProjectTools(load_project(project)) if project else None

        def judge(turn: Turn) -> bool | None:
            return judge_calls(model, tools, turn.prompt, turn.calls)

    for line in save_failed_payloads(files, load_project(save_failed)) if save_failed else ():
        typer.echo(printable(line), err=True)
    report = UsageReport(files, judge)
    sys.stdout.write({"text": as_text, "json": as_json, "html": as_html}[form](report))
    raise typer.Exit(int(bool(report.missed)))


def _matches(file: Path) -> list[Path]:
    """The shells of Windows leave `*.jsonl` to the program."""
    return [file] if file.exists() else sorted(file.parent.glob(file.name.replace("**", "*"))) or [file]


def register(app: typer.Typer) -> None:
    app.command("usage")(usage)
