"""A colour that is no token, or that the theme bans."""

from collections import Counter
from collections.abc import Iterator, Sequence

from designer.check.colours.causes import PROBE
from designer.check.colours.samples import Paint
from designer.check.colours.uses import token_of
from designer.check.context import Context
from designer.check.findings import Fault
from designer.check.observation import Observation
from designer.check.rule import Rule
from designer.host.scene import Cell
from designer.theme.model import Scheme, Theme
from designer.theme.oklch import distance

_ROLES = {"color": "text", "background": "a background", "border": "a border", "outline": "an outline"}
# MCP Apps hosts supply these, so their colours are not the theme's to choose.
_HOST_SHADOWS = {f"--shadow-{size}" for size in ("hairline", "sm", "md", "lg")}


def judge(context: Context, observations: Sequence[Observation]) -> Iterator[Fault]:
    if (theme := context.theme) is None:
        return
    found: dict[str, list[tuple[Cell, Paint]]] = {}
    verdicts: dict[tuple[Paint, Scheme], bool] = {}
    for seen in observations:
        cell = seen.scene.cell
        for paint in seen.measured[PROBE].paints:
            if (paint, cell.scheme) not in verdicts:
                verdicts[paint, cell.scheme] = _is_banned(theme, paint) or _is_stray(
                    theme, cell.scheme, paint
                )
            if verdicts[paint, cell.scheme]:
                found.setdefault(paint.source.colour.hex, []).append((cell, paint))
    for colour, places in found.items():
        yield _fault(theme, colour, places)


def _is_banned(theme: Theme, paint: Paint) -> bool:
    return paint.source.colour.hex in (colour.hex for colour in theme.banned)


def _is_stray(theme: Theme, scheme: Scheme, paint: Paint) -> bool:
    """A mix or a tint of tokens is on the palette. What no style of the app's gives is the browser's own."""
    source = paint.source
    if source.origin in ("derived", "unknown") or any(
        name[2:] in theme.tokens[scheme] for name in source.names
    ):
        return False
    if paint.property == "shadow" and _HOST_SHADOWS.intersection(source.names):
        return False
    return source.colour.hex not in (colour.hex for colour in theme.colours(scheme).values())


def _fault(theme: Theme, colour: str, places: Sequence[tuple[Cell, Paint]]) -> Fault:
    cell, paint = places[0]
    seen, banned = paint.source.colour, _is_banned(theme, paint)
    allowed = {name: other for name, other in theme.colours(cell.scheme).items() if other.hex != colour}
    nearest = min(
        allowed,
        key=lambda name: distance(seen, allowed[name]) + abs(seen.alpha - allowed[name].alpha),
        default=None,
    )
    token = token_of(paint.source, theme, cell.scheme)
    subject = f"{token} is {colour}, which" if token else colour
    message = f"{subject} is banned by the theme" if banned else f"{colour} is no token"
    role = _ROLES.get(paint.property, f"a {paint.property}")
    message += f". It is used for {role}" + (f", and the nearest token is --{nearest}" if nearest else "")
    counts: Counter[Cell] = Counter()
    for place, one in places:
        counts[place] += one.elements
    data = {
        "colour": colour,
        "banned": banned,
        "token": token,
        "nearest": nearest and f"--{nearest}",
        "property": paint.property,
        "scheme": cell.scheme,
        "elements": max(counts.values()),
        "group": colour,
    }
    return Fault(message, "warning", data, paint.selector, colour, tuple(counts))


RULE = Rule(
    "off-palette",
    judge_cells=judge,
    needs=(PROBE,),
    wanted=lambda context, _: not context.project.plain,
    after_presses=True,
    advice="Use one of the theme's tokens, or add this colour to the theme.",
)
