// Sorts and searches records. Each step is kept until its inputs change, so a page costs only its own rows.
import { uses } from "../core/config.js";
import { folded } from "../data/search.js";
import { isBlank, toNumber } from "../data/values.js";
import { parseDate } from "../format/dates.js";
import { DASH, essence, toText } from "../format/format.js";
import { fieldText } from "../views/field-view.js";

/** @import {Field} from "../data/fields.js" */

const SLICE = 400;

/** Gives what does a step's work, unless its inputs are those of the last time. */
export function memory() {
  /** @type {Map<string, {inputs: any[], value: any}>} */
  const results = new Map();
  /** @type {<T>(step: string, inputs: any[], work: () => T) => T} */
  return (step, inputs, work) => {
    if (!results.get(step)?.inputs.every((input, index) => input === inputs[index]))
      results.set(step, { inputs, value: work() });
    return results.get(step)?.value;
  };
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
 * @param {Field & {order?: Field}} field
 * @param {number} direction 1 or -1.
 */
export function sorted(records, field, direction) {
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  return records
    .map((record) => sortKey((uses("layout") && field.order) || field, record))
    .sort((a, b) => a.kind - b.kind || direction * (a.kind ? compare(a.text, b.text) : a.number - b.number))
    .map((entry) => entry.record);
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
 * @param {Record<string, any>} table Keeps the timer, so that new records end the work on the old.
 * @returns {(record: any) => string}
 */
export function searchTexts(records, fields, table) {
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
    if (start + SLICE < records.length) table.timer = setTimeout(prepare, 0, start + SLICE);
  };
  clearTimeout(table.timer);
  if (records.length > SLICE) table.timer = setTimeout(prepare, 300, 0);
  return textOf;
}
