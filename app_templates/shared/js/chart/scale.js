// Geometry that every chart shares. A plot is 100 units each way, and CSS stretches it.

/** @import {Values} from "./model.js" */

/**
 * The lowest and highest value. A loop, because spreading 100,000 arguments overflows the stack.
 * @param {Values} values
 */
export function extent(values) {
  let low = Infinity;
  let high = -Infinity;
  for (const value of values) {
    low = Math.min(low, value ?? low);
    high = Math.max(high, value ?? high);
  }
  return [low, high];
}

/**
 * Round ticks, lowest first, that take in every value. Whole values get whole ticks.
 * @param {Values} values
 * @param {boolean} [mayFloat] Leaves zero out where it would flatten the picture.
 */
export function roundTicks(values, mayFloat) {
  const [least, most] = extent(values);
  const floats = mayFloat && least < most && least > most * 0.7;
  const [low, high] = floats ? [least, most] : extent([0, least, most].filter(Number.isFinite));
  const finest = values.some((value) => (value ?? 0) % 1) ? 0 : 1;
  const rough = Math.max(high / 5 - low / 5, finest) || 1;
  const power = 10 ** Math.floor(Math.log10(rough)) || rough;
  const step = power * ([1, 2, 5].find((multiple) => multiple * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  const length = Math.max(Math.ceil(high / step) - first, 1) + 1;
  return Array.from({ length }, (_, index) => (first + index) * step);
}

/**
 * How far along a range a value lies, from 0 to 100. A range of no length has only a middle.
 * @param {number} value
 * @param {number} from
 * @param {number} to
 */
export function percentAlong(value, from, to) {
  return from === to ? 50 : +(((value - from) / (to - from)) * 100 || 0).toFixed(2);
}

/**
 * The unbroken runs of a series as [x, y] points. A long series keeps only the peak and the trough
 * of each stretch, which draws the same picture.
 * @param {Values} values
 * @param {(index: number) => number} xOf
 * @param {(value: number) => number} yOf
 */
export function plotRuns(values, xOf, yOf) {
  const stride = Math.ceil(values.length / 600);
  /** @type {number[][][]} */
  const runs = [[]];
  for (let index = 0; index < values.length; index += stride) {
    const stretch = values.slice(index, index + stride);
    const [least, most] = extent(stretch);
    if (least <= most)
      for (const value of new Set([least, most])) runs.at(-1)?.push([xOf(index), yOf(value)]);
    else if (stretch.includes(null)) runs.push([]);
  }
  return runs.filter((run) => run.length);
}

/**
 * The closing "h0" makes a run of one point show as a dot.
 * @param {number[][][]} runs
 */
export function linePath(runs) {
  return runs.map((run) => `M${run.join(" ")}h0`).join("");
}
