// Icons that scripts draw, as paths on a 16 px grid. Those of the static page are in macros.html.j2.
import { h, svg } from "./dom.js";

export const ICON_UP = "M4.5 11.5l7-7M5.5 4.5h6v6";
export const ICON_DOWN = "M4.5 4.5l7 7M5.5 11.5h6v-6";
export const ICON_CHEVRON = "M6 4l4 4-4 4";
export const ICON_BACK = "M10 4L6 8l4 4";
export const ICON_CLOSE = "M4.5 4.5l7 7M11.5 4.5l-7 7";
export const ICON_TICK = "M3 8.5l3.2 3.2L13 5";

/** @param {string} path */
export function icon(path) {
  return svg("svg", { class: "icon", viewBox: "0 0 16 16", "aria-hidden": true }, svg("path", { d: path }));
}

/**
 * A button that is only an icon. Its click goes no further, since it may sit in a row that opens.
 * @param {string} path
 * @param {string} label
 * @param {string} key Names it across renders, so that it keeps the focus.
 * @param {() => void} onPress
 */
export function iconButton(path, label, key, onPress) {
  /** @param {Event} event */
  const onclick = (event) => {
    event.stopPropagation();
    onPress();
  };
  return h(
    "button",
    { class: "quiet", title: label, "aria-label": label, "data-key": key, onclick },
    icon(path),
  );
}
