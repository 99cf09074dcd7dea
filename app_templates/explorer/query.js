// Sorts and searches records. Each step is kept until its inputs change, so a page costs only its own rows.
import { hostContext } from "../shared/js/core/config.js";
import { folded, matchingRecords } from "../shared/js/data/search.js";
import { isBlank, toNumber } from "../shared/js/data/values.js";
import { parseDate } from "../shared/js/format/dates.js";
import { DASH, essence, toText } from "../shared/js/format/format.js";
import { fieldText } from "../shared/js/views/field-view.js";

/** @import {Field} from "../shared/js/data/fields.js" */

/** @type {Map<string, {inputs: any[], value: any}>} */
const lastResults = new Map();

const SLICE = 400;
let preparing = 0;

/**
 * @template T
 * @param {string} step
 * @param {any[]} inputs
 * @param {() => T} work
 * @returns {T}
 */
export function remembered(step, inputs, work) {
  const last = lastResults.get(step);
  if (last?.inputs.every((input, index) => input === inputs[index])) return last.value;
  const value = work();
  lastResults.set(step, { inputs, value });
  return value;
}

/**
 * Figures and dates come before text, and blanks after both.
 * @param {Field} field
 * @param {any} record
 */
function sortKey({ read, format }, record) {
  const value = essence(read(record));
  const number = (format.startsWith("date") ? parseDate(value)?.time : null) ?? toNumber(value);
  const kind = isBlank(value) ? 2 : +(number === null);
  return { record, kind, number: number ?? 0, text: kind === 1 ? toText(value) : "" };
}

/**
 * @param {any[]} records
 * @param {Field | undefined} field
 * @param {number} direction 1 or -1.
 */
export function sorted(records, field, direction) {
  if (!field) return records;
  return remembered("sort", [records, field, direction], () => {
    const { compare } = new Intl.Collator(undefined, { numeric: true });
    return records
      .map((record) => sortKey(field, record))
      .sort((a, b) => a.kind - b.kind || direction * (a.kind ? compare(a.text, b.text) : a.number - b.number))
      .map((entry) => entry.record);
  });
}

/**
 * A value as it came and as it is shown, but never the keys of a nested one.
 * @param {Field} field
 * @param {any} record
 */
function searchable(field, record) {
  /** @type {(value: any) => any} */
  const leaves = (value) => (value && typeof value === "object" ? Object.values(value).map(leaves) : value);
  const shown = field.format === "text" ? "" : fieldText(field, record).replace(DASH, "");
  return [field.format === "plain" ? "" : leaves(essence(field.read(record))), shown].flat(9).join("\n");
}

/**
 * Gives a record's searchable text. Those of a long list are made ahead, a slice at a time, so that the
 * first letter typed need not wait for all of them.
 * @param {any[]} records
 * @param {Field[]} fields
 * @returns {(record: any) => string}
 */
function searchTexts(records, fields) {
  const texts = new Map();
  /** @param {any} record */
  const textOf = (record) => {
    if (!texts.has(record))
      texts.set(record, folded(fields.map((field) => searchable(field, record)).join("\n")));
    return texts.get(record);
  };
  /** @param {number} start */
  const prepare = (start) => {
    for (const record of records.slice(start, start + SLICE)) textOf(record);
    if (start + SLICE < records.length) preparing = setTimeout(prepare, 0, start + SLICE);
  };
  clearTimeout(preparing);
  if (records.length > SLICE) preparing = setTimeout(prepare, 300, 0);
  return textOf;
}

/**
 * @param {any[]} records
 * @param {Field[]} fields
 * @param {string} query
 */
export function searched(records, fields, query) {
  const textOf = remembered("texts", [fields, hostContext.locale, hostContext.timeZone], () =>
    searchTexts(records, fields),
  );
  return matchingRecords(records, textOf, query);
}
