// Equality, order and arithmetic, with Jinja's meaning.
import { toNumber } from "../data/values.js";

/**
 * @param {any} a
 * @param {any} b
 * @returns {boolean}
 */
export function equal(a, b) {
  if (!a || !b || typeof a !== "object" || typeof b !== "object") return a === b;
  const keys = Object.keys(a);
  return (
    Array.isArray(a) === Array.isArray(b) &&
    keys.length === Object.keys(b).length &&
    keys.every((key) => equal(a[key], b[key]))
  );
}

/**
 * Below, at or above zero; NaN for values that have no order. A decimal string counts beside a number.
 * @param {any} a
 * @param {any} b
 */
export function compare(a, b) {
  if (a === null || b === null) return Number.NaN;
  return a < b ? -1 : a > b ? 1 : a >= b ? 0 : Number.NaN;
}

/**
 * An operation that gives none unless it has two numbers and a finite result.
 * @param {(a: number, b: number) => number} calculate
 * @returns {(a: any, b: any) => number | null}
 */
export function arithmetic(calculate) {
  return (...operands) => {
    const [a, b] = operands.map((value) => toNumber(typeof value === "boolean" ? +value : value));
    return a === null || b === null ? null : toNumber(calculate(a, b));
  };
}
