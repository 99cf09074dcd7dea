"""A usage report as text, JSON or HTML."""

from pathlib import Path
from typing import Any

from designer.base.files import read_text
from designer.base.parsing import pretty_json
from designer.live.output import printable
from designer.usage.weeks import MEASURES, Measure, UsageReport

_BARS = "▁▂▃▄▅▆▇█"
_TOP_ERRORS = 5


def as_json(report: UsageReport) -> str:
    return pretty_json(
        {
            "format": 1,
            "weeks": report.weeks,
            "missed": report.missed,
            "bad_lines": report.bad_lines.count,
            "not_judged": report.not_judged,
            "errors": [{"message": text, "count": n} for text, n in report.errors.most_common(_TOP_ERRORS)],
            "failed_payloads": report.failures,
        }
    )


def as_text(report: UsageReport) -> str:
    lines = []
    for measure in MEASURES if report.weeks else ():
        values = [week[measure.key] for week in report.weeks]
        top = _top(measure, values)
        plot = "".join(" " if one is None else _BARS[round(one / top * (len(_BARS) - 1))] for one in values)
        lines.append(f"{measure.title}{f' (target: {measure.goal})' * bool(measure.goal)}  {plot}".rstrip())
        lines += [
            f"  {week['week']}  {measure.text(value):>9}{'  missed' * measure.misses(value)}"
            for week, value in zip(report.weeks, values, strict=True)
            if value is not None
        ] or ["  Nothing to measure it by"]
    for title, items in _sections(report).items():
        lines += ["", title, *(f"  {printable(' '.join(item.split()))}" for item in items)]
    return "\n".join([*lines, "", _summary(report)]).strip() + "\n"


def as_html(report: UsageReport) -> str:
    from jinja2 import Environment, StrictUndefined

    page = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True).from_string(
        read_text(Path(__file__).with_name("report.html.j2"))
    )
    plots = [(one, _top(one, [week[one.key] for week in report.weeks])) for one in MEASURES]
    return page.render(weeks=report.weeks, plots=plots, sections=_sections(report), summary=_summary(report))


def _top(measure: Measure, values: list[Any]) -> float:
    """The end of a plot's axis."""
    return max(measure.target or 0, *(value or 0 for value in values), 1) if measure.is_time else 1


def _summary(report: UsageReport) -> str:
    if not report.weeks:
        return "The logs hold no events"
    count = len(report.missed)
    return (
        f"{count} weekly {'figure misses its' if count == 1 else 'figures miss their'} target"
        if count
        else "No target is missed"
    )


def _sections(report: UsageReport) -> dict[str, list[str]]:
    bad = report.bad_lines
    notes = [
        (report.timed_from_load, "renders were timed from the app's load, and leave out the model's time"),
        (report.not_judged, "sampled prompts got no verdict from the model, and are not counted"),
    ]
    sections = {
        "Commonest errors": [f"{n:,} × {text}" for text, n in report.errors.most_common(_TOP_ERRORS)],
        "Latest payloads that failed. Keep them as sample data with --save-failed DIR": [
            f"{one['file']}:{one['line']} {one['app']}" for one in report.failures
        ],
        f"Lines skipped: {bad.count:,}": bad.first,
        "Notes": [f"{count:,} {note}" for count, note in notes if count],
    }
    return {title: items for title, items in sections.items() if items}
