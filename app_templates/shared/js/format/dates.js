import { toNumber } from "../data/values.js";
import { formatter } from "./intl.js";

/** @typedef {{time: number, hasTime: boolean, floating: boolean}} Moment */

const ISO_DATE = /^(\d{4}-\d\d-\d\d)(?:[T\s](\d\d:\d\d[\d:.]*)\s?(Z|[+-]\d\d:?\d\d)?)?$/;
const MAIL_DATE = /^[A-Z][a-z]{2},?\s.*\d:\d\d\s(GMT|UTC|[+-]\d{4})/;

/**
 * Reads ISO 8601, RFC 2822, or epoch seconds or milliseconds. A text that names no zone is "floating":
 * it is kept in UTC and shown in UTC, so that it reads the same everywhere.
 * @param {any} value
 * @returns {Moment | null}
 */
export function parseDate(value) {
  const epoch = toNumber(value);
  const [, day, clock, zone] = (typeof value === "string" && ISO_DATE.exec(value)) || [];
  let time = Date.parse(`${day}T${clock ?? "00:00"}${zone ?? "Z"}`);
  // Smaller numbers are years or counts. 1e11 is 1973 in milliseconds, and 5138 in seconds.
  if (epoch && epoch >= 1e8) time = +new Date(epoch < 1e11 ? epoch * 1000 : epoch);
  else if (typeof value === "string" && MAIL_DATE.test(value)) time = Date.parse(value);
  // Date rolls 31 February over into March.
  else if (!day || !new Date(day).toJSON()?.startsWith(day)) return null;
  return Number.isNaN(time) ? null : { time, hasTime: !day || !!clock, floating: !!day && !zone };
}

/**
 * @param {Moment} moment
 * @param {Intl.DateTimeFormatOptions} settings
 */
export function formatMoment({ time, floating }, settings) {
  return formatter("DateTimeFormat", floating ? { ...settings, timeZone: "UTC" } : settings).format(time);
}

/**
 * The time on the host's wall clock, in milliseconds as if that clock showed UTC.
 * @param {Moment} moment
 */
export function wallClock({ time, floating }) {
  if (floating) return time;
  const zone = formatter("DateTimeFormat", { timeZoneName: "longOffset" }, "en").format(time);
  const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d\d):(\d\d)/.exec(zone) ?? [];
  return time + (sign === "-" ? -6e4 : 6e4) * (+hours * 60 + +minutes);
}
