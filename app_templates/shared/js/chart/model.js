// What every chart draws: labels, and series that hold a value for each.
import { formatMoment, isMidnight, parseDate, writtenDay } from "../format/dates.js";
import { DAY } from "../format/days.js";
import { currencyCode, formatValue } from "../format/format.js";
import { roundPercent } from "../format/rounding.js";

/** @import {Style} from "../format/format.js" */
/** @typedef {(number | null | undefined)[]} Values Null is a gap. Undefined, a label not sampled, is bridged. */
/**
 * Where rows are in several currencies, each has its own series. `group` is then its name without `currency`.
 * @typedef {{name: string, values: Values, style: Style, rank: number, path?: string,
 *   group?: string, currency?: string}} Series
 */
/**
 * `times` is there when every label is a date, and `bucketed` when they name days or months, not instants.
 * `picked` is the index of the label that the reader chose.
 * `limit` is how many series are drawn.
 * `keys` are what the data calls its labels and its series. `ranks` give each label a colour of its own.
 * @typedef {{name: string, type: string, labels: any[], series: Series[], times?: number[],
 *   keys?: {label?: string, series?: string, currency?: string}, ranks?: number[], bucketed?: boolean,
 *   limit?: number, stacked?: boolean, averaged?: boolean, picked?: number, onPick?: (index: number) => void}} Chart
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
  const units = series.map(({ style, currency }) =>
    currency || style.format === "money" ? currencyCode(style) : style.format,
  );
  return [...new Set(units)].map((unit) => series.filter((_, index) => units[index] === unit));
}

/**
 * A month such as "2026-03" counts as a date too.
 * @param {any} label
 * @param {boolean} [bucketed]
 */
export function labelMoment(label, bucketed) {
  const moment = parseDate(typeof label === "string" && label.length === 7 ? `${label}-01` : label);
  return moment && bucketed ? writtenDay(moment) : moment;
}

/**
 * The same chart in order of time, if its labels are dates.
 * @param {Chart} chart
 * @returns {Chart}
 */
export function inTimeOrder(chart) {
  const moments = chart.labels.flatMap((label) => labelMoment(label) ?? []);
  if (moments.length < chart.labels.length) return chart;
  const times = moments.map(({ time }) => time);
  const days = moments.map((moment) => writtenDay(moment).time);
  // A server far from UTC writes the start of its month as some hour of the first.
  const monthly = new Set(days).size === days.length && days.every((day) => new Date(day).getUTCDate() === 1);
  const bucketed = moments.every(isMidnight) || (monthly && days.length > 1);
  const order = [...times.keys()].sort((a, b) => times[a] - times[b]);
  /** @param {any[]} list */
  const sorted = (list) => order.map((index) => list[index]);
  const series = chart.series.map((one) => ({ ...one, values: sorted(one.values) }));
  return { ...chart, labels: sorted(chart.labels), times: sorted(times), series, bucketed };
}

/**
 * A date is only as exact as the steps between the points.
 * @param {Chart} chart
 * @param {number} index
 */
export function labelText({ labels, times, bucketed }, index) {
  const moment = times && labelMoment(labels[index], bucketed);
  if (!moment) return formatValue(labels[index] ?? index + 1, { format: "text" });
  const steps = times.slice(1, 50).map((time, before) => (time - times[before]) / DAY);
  if (steps.length && steps.every((days) => days > 27)) {
    return formatMoment(moment, { month: "short", year: "numeric" });
  }
  const hourly = moment.hasTime && steps.some((days) => days < 0.9);
  return formatMoment(moment, { dateStyle: "medium", timeStyle: hourly ? "short" : undefined });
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
  return formatValue(part == null ? part : roundPercent((100 * part) / whole), { format: "percent" });
}

/** @param {Chart} chart */
export function isRound({ type }) {
  return type === "donut" || type === "pie";
}
