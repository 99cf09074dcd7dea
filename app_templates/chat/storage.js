// What the browser remembers. Where storage is denied or full, the page works on and forgets at a reload.
import { config } from "../shared/js/core/config.js";

/**
 * Pages in different folders of one site each keep their own.
 * @param {string} name
 */
export function storageKey(name) {
  return `${config.name} ${location.pathname.replace(/index\.html$/, "")} ${name}`;
}

/** @param {string} name */
export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(storageKey(name)) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Whether the value was kept.
 * @param {string} name
 * @param {any} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(storageKey(name), JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
