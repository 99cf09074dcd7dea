// Runs the trees that designer/layout/expressions.py compiles. Nothing here throws on a missing value.
import { uses } from "../core/config.js";
import { language, pluralForm, valueLabel } from "../core/words.js";
import { isObject } from "../data/values.js";
import { toText } from "../format/format.js";

/** @typedef {Record<string, any>} Scope */

/**
 * Operations on values. Their operands are evaluated first.
 * @type {Record<string, (...operands: any[]) => any>}
 */
export const operators = {
  get: member,
  list: Array.of,
  "~": (...parts) => parts.map(show).join(""),
};

/**
 * Operations that need the scope, or decide for themselves what to evaluate.
 * @type {Record<string, (scope: Scope, ...operands: any[]) => any>}
 */
export const forms = {
  var: (scope, name, ...keys) => member(scope[name], ...keys.map((key) => evaluate(key, scope))),
};
if (uses("languages")) {
  operators.label = (value) => (typeof value === "string" && valueLabel(value)) || value;
  forms.say = (scope, source, texts, count) =>
    evaluate(pluralForm(texts[language.tag] ?? source, evaluate(count, scope)), scope);
}
if (uses("op.if"))
  forms.if = (scope, test, yes, no) => evaluate(isTrue(evaluate(test, scope)) ? yes : no, scope);

/**
 * @param {any} tree
 * @param {Scope} scope
 * @returns {any}
 */
export function evaluate(tree, scope) {
  if (isObject(tree))
    return Object.fromEntries(Object.entries(tree).map(([key, item]) => [key, evaluate(item, scope)]));
  if (!Array.isArray(tree)) return tree ?? null;
  const [name, ...operands] = tree;
  const form = forms[name];
  return (
    (form ? form(scope, ...operands) : operators[name](...operands.map((item) => evaluate(item, scope)))) ??
    null
  );
}

/**
 * @param {any} holder
 * @param {...any} keys
 */
export function member(holder, ...keys) {
  return keys.reduce((value, key) => {
    if (uses("op.index") && typeof key === "number" && value?.at instanceof Function)
      return value.at(key) ?? null;
    // A list or a text has no member named length, as in Jinja.
    return value != null && {}.propertyIsEnumerable.call(value, key) ? value[key] : null;
  }, holder);
}

/**
 * As in Jinja, an empty list or object is false.
 * @param {any} value
 */
export function isTrue(value) {
  return (
    !!value && (typeof value !== "object" || (Array.isArray(value) ? value : Object.keys(value)).length > 0)
  );
}

/**
 * A value as text. A sum such as 0.1 + 0.2 loses its binary noise.
 * @param {any} value
 */
export function show(value) {
  if (typeof value === "string") return value;
  return toText(typeof value === "number" && value % 1 ? +value.toPrecision(15) : value);
}

/**
 * A scope within another. Each name is read through its function, and so stays current.
 * @param {Scope} scope
 * @param {Record<string, () => any>} readers
 * @returns {Scope}
 */
export function extend(scope, readers) {
  const inner = Object.create(scope);
  for (const [name, get] of Object.entries(readers))
    Object.defineProperty(inner, name, { get, enumerable: true });
  return inner;
}

/**
 * The same, for values that stay as they are.
 * @param {Scope} scope
 * @param {Scope} [values]
 * @returns {Scope}
 */
export function withValues(scope, values) {
  return Object.setPrototypeOf({ ...values }, scope);
}
