// When an event is: its start, its end, and the days that it covers.
import { config, uses } from "../shared/js/core/config.js";
import { isObject } from "../shared/js/data/values.js";
import { isMidnight, parseDate, writtenDay } from "../shared/js/format/dates.js";
import { DAY, dayOf } from "../shared/js/format/days.js";
import { essence, toText } from "../shared/js/format/format.js";

/** @import {Moment} from "../shared/js/format/dates.js" */
/** @import {EventFields} from "./events.js" */
/** @typedef {{record: any, moment: Moment, end: Moment | null, first: number, last: number}} Span */

const HOUR = 36e5;

/**
 * Also where the day is in `date`, and only the hour in `start` or `startTime`.
 * @param {any} record
 * @param {EventFields["start"]} field
 */
function whenOf(record, field) {
  const when = essence(field.read(record));
  const joined = typeof when === "string" && typeof record.date === "string" && `${record.date}T${when}`;
  return [when, joined, field.key.startsWith("start") && record.date].find(parseDate);
}

/** @param {any} record */
function isAllDay(record) {
  return Object.keys(record).some(
    (key) => /^(is)?[_\s]?all[-_\s]?day(_?event)?$/i.test(key) && /^(true|yes|1)$/i.test(toText(record[key])),
  );
}

/**
 * The start as it was sent. For an all-day event it is a date, since that is the same in every zone.
 * @param {any} record
 * @param {EventFields} fields
 */
export function startOf(record, fields) {
  const when = whenOf(record, fields.start);
  const start = isAllDay(record) && parseDate(when);
  if (!start) return when;
  const isLocalMidnight = !start.floating && start.written === start.time && wholeDays(record, fields);
  // Midnight east of Greenwich is written in UTC as the evening before.
  const day = writtenDay(isLocalMidnight ? { ...start, written: start.time + 11 * HOUR } : start);
  return new Date(day.time).toJSON()?.slice(0, 10);
}

/**
 * How many days lie between two times, if that is a whole number but for a change of the clocks. Else 0.
 * @param {any} record
 * @param {EventFields} fields
 */
function wholeDays(record, fields) {
  const [start, end] = [fields.start, fields.end].map((field) => parseDate(whenOf(record, field)));
  const length = start && end?.hasTime ? end.time - start.time : 0;
  const days = Math.round(length / DAY);
  return Math.abs(length - days * DAY) <= HOUR + 6e4 ? days : 0;
}

/**
 * An event that ends at midnight does not reach the next day.
 * @param {any} record
 * @param {Moment} moment Its start.
 * @param {EventFields} fields
 * @returns {Span}
 */
export function spanOf(record, moment, fields) {
  const first = dayOf(moment);
  const end = parseDate(whenOf(record, fields.end));
  let last = first;
  if (end?.hasTime && moment.hasTime) {
    // From 22:00 to 06:00, with one date for both.
    if (end.floating && end.time < moment.time && dayOf(end) === first) end.time += DAY;
    last = dayOf({ ...end, time: end.time - 1 });
  } else if (end) {
    const nested = isObject(fields.end.read(record)) || /\.date\b/.test(config.mapping.item_end);
    const days = isAllDay(record) ? wholeDays(record, fields) : 0;
    const exclusive = end.hasTime ? isMidnight(end) || (days > 0 && end.time % 9e5 === 0) : nested;
    const dayAfter = uses("all_day_end=auto")
      ? exclusive
      : uses("all_day_end=day after") && (exclusive || !end.hasTime);
    last = (days ? first + days - +!exclusive : dayOf(writtenDay(end))) - +dayAfter;
  }
  return { record, moment, end, first, last: Math.max(first, last) };
}
