import { uses } from "../core/config.js";
import { h } from "../core/dom.js";
import { COLOURS, colourClass } from "./model.js";

/** @import {Series} from "./model.js" */

/**
 * With `onToggle` each entry is a button, pressed while its series is among `chosen`.
 * @param {Series[]} series
 * @param {string[]} [chosen]
 * @param {(name: string) => void} [onToggle]
 */
export function legend(series, chosen = [], onToggle) {
  const entries = series.map(({ name, rank, path }) => {
    const pressed = chosen.includes(name);
    const colour = uses("chart_picks") && chosen.length && !pressed ? "passed-over" : colourClass(rank);
    const toggle = uses("chart_picks") &&
      onToggle && {
        "aria-pressed": `${pressed}`,
        "data-key": `legend ${name}`,
        onclick: () => onToggle(name),
      };
    return h(
      toggle ? "button" : "p",
      toggle || {},
      h("i", { class: `swatch ${colour} ${rank < COLOURS ? "" : "dashed"}` }),
      h("span", { title: name, "data-field": path }, name),
    );
  });
  return series.length > 1 && h("div", { class: "legend" }, entries);
}
