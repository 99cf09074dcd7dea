"""From findings to the token files that mend them."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from designer.check.findings import Finding
from designer.project.model import Project
from designer.theme.colour import Colour, parse_colour
from designer.theme.edits import set_tokens
from designer.theme.model import Scheme, Theme

RULES = ("contrast", "non-text-contrast", "palette")


@dataclass(frozen=True)
class TokenChange:
    scheme: Scheme
    # With its dashes.
    token: str
    old: Colour
    new: Colour


def can_fix(finding: Finding) -> bool:
    return finding.rule in RULES and bool(finding.data.get("changes"))


def is_mended(finding: Finding) -> bool:
    """Whether nothing is left of it after its changes."""
    return can_fix(finding) and not finding.data.get("partial")


def token_changes(theme: Theme, findings: Iterable[Finding]) -> list[TokenChange]:
    """Where findings of different runs disagree, those that saw the apps win over the palette's."""
    changes: dict[tuple[Scheme, str], TokenChange] = {}
    for finding in sorted(filter(can_fix, findings), key=lambda finding: RULES.index(finding.rule)):
        scheme = finding.data["scheme"]
        for token, value in finding.data["changes"].items():
            if old := theme.colours(scheme).get(token[2:]):
                new = parse_colour(value)
                # A hex holds alpha less exactly than the token does.
                new = new.with_alpha(old.alpha) if abs(new.alpha - old.alpha) < 1 / 255 else new
                changes.setdefault((scheme, token), TokenChange(scheme, token, old, new))
    return [changes[key] for key in sorted(changes)]


def fix_files(project: Project, findings: Iterable[Finding]) -> dict[Path, str]:
    """The new text of each token file that changes."""
    if (theme := project.read_theme()) is None:
        return {}
    return set_tokens(theme, [(one.scheme, one.token, one.new) for one in token_changes(theme, findings)])
