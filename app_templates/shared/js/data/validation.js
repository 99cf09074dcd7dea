// What is wrong with an answer, in words.
import { isBlank, toList } from "./values.js";

/**
 * @typedef {{type: string, label: string, choices: {value: any, label: string}[], required?: boolean,
 *   minLength?: any, pattern?: any}} Rule
 */

/** @type {Record<string, string>} */
const EXPECTED = {
  email: "an email address, such as name@example.com",
  url: "a web address that starts with https://",
  integer: "a whole number",
  number: "a number",
  json: "valid JSON",
};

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
 * @param {Rule} rule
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
