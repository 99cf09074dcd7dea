// When an event is: its start, its end, and the days that it covers.
import { uses } from "../core/config.js";
import { isObject } from "../data/values.js";
import { isMidnight, parseDate, writtenDay } from "../format/dates.js";
import { DAY, dayOf } from "../format/days.js";
import { essence, toText } from "../format/format.js";

/** @import {Moment} from "../format/dates.js" */
/** @import {Calendar} from "./events.js" */
/** @typedef {{record: any, moment: Moment, end: Moment | null, first: number, last: number}} Span */

const HOUR = 36e5;

/**
 * Also where the day is in `date`, and only the hour in `start` or `startTime`.
 * @param {any} record
 * @param {Calendar["start"]} field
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
 * @param {Calendar} calendar
 */
export function startOf(record, calendar) {
  const when = whenOf(record, calendar.start);
  const start = isAllDay(record) && parseDate(when);
  if (!start) return when;
  const isLocalMidnight = !start.floating && start.written === start.time && wholeDays(record, calendar);
  // Midnight east of Greenwich is written in UTC as the evening before.
  const day = writtenDay(isLocalMidnight ? { ...start, written: start.time + 11 * HOUR } : start);
  return new Date(day.time).toJSON()?.slice(0, 10);
}

/**
 * How many days lie between two times, if that is a whole number but for a change of the clocks. Else 0.
 * @param {any} record
 * @param {Calendar} calendar
 */
function wholeDays(record, calendar) {
  const [start, end] = [calendar.start, calendar.end].map((field) => parseDate(whenOf(record, field)));
  const length = start && end?.hasTime ? end.time - start.time : 0;
  const days = Math.round(length / DAY);
  return Math.abs(length - days * DAY) <= HOUR + 6e4 ? days : 0;
}

/**
 * An event that ends at midnight does not reach the next day.
 * @param {any} record
 * @param {Moment} moment Its start.
 * @param {Calendar} calendar
 * @returns {Span}
 */
export function spanOf(record, moment, calendar) {
  const first = dayOf(moment);
  const end = parseDate(whenOf(record, calendar.end));
  let last = first;
  if (end?.hasTime && moment.hasTime) {
    // From 22:00 to 06:00, with one date for both.
    if (end.floating && end.time < moment.time && dayOf(end) === first) end.time += DAY;
    last = dayOf({ ...end, time: end.time - 1 });
  } else if (end) {
    const nested =
      isObject(calendar.end.read(record)) ||
      /\.date\b/.test(calendar.end.path) ||
      (uses("layout") && calendar.end.key === "date");
    const days = isAllDay(record) ? wholeDays(record, calendar) : 0;
    const exclusive = end.hasTime ? isMidnight(end) || (days > 0 && end.time % 9e5 === 0) : nested;
    const rule = calendar.settings.all_day_end;
    const dayAfter = rule === "auto" ? exclusive : rule === "day after" && (exclusive || !end.hasTime);
    last = (days ? first + days - +!exclusive : dayOf(writtenDay(end))) - +dayAfter;
  }
  return { record, moment, end, first, last: Math.max(first, last) };
}
