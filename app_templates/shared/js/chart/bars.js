import { h } from "../core/dom.js";
import { chartCursor, markClass, textAlternative } from "./cursor.js";
import { largestOf } from "./largest.js";
import { labelText, shareText, shortText, sum } from "./model.js";
import { extent, percentAlong, roundTicks } from "./scale.js";

const MOST_BARS = 16;

/**
 * Horizontal bars, which have room for long labels.
 * @param {import("./model.js").Chart} whole
 */
export function barChart(whole) {
  const chart = largestOf({ ...whole, type: "bar" }, MOST_BARS);
  const { labels, series, averaged } = chart;
  const all = series.flatMap(({ values }) => values);
  const ticks = roundTicks(all);
  const xOf = (/** @type {number} */ value) => percentAlong(value, ticks[0], ticks[ticks.length - 1]);
  const total = series.length === 1 && !averaged && extent(all)[0] >= 0 && sum(all);

  const rows = labels.map((_, index) => {
    const bars = series.map(({ values, rank }) => {
      const [from, to] = extent([0, values[index]]).map(xOf);
      const style = { "margin-left": `${from}%`, width: `${to - from}%` };
      return h("i", values[index] ? { class: `bar ${markClass(chart, index, rank)}`, style } : {});
    });
    const figures = series.map(({ values, style }) => h("span", {}, shortText(values[index], style, 1e5)));
    return h(
      "div",
      { class: "bar-row", "data-index": index },
      h("span", {}, labelText(chart, index)),
      h("p", { class: "track" }, bars),
      h("b", {}, figures),
    );
  });
  const { style } = series[0];
  const axis = ticks.map((tick) => h("span", { style: { "--x": xOf(tick) } }, shortText(tick, style)));
  /** @param {number} index */
  const readingAt = (index) => ({
    x: 50,
    y: percentAlong(index + 1, 0, labels.length + 1),
    remark: !!total && shareText(all[index], total),
  });
  const grid = h(
    "div",
    { class: "bars", style: { "--room": 100 / ticks.length, "--steps": ticks.length - 1 } },
    rows,
    h("div", { class: "x-axis" }, axis),
  );
  return h("div", { class: "chart" }, textAlternative(chart), chartCursor(chart, [grid], readingAt));
}
