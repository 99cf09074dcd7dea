"""The pipeline template as its component."""

from typing import Any

from designer.detach.expressions import in_item, values_at
from designer.detach.lists import Slots, list_node
from designer.detach.source import Parts, Source
from designer.infer.bindings import braced

_OPTIONS = ("view", "funnel_by", "stage_order", "item_noun", "items_noun", "empty_stage", "page_size")


def _holds_items(record: Any) -> bool:
    if not isinstance(record, dict) or "stage" in record or "status" in record:
        return False
    return isinstance(record.get("items", record.get("deals")), list)


def parts(source: Source) -> Parts:
    mapping = source.mapping
    path, listed, rows = source.records(["stages", "pipeline", "deals", "items"])
    if stages := mapping.get("stages"):
        path, listed, rows = stages, source.list_expression(stages), source.rows(stages)
    keys = {"rows": listed}
    if stages or path.startswith("stages") or (not mapping.get("group") and any(map(_holds_items, rows))):
        keys["stage"] = braced(
            source.slot("stage_name", ["name", "title", "label", "stage"], "row", path, rows)
        )
        keys["items"] = braced(source.slot("stage_items", ["items", "deals"], "row", path, rows))
        inner = in_item(mapping.get("stage_items") or "items|deals", path).removesuffix("[]")
        rows = [item for held in values_at(rows, inner) if isinstance(held, list) for item in held]
        path = mapping.get("stage_items", "")
    else:
        keys["stage"] = braced(source.slot("group", ["stage", "status", "state"], "row", path, rows))
    by_status = "items" not in keys and keys["stage"].endswith(".status }}")
    slots: Slots = {
        "title": ("item_title", ["name", "title"], "text"),
        "value": ("item_value", ["value", "amount"], "money"),
        "contact": ("item_contact", ["contact", "company", "owner"], "text"),
        "date": ("item_date", ["closeDate", "dueDate", "date"], "date"),
        "status": ("item_status", [] if by_status else ["status"], "status"),
    }
    pipeline = list_node(
        source, "pipeline", path, rows, slots, **keys, **source.properties("pipeline", *_OPTIONS)
    )
    subtitle = source.slot("subtitle", ["subtitle", "timeFrame"])
    return Parts([pipeline], subtitle=subtitle, empty_when=f"not {listed}", empty_icon="columns")
