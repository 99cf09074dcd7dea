// Questions about JSON values of unknown shape.
import { uses } from "../core/config.js";
import { valueLabel } from "../core/words.js";

/**
 * @param {unknown} value
 * @returns {value is Record<string, any>}
 */
export function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/**
 * Whether there is nothing to show. Zero and false are values.
 * @param {any} value
 */
export function isBlank(value) {
  if (typeof value === "string") return !value.trim();
  return value == null || Number.isNaN(value) || (typeof value === "object" && !Object.keys(value).length);
}

/**
 * A finite number, also from the decimal strings that APIs use for amounts.
 * @param {any} value
 * @returns {number | null}
 */
export function toNumber(value) {
  const number = typeof value === "string" && /^[-+]?\d+(\.\d+)?$/.test(value) ? +value : value;
  return Number.isFinite(number) ? number : null;
}

/**
 * @param {any} value
 * @returns {any[]}
 */
export function toList(value) {
  return Array.isArray(value) ? value : [];
}

/**
 * The list itself, where a host had to wrap a bare array as `{items}`.
 * @param {any} data
 */
export function unwrapItems(data) {
  return Array.isArray(data?.items) && Object.keys(data).length === 1 ? data.items : data;
}

/**
 * A key as lower-case words: "totalAmount" and "total_amount" both give "total amount".
 * @param {string} key
 */
export function keyWords(key) {
  return key
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .replace(/[\s_-]+/g, " ")
    .trim()
    .toLowerCase();
}

/**
 * A key as a label. Anything but a plain identifier was written for people, and stays as it is.
 * @param {string} key
 */
export function humanize(key) {
  if (uses("languages")) {
    const label = valueLabel(key);
    if (label) return label;
  }
  if (!/^[a-z][\w-]*$/i.test(key) || /^[A-Z]{2,3}$/.test(key)) return key;
  return keyWords(key).replace(/\b(id|url|api|mrr|arr|nps|sku)\b|^./g, (start) => start.toUpperCase());
}
