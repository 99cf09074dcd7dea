// Paths such as "results[].properties.email", and the slots of a mapping that hold them.
import { config } from "./config.js";
import { isBlank, unwrapItems } from "./values.js";

const PATH_STEP = /\["(.*?)"\]|\[(\d*)\]|[^.[\]]+/g;

/**
 * @param {any} value
 * @param {string[]} keys An empty key stands for every item of a list.
 * @returns {any}
 */
export function readKeys(value, [key, ...rest]) {
  if (key === undefined || value == null) return value;
  if (key) return readKeys(Object.hasOwn(value, key) ? value[key] : null, rest);
  const list = unwrapItems(value);
  if (!Array.isArray(list)) return null;
  return rest.includes("")
    ? list.flatMap((item) => readKeys(item, rest) ?? [])
    : list.map((item) => readKeys(item, rest));
}

/**
 * @param {any} value
 * @param {string} path
 */
export function readPath(value, path) {
  const keys = Array.from(path.matchAll(PATH_STEP), (step) => step[1] ?? step[2] ?? step[0]);
  return readKeys(value, keys);
}

/**
 * The part of a path that lies inside one item of the list at `listPath`.
 * @param {string} path
 * @param {string} listPath
 */
export function pathInItem(path, listPath) {
  const prefix = listPath.includes("[]") ? listPath : `${listPath}[]`;
  return path.startsWith(prefix) ? path.slice(prefix.length) : path;
}

/**
 * The first of these keys that holds something.
 * @param {any} source
 * @param {string[]} keys
 */
export function firstOf(source, keys) {
  return keys.map((key) => source?.[key]).find((value) => !isBlank(value));
}

/**
 * What the mapping's slot points at, else the first of the template's own keys.
 * @param {any} source The data, or one item of the list at `listPath`.
 * @param {string} slot
 * @param {string[]} keys
 * @param {string} [listPath]
 */
export function readSlot(source, slot, keys, listPath = "") {
  const path = config.mapping[slot];
  return path ? readPath(source, pathInItem(path, listPath)) : firstOf(source, keys);
}
