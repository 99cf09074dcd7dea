// Pie and donut charts.

import { h, svg } from "../core/dom.js";
import { t } from "../core/words.js";
import { barChart } from "./bars.js";
import { chartCursor, markClass, textAlternative } from "./cursor.js";
import { largestOf } from "./largest.js";
import { COLOURS, labelText, shareText, shortText, sum, totals } from "./model.js";
import { extent } from "./scale.js";

/** @param {number} turn */
function onCircle(turn) {
  const angle = turn * 2 * Math.PI;
  return [Math.sin(angle), -Math.cos(angle)].map((part) => (50 * part).toFixed(2));
}

/**
 * Two arcs, since one cannot go all the way round.
 * @param {number} from
 * @param {number} to
 */
function wedge(from, to) {
  const arcs = [(from + to) / 2, to].map((turn) => `A50,50 0 0 1 ${onCircle(turn)}`);
  return `M${onCircle(from)}${arcs.join("")}${to - from < 1 ? "L0,0" : ""}z`;
}

/**
 * Several series are added up. Values that are no shares of a whole, such as negatives, are drawn as bars.
 * @param {import("./model.js").Chart} whole
 */
export function pieChart(whole) {
  const chart = largestOf({ ...whole, series: [{ ...whole.series[0], values: totals(whole) }] }, COLOURS);
  const [{ values, style }] = chart.series;
  const total = sum(values);
  if (extent(totals(whole))[0] < 0 || !total || total === Infinity) return barChart(whole);

  const slices = values.map((value, index) => {
    const [from, to] = [index, index + 1].map((end) => sum(values.slice(0, end)) / total);
    const attributes = { class: markClass(chart, index, index), "data-index": index, d: wedge(from, to) };
    return !!value && svg("path", attributes);
  });
  const entries = values.map((value, index) =>
    h(
      "p",
      { "data-index": index },
      h("i", { class: `swatch ${markClass(chart, index, index)}` }),
      h("span", {}, labelText(chart, index)),
      h("b", {}, shortText(value, style, 1e5)),
      h("span", { class: "share" }, shareText(value, total)),
    ),
  );
  // Some languages spell out "million", which needs a second line.
  const figure = !chart.averaged && [
    h("b", {}, shortText(total, style, 1e5).replace(/\s/g, " ")),
    t("Total"),
  ];
  const picture = h(
    "div",
    { class: "pie" },
    h(
      "div",
      { class: "disc" },
      svg("svg", { viewBox: "-50 -50 100 100", "aria-hidden": true }, slices),
      chart.type === "donut" && h("p", { class: "hole" }, figure),
    ),
    h("div", { class: "shares" }, entries),
  );
  /** @param {number} index */
  const readingAt = (index) => ({ x: 0, remark: shareText(values[index], total) });
  return h("div", { class: "chart" }, textAlternative(chart), chartCursor(chart, [picture], readingAt));
}
