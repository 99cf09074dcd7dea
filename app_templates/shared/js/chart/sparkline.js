import { svg } from "../core/dom.js";
import { plotArea } from "./plot-area.js";
import { extent, linePath, percentAlong, plotRuns } from "./scale.js";

/** @param {import("./model.js").Values} values */
export function sparkline(values) {
  const [low, high] = extent(values);
  const runs = plotRuns(
    values,
    (index) => percentAlong(index, 0, values.length - 1),
    (value) => percentAlong(value, high, low),
  );
  return plotArea("sparkline", svg("path", { class: "line", d: linePath(runs) }));
}
