// What the browser remembers. Where storage is denied, the page works on and forgets at a reload.
import { config } from "../shared/js/core/config.js";

/** @typedef {"localStorage" | "sessionStorage"} Store The first is shared by all tabs, the second is this tab's. */

// Pages in different folders of one site each keep their own.
const PREFIX = `${config.name} ${location.pathname.replace(/index\.html$/, "")} `;

/** @param {string | null} key */
export function nameOf(key) {
  return key?.startsWith(PREFIX) ? key.slice(PREFIX.length) : "";
}

export function storedNames() {
  try {
    return Object.keys(localStorage).map(nameOf);
  } catch {
    return [];
  }
}

/**
 * @param {string} name
 * @param {Store} [store]
 */
export function recall(name, store = "localStorage") {
  try {
    return JSON.parse(window[store].getItem(PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {any} value Null removes it.
 * @param {Store} [store]
 * @returns {boolean} False if there was no room for it.
 */
export function remember(name, value, store = "localStorage") {
  try {
    if (value === null) window[store].removeItem(PREFIX + name);
    else window[store].setItem(PREFIX + name, JSON.stringify(value));
    return true;
  } catch (error) {
    return /** @type {Error} */ (error).name !== "QuotaExceededError";
  }
}
