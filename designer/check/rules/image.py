"""A picture that is broken for a reason other than the network being off."""

from collections.abc import Iterator, Sequence
from urllib.parse import urlsplit

from designer.check.context import Context
from designer.check.findings import Fault
from designer.check.observation import Observation
from designer.check.rule import Rule
from designer.host.scene import Cell


def judge(_context: Context, observations: Sequence[Observation]) -> Iterator[Fault]:
    """Pictures of one kind that are broken in one way are one finding."""
    alike: dict[tuple[str, str], dict[Cell, list[dict[str, str]]]] = {}
    for seen in observations:
        for picture in seen.measured["content"]["broken"]:
            if reason := _reason(picture["url"].strip(), seen):
                alike.setdefault((picture["kind"], reason), {}).setdefault(seen.scene.cell, []).append(
                    picture
                )
    for (kind, reason), by_cell in alike.items():
        first, *others = max(by_cell.values(), key=len)
        url = first["url"][:60]
        yield Fault(
            f"A picture is broken: {reason.format(url)}",
            "warning",
            {"url": url, "elements": len(others) + 1},
            first["selector"],
            f"{kind} {reason.format('it')}",
            tuple(by_cell),
        )


def _reason(url: str, seen: Observation) -> str | None:
    if not url:
        return "its address is empty"
    if url.startswith("data:"):
        return "its data: address holds no picture that can be read"
    is_remote = url.lower().startswith(("http:", "https:", "//"))
    if is_remote and (not seen.scene.setting.network or _was_held_back(url, seen)):
        return None
    return "{} did not load"


def _was_held_back(url: str, seen: Observation) -> bool:
    held = (one.url for one in seen.requests if one.outcome in ("blocked", "declared"))
    return any(f"//{urlsplit(other).netloc}" in url for other in held)


RULE = Rule(
    "image",
    judge_cells=judge,
    needs=("content",),
    after_presses=True,
    advice="Correct the picture's address or embed the file again. Where the data has no picture, leave it out.",
)
