import { uses } from "../core/config.js";
import { toNumber } from "../data/values.js";
import { formatter } from "./intl.js";
import { ianaZone } from "./windows-zones.js";

/**
 * `written` is the clock in the text, as if it showed UTC. `zone` is a zone's name that could not be read.
 * @typedef {{time: number, hasTime: boolean, floating: boolean, written?: number, zone?: string}} Moment
 */

const DAY = 864e5;
const ISO_DATE =
  /^(\d{4}-\d\d-\d\d)(?:[T\s](\d\d?:\d\d[\d:.]*)\s?(Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?(?:\sUTC)?(?:\[(.+)\])?)?$/i;
const MAIL_DATE = /^[A-Z][a-z]{2},?\s.*\d:\d\d\s(GMT|UTC|[+-]\d{4})/;

/**
 * Reads ISO 8601, with or without a zone's name in brackets, RFC 2822, or epoch seconds or milliseconds.
 * A text that names no zone is "floating": it is kept and shown in UTC, so that it reads the same everywhere.
 * @param {any} value
 * @returns {Moment | null}
 */
export function parseDate(value) {
  const epoch = toNumber(value);
  const [, day, clock, offset, name] = (typeof value === "string" && ISO_DATE.exec(value)) || [];
  const written = Date.parse(`${day}T${clock?.replace(/^\d:/, "0$&") ?? "00:00"}Z`);
  let time = written - offsetIn(offset);
  // Smaller numbers are years or counts. 1e11 is 1973 in milliseconds, and 5138 in seconds.
  if (epoch && epoch >= 1e8) time = +new Date(epoch < 1e11 ? epoch * 1000 : epoch);
  else if (typeof value === "string" && MAIL_DATE.test(value)) time = Date.parse(value);
  // Date rolls 31 February over into March.
  else if (!day || !new Date(day).toJSON()?.startsWith(day)) return null;
  if (Number.isNaN(time)) return null;
  const moment = {
    time,
    hasTime: !day || !!clock,
    floating: !!day && !offset,
    written: day ? written : time,
  };
  if (offset || !name) return moment;
  // The table of Windows names is large, so it is only in the apps that are likely to meet one.
  const zone =
    uses("slots.item_date") ||
    uses("calendar") ||
    uses("timeline") ||
    uses("slots.record") ||
    uses("zoned_dates")
      ? ianaZone(name)
      : name;
  return offsetFormatter(zone)
    ? { ...moment, time: instantAt(time, zone), floating: false }
    : { ...moment, zone };
}

/** The milliseconds in a text such as "+05:30", "-08" or "GMT+01:00". */
function offsetIn(text = "") {
  const [, sign, hours = 0, minutes = 0] = /(?:^|GMT)([+-])(\d\d):?(\d\d)?/.exec(text) ?? [];
  return (sign === "-" ? -6e4 : 6e4) * (+hours * 60 + +minutes);
}

/** @param {string} [timeZone] The host's, unless given. */
function offsetFormatter(timeZone) {
  return formatter("DateTimeFormat", { timeZoneName: "longOffset", ...(timeZone && { timeZone }) }, "en");
}

/**
 * @param {number} time
 * @param {string} [zone]
 */
function offsetAt(time, zone) {
  return offsetIn(offsetFormatter(zone).format(time));
}

/**
 * When a zone's clocks show this time. If they show it twice, the first.
 * @param {number} clock
 * @param {string} [zone]
 */
export function instantAt(clock, zone) {
  const times = [-DAY, DAY].map((shift) => clock - offsetAt(clock + shift, zone));
  return times.find((time) => time + offsetAt(time, zone) === clock) ?? times[0];
}

/**
 * The time on the host's wall clock, in milliseconds as if that clock showed UTC.
 * @param {Moment} moment
 */
export function wallClock({ time, floating }) {
  return floating ? time : time + offsetAt(time);
}

/**
 * The date that was written, which is the same for every reader.
 * @param {Moment} moment
 * @returns {Moment}
 */
export function writtenDay({ time, written = time }) {
  return { time: Math.floor(written / DAY) * DAY, hasTime: false, floating: true };
}

/**
 * Databases write a date with no time as its midnight.
 * @param {Moment} moment
 */
export function isMidnight({ time, written = time }) {
  return written % DAY === 0;
}

/**
 * @param {Moment} moment
 * @param {Intl.DateTimeFormatOptions} settings
 */
export function formatMoment({ time, floating, zone }, settings) {
  const text = formatter("DateTimeFormat", floating ? { ...settings, timeZone: "UTC" } : settings).format(
    time,
  );
  return zone && settings.timeStyle ? `${text} (${zone})` : text;
}

/**
 * A date, with its time of day if that is wanted and known. Null for what is no date.
 * @param {any} value
 * @param {boolean} [withTime]
 */
export function formatDate(value, withTime) {
  const moment = parseDate(value);
  if (!moment) return null;
  const isDay = !withTime && typeof value === "string" && isMidnight(moment);
  const timeStyle = withTime && moment.hasTime ? "short" : undefined;
  return formatMoment(isDay ? writtenDay(moment) : moment, { dateStyle: "medium", timeStyle });
}

/**
 * The time of day. In the hour that comes twice when clocks go back, the zone tells which is meant.
 * @param {Moment} moment
 * @param {"h12" | "h23"} [hourCycle]
 */
export function formatTime(moment, hourCycle) {
  const clock = wallClock(moment);
  const twice = [-36e5, 36e5].some((shift) => wallClock({ ...moment, time: moment.time + shift }) === clock);
  return formatMoment(
    moment,
    twice
      ? { hour: "numeric", minute: "2-digit", timeZoneName: "short", hourCycle }
      : { timeStyle: "short", hourCycle },
  );
}
