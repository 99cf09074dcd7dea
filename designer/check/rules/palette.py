"""A token pair of the theme that misses its ratio."""

from collections.abc import Iterator

from designer.check.colours.advice import add_suggestions
from designer.check.context import Context
from designer.check.findings import Fault
from designer.check.rule import Rule
from designer.theme.model import Scheme, Theme
from designer.theme.palette import Swatch, measure_pairs


def judge(_context: Context, theme: Theme, scheme: Scheme) -> Iterator[Fault]:
    """One token that fails on several surfaces is one cause; the worst surface speaks for it."""
    failing: dict[str, list[Swatch]] = {}
    for swatch in measure_pairs(theme, scheme):
        if not swatch.passes:
            failing.setdefault(swatch.pair.foreground, []).append(swatch)
    for token, swatches in failing.items():
        worst = min(swatches, key=lambda swatch: swatch.ratio / swatch.pair.required)
        others = f", and fails {len(swatches) - 1} more of its pairs" if len(swatches) > 1 else ""
        yield Fault(
            f"--{token} is {worst.ratio:.2f} : 1 on {worst.surface} in {scheme} "
            f"and needs {worst.pair.required:g}{others}",
            data={
                "token": f"--{token}",
                "scheme": scheme,
                **_figures(worst),
                "pairs": [_figures(swatch) for swatch in swatches],
            },
            cause=f"--{token} in {scheme}",
        )


def _figures(swatch: Swatch) -> dict[str, object]:
    return {
        "surface": swatch.surface,
        "foreground": swatch.foreground.hex,
        "background": swatch.background.hex,
        "ratio": swatch.ratio,
        "required": swatch.pair.required,
    }


RULE = Rule(
    "palette",
    judge_theme=judge,
    conclude=add_suggestions,
    advice="Choose a darker or lighter colour for the token in the Theme tab, or run mcp-designer fix.",
)
