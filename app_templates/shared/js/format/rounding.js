// How many digits of a figure are shown.

/**
 * A figure keeps the digits that it was written with. One that was calculated, and has more than anybody
 * would write, is rounded, but never to a whole number such as 0 or 100 that it has not reached.
 * @param {number} size Not negative.
 * @param {string} [format]
 * @returns {Intl.NumberFormatOptions}
 */
export function digitsFor(size, format) {
  const money = format === "money";
  if (money && size >= 100) return {};
  if (+(+size.toFixed(8)).toPrecision(12) === +size.toPrecision(15)) return { maximumFractionDigits: 8 };
  if (size < 0.01) return { maximumSignificantDigits: 3 };
  if (money) return {};
  const gap = Math.abs(size - Math.round(size));
  // A smaller gap is an error of floating-point arithmetic.
  const needed = size < 101 && gap > 1e-11 ? -Math.log10(gap) : 0;
  const usual = format === "percent" ? 0 : 3 - Math.log10(size);
  return { maximumFractionDigits: Math.ceil(Math.max(2, usual, needed)) };
}

/**
 * A calculated percentage to one decimal, unless that would make it none or all.
 * @param {number} percent
 */
export function roundPercent(percent) {
  const rounded = +percent.toFixed(1);
  return [0, 100].includes(Math.abs(rounded)) ? percent : rounded;
}
