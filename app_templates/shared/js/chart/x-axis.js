import { h } from "../core/dom.js";
import { formatMoment } from "../format/dates.js";
import { DAY } from "../format/days.js";
import { labelMoment, labelText } from "./model.js";

/** @import {Chart} from "./model.js" */

/** The narrowest plot, in pixels, that each of the two rows of labels is shown under. */
const PLOT_WIDTHS = { "few-ticks": 190, "many-ticks": 480 };

/**
 * Dates are only as exact as their span needs.
 * @param {Chart} chart
 * @param {number} index
 */
function tickText(chart, index) {
  const { times, labels } = chart;
  const moment = times && labelMoment(labels[index], chart.bucketed);
  if (!moment) return labelText(chart, index);
  const days = (times[times.length - 1] - times[0]) / DAY;
  if (days > 1000) return formatMoment(moment, { year: "numeric" });
  if (days > 135) return formatMoment(moment, { month: "short", year: days > 350 ? "numeric" : undefined });
  if (days && days < 2 && moment.hasTime) return formatMoment(moment, { timeStyle: "short" });
  return formatMoment(moment, { month: "short", day: "numeric" });
}

/**
 * A tick stands where its text changes, such as at each new year, if there is room after the one before.
 * @param {Chart} chart
 * @param {(index: number) => number} xOf
 * @param {boolean} banded Whether the first and last label have room on both sides.
 */
export function xAxis(chart, xOf, banded) {
  const stride = Math.ceil(chart.labels.length / 400);
  /** @type {[string, number][]} */
  const ticks = [];
  for (let index = 0; index < chart.labels.length; index += stride) {
    const text = tickText(chart, index);
    if (text !== ticks.at(-1)?.[0]) ticks.push([text, xOf(index)]);
  }
  const letters = Math.min(10, Math.max(...ticks.map(([text]) => text.length)));
  return Object.entries(PLOT_WIDTHS).map(([kind, width]) => {
    const room = Math.max(((letters * 6.4 + 6) * (banded ? 100 : 125)) / width, 7);
    let before = -Infinity;
    const spans = ticks.map(([text, x]) => {
      if (x - before < room) return false;
      before = x;
      return h("span", { style: { "--x": x } }, text);
    });
    const share = Math.max(room, 100 / ticks.length) * (banded ? 1 : 0.8);
    return h("div", { class: `x-axis ${kind}`, "aria-hidden": true, style: { "--room": share } }, spans);
  });
}
