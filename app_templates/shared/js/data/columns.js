// Chooses the columns that a person would want, from records of any shape.
import { config, uses } from "../core/config.js";
import { essence, toText } from "../format/format.js";
import { fieldText } from "../views/field-view.js";
import { discoverFields, isForMachines } from "./discover.js";
import { makeField, mappedField, shownFields } from "./fields.js";
import { isBlank, isObject, keyWords, toList } from "./values.js";

/** @import {Field} from "./fields.js" */
/** @typedef {Field & {wideOnly?: boolean}} Column */

const NAME_WORDS = /^((full|display)\s?)?name$|^(title|subject|summary)$/;
const REFERENCE_WORDS = /^(order|invoice|ticket|number|reference)(\s(number|no))?$/;
const PARTY_WORDS = /\b(name|company|customer|owner|assignee|user|author)$/;

/** Formats whose values are never cut short. */
export const RIGID_FORMAT = /^(number|money|percent|date)/;

// In pixels, for the widest of the system fonts: the room inside a table at widths of 600 and 760 px, and the
// most that a column takes of it.
const MEDIUM_ROOM = 530;
const WIDE_ROOM = 690;
const WIDEST_TEXT = 112;
const WIDEST_RIGID = 188;
/** The tick box and the arrows of a row that expands. */
const CONTROLS_WIDTH = 60;

/**
 * Lower is better, and 10 or more is not for people.
 * @param {Field} field
 * @param {any[]} samples
 */
function columnRank(field, samples) {
  const { key, format, read } = field;
  const words = keyWords(key);
  const values = samples.map((record) => essence(read(record))).filter((value) => !isBlank(value));
  if (isForMachines(field, values[0])) return 10;
  if (NAME_WORDS.test(words)) return 0;
  if (format === "status" || format === "money" || REFERENCE_WORDS.test(words)) return 1;
  if (isObject(values[0])) return 9;
  if (format === "link" || typeof values[0] === "boolean") return 7;
  const neverVaries = values.length > 2 && new Set(values).size === 1;
  const whoOrWhen = format === "email" || format === "datetime" || PARTY_WORDS.test(words);
  return (whoOrWhen ? 2 : format === "date" ? 3 : 4) + (neverVaries ? 2 : 0);
}

/**
 * The best columns that fit without scrolling, the record's name first and the rest in the data's order.
 * @param {any[]} records
 * @param {number} limit
 * @param {number} [taken] The pixels that the row's controls take.
 * @returns {Column[]}
 */
export function inferColumns(records, limit, taken = 0) {
  const samples = records.slice(0, 100);
  const fields = discoverFields(records);
  const ranked = fields
    .map((field) => ({
      field,
      rank: columnRank(field, samples),
      texts: samples.map((r) => fieldText(field, r)),
    }))
    .sort((a, b) => a.rank - b.rank);
  /** @type {Map<Field, Column>} */
  const chosen = new Map();
  let used = taken;
  for (const { field, rank, texts } of ranked) {
    if (chosen.size >= limit || (rank > 8 && chosen.size > (rank > 9 ? 0 : 3))) break;
    // APIs often give one date twice, and "Created" reads better than "Createdate".
    const isEcho = ranked.some(
      (other) =>
        field.format === "date" &&
        field.label.endsWith("date") &&
        !other.field.label.endsWith("date") &&
        `${other.texts}` === `${texts}`,
    );
    const longest = Math.max(field.label.length, ...texts.map((text) => text.length));
    // 8 px a character, and the padding.
    const natural = longest * 8 + 18;
    const width = Math.min(natural, RIGID_FORMAT.test(field.format) ? WIDEST_RIGID : WIDEST_TEXT);
    if (isEcho || used + width > WIDE_ROOM) continue;
    used += width;
    chosen.set(field, { ...field, wideOnly: used > MEDIUM_ROOM });
  }
  const lead = [...chosen.keys()].find((field) => field.format === "text" || field.format === "email");
  const ordered = new Set(lead && !chosen.get(lead)?.wideOnly ? [lead, ...fields] : fields);
  const columns = [...ordered].flatMap((field) => chosen.get(field) ?? []);
  return columns.length ? columns : [makeField("value", (record) => record, records)];
}

/**
 * The mapping's columns, else the best that the records have.
 * @param {import("./slots.js").List} list
 * @param {number} limit
 * @returns {Column[]}
 */
export function columnsOf({ path, records }, limit, taken = 0) {
  return uses("mapping.fields")
    ? shownFields(config.mapping.fields, records, path)
    : inferColumns(records, limit, taken);
}

/**
 * The columns, and all the fields that an expanded row shows. Where rows expand, the data may list its columns.
 * @param {any[]} records
 * @param {any} data
 * @param {number} limit
 * @param {boolean} expands
 */
export function guessFields(records, data, limit, expands) {
  const stated = toList(expands && data.columns).flatMap((column) => {
    const { key = column, label, format, sortable, copyable } = Object(column);
    const texts = { ...(label && { label: toText(label) }), ...(format && { format: toText(format) }) };
    return key && typeof key === "string"
      ? mappedField({ path: key, sortable, copyable, ...texts }, records)
      : [];
  });
  const columns = stated.length ? stated : inferColumns(records, limit, expands ? CONTROLS_WIDTH : 0);
  const others = discoverFields(expands ? records : []).filter(
    (field) =>
      !columns.some(({ path }) => path === field.path) && !isForMachines(field, field.read(records[0])),
  );
  return { fields: [...columns, ...others], columns };
}
