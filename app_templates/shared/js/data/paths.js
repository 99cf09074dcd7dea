// Paths such as "results[].properties.email", and the slots of a mapping that hold them.
import { config, uses } from "../core/config.js";
import { isBlank, toList, unwrapItems } from "./values.js";

const PATH_STEP = /\["(.*?)"\]|\[(\d*|1:)\]|[^.[\]]+/g;
/** The | between alternatives and the + between joined paths, outside a quoted key. */
const PATH_JOINT = /(\||\s\+\s)(?=(?:[^\x22]*\x22[^\x22]*\x22)*[^\x22]*$)/;

/**
 * Each path is parsed once, since a column reads it for every row.
 * @type {Map<string, string[][][]>}
 */
const parsedPaths = new Map();

/**
 * @param {any} value
 * @param {string[]} keys An empty key stands for every item of a list.
 * @returns {any}
 */
export function readKeys(value, [key, ...rest]) {
  if (key === undefined || value == null) return value;
  if (uses("mapping")) {
    if (key === "1:") return readKeys(toList(unwrapItems(value)).slice(1), ["", ...rest]);
    if (/^\d+$/.test(key)) return readKeys(unwrapItems(value)[key], rest);
  }
  if (key) return readKeys(Object.hasOwn(value, key) ? value[key] : null, rest);
  const list = unwrapItems(value);
  if (!Array.isArray(list)) return null;
  return rest.includes("")
    ? list.flatMap((item) => readKeys(item, rest) ?? [])
    : list.map((item) => readKeys(item, rest));
}

/** @param {string} path */
function stepsOf(path) {
  return Array.from(path.matchAll(PATH_STEP), (step) => step[1] ?? step[2] ?? step[0]);
}

/**
 * The alternatives in "a + b|c", each as the keys of the paths that it joins.
 * @param {string} path
 */
function parsePath(path) {
  let parsed = parsedPaths.get(path);
  if (!parsed) {
    parsed = [[]];
    for (const piece of path.split(PATH_JOINT)) {
      if (piece === "|") parsed.push([]);
      else if (piece !== " + ") parsed.at(-1)?.push(stepsOf(piece.trim()));
    }
    parsedPaths.set(path, parsed);
  }
  return parsed;
}

/**
 * The first alternative that has a value. An empty list is still better than nothing.
 * @param {any} value
 * @param {string} path
 */
export function readPath(value, path) {
  if (uses("mapping")) {
    const found = parsePath(path).map((joined) => {
      const parts = joined.map((keys) => readKeys(value, keys));
      return parts.length > 1 ? joinValues(parts) : parts[0];
    });
    return found.find((one) => !isBlank(one)) ?? found.find((one) => one != null);
  } else return readKeys(value, stepsOf(path));
}

/**
 * The last key of the path's first alternative that is no index.
 * @param {string} path
 */
export function keyOfPath(path) {
  return (uses("mapping") ? parsePath(path)[0][0] : stepsOf(path)).findLast((step) => /\D/.test(step));
}

/**
 * The keys that lead to the value which the path reads from this record.
 * @param {any} record
 * @param {string} path
 */
export function keysOfPath(record, path) {
  const choices = uses("mapping") ? parsePath(path).map((joined) => joined[0]) : [stepsOf(path)];
  return choices.find((keys) => !isBlank(readKeys(record, keys))) ?? choices[0];
}

/**
 * A copy of the object with a value put at these keys.
 * @param {any} object
 * @param {string[]} keys
 * @param {any} value
 * @returns {any}
 */
export function withValue(object, [key, ...rest], value) {
  if (key === undefined) return value;
  const changed = { ...object, [key]: withValue(object?.[key], rest, value) };
  return Array.isArray(object) ? Object.values(changed) : changed;
}

/** @param {any[]} values */
export function joinValues(values) {
  return values.filter((value) => !isBlank(value) && typeof value !== "object").join(" ");
}

/**
 * The part of a path that lies inside one item of the list at `listPath`, or inside the object at a
 * `listPath` that ends in a dot.
 * @param {string} path
 * @param {string} listPath
 */
export function pathInItem(path, listPath) {
  if (uses("mapping")) {
    const prefix = /\[(1:)?\]|\.$/.test(listPath) ? listPath : `${listPath}[]`;
    return path
      .split(PATH_JOINT)
      .map((piece) => (piece.startsWith(prefix) ? piece.slice(prefix.length) : piece))
      .join("");
  } else return path;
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
  if (uses("mapping")) {
    const path = config.mapping[slot];
    if (path) return readPath(source, listPath ? pathInItem(path, listPath) : path);
  }
  return firstOf(source, keys);
}
