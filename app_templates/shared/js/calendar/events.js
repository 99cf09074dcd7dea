// An event's days, and its row in a list.

import { uses } from "../core/config.js";
import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { t } from "../core/words.js";
import { isBlank } from "../data/values.js";
import { formatTime } from "../format/dates.js";
import { dayHeading, dayLabel, dayOf, today } from "../format/days.js";
import { badge, toneOf } from "../views/badge.js";
import { fieldText } from "../views/field-view.js";
import { spanOf } from "./spans.js";

/** @import {Moment} from "../format/dates.js" */
/** @typedef {{record: any, moment: Moment | null}} Entry */
/** @import {ListView} from "../views/list-view.js" */
/** @import {Field} from "../data/fields.js" */
/**
 * The parts of an event, with the view that shows them.
 * @typedef {ListView & Record<"title" | "start" | "end" | "description" | "location" | "contact" | "status", Field>
 *   & {extras: Field[]}} Calendar
 */

const ICON_PLACE = "M8 14s4.5-4 4.5-7.5a4.5 4.5 0 0 0-9 0C3.5 10 8 14 8 14M8 6.5h0";
const ICON_PERSON = "M8 2.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5M3 13.5c.5-4.5 9.5-4.5 10 0";

/** @type {Record<string, "h12" | "h23">} */
const HOUR_CYCLES = { "12-hour": "h12", "24-hour": "h23" };

/**
 * A start or an end on another day than the one on show has its date too.
 * @param {Entry} entry
 * @param {number | null} day
 * @param {Calendar} calendar
 */
function timeView({ record, moment }, day, calendar) {
  if (!moment) return h("span", { class: "when blank" }, "—");
  const { first, last, end } = spanOf(record, moment, calendar);
  /** @type {(on: number, time?: Moment | null | false) => string} */
  const textOf = (on, time) =>
    [
      on !== day && dayLabel(on, { month: "short", day: "numeric" }),
      time && formatTime(time, HOUR_CYCLES[calendar.settings.clock]),
    ]
      .filter(Boolean)
      .join(", ");
  const ending = moment.hasTime && end?.hasTime && end.time !== moment.time && end;
  const until = textOf(ending && last !== day ? dayOf(ending) : last, ending);
  return h(
    "span",
    { class: moment.hasTime && last > first ? "when dated" : "when" },
    moment.hasTime
      ? textOf(first, moment)
      : h("span", { "data-option": "all_day_label" }, calendar.settings.all_day_label),
    until && h("span", { class: "muted" }, t(` to ${until}`)),
  );
}

/**
 * @param {Entry} entry
 * @param {number | null} day
 * @param {Calendar} calendar
 */
function eventRow(entry, day, calendar) {
  const { record } = entry;
  const { onOpen, keyOf, title, description, location, contact, status, extras } = calendar;
  const has = (/** @type {Field} */ field) => !isBlank(field.read(record));
  /**
   * @param {Field} field
   * @param {Node} mark
   */
  const fact = (field, mark) => has(field) && h("span", {}, mark, fieldText(field, record));
  const facts = [
    fact(contact, icon(ICON_PERSON)),
    fact(location, icon(ICON_PLACE)),
    ...extras.map((field) => fact(field, h("span", { "data-field": field.path }, `${field.label}:`))),
  ];
  const onclick = onOpen && (() => onOpen(record));
  const row = h(
    onclick ? "button" : "div",
    { class: "event", "data-key": `${day} ${keyOf(record)}`, onclick },
    timeView(entry, day, calendar),
    h(
      "span",
      { class: "what", "data-tone": has(status) && toneOf(status.read(record)) },
      h("span", { class: "event-title" }, fieldText(title, record)),
      facts.some(Boolean) &&
        h("span", { class: uses("layout") ? "particulars muted" : "facts particulars muted" }, facts),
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
 * @param {Calendar} calendar
 */
export function daySection(day, entries, calendar) {
  const rows = entries.map((entry) => eventRow(entry, day, calendar));
  return h(
    "section",
    { class: "day enter", "aria-current": day === today() && "date" },
    day === null
      ? h("h2", { "data-option": "undated_heading" }, calendar.settings.undated_heading)
      : h("h2", {}, dayHeading(day)),
    rows.length
      ? h("ul", { class: "card events" }, rows)
      : h("p", { class: "card muted", "data-option": "free_day" }, calendar.settings.free_day),
  );
}
