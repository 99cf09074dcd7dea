// What every chart draws: labels, and series that hold a value for each.
import { formatMoment, parseDate } from "../format/dates.js";
import { DAY } from "../format/days.js";
import { formatValue } from "../format/format.js";

/** @import {Style} from "../format/format.js" */
/** @typedef {(number | null | undefined)[]} Values Null is a gap. Undefined, a label not sampled, is bridged. */
/** @typedef {{name: string, values: Values, style: Style, rank: number, path?: string}} Series */
/**
 * `times` is there when every label is a date. `picked` is the index of the label that the reader chose.
 * `keys` are what the data calls its labels and its series. `ranks` give each label a colour of its own.
 * @typedef {{name: string, type: string, labels: any[], series: Series[], times?: number[],
 *   keys?: {label?: string, series?: string}, ranks?: number[],
 *   stacked?: boolean, averaged?: boolean, picked?: number, onPick?: (index: number) => void}} Chart
 */

export const COLOURS = 6;
export const MOST_SERIES = 24;

/** @param {number} rank */
export function colourClass(rank) {
  return `series-${(rank % COLOURS) + 1}`;
}

/** @param {Values} values */
export function sum(values) {
  return values.reduce((/** @type {number} */ total, value) => total + (value ?? 0), 0);
}

/**
 * The sum or the mean of the values that there are.
 * @param {Values} values
 * @param {boolean} [averaged]
 */
export function combine(values, averaged) {
  const { length } = values.filter((value) => value != null);
  const result = sum(values) / (averaged ? length : 1);
  return length && Number.isFinite(result) ? result : null;
}

/**
 * One value for each label, across the series.
 * @param {Chart} chart
 */
export function totals({ labels, series, averaged }) {
  return labels.map((_, index) => combine(valuesAt(series, index), averaged));
}

/**
 * @param {Series[]} series
 * @param {number} index
 */
export function valuesAt(series, index) {
  return series.map(({ values }) => values[index]);
}

/**
 * Only series in one unit can share an axis, or be added up.
 * @param {Series[]} series
 */
export function byUnit(series) {
  const units = new Set(series.map(({ style }) => style.format));
  return [...units].map((unit) => series.filter(({ style }) => style.format === unit));
}

/**
 * A month such as "2026-03" counts as a date too.
 * @param {any} label
 */
export function labelMoment(label) {
  return parseDate(typeof label === "string" && label.length === 7 ? `${label}-01` : label);
}

/**
 * The same chart in order of time, if its labels are dates.
 * @param {Chart} chart
 * @returns {Chart}
 */
export function inTimeOrder(chart) {
  const times = chart.labels.map((label) => labelMoment(label)?.time ?? Number.NaN);
  if (times.some(Number.isNaN)) return chart;
  const order = [...times.keys()].sort((a, b) => times[a] - times[b]);
  /** @param {any[]} list */
  const sorted = (list) => order.map((index) => list[index]);
  const series = chart.series.map((one) => ({ ...one, values: sorted(one.values) }));
  return { ...chart, labels: sorted(chart.labels), times: sorted(times), series };
}

/**
 * A date is only as exact as the steps between the points.
 * @param {Chart} chart
 * @param {number} index
 */
export function labelText({ labels, times }, index) {
  const moment = times && labelMoment(labels[index]);
  if (!moment) return formatValue(labels[index] ?? index + 1, { format: "text" });
  const steps = times.slice(1, 50).map((time, before) => (time - times[before]) / DAY);
  if (steps.length && steps.every((days) => days > 27)) {
    return formatMoment(moment, { month: "short", year: "numeric" });
  }
  const hourly = moment.hasTime && steps.some((days) => days < 0.9);
  return formatMoment(moment, { dateStyle: "medium", timeStyle: hourly ? "short" : undefined });
}

/**
 * Tiny values keep their significant digits.
 * @param {number | null | undefined} value
 * @param {Style} style
 */
export function valueText(value, style) {
  return Math.abs(value ?? 1) < 0.1 ? shortText(value, style) : formatValue(value, style);
}

/**
 * "$248.4K", for axes and beside marks.
 * @param {number | null | undefined} value
 * @param {Style} style
 */
export function shortText(value, style, compactFrom = Number.MIN_VALUE) {
  return formatValue(value, { ...style, compactFrom });
}

/**
 * @param {number | null | undefined} part
 * @param {number} whole
 */
export function shareText(part, whole) {
  return formatValue(part == null ? part : +((100 * part) / whole).toFixed(1), { format: "percent" });
}

/** @param {Chart} chart */
export function isRound({ type }) {
  return type === "donut" || type === "pie";
}
