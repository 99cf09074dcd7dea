// Line, area and column charts.
import { uses } from "../core/config.js";
import { h, svg } from "../core/dom.js";
import { chartCursor, markClass, textAlternative } from "./cursor.js";
import { COLOURS, colourClass, shortText } from "./model.js";
import { plotArea } from "./plot-area.js";
import { linePath, percentAlong, plotRuns, roundTicks } from "./scale.js";
import { xAxis } from "./x-axis.js";

/** @import {Chart, Values} from "./model.js" */
/** @typedef {{rank: number, tops: Values, bases?: number[]}} Layer */
/** @typedef {(place: number) => number} Scale */

/** More columns than this would be thinner than a pixel, so they are drawn as an area. */
const MOST_COLUMNS = 120;

/**
 * Stacked, gains pile up from zero and losses down from it.
 * @param {Chart} chart
 * @returns {Layer[]}
 */
function stackedLayers({ labels, series }) {
  const piles = [labels.map(() => 0), labels.map(() => 0)];
  return series.map(({ values, rank }) => {
    const pileAt = (/** @type {number} */ index) => piles[+((values[index] ?? 0) < 0)];
    const bases = labels.map((_, index) => pileAt(index)[index]);
    const tops = bases.map((base, index) => base + (values[index] ?? 0));
    for (const [index, top] of tops.entries()) pileAt(index)[index] = top;
    return { rank, tops, bases };
  });
}

/**
 * @param {Chart} chart
 * @param {Layer[]} layers
 * @param {Scale} xOf
 * @param {Scale} yOf
 */
function columnMarks(chart, layers, xOf, yOf) {
  const abreast = chart.stacked ? 1 : layers.length;
  const width = Math.min(68 / chart.labels.length / abreast, 14);
  const columns = layers.flatMap(({ rank, tops, bases }, order) =>
    tops.map((top, index) => {
      const base = bases?.[index] ?? 0;
      if (top == null || top === base) return false;
      // The least value still shows, as a sliver.
      const height = Math.max(Math.abs(yOf(top) - yOf(base)), 1);
      return svg("rect", {
        class: markClass(chart, index, rank),
        x: `${xOf(index) + width * ((order % abreast) - abreast / 2)}%`,
        y: `${top > base ? yOf(base) - height : yOf(base)}%`,
        width: `${width}%`,
        height: `${height}%`,
        rx: 2,
      });
    }),
  );
  return svg("svg", { class: "marks columns", "aria-hidden": true }, columns);
}

/**
 * @param {Chart} chart
 * @param {Layer[]} layers
 * @param {Scale} xOf
 * @param {Scale} yOf
 */
function lineMarks({ type }, layers, xOf, yOf) {
  const groups = layers.map(({ rank, tops, bases }) => {
    const runs = plotRuns(tops, xOf, yOf);
    const floor = bases && plotRuns(bases, xOf, yOf).flat().reverse().join(" ");
    const area = runs.map((run) => `M${run.join(" ")} ${floor ?? `V${yOf(0)}H${run[0][0]}`}z`).join("");
    const dots = runs.filter((run) => run.length === 1);
    return svg(
      "g",
      { class: colourClass(rank) },
      type !== "line" && svg("path", { class: "area", d: area }),
      svg("path", { class: rank < COLOURS ? "line" : "line dashed", d: linePath(runs) }),
      dots.length > 0 && svg("path", { class: "line dots", d: linePath(dots) }),
    );
  });
  return plotArea("marks", ...groups);
}

/** @param {Chart} chart */
export function plotChart(chart) {
  const { labels, series, times, type, stacked, picked = -1 } = chart;
  const last = labels.length - 1;
  const banded =
    (!uses("layout") || uses("own_script") || uses("chart.kind=auto") || uses("chart.kind=column")) &&
    type === "column" &&
    labels.length * (stacked ? 1 : series.length) <= MOST_COLUMNS;
  // An app that can only ask for lines and areas leaves the columns out.
  const drawMarks =
    (uses("chart_type=auto") ||
      uses("chart_type=column") ||
      uses("script.auto") ||
      uses("script.column") ||
      uses("chart.kind=auto") ||
      uses("chart.kind=column")) &&
    banded
      ? columnMarks
      : lineMarks;
  const layers =
    (!uses("layout") || uses("chart.stacked") || uses("chart.source") || uses("own_script")) && stacked
      ? stackedLayers(chart)
      : series.map(({ values, rank }) => ({ rank, tops: values }));
  const ticks = roundTicks(
    layers.flatMap(({ tops }) => tops),
    type === "line",
  ).reverse();
  /** @type {Scale} */
  const yOf = (value) => percentAlong(value, ticks[0], ticks[ticks.length - 1]);
  const places = labels.map((_, index) => {
    if (banded) return percentAlong(index + 0.5, 0, last + 1);
    return times ? percentAlong(times[index], times[0], times[last]) : percentAlong(index, 0, last);
  });
  /** @type {Scale} */
  const xOf = (index) => places[index];
  /** @type {Scale} */
  const indexAt = (x) => {
    const after = places.findIndex((place) => place >= x);
    return after < 0 ? last : after - +(x - places[after - 1] < places[after] - x);
  };
  /** @param {number} index */
  const readingAt = (index) => {
    const dots = layers.map(({ rank, tops }) => {
      const top = tops[index];
      return top != null && h("i", { class: `dot ${colourClass(rank)}`, style: { top: `${yOf(top)}%` } });
    });
    const marks = banded
      ? [h("i", { class: "band", style: { width: `${100 / (last + 1)}%` } })]
      : [h("i", { class: "guide" }), ...dots];
    return { x: xOf(index), marks };
  };

  const { style } = series[0];
  // Ticks that lie close together, far from zero, would all be shortened to the same text.
  const compactFrom = ticks[0] - ticks[1] < ticks[0] / 200 && ticks[0] > 1000 ? 1e18 : undefined;
  const marks = [
    ...ticks.map((tick) =>
      h("i", { class: tick ? "gridline" : "gridline zero", style: { top: `${yOf(tick)}%` } }),
    ),
    uses("chart_picks") &&
      picked >= 0 &&
      !banded &&
      h("i", { class: "guide", style: { "--x": xOf(picked) } }),
    drawMarks(chart, layers, xOf, yOf),
  ];
  return h(
    "div",
    { class: "chart plot" },
    textAlternative(chart),
    h(
      "div",
      { class: "y-axis", "aria-hidden": true },
      ticks.map((tick) => h("span", {}, shortText(tick, style, compactFrom))),
    ),
    chartCursor(chart, marks, readingAt, indexAt),
    xAxis(chart, xOf, banded),
  );
}
