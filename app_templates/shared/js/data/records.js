// Finds the list that a list template shows.

import { config, uses } from "../core/config.js";
import { t } from "../core/words.js";
import { readPath, readSlot } from "./paths.js";
import { isObject, toList } from "./values.js";

export const RECORD_KEYS = ["data", "items", "contacts", "results"];

/**
 * A list as it is; columns (`{time: [], temp: []}`) as their rows; any other object as `{key, value}` rows.
 * @param {any} value
 * @returns {any[] | undefined}
 */
export function toRows(value) {
  if (!isObject(value)) return Array.isArray(value) ? value : undefined;
  const members = Object.entries(value);
  if (!members.length || !members.every((member) => Array.isArray(member[1]))) {
    return members.map(([key, item]) => ({ key, value: item }));
  }
  const length = members.reduce((most, member) => Math.max(most, member[1].length), 0);
  return Array.from({ length }, (_, row) => Object.fromEntries(members.map(([key, all]) => [key, all[row]])));
}

/**
 * The records and their path: by the mapping, else under one of `keys`, else the first list of objects.
 * @param {any} data
 * @param {string[]} keys
 * @returns {{path: string, records: any[]} | undefined}
 */
export function findRecords(data, keys) {
  const { records, fields } = config.mapping;
  const paths = uses("mapping.records")
    ? [records]
    : [
        uses("mapping.fields") && toList(fields)[0].path.match(/^.*?\[\]/)?.[0],
        "[]",
        ...keys,
        ...Object.keys(data).filter((key) => key !== "columns" && toList(data[key]).some(isObject)),
      ];
  for (const path of paths) {
    const list = path && (uses("mapping.records") ? toRows(readPath(data, path)) : readPath(data, path));
    if (Array.isArray(list)) return { path, records: list.filter((record) => record != null) };
  }
}

/**
 * A template that shows one list, which may be under any of `keys`.
 * @param {string[]} keys
 * @param {(list: import("./slots.js").List, data: any) => import("../page/render.js").View} render
 * @returns {import("../page/render.js").Template}
 */
export function listTemplate(keys, render) {
  return {
    streams: true,
    isEmpty(data) {
      const list = findRecords(data, keys);
      if (list) return !list.records.length;
      return [config.mapping.records?.split(/[.[]/)[0], ...keys].some((key) => data[key] === null);
    },
    render(data) {
      const list = findRecords(data, keys);
      const place = config.mapping.records ?? keys.join(", ");
      if (list) return render(list, data);
      return { content: [], problem: t(`There is no list at ${place}.`) };
    },
  };
}

/**
 * What tells another app which record is meant: its id, else its plain values, else all of it.
 * @param {any} record
 * @param {string} listPath
 * @returns {Record<string, any>}
 */
export function recordParams(record, listPath) {
  const id = readSlot(record, "id", ["id", "_id", "Id", "ID", "uuid", "key"], listPath);
  if (id != null) return { id };
  const entries = Object.entries(isObject(record) ? record : { value: record });
  const plain = entries.filter((entry) => typeof entry[1] !== "object");
  return Object.fromEntries(plain.length ? plain : entries);
}
