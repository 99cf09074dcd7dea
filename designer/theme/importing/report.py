"""An import's plan in words."""

from collections import Counter
from collections.abc import Iterator

from designer.theme.importing.plan import NO_ROLE, Plan, Row
from designer.theme.palette import verdict

_NAMES_SHOWN = 12


def shown_value(row: Row) -> str:
    colour = row.result.colour
    value = colour.hex_with_alpha if colour else row.result.css.split(",")[0]
    return f"{value} (was {row.given.hex})" if row.given else value


def left_out_lines(plan: Plan, *, every: bool = False) -> Iterator[str]:
    for reason, names in plan.left_out:
        shown = list(names)
        if reason == NO_ROLE and len(names) > _NAMES_SHOWN and not every:
            groups = Counter(".".join(name.split(".")[:-1][:2]) or name for name in names)
            shown = [f"{group} ({count})" if count > 1 else group for group, count in groups.items()]
        more = "" if every or len(shown) <= _NAMES_SHOWN else f" and {len(shown) - _NAMES_SHOWN} more"
        listed = ", ".join(shown if every else shown[:_NAMES_SHOWN])
        yield f"Left out {len(names)}, as {reason}: {listed}{more}"


def summary_lines(plan: Plan) -> Iterator[str]:
    yield from plan.notes
    if moved := sum(row.given is not None for row in plan.rows):
        yield f"Moved to the nearest colour that passes, with its hue kept: {moved}."
    yield verdict(plan.theme)


def report_lines(plan: Plan, *, every: bool = False) -> Iterator[str]:
    sections = (("light", "Light"), ("dark", "Dark"), (None, "Both schemes")) if plan.rows else ()
    width = max((len(row.token or "") for row in plan.rows), default=0)
    for scheme, title in sections:
        rows = [row for row in plan.rows if row.scheme == scheme]
        yield title
        yield from (
            f"  {row.role:<18} ← {row.token:<{width}}  {shown_value(row)}" for row in rows if row.token
        )
        if rest := [row.role for row in rows if not row.token]:
            yield f"  Derived: {', '.join(rest)}"
    yield from left_out_lines(plan, every=every)
    yield from summary_lines(plan)
