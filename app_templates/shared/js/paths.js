// Paths such as "results[].properties.email", and the slots of a mapping that hold them.
import { config } from "./config.js";
import { isBlank, unwrapItems } from "./values.js";

const PATH_STEP = /\["(.*?)"\]|\[(\d*)\]|[^.[\]]+/g;
const ALTERNATIVE = /(\[".*?"\]|[^|])+/g;

/**
 * Each path is parsed once, since a column reads it for every row.
 * @type {Map<string, string[][]>}
 */
const parsedPaths = new Map();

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
 * The keys along each of the alternatives in "a.b|c".
 * @param {string} path
 */
export function pathKeys(path) {
  const parsed =
    parsedPaths.get(path) ??
    (path.match(ALTERNATIVE) ?? [""]).map((one) =>
      Array.from(one.matchAll(PATH_STEP), (step) => step[1] ?? step[2] ?? step[0]),
    );
  parsedPaths.set(path, parsed);
  return parsed;
}

/**
 * The first alternative that has a value. An empty list is still better than nothing.
 * @param {any} value
 * @param {string} path
 */
export function readPath(value, path) {
  const found = pathKeys(path).map((keys) => readKeys(value, keys));
  return found.find((one) => !isBlank(one)) ?? found.find((one) => one != null);
}

/**
 * The part of a path that lies inside one item of the list at `listPath`.
 * @param {string} path
 * @param {string} listPath
 */
export function pathInItem(path, listPath) {
  const prefix = listPath.includes("[]") ? listPath : `${listPath}[]`;
  return path.replace(ALTERNATIVE, (one) => (one.startsWith(prefix) ? one.slice(prefix.length) : one));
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
