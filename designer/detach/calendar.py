"""The calendar template as its component."""

from designer.detach.lists import Slots, list_node
from designer.detach.source import Parts, Source

_SLOTS: Slots = {
    "title": ("item_title", ["title", "name", "summary"], "text"),
    "start": ("item_date", ["start", "startTime", "date"], "text"),
    "end": ("item_end", ["end", "endTime"], "text"),
    "description": ("item_description", ["description"], "text"),
    "location": ("item_location", ["location"], "text"),
    "contact": ("item_contact", ["attendee", "contact", "attendees"], "text"),
    "status": ("item_status", ["status"], "status"),
}
_OPTIONS = (
    "view",
    "week_start",
    "clock",
    "all_day_end",
    "all_day_label",
    "undated_heading",
    "free_day",
    "page_size",
)


def parts(source: Source) -> Parts:
    path, events, rows = source.records(["events", "appointments", "items"])
    settings = source.properties("calendar", *_OPTIONS)
    calendar = list_node(source, "calendar", path, rows, _SLOTS, rows=events, **settings)
    calendar.setdefault("start", "{{ row.start }}")
    subtitle = source.list_subtitle(events, "event")
    return Parts([calendar], subtitle=subtitle, empty_when=f"not {events}", empty_icon="calendar")
