// An event's days, and its row in a list.

import { options, uses } from "../shared/js/core/config.js";
import { h } from "../shared/js/core/dom.js";
import { icon } from "../shared/js/core/icons.js";
import { recordParams } from "../shared/js/data/records.js";
import { extraFields, slotField } from "../shared/js/data/slots.js";
import { isBlank } from "../shared/js/data/values.js";
import { formatTime } from "../shared/js/format/dates.js";
import { dayHeading, dayLabel, dayOf, today } from "../shared/js/format/days.js";
import { navigate } from "../shared/js/host/actions.js";
import { badge, toneOf } from "../shared/js/views/badge.js";
import { fieldText } from "../shared/js/views/field-view.js";
import { spanOf } from "./spans.js";

/** @import {Moment} from "../shared/js/format/dates.js" */
/** @typedef {{record: any, moment: Moment | null}} Entry */
/** @typedef {ReturnType<typeof eventFields>} EventFields */

const ICON_PLACE = "M8 14s4.5-4 4.5-7.5a4.5 4.5 0 0 0-9 0C3.5 10 8 14 8 14M8 6.5h0";
const ICON_PERSON = "M8 2.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5M3 13.5c.5-4.5 9.5-4.5 10 0";

/** @param {import("../shared/js/data/slots.js").List} list */
export function eventFields(list) {
  return {
    path: list.path,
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

/** @param {Moment} moment */
function clockText(moment) {
  const hourCycle = uses("clock=locale") ? undefined : uses("clock=12-hour") ? "h12" : "h23";
  return formatTime(moment, hourCycle);
}

/**
 * A start or an end on another day than the one on show has its date too.
 * @param {Entry} entry
 * @param {number | null} day
 * @param {EventFields} fields
 */
function timeView({ record, moment }, day, fields) {
  if (!moment) return h("span", { class: "when blank" }, "—");
  const { first, last, end } = spanOf(record, moment, fields);
  /** @type {(on: number, time?: Moment | null | false) => string} */
  const textOf = (on, time) =>
    [on !== day && dayLabel(on, { month: "short", day: "numeric" }), time && clockText(time)]
      .filter(Boolean)
      .join(", ");
  const ending = moment.hasTime && end?.hasTime && end.time !== moment.time && end;
  const until = textOf(ending && last !== day ? dayOf(ending) : last, ending);
  return h(
    "span",
    { class: moment.hasTime && last > first ? "when dated" : "when" },
    moment.hasTime
      ? textOf(first, moment)
      : h("span", { "data-option": "all_day_label" }, options.all_day_label),
    until && h("span", { class: "muted" }, ` to ${until}`),
  );
}

/**
 * @param {Entry} entry
 * @param {number | null} day
 * @param {EventFields} fields
 */
function eventRow(entry, day, fields) {
  const { record } = entry;
  const { path, title, description, location, contact, status, extras } = fields;
  const has = (/** @type {EventFields["title"]} */ field) => !isBlank(field.read(record));
  /**
   * @param {EventFields["title"]} field
   * @param {Node} mark
   */
  const fact = (field, mark) => has(field) && h("span", {}, mark, fieldText(field, record));
  const facts = [
    fact(contact, icon(ICON_PERSON)),
    fact(location, icon(ICON_PLACE)),
    ...extras.map((field) => fact(field, h("span", { "data-field": field.path }, `${field.label}:`))),
  ];
  const params = recordParams(record, path);
  const onclick = uses("detail_app") && (() => navigate(options.detail_app, params));
  const row = h(
    onclick ? "button" : "div",
    { class: "event", "data-key": `${day} ${JSON.stringify(params)}`, onclick },
    timeView(entry, day, fields),
    h(
      "span",
      { class: "what", "data-tone": has(status) && toneOf(status.read(record)) },
      h("span", { class: "event-title" }, fieldText(title, record)),
      facts.some(Boolean) && h("span", { class: "facts muted" }, facts),
      has(description) && h("span", { class: "about muted" }, fieldText(description, record)),
    ),
    has(status) && badge(status.read(record)),
  );
  return h("li", { class: entry.moment && dayOf(entry.moment) !== day ? "continued" : null }, row);
}

/**
 * One day's heading and events.
 * @param {number | null} day
 * @param {Entry[]} entries
 * @param {EventFields} fields
 */
export function daySection(day, entries, fields) {
  const rows = entries.map((entry) => eventRow(entry, day, fields));
  return h(
    "section",
    { class: "day enter", "aria-current": day === today() && "date" },
    day === null
      ? h("h2", { "data-option": "undated_heading" }, options.undated_heading)
      : h("h2", {}, dayHeading(day)),
    rows.length
      ? h("ul", { class: "card events" }, rows)
      : h("p", { class: "card muted", "data-option": "free_day" }, options.free_day),
  );
}
