"""Folds all that misses its ratio in an app into a few findings, one for each colour that is to blame."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from designer.check.colours.advice import FADED, USES, no_colour_passes
from designer.check.colours.mending import nearest_for
from designer.check.colours.samples import TEXT, Colours, ColourSample
from designer.check.colours.uses import Use, name_of, needs_of, token_of, use_of
from designer.check.context import Context, Level
from designer.check.findings import Fault
from designer.check.observation import Observation
from designer.host.preset import LOCALBOSSES
from designer.host.scene import Cell
from designer.theme.colour import BLACK, WHITE
from designer.theme.model import Scheme
from designer.theme.nearest import nearest_meeting
from designer.theme.needs import behind

PROBE = "colours"
# For ordinary text and for large text.
_TEXT_RATIOS: dict[Level, tuple[float, float]] = {"AA": (4.5, 3), "AAA": (7, 4.5)}
_NON_TEXT_RATIO = 3
# White or black text is rarely the mistake, so its backdrops are the causes, unless they are a whole scale.
_MAX_BACKDROPS = 4
_MAX_SURFACES = 8
_NOUNS = {
    "text": "Text",
    "placeholder": "Placeholder text",
    "border": "A control's border",
    "ring": "A focus ring",
    "icon": "An icon",
    "mark": "A chart mark",
}


@dataclass(frozen=True)
class _Miss:
    cell: Cell
    # The one whose tokens were shown.
    scheme: Scheme
    sample: ColourSample
    required: float
    name: str
    token: str | None
    use: Use | None


def _required_of(sample: ColourSample, level: Level) -> float:
    return _TEXT_RATIOS[level][sample.large] if sample.what in TEXT else _NON_TEXT_RATIO


def find_causes(
    context: Context, observations: Sequence[Observation], concerns: Callable[[str], bool]
) -> Iterator[Fault]:
    """`concerns` tells which kinds of thing the rule is about. A suggestion heeds all kinds."""
    theme = context.theme
    judged: dict[tuple[Any, ...], Use | None] = {}
    misses: list[_Miss] = []
    for seen in observations:
        cell, colours = seen.scene.cell, seen.measured[PROBE]
        # LocalBosses names no scheme, so the app shows the project's default.
        scheme = context.project.scheme if theme and seen.protocol == LOCALBOSSES else cell.scheme
        for sample in colours.samples:
            required = _required_of(sample, context.level)
            key = (sample.blend, sample.veiled, sample.invisible, required, scheme)
            if key not in judged:
                judged[key] = use_of(sample, required, theme, scheme)
            if concerns(sample.what) and sample.blend.ratio < required:
                source = sample.blend.ink and sample.blend.ink.source
                name = name_of(source, theme, scheme) if source else "a gradient"
                token = token_of(source, theme, scheme) if source else None
                misses.append(_Miss(cell, scheme, sample, required, name, token, judged[key]))
        yield from _reviews(cell, colours, concerns)
    uses = list(dict.fromkeys(use for use in judged.values() if use))
    for cause, group in _by_cause(misses).items():
        yield _fault(context, cause, group, uses)
    if theme:
        yield Fault(USES, "review", {"uses": [use.as_json() for use in uses]})


def _reviews(cell: Cell, colours: Colours, concerns: Callable[[str], bool]) -> Iterator[Fault]:
    if missed := [selector for what, selector in colours.missed if concerns(what)]:
        message = "This could not be measured: it is blended, in a frame, or one of very many on images. Judge it by eye"
        yield Fault(message, "review", {"elements": len(missed)}, missed[0], where=(cell,))


def _by_cause(misses: Sequence[_Miss]) -> dict[str, list[_Miss]]:
    groups: dict[str, list[_Miss]] = {}
    for miss in misses:
        sample = miss.sample
        notes = [f"in {miss.scheme}"] * bool(miss.token) + [FADED] * sample.veiled
        notes += ["invisible"] * (sample.invisible and sample.what in TEXT)
        groups.setdefault(" ".join((miss.name, *notes)), []).append(miss)
    causes: dict[str, list[_Miss]] = {}
    for cause, group in groups.items():
        blends = [miss.sample.blend for miss in group]
        few = len({blend.background.hex for blend in blends if blend.fills}) <= _MAX_BACKDROPS
        for miss, blend in zip(group, blends, strict=True):
            apart = few and blend.fills and miss.name in (WHITE.hex, BLACK.hex)
            causes.setdefault(f"{cause} on {blend.background.hex}" if apart else cause, []).append(miss)
    return causes


def _figures(context: Context, miss: _Miss) -> dict[str, Any]:
    blend = miss.sample.blend
    names = [name_of(fill.source, context.theme, miss.scheme) for fill in blend.fills]
    named = names and all(name.startswith("--") for name in names)
    return {
        "ratio": blend.ratio,
        "required": miss.required,
        "foreground": blend.foreground.hex,
        "background": blend.background.hex,
        "surface": " over ".join(name.split()[0] for name in names) if named else blend.background.hex,
    }


def _fault(context: Context, cause: str, group: list[_Miss], uses: Sequence[Use]) -> Fault:
    ranked = sorted(group, key=lambda miss: miss.sample.blend.ratio / miss.required)
    worst, cells = ranked[0], tuple(dict.fromkeys(miss.cell for miss in group))
    sample, figures = worst.sample, _figures(context, worst)
    counts: Counter[tuple[Cell, str]] = Counter()
    for miss in group:
        counts[miss.cell, miss.sample.state] += miss.sample.elements
    surfaces = {(miss.sample.blend.background.hex, miss.required): miss for miss in ranked}
    variable, _, value = worst.name.rpartition(" ")
    data = figures | {
        "token": worst.token or (variable if variable.startswith("--") else None),
        "colour": sample.blend.ink and sample.blend.ink.source.colour.hex_with_alpha,
        "scheme": worst.scheme,
        "cell": {"fixture": worst.cell.fixture, "state": worst.cell.state, "width": worst.cell.width},
        "kind": sample.what,
        "state": sample.state or None,
        "text": sample.text or None,
        "elements": max(counts.values()),
        "surfaces": [_figures(context, miss) for miss in list(surfaces.values())[:_MAX_SURFACES]],
        "suggestion": None,
        "group": cause,
    }
    ink = f"{variable} ({value})" if variable.startswith("--") else worst.name
    subject = f"{_NOUNS[sample.what]} in {ink}"
    when = {"hover": " on hover", "focus": " with the focus"}.get(sample.state, "")
    when += f" in {worst.scheme}" if worst.token else ""
    if sample.invisible and sample.what in TEXT:
        message = f"{subject} is the very colour of its backdrop{when}, so nobody can read it"
        return Fault(message, "warning", data, sample.selector, cause, cells)
    subject += f", seen as {figures['foreground']}," if sample.veiled else ""
    message = (
        f"{subject} is {figures['ratio']:.2f} : 1 on {figures['surface']}{when} and needs {worst.required:g}"
    )
    if not worst.token:
        advice, more = _advice_for_colour(worst, group, uses)
        message, data = message + advice, data | more
    return Fault(message, "error", data, sample.selector, cause, cells)


def _advice_for_colour(
    worst: _Miss, group: Sequence[_Miss], uses: Sequence[Use]
) -> tuple[str, dict[str, str]]:
    """A colour that is no token is the app's own, so only this app's surfaces count."""
    blend = worst.sample.blend
    if not blend.ink:
        return "", {}
    everywhere = needs_of([use for use in uses if use.parts[0].name == worst.name], [worst.name])
    schemes = {miss.scheme for miss in group}
    choices = [
        list(everywhere.values()),
        [need for use, need in everywhere.items() if use.scheme in schemes],
        [everywhere[use] for use in dict.fromkeys(miss.use for miss in group) if use],
    ]
    found = {"suggestion": nearest_for(blend.ink.source.colour, choices)}
    if blend.ink.source.colour in (WHITE, BLACK) and blend.fills and not worst.sample.veiled:
        needs = behind([(blend.foreground, worst.required)], blend.background)
        found["background_suggestion"] = nearest_meeting(blend.background, needs)
    hexes = {key: colour.hex_with_alpha for key, colour in found.items() if colour}
    ways = [value if key == "suggestion" else f"{value} behind it" for key, value in hexes.items()]
    return (f". Try {', or '.join(ways)}" if ways else no_colour_passes(worst.sample.veiled)), hexes
