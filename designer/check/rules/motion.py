"""Animation that goes on for a reader who has asked for reduced motion."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from designer.check.analysis.extra_scenes import try_scenes
from designer.check.context import Context
from designer.check.findings import Fault
from designer.check.observation import Observation
from designer.check.rule import Rule


def judge(context: Context, observations: Sequence[Observation]) -> Iterator[Fault]:
    alike: dict[str, list[Observation]] = {}
    for seen in observations:
        if seen.measured["motion"]["motions"]:
            alike.setdefault(seen.measured["motion"]["conditions"], []).append(seen)
    firsts = [group[0] for group in alike.values()]
    results = [seen.measured["motion"] for seen in firsts]
    # An app that never names the preference cannot be following it. Others are loaded again with it set,
    # unless the probe could set it in place.
    may_follow = firsts and ("reduced-motion" in firsts[0].scene.app.html or firsts[0].requests)
    if may_follow and not results[0]["reduced"]:
        scenes = [
            replace(seen.scene, setting=replace(seen.scene.setting, reduced_motion=True)) for seen in firsts
        ]
        results = [
            seen.measured["motion"] if seen else None for seen in try_scenes(context, scenes, "motion")
        ]
    for group, result in zip(alike.values(), results, strict=True):
        where = tuple(seen.scene.cell for seen in group)
        if result is None:
            yield Fault("The app could not be run with reduced motion", "review", where=where)
            continue
        for motion in result["motions"]:
            subject = (
                f'The animation "{motion["name"]}"'
                if motion["name"]
                else f"The animation of {motion['cause']}"
            )
            yield Fault(
                f"{subject} {'never stops' if motion['endless'] else 'plays'} under prefers-reduced-motion",
                "warning",
                {"animation": motion["name"], "endless": motion["endless"]},
                motion["selector"],
                motion["cause"],
                where,
            )


RULE = Rule(
    "motion",
    judge_cells=judge,
    needs=("motion",),
    advice="Put the animation inside @media (prefers-reduced-motion: no-preference), or check matchMedia "
    "before you start it.",
)
