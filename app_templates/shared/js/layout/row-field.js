// A property as a value and its format, which is what the views shared with templates take.
import { toRows } from "../data/records.js";
import { toList } from "../data/values.js";
import { currencyOf } from "../format/format.js";
import { evaluate, show, withValues } from "./evaluate.js";

/** @import {Field} from "../data/fields.js" */
/** @import {Style} from "../format/format.js" */

/**
 * The parts of `VALUE | money(KEYWORDS)` and the like. Any other expression has no format.
 * @param {any} tree
 * @returns {[value: any, format?: string, keywords?: any]}
 */
export function splitFormat(tree) {
  const [operator, name, value, keywords] = toList(tree);
  return operator === "|" && /^(money|number|percent|date|datetime|words|plain)$/.test(name)
    ? [value, name, keywords]
    : [tree];
}

/**
 * A property that is an expression of `row`. Money that names no currency is in the row's.
 * @param {any} property It may be unset.
 * @param {string} [usual] The format of a value that goes through no filter.
 * @returns {Field & {styleAt: (row: any) => Style}}
 */
export function rowField(property, usual = "text", label = "") {
  const [value, format = usual, keywords] = splitFormat(property?.tree);
  /** @type {(tree: any, row: any) => any} */
  const run = (tree, row) => evaluate(tree, withValues(property?.scope ?? null, { row }));
  /** @param {any} row */
  const styleAt = (row) => {
    const given = run(keywords, row);
    if (format !== "money") return { ...given, format };
    return { ...given, format, currency: given?.currency ?? currencyOf(run(value, row)) ?? currencyOf(row) };
  };
  return { key: lastKey(value), path: "", label, format, read: (row) => run(value, row), styleAt };
}

/**
 * What the data calls the value that an expression reads first.
 * @param {any} tree
 * @returns {string}
 */
export function lastKey(tree) {
  const [operator, ...operands] = toList(tree);
  const names = operator === "var" ? operands.slice(1).reverse() : operands.map(lastKey);
  return names.find((name) => name && typeof name === "string") ?? "";
}

/**
 * An `items` property of further facts about each row.
 * @param {any} facts
 */
export function factFields(facts) {
  return toList(facts).map(({ label, value, format }, index) => ({
    ...rowField(value, format ?? "text", show(label)),
    path: `${index}`,
  }));
}

/**
 * The `rows` property, which may also be columns side by side, or an object of names and values.
 * @param {import("./draw.js").Props} props
 */
export function rowsOf(props) {
  return toList(toRows(props.rows)).filter((row) => row != null);
}
