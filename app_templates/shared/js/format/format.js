// Any value as text for people.
import { options } from "../core/config.js";
import { firstOf } from "../data/paths.js";
import { humanize, isBlank, isObject, toNumber } from "../data/values.js";
import { formatMoment, parseDate } from "./dates.js";
import { formatter } from "./intl.js";
import { plainText } from "./plain.js";

/**
 * How to show a value. `compactFrom` is for headline figures and axes: no ".00", and "$248.4K" from that size.
 * @typedef {{format?: string, currency?: string, minor_units?: boolean | number,
 *   fraction?: boolean, compactFrom?: number}} Style
 */

export const DASH = "—";
export const NUMERIC_FORMAT = /^(number|money|percent)$/;
const NAMING_KEYS =
  "name displayName display_name title label login username email amount value dateTime date".split(" ");

/**
 * The member that stands for a nested object, such as a user's name. Other values pass through.
 * @param {any} value
 */
export function essence(value) {
  return isObject(value) ? (firstOf(value, NAMING_KEYS) ?? value) : value;
}

/** @param {any} source */
export function currencyOf(source) {
  return firstOf(source, ["currency", "currencyCode", "currency_code"]);
}

/**
 * @param {any} raw
 * @returns {string}
 */
export function toText(raw, depth = 0) {
  const value = essence(raw);
  if (isBlank(value)) return DASH;
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (typeof value !== "object") return String(value);
  if (depth > 2) return "…";
  const entries = Object.entries(value).filter((entry) => !isBlank(entry[1]));
  // A list is given whole, since nothing else shows the rest of it.
  const most = isObject(value) ? 4 : 100;
  const shown = entries
    .slice(0, most)
    .map(([key, item]) => (isObject(value) ? `${humanize(key)}: ` : "") + toText(item, depth + 1));
  return shown.join(", ") + (entries.length > most ? ` +${entries.length - most}` : "") || DASH;
}

/**
 * How many of a stored amount's digits are decimals.
 * @param {Style} style
 * @returns {number}
 */
export function minorDigits({ format, currency, minor_units }) {
  if (format !== "money" || !minor_units) return 0;
  if (minor_units !== true) return minor_units;
  const code = toText(currency ?? options.currency);
  const money = /^[a-z]{3}$/i.test(code) && formatter("NumberFormat", { style: "currency", currency: code });
  return money ? money.resolvedOptions().maximumFractionDigits : 2;
}

/**
 * @param {number} number
 * @param {Style} style
 */
export function formatNumber(number, { format, currency, minor_units, fraction, compactFrom } = {}) {
  const code = toText(currency ?? options.currency);
  const money = format === "money";
  /** @type {Intl.NumberFormatOptions} */
  const settings = { signDisplay: "negative" };
  // Intl takes only ISO codes. Any other unit follows the figure.
  const unit = money && !/^[a-z]{3}$/i.test(code) ? ` ${code}` : "";
  if (money && !unit) Object.assign(settings, { style: "currency", currency: code });
  else settings.maximumFractionDigits = 2;

  let amount = number / 10 ** minorDigits({ format, currency, minor_units });
  if (format === "percent" && fraction) amount *= 100;
  const size = Math.abs(amount);
  if (size && size < 0.01) settings.maximumSignificantDigits = 2;
  if (compactFrom) settings.trailingZeroDisplay = "stripIfInteger";
  if (compactFrom && size >= compactFrom)
    Object.assign(settings, { notation: "compact", maximumSignificantDigits: 4 });
  if (size >= 1e18) settings.notation = "scientific";
  if (format === "percent") {
    settings.style = "percent";
    amount /= 100;
  }
  return formatter("NumberFormat", settings).format(amount) + unit;
}

/**
 * A value that does not fit its format is shown as it came.
 * @param {any} raw
 * @param {Style} [style]
 */
export function formatValue(raw, style = {}) {
  const value = essence(raw);
  const format = style.format ?? (typeof value === "number" ? "number" : "text");
  const number = toNumber(value);
  if (number !== null && NUMERIC_FORMAT.test(format)) {
    return formatNumber(number, { ...style, currency: style.currency ?? currencyOf(raw) });
  }
  const moment = format.startsWith("date") && parseDate(value);
  if (moment) {
    const timeStyle = format === "datetime" && moment.hasTime ? "short" : undefined;
    return formatMoment(moment, { dateStyle: "medium", timeStyle });
  }
  if (format === "plain") return plainText(toText(value)) || DASH;
  return format === "status" || format === "words" ? humanize(toText(value)) : toText(value);
}
