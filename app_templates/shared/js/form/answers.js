// Between typed values and the text in a box.

import { isBlank, toNumber } from "../data/values.js";
import { parseDate, wallClock } from "../format/dates.js";
import { toText } from "../format/format.js";

/** @import {Question} from "./questions.js" */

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
