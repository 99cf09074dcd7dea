// Geometry that every chart shares. A plot is 100 units each way, and CSS stretches it.

/** @typedef {(number | null)[]} Series A null is a gap. */

/**
 * The lowest and highest value. A loop, because spreading 100,000 arguments overflows the stack.
 * @param {Series} values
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
 * Round ticks, lowest first, that take in zero and every value.
 * @param {Series} values
 */
export function roundTicks(values) {
  const [low, high] = extent([0, ...values]);
  const rough = high / 4 - low / 4 || 1;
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
 * @param {Series} values
 * @param {number} low
 * @param {number} high
 */
export function plotRuns(values, low, high) {
  const stride = Math.ceil(values.length / 600);
  /** @type {number[][][]} */
  const runs = [[]];
  for (let index = 0; index < values.length; index += stride) {
    const [least, most] = extent(values.slice(index, index + stride));
    const x = percentAlong(index, 0, values.length - 1);
    if (least > most) runs.push([]);
    else for (const value of new Set([least, most])) runs.at(-1)?.push([x, percentAlong(value, high, low)]);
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
