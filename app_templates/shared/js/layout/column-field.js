// A table's columns and a list's facts, as the fields that the shared views take.
import { uses } from "../core/config.js";
import { toList } from "../data/values.js";
import { show } from "./evaluate.js";
import { rowField } from "./row-field.js";

/**
 * The part of an expression that gives its order: `row.at` in "Due {{ row.at | relative }}".
 * @param {any} tree
 * @returns {any}
 */
function underlying(tree) {
  const [operator, ...operands] = toList(tree);
  const parts = operands.filter(Array.isArray);
  if (operator === "~" && parts.length === 1) return underlying(parts[0]);
  if (operator === "if") return underlying(operands.slice(1).find(Array.isArray) ?? operands[1]) ?? tree;
  if (operator !== "|") return tree;
  if (operands[0] === "default") return underlying(operands[1]);
  return /^(time|relative)$/.test(operands[0]) ? ["|", "datetime", operands[1]] : tree;
}

/**
 * @param {any} items Each has a `label`, a `value` that is a function of `row`, and perhaps a `format`.
 * @returns {(ReturnType<typeof rowField> & Record<string, any>)[]}
 */
export function itemFields(items) {
  const paths = new Set();
  return toList(items).map((item, index) => {
    const field = rowField(item.value, item.format ?? "text", show(item.label ?? ""));
    const [operator, , ...keys] = toList(item.value.tree);
    const own = operator === "var" ? keys.join(".") : field.key;
    const path = !own || paths.has(own) ? `#${index}` : own;
    paths.add(path);
    /** @param {any} row A sum such as 0.1 + 0.2 loses its binary noise. */
    const read = (row) => {
      const value = field.read(row);
      return typeof value === "number" && value % 1 ? +show(value) : value;
    };
    return { ...item, ...field, path, read };
  });
}

/**
 * What a column is sorted by, if that is not the value under its own format.
 * @param {any} property
 */
export function orderField({ tree, scope }) {
  if (
    uses("value ends in ~") ||
    uses("value ends in if") ||
    uses("value ends in default") ||
    uses("value ends in time") ||
    uses("value ends in relative")
  ) {
    const inner = underlying(tree);
    return inner === tree || !Array.isArray(inner) ? undefined : rowField({ tree: inner, scope });
  }
}
