"""The timeline template as its component."""

from designer.detach.lists import Slots, list_node
from designer.detach.source import Parts, Source


def parts(source: Source) -> Parts:
    path, events, rows = source.records(["events", "activities", "timeline"])
    slots: Slots = {
        "title": ("item_title", ["title", "name", "summary", "action"], "text"),
        "date": ("item_date", ["date", "timestamp", "time", "createdAt", "created_at"], "datetime"),
        "description": ("item_description", ["description", "message"], "text"),
        "actor": ("item_actor", ["user", "actor", "author"], "text"),
        "status": ("item_status", ["status"], "status"),
        "value": ("item_value", ["amount"], "" if source.mapping.get("item_value") else "money"),
    }
    settings = source.properties("timeline", "order", "page_size")
    timeline = list_node(source, "timeline", path, rows, slots, rows=events, **settings)
    subtitle = source.list_subtitle(events, "event")
    return Parts([timeline], subtitle=subtitle, empty_when=f"not {events}", empty_icon="clock")
