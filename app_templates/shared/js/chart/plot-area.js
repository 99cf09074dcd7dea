import { svg } from "../core/dom.js";

/**
 * An SVG that stretches to its box, so that a chart follows the width with no script.
 * @param {string} kind
 * @param {...Node} marks
 */
export function plotArea(kind, ...marks) {
  const attributes = {
    class: kind,
    viewBox: "0 0 100 100",
    preserveAspectRatio: "none",
    "aria-hidden": true,
  };
  return svg("svg", attributes, marks);
}
