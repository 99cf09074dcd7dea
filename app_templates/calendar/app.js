import { calendarView } from "../shared/js/calendar/agenda.js";
import { listTemplate } from "../shared/js/data/records.js";
import { extraFields, slotField } from "../shared/js/data/slots.js";
import { startApp } from "../shared/js/page/runtime.js";
import { pageView } from "../shared/js/views/list-view.js";
import { listSubtitle } from "../shared/js/views/more.js";

/** @param {import("../shared/js/data/slots.js").List} list */
function eventFields(list) {
  return {
    title: slotField(list, "item_title", ["title", "name", "summary"], "text"),
    start: slotField(list, "item_date", ["start", "startTime", "date"], "datetime"),
    end: slotField(list, "item_end", ["end", "endTime"], "datetime"),
    description: slotField(list, "item_description", ["description"], "text"),
    location: slotField(list, "item_location", ["location"], "text"),
    contact: slotField(list, "item_contact", ["attendee", "contact", "attendees"], "text"),
    status: slotField(list, "item_status", ["status"], "status"),
    extras: extraFields(list),
  };
}

/**
 * @param {import("../shared/js/data/slots.js").List} list
 * @param {any} data
 */
function renderCalendar(list, data) {
  const { length } = list.records;
  return {
    subtitle: listSubtitle(data, length, length, "event"),
    content: calendarView(list.records, { ...pageView(list.path), ...eventFields(list) }),
  };
}

startApp(listTemplate(["events", "appointments", "items"], renderCalendar));
