import { svg } from "../dom.js";
import { plotArea } from "./plot-area.js";
import { extent, linePath, plotRuns } from "./scale.js";

/** @param {import("./scale.js").Series} values */
export function sparkline(values) {
  const [low, high] = extent(values);
  return plotArea("sparkline", svg("path", { class: "line", d: linePath(plotRuns(values, low, high)) }));
}
