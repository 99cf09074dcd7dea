// The part of JSON Schema 2020-12 that describes shape. Other keywords are ignored, never failed.
import { uses } from "../core/config.js";
import { readKeys } from "./paths.js";
import { isObject, toList, unwrapItems } from "./values.js";

/** @typedef {{path: string, expected: string, value: any}} Mismatch */

/** @type {Record<string, string>} */
const TYPE_NAMES = {
  null: "no value",
  array: "a list",
  object: "an object",
  string: "text",
  number: "a number",
  integer: "a whole number",
  boolean: "true or false",
};

/** @param {any} value */
function jsonType(value) {
  if (value == null) return "null";
  return Array.isArray(value) ? "array" : typeof value;
}

/**
 * @param {any} a
 * @param {any} b
 * @returns {boolean}
 */
function sameJson(a, b) {
  if (!a || typeof a !== "object" || jsonType(a) !== jsonType(b)) return a === b;
  return Object.keys({ ...a, ...b }).every((key) => sameJson(a[key], b[key]));
}

/**
 * What the schema asks of this value itself, in words, if the value falls short.
 * @param {any} value
 * @param {any} schema
 */
function unmetDemand(value, schema) {
  if (schema === false) return "nothing here";
  const type = jsonType(value);
  const types = [schema.type ?? type].flat();
  // A number that is too long for JavaScript is kept as its digits.
  const whole = Number.isInteger(value) || (type === "string" && /^-?\d{16,}$/.test(value));
  if (!types.includes(type) && !(whole && /integer|number/.test(`${types}`))) {
    return types.map((name) => TYPE_NAMES[name]).join(" or ");
  }
  if (uses("schema.enum") || uses("schema.const")) {
    for (const allowed of [schema.enum, schema.const !== undefined && [schema.const]]) {
      if (allowed && !toList(allowed).some((item) => sameJson(item, value))) {
        return toList(allowed).map(describeJson).join(" or ");
      }
    }
  }
  if (uses("schema.minimum") || uses("schema.maximum")) {
    if (type === "number" && value < schema.minimum) return `at least ${schema.minimum}`;
    if (type === "number" && value > schema.maximum) return `at most ${schema.maximum}`;
  }
  if (uses("schema.minItems") || uses("schema.maxItems")) {
    if (type === "array" && value.length < schema.minItems) return `at least ${schema.minItems} items`;
    if (type === "array" && value.length > schema.maxItems) return `at most ${schema.maxItems} items`;
  }
  const missing = type === "object" && toList(schema.required).find((key) => !Object.hasOwn(value, key));
  return missing ? `“${missing}”` : "";
}

/**
 * @param {any} value
 * @param {any} schema
 * @param {any} root
 * @param {string} path
 * @returns {Mismatch | undefined}
 */
function findMismatch(value, schema, root = schema, path = "") {
  if (schema == null || schema === true) return;
  const expected = unmetDemand(value, schema);
  if (expected) return { path, expected, value };

  /** @type {[any, any, string][]} */
  const checks = uses("schema.allOf") ? toList(schema.allOf).map((branch) => [value, branch, path]) : [];
  if (uses("schema.$ref")) {
    if (/^#(\/|$)/.test(schema.$ref))
      checks.push([value, readKeys(root, schema.$ref.split("/").slice(1)), path]);
  }
  toList(value).forEach((item, index) => {
    const rule = uses("schema.prefixItems") ? (schema.prefixItems?.[index] ?? schema.items) : schema.items;
    checks.push([item, rule, `${path}[${index}]`]);
  });
  // A pattern may allow any key, and patterns are not checked.
  const others = uses("schema.additionalProperties")
    ? !!schema.patternProperties || schema.additionalProperties
    : null;
  if (isObject(value) && (schema.properties || others != null)) {
    for (const key in value) {
      checks.push([value[key], readKeys(schema.properties, [key]) ?? others, path ? `${path}.${key}` : key]);
    }
  }
  for (const [item, rule, where] of checks) {
    const mismatch = findMismatch(item, rule, root, where);
    if (mismatch) return mismatch;
  }

  // oneOf is read as anyOf: branches that differ only in an ignored keyword would all match.
  if (uses("schema.anyOf") || uses("schema.oneOf")) {
    for (const branches of [schema.anyOf, schema.oneOf]) {
      const misses = toList(branches).flatMap((branch) => findMismatch(value, branch, root, path) ?? []);
      if (misses.length !== branches?.length) continue;
      const either = [...new Set(misses.map((miss) => miss.expected))].join(" or ");
      return misses.find((miss) => miss.path !== path) ?? { path, expected: either, value };
    }
  }
}

/** @param {any} value */
function describeJson(value) {
  if (isObject(value)) return `an object with ${Object.keys(value).slice(0, 6).join(", ") || "no keys"}`;
  if (Array.isArray(value)) return `a list of ${value.length}`;
  return value == null ? TYPE_NAMES.null : JSON.stringify(value).replace(/^(.{60}).+/u, "$1…");
}

/**
 * What came and what was expected, or "" if the data fits. A wrapped bare array may fit either way.
 * @param {any} data
 * @param {any} schema
 */
export function explainMismatch(data, schema) {
  const asSent = findMismatch(data, schema);
  const bare = asSent && findMismatch(unwrapItems(data), schema);
  if (!bare) return "";
  const { path, expected, value } = bare.path ? bare : asSent;
  return `${path || "The data"}: expected ${expected}, but got ${describeJson(value)}.`;
}
