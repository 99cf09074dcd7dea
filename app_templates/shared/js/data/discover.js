// Finds the fields of records that come with no mapping.
import { ID_WORDS, makeField } from "./fields.js";
import { joinValues, readKeys } from "./paths.js";
import { isBlank, isObject, keyWords } from "./values.js";

/** @import {Field} from "./fields.js" */

const WRAPPER_KEY = /^(properties|attributes|fields|node|data)$/;
const API_LINK = /\/\/api\.|\/api\/|\{/;

/**
 * @param {Field} field
 * @param {any} value One that it holds.
 */
export function isForMachines({ key, format }, value) {
  return ID_WORDS.test(keyWords(key)) || (format === "link" && API_LINK.test(value));
}

/**
 * @param {Field[]} fields
 * @returns {Field[]}
 */
function joinNames(fields) {
  const halves = [/^first_?name$/i, /^last_?name$/i].flatMap((key) => fields.filter((f) => key.test(f.key)));
  if (halves.length !== 2 || fields.some((field) => field.key === "name")) return fields;
  const path = halves.map((half) => half.path).join(" + ");
  const name = makeField("name", (record) => joinValues(halves.map((half) => half.read(record))), [], {
    path,
  });
  return [name, ...fields.filter((field) => !halves.includes(field))];
}

/**
 * Every key that holds something in any record, looking inside wrappers such as `properties`.
 * @param {any[]} records
 */
export function discoverFields(records, withBlanks = false) {
  /** @type {Map<string, string[]>} */
  const found = new Map();
  /**
   * @param {any} object
   * @param {string[]} parents
   */
  const visit = (object, parents) => {
    for (const key in isObject(object) ? object : {}) {
      const value = object[key];
      if (isObject(value) && WRAPPER_KEY.test(key)) visit(value, [...parents, key]);
      else if (key && !found.has(key) && (withBlanks || !isBlank(value))) found.set(key, [...parents, key]);
    }
  };
  for (const record of records) visit(record, []);
  const fields = Array.from(found, ([key, keys]) => {
    const path = keys.map((step) => (/[.[\]|+]/.test(step) ? `["${step}"]` : step)).join(".");
    return makeField(key, (record) => readKeys(record, keys), records, { path });
  });
  return joinNames(fields);
}
