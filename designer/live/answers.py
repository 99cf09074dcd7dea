"""A server's answers as plain JSON, within the limits."""

import json
from collections.abc import Awaitable, Callable
from typing import Any

from designer.base.errors import DesignerError
from designer.base.limits import MAX_FILE_BYTES
from designer.live.any_json import unwrapped
from designer.live.secrets import Mask
from designer.live.tools import Json

_MAX_PAGES = 200


def plain(model: Any) -> Json:
    """No nulls in the envelope, since apps on the official SDK drop such a result. The data keeps its own."""
    value: Json = model.model_dump(mode="json", by_alias=True, exclude_none=True, exclude={"result_type"})
    if len(json.dumps(value, ensure_ascii=False)) > MAX_FILE_BYTES:
        raise DesignerError(f"the server's answer is larger than the limit of {MAX_FILE_BYTES >> 20} MB")
    return unwrapped(value)


async def all_pages(mask: Mask, fetch: Callable[..., Awaitable[Any]], key: str) -> list[Json]:
    """An empty cursor is a cursor. Servers that mean the end by it refuse it, or start again."""
    from mcp import MCPError

    items: list[Json] = []
    cursor = None
    for _ in range(_MAX_PAGES):
        try:
            page = await fetch(cursor=cursor)
        except MCPError:
            if cursor == "":
                return items
            raise
        found = mask.value(plain(page)[key], code=True)
        if cursor == "" and all(one in items for one in found) and (found or not page.next_cursor):
            return items
        items += found
        if (cursor := page.next_cursor) is None:
            return items
    raise DesignerError(f"the server's list of {key} goes on past the limit of {_MAX_PAGES} pages")
