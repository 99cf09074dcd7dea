import { h } from "../core/dom.js";
import { percentAlong } from "./scale.js";

/**
 * @param {string} name
 * @param {number} value
 * @param {number} target
 */
export function progressBar(name, value, target) {
  const percent = target > 0 ? Math.max(0, Math.min(100, percentAlong(value, 0, target))) : 0;
  return h(
    "span",
    { class: "meter", role: "progressbar", "aria-label": name, "aria-valuenow": percent },
    h("i", { style: { width: `${percent}%` } }),
  );
}
