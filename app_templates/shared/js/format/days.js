// Records by the day on which they fall, on the host's clock.

import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { formatMoment, instantAt, parseDate, wallClock } from "./dates.js";
import { essence } from "./format.js";

/** @import {Moment} from "./dates.js" */

/**
 * `day` counts days from 1970, and is null for the records that have no date.
 * @typedef {{day: number | null, items: {record: any, moment: Moment | null}[]}} Day
 */

export const DAY = 864e5;

/** @param {Moment} moment */
export function dayOf(moment) {
  return Math.floor(wallClock(moment) / DAY);
}

export function today() {
  return dayOf({ time: Date.now(), hasTime: true, floating: false });
}

/**
 * @param {number} day
 * @param {Intl.DateTimeFormatOptions} settings
 */
export function dayLabel(day, settings = { dateStyle: "full" }) {
  return formatMoment({ time: day * DAY, hasTime: false, floating: true }, settings);
}

/**
 * What a day's heading holds.
 * @param {number} day
 */
export function dayHeading(day) {
  return [dayLabel(day), day === today() && h("span", { class: "badge", "data-tone": "accent" }, t("Today"))];
}

/**
 * In order of time, with the undated records last. Only the first `limit` records are grouped.
 * @param {any[]} records
 * @param {(record: any) => any} readDate
 */
export function groupByDay(records, readDate, newestFirst = false, limit = Infinity) {
  const items = records.map((record) => {
    const moment = parseDate(essence(readDate(record)));
    if (!moment) return { record, moment, day: null, order: 0 };
    // By the instant, since the wall clock runs through one hour twice when it goes back.
    const order = !moment.hasTime ? -9e15 : moment.floating ? instantAt(moment.time) : moment.time;
    return { record, moment, day: dayOf(moment), order };
  });
  const direction = newestFirst ? -1 : 1;
  items.sort(
    (a, b) => +!a.moment - +!b.moment || direction * ((a.day ?? 0) - (b.day ?? 0) || a.order - b.order),
  );
  /** @type {Day[]} */
  const days = [];
  for (const item of items.slice(0, limit)) {
    const { day } = item;
    if (days.at(-1)?.day !== day) days.push({ day, items: [] });
    days.at(-1)?.items.push(item);
  }
  return days;
}
