// Icons that scripts draw, as paths on a 16 px grid. Those of the static page are in macros.html.j2.
import { svg } from "./dom.js";

export const ICON_UP = "M4.5 11.5l7-7M5.5 4.5h6v6";
export const ICON_DOWN = "M4.5 4.5l7 7M5.5 11.5h6v-6";
export const ICON_CHEVRON = "M6 4l4 4-4 4";

/** @param {string} path */
export function icon(path) {
  return svg("svg", { class: "icon", viewBox: "0 0 16 16", "aria-hidden": true }, svg("path", { d: path }));
}
