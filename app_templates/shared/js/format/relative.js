import { parseDate, wallClock } from "./dates.js";
import { DAY } from "./days.js";
import { formatter } from "./intl.js";

/**
 * "3 hours ago", or "tomorrow". Days are counted on the host's calendar. Null for what is no date.
 * @param {any} value
 */
export function formatRelative(value, now = Date.now()) {
  const moment = parseDate(value);
  if (!moment) return null;
  const [then, present] = [moment, { time: now, hasTime: true, floating: false }].map(wallClock);
  const minutes = (moment.floating ? then - present : moment.time - now) / 6e4;
  const days = Math.floor(then / DAY) - Math.floor(present / DAY);
  /** @type {(count: number, unit: string, numeric?: string) => string} */
  const say = (count, unit, numeric = "auto") =>
    formatter("RelativeTimeFormat", { numeric }).format(Math.trunc(count), unit);
  if (moment.hasTime && Math.abs(minutes) < 1440) {
    if (Math.abs(minutes) < 1) return say(0, "second");
    return Math.abs(minutes) < 60 ? say(minutes, "minute") : say(minutes / 60, "hour");
  }
  if (Math.abs(days) < 61) return say(days, "day");
  // "Last year" would claim a calendar year.
  return Math.abs(days) < 731 ? say(days / 30.4, "month") : say(days / 365.25, "year", "always");
}
