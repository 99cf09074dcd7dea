"""What app.toml says about a tool: the one under [tool], or one that the app calls."""

import json
from typing import Any

from designer.project.settings_file import SettingsFile

HINTS = ("readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint")
OUTPUT_SOURCES = ("schema", "fixtures", "none")


def as_json(value: Any) -> Any:
    """TOML's dates and its `inf` are no JSON, so they become text."""
    return json.loads(json.dumps(value, default=str), parse_constant=str)


def described_tool(settings: SettingsFile, written: dict[str, Any]) -> dict[str, Any]:
    """Only what is written, in the protocol's shape."""
    hints: dict[str, Any] = settings.get("annotations", {}, written)
    for name, value in hints.items():
        if name not in HINTS:
            raise settings.error(name, f"annotations has no {name!r}. It has: {', '.join(HINTS)}")
        if not isinstance(value, bool):
            raise settings.error(name, f"{name} must be true or false")
    if hints.get("readOnlyHint") and hints.get("destructiveHint"):
        raise settings.error("destructiveHint", "a tool cannot be both read-only and destructive")
    tool = {key: settings.get(key, "", written) for key in ("title", "description")} | {"annotations": hints}
    output = written.get("output_schema", OUTPUT_SOURCES[0])
    if isinstance(output, dict):
        tool["outputSchema"] = {"type": "object"} | as_json(output)
    elif output not in OUTPUT_SOURCES:
        raise settings.error(
            "output_schema", f"output_schema is a table, or one of: {', '.join(OUTPUT_SOURCES)}"
        )
    return {key: value for key, value in tool.items() if value}
