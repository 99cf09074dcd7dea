// A date by a pattern such as "yyyy-MM-dd", in .NET's letters, which Adaptive Cards use.
import { parseDate } from "./dates.js";
import { formatter } from "./intl.js";

/**
 * In UTC. Null for a value that is no date.
 * @param {any} value
 * @param {string} pattern
 */
export function formatPattern(value, pattern) {
  const moment = parseDate(value);
  if (!moment) return null;
  const [year, month, day, hour, minute, second, fraction] = new Date(moment.time).toJSON().split(/\D/);
  const name = (/** @type {string} */ part, /** @type {number} */ length) =>
    formatter("DateTimeFormat", { [part]: length > 3 ? "long" : "short", timeZone: "UTC" }).format(
      moment.time,
    );
  /** @type {Record<string, any>} */
  const numbers = { y: +year % 100, M: month, d: day, H: hour, h: +hour % 12 || 12, m: minute, s: second };
  return `${pattern}`.replace(/([yMdHhmsft])\1*|'([^']*)'|\\(.)/g, (run, letter, quoted, escaped) => {
    const { length } = run;
    if (!letter) return quoted ?? escaped;
    if (letter === "t") return (+hour < 12 ? "AM" : "PM").slice(0, length);
    if (letter === "f") return fraction.padEnd(length, "0").slice(0, length);
    if (length > 2 && letter === "y") return year;
    if (length > 2 && "Md".includes(letter)) return name(letter === "M" ? "month" : "weekday", length);
    return `${+numbers[letter]}`.padStart(Math.min(length, 2), "0");
  });
}
