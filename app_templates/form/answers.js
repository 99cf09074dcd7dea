// Between typed values and the text in a box, and what is wrong with an answer, in words.

import { isBlank, toList, toNumber } from "../shared/js/data/values.js";
import { parseDate, wallClock } from "../shared/js/format/dates.js";
import { toText } from "../shared/js/format/format.js";

/** @import {Question} from "./questions.js" */

/** @type {Record<string, string>} */
const EXPECTED = {
  email: "an email address, such as name@example.com",
  url: "a web address that starts with https://",
  integer: "a whole number",
  number: "a number",
  json: "valid JSON",
};

/**
 * @param {Question} question
 * @param {any} value
 */
export function toBoxText({ type }, value) {
  if (isBlank(value)) return "";
  if (type === "json") return JSON.stringify(value, null, 2);
  if (type === "list")
    return [value]
      .flat()
      .map((item) => toText(item))
      .join(", ");
  const moment = type.startsWith("date") && parseDate(value);
  if (moment) return new Date(wallClock(moment)).toJSON()?.slice(0, type === "date" ? 10 : 16) ?? "";
  return toText(value);
}

/**
 * Null for an empty box, and undefined for one that cannot be read.
 * @param {Question} question
 * @param {string} text
 */
export function fromBoxText({ type, itemType }, text) {
  if (!text.trim()) return null;
  if (/number|integer|range/.test(type)) return +text;
  if (type === "list") {
    const items = text.split(",").map((item) => item.trim());
    return items
      .filter(Boolean)
      .map((item) => (/number|integer/.test(itemType) ? (toNumber(item) ?? item) : item));
  }
  if (type === "datetime") {
    // The box holds the host's wall clock. The second round settles a change to summer time.
    const wall = Date.parse(`${text}Z`);
    /** @param {number} time */
    const nearer = (time) => time + wall - wallClock({ time, hasTime: true, floating: false });
    return wall ? new Date(nearer(nearer(wall))).toJSON() : undefined;
  }
  try {
    return type === "json" ? JSON.parse(text) : type === "password" ? text : text.trim();
  } catch {
    return undefined;
  }
}

/**
 * Not the browser's own test, which wants a whole match and refuses classes as common as [a-z_-].
 * @param {any} value
 * @param {any} pattern
 */
function breaksPattern(value, pattern) {
  try {
    return typeof value === "string" && pattern && !new RegExp(pattern, "u").test(value);
  } catch {
    // The tool is left to judge by a pattern that cannot be read here.
    return false;
  }
}

/**
 * @param {Question} question
 * @param {any} value
 * @param {HTMLInputElement} box
 */
export function objection(
  { type, label, required, choices, minLength, pattern },
  value,
  { validity, min, max, step },
) {
  const malformed = value === undefined || validity.badInput || validity.typeMismatch;
  if (malformed) return `Enter ${EXPECTED[type] ?? `a complete ${type === "time" ? type : "date"}`}.`;
  if (isBlank(value) || (value === false && type === "checkbox")) {
    if (!required) return "";
    return type === "checkbox"
      ? "Tick this to continue."
      : choices.length
        ? `${label} is required: choose an option.`
        : `${label} is required.`;
  }
  if (validity.rangeUnderflow) return `Enter ${min} or ${type.includes("date") ? "later" : "more"}.`;
  if (validity.rangeOverflow) return `Enter ${max} or ${type.includes("date") ? "earlier" : "less"}.`;
  if (validity.stepMismatch) return `Enter ${step === "1" ? EXPECTED.integer : `a multiple of ${step}`}.`;
  if (breaksPattern(value, pattern)) return `${label} is not in the expected format.`;
  return !toList(value).length && value.length < minLength ? `Use at least ${minLength} characters.` : "";
}
