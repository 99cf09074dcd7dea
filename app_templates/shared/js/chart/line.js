import { formatMoment, parseDate } from "../dates.js";
import { h, svg } from "../dom.js";
import { formatNumber, formatValue } from "../format.js";
import { chartCursor } from "./cursor.js";
import { plotArea } from "./plot-area.js";
import { extent, linePath, percentAlong, plotRuns, roundTicks } from "./scale.js";

/**
 * The first, middle and last label. Dates are only as exact as their span needs.
 * @param {any[]} labels
 */
function axisLabels(labels) {
  const last = labels.length - 1;
  const days = Math.abs((parseDate(labels[last])?.time ?? 0) - (parseDate(labels[0])?.time ?? 0)) / 864e5;
  return [...new Set([0, last >> 1, last])].map((index) => {
    const moment = parseDate(labels[index]);
    /** @type {Intl.DateTimeFormatOptions} */
    let settings = { month: "short", [days > 300 ? "year" : "day"]: "numeric" };
    if (days < 2 && moment?.hasTime) settings = { timeStyle: "short" };
    const text = moment ? formatMoment(moment, settings) : formatValue(labels[index], { format: "text" });
    return h("span", { style: { "--x": `${percentAlong(index, 0, last)}%` } }, text);
  });
}

/**
 * A line over a tinted area, with points evenly spaced. At least one value must be a number.
 * @param {string} name
 * @param {any[]} labels
 * @param {import("./scale.js").Series} values
 * @param {import("../format.js").Style} style
 */
export function lineChart(name, labels, values, style) {
  const ticks = roundTicks(values).reverse();
  const high = ticks[0];
  const low = ticks[ticks.length - 1];
  const last = values.length - 1;
  const runs = plotRuns(values, low, high);
  const zero = percentAlong(0, high, low);
  const area = runs.map((run) => `M${run[0][0]},${zero} ${run.join(" ")}V${zero}z`).join("");
  const rules = ticks.map((tick) => `M0,${percentAlong(tick, high, low)}H100`).join("");

  /** @param {number} index */
  const readingAt = (index) => {
    const value = values[index];
    return {
      x: percentAlong(index, 0, last),
      y: value === null ? null : percentAlong(value, high, low),
      label: formatValue(labels[index], { format: "datetime" }),
      text: formatValue(value, style),
    };
  };
  const range = extent(values).map((value) => formatNumber(value, style));
  const summary = `Line chart from ${readingAt(0).label} to ${readingAt(last).label}`;

  return h(
    "div",
    { class: "chart" },
    h("p", { class: "sr-only" }, `${summary}. Lowest ${range[0]}, highest ${range[1]}.`),
    h(
      "div",
      { class: "y-axis", "aria-hidden": true },
      ticks.map((tick) => h("span", {}, formatNumber(tick, { ...style, compactFrom: 1000 }))),
    ),
    h(
      "div",
      { class: "plot" },
      plotArea(
        "marks",
        svg("path", { class: "rules", d: rules }),
        svg("path", { class: "area", d: area }),
        svg("path", { class: "line", d: linePath(runs) }),
        svg("path", { class: "line dots", d: linePath(runs.filter((run) => run.length === 1)) }),
      ),
      chartCursor(name, values.length, readingAt),
    ),
    h("div", { class: "x-axis", "aria-hidden": true }, axisLabels(labels)),
  );
}
