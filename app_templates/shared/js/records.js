// Finds the list that a list template shows.
import { config } from "./config.js";
import { readPath, readSlot } from "./paths.js";
import { isObject, toList } from "./values.js";

/**
 * The records and their path: by the mapping, else under one of `keys`, else the first list of objects.
 * @param {any} data
 * @param {string[]} keys
 * @returns {{path: string, records: any[]} | undefined}
 */
export function findRecords(data, keys) {
  const { records, fields } = config.mapping;
  const paths = records
    ? [records]
    : [
        toList(fields)[0]?.path.match(/^.*?\[\]/)?.[0],
        "[]",
        ...keys,
        ...Object.keys(data).filter((key) => toList(data[key]).some(isObject)),
      ];
  for (const path of paths) {
    const list = path && readPath(data, path);
    if (Array.isArray(list)) return { path, records: list.filter((record) => record != null) };
  }
}

/**
 * What tells another app which record is meant: its id, or failing that its plain values.
 * @param {any} record
 * @param {string} listPath
 * @returns {Record<string, any>}
 */
export function recordParams(record, listPath) {
  const id = readSlot(record, "id", ["id", "_id", "Id", "ID", "uuid", "key"], listPath);
  if (id != null) return { id };
  const entries = Object.entries(isObject(record) ? record : { value: record });
  return Object.fromEntries(entries.filter((entry) => typeof entry[1] !== "object"));
}
