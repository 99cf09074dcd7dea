// Any value as text for people.

import { options, uses } from "../core/config.js";
import { t } from "../core/words.js";
import { firstOf } from "../data/paths.js";
import { humanize, isBlank, isObject, toNumber } from "../data/values.js";
import { formatDate } from "./dates.js";
import { formatter } from "./intl.js";
import { plainText } from "./plain.js";
import { digitsFor } from "./rounding.js";

/**
 * How to show a value. `compactFrom` is for headline figures and axes: no ".00", and "$248.4K" from that size.
 * @typedef {{format?: string, currency?: string, minor_units?: boolean | number,
 *   fraction?: boolean, decimals?: number, compactFrom?: number}} Style
 */

export const DASH = "—";
export const NUMERIC_FORMAT = /^(number|money|percent)$/;
const NAMING_KEYS =
  "name displayName display_name title label login username email amount value dateTime date".split(" ");

/**
 * The member that stands for a nested object, such as a user's name. Other values pass through.
 * A time takes along the zone that stands beside it.
 * @param {any} value
 */
export function essence(value) {
  if (!isObject(value)) return value;
  const member = firstOf(value, NAMING_KEYS) ?? value;
  if (!uses("basic_layout")) {
    const zone = value.timeZone ?? value.timezone;
    if (zone && typeof member === "string" && /^[\d-]{10}[T\s][\d:.]+$/.test(member))
      return `${member}[${zone}]`;
  }
  return member;
}

/** @param {any} source */
export function currencyOf(source) {
  return firstOf(source, ["currency", "currencyCode", "currency_code"]);
}

/**
 * The currency that an amount is shown in, as one text however its code is written.
 * @param {Style} style
 */
export function currencyCode({ currency }) {
  return toText(currency ?? options.currency).toUpperCase();
}

/**
 * @param {any} raw
 * @returns {string}
 */
export function toText(raw, depth = 0) {
  const value = essence(raw);
  if (isBlank(value)) return DASH;
  if (typeof value === "boolean") return value ? t("Yes") : t("No");
  // JavaScript has lost the last digits of such a number, and would make some up.
  if (typeof value === "number" && Math.abs(value) >= 2 ** 53) return `≈${value.toPrecision(15)}`;
  if (typeof value !== "object") return String(value);
  if (depth > 2) return "…";
  const entries = Object.entries(value).filter((entry) => !isBlank(entry[1]));
  // A list is given whole, since nothing else shows the rest of it.
  const most = isObject(value) ? 4 : 100;
  // In a plain text a whole object is a slip, and its own keys say which field to use instead.
  const shown = entries
    .slice(0, most)
    .map(
      ([key, item]) =>
        (isObject(value) ? `${uses("basic_layout") ? key : humanize(key)}: ` : "") + toText(item, depth + 1),
    );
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
 * @param {number | string} number Decimal text keeps all its digits, however many.
 * @param {Style} style
 */
export function formatNumber(
  number,
  { format, currency, minor_units, fraction, decimals, compactFrom } = {},
) {
  const code = toText(currency ?? options.currency);
  const money = format === "money";
  /** @type {Intl.NumberFormatOptions} */
  const settings = { signDisplay: "negative" };
  // Intl takes only ISO codes. Any other unit follows the figure.
  const unit = money && !/^[a-z]{3}$/i.test(code) ? ` ${code}` : "";
  if (money && !unit) Object.assign(settings, { style: "currency", currency: code });

  const percent = format === "percent";
  let shift = percent && fraction ? 2 : 0;
  if (!uses("basic_layout") || uses("keyword.minor_units"))
    shift -= minorDigits({ format, currency, minor_units });
  const size = Math.abs(+number * 10 ** shift);
  if (!uses("basic_layout") && compactFrom && decimals == null)
    settings.trailingZeroDisplay = "stripIfInteger";
  if (!uses("basic_layout") && compactFrom && size >= Math.max(compactFrom, 1000)) {
    // 999,999 has not reached "1M".
    const roundingMode = size.toExponential(3).startsWith("1.000") ? "trunc" : undefined;
    Object.assign(settings, { notation: "compact", maximumSignificantDigits: 4, roundingMode });
  } else if (decimals == null) Object.assign(settings, digitsFor(size, unit ? "number" : format));
  else
    settings.minimumFractionDigits = settings.maximumFractionDigits = Math.min(Math.abs(decimals) || 0, 20);
  const inexact = typeof number === "number" && size >= 2 ** 53 && !settings.notation;
  if (inexact) settings.maximumSignificantDigits = 15;
  if (size >= (inexact || compactFrom ? 1e18 : 1e30)) settings.notation = "scientific";
  if (percent) settings.style = "percent";
  // The point is moved in the text, since multiplying would change the last digits.
  const [digits, power = 0] = `${number}`.split("e");
  const exact = `${digits}e${+power + shift - (percent ? 2 : 0)}`;
  return (inexact ? "≈" : "") + formatter("NumberFormat", settings).format(exact) + unit;
}

/**
 * A value that does not fit its format is shown as it came.
 * @param {any} raw
 * @param {Style} [style]
 */
export function formatValue(raw, style = {}) {
  const value = essence(raw);
  const format = style.format ?? (typeof value === "number" ? "number" : "text");
  if (toNumber(value) !== null && NUMERIC_FORMAT.test(format)) {
    return formatNumber(value, { ...style, currency: style.currency ?? currencyOf(raw) });
  }
  if (!uses("basic_layout") && format.startsWith("date")) {
    const date = formatDate(value, format === "datetime");
    if (date) return date;
  }
  if (
    !uses("basic_layout") &&
    (!uses("layout") ||
      uses("filter.plain") ||
      uses("table.max_columns") ||
      uses("facts") ||
      uses("own_script")) &&
    format === "plain"
  )
    return plainText(toText(value)) || DASH;
  if ((!uses("basic_layout") || uses("filter.words")) && (format === "status" || format === "words"))
    return humanize(toText(value));
  return toText(value);
}
