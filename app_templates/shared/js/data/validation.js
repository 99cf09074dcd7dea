// What is wrong with an answer, in words.
import { t } from "../core/words.js";
import { isBlank, toList } from "./values.js";

/**
 * @typedef {{type: string, label: string, choices: {value: any, label: string}[], required?: boolean,
 *   minLength?: any, pattern?: any}} Rule
 */

/** @returns {Record<string, string>} */
const expected = () => ({
  email: t("an email address, such as name@example.com"),
  url: t("a web address that starts with https://"),
  integer: t("a whole number"),
  number: t("a number"),
  json: t("valid JSON"),
});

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
  if (malformed)
    return t(`Enter ${expected()[type] ?? (type === "time" ? t("a complete time") : t("a complete date"))}.`);
  if (isBlank(value) || (value === false && type === "checkbox")) {
    if (!required) return "";
    return type === "checkbox"
      ? t("Tick this to continue.")
      : choices.length
        ? t(`${label} is required: choose an option.`)
        : t(`${label} is required.`);
  }
  if (validity.rangeUnderflow) return t(`Enter ${min} or ${type.includes("date") ? t("later") : t("more")}.`);
  if (validity.rangeOverflow)
    return t(`Enter ${max} or ${type.includes("date") ? t("earlier") : t("less")}.`);
  if (validity.stepMismatch)
    return t(`Enter ${step === "1" ? expected().integer : t(`a multiple of ${step}`)}.`);
  if (breaksPattern(value, pattern)) return t(`${label} is not in the expected format.`);
  return !toList(value).length && value.length < minLength ? t(`Use at least ${minLength} characters.`) : "";
}
