"""Where results are kept that only cost time to make again."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder(kind: str) -> Path:
    return (
        Path(os.environ.get("MCP_DESIGNER_CACHE") or user_cache_path("mcp-app-designer", appauthor=False))
        / kind
    )
