"""An app whose code, or whose pictures, fonts and translations, are over their budget."""

from collections.abc import Iterator

from designer.builder.built import SIZE_BUDGET, BuiltApp, size_text
from designer.check.findings import Fault
from designer.check.rule import Rule


def judge(app: BuiltApp) -> Iterator[Fault]:
    code, assets = app.code_size, app.asset_size
    if code > SIZE_BUDGET:
        beside = f", not counting {size_text(assets)} of assets" if assets else ""
        yield Fault(
            f"The app is {size_text(code)} ({code:,} bytes), over {SIZE_BUDGET // 1024} KB{beside}",
            severity="warning" if app.provenance.is_foreign else "error",
            data={"bytes": code, "limit": SIZE_BUDGET},
        )
    if assets > app.asset_budget:
        parts = ", ".join(f"{kind} {size_text(size)}" for kind, size in app.embedded.items() if size)
        yield Fault(
            f"The app's assets are {size_text(assets)} ({parts}), over their budget of {app.asset_budget // 1024} KB, "
            f"beside {size_text(code)} of code. Use fewer or smaller ones, or raise asset_budget_kb in designer.toml",
            severity="error",
            data={"bytes": assets, "limit": app.asset_budget, "budget": "assets"},
            cause="assets",
        )


RULE = Rule(
    "size",
    judge_app=judge,
    advice="Remove or shrink large pictures, fonts and libraries.",
)
