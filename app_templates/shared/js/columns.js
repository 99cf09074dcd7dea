// Chooses the columns that a person would want, from records of any shape.
import { fieldText } from "./field-view.js";
import { ID_WORDS, makeField } from "./fields.js";
import { DASH, essence } from "./format.js";
import { readKeys } from "./paths.js";
import { isBlank, isObject, keyWords } from "./values.js";

/** @import {Field} from "./fields.js" */
/** @typedef {Field & {wideOnly?: boolean}} Column */

const WRAPPER_KEY = /^(properties|attributes|fields|node|data)$/;
const NAME_WORDS = /^((full|display)\s?)?name$|^(title|subject|summary)$/;
const PARTY_WORDS = /\b(name|company|customer|owner|assignee|user|author)$/;
const API_LINK = /\/\/api\.|\/api\/|\{/;

/** Formats whose values are never cut short. */
export const RIGID_FORMAT = /^(number|money|percent|date)/;

/**
 * The room inside a table at widths of 600 and 760 px, and what a column takes of it.
 * The figures suit the widest of the system fonts.
 */
const TABLE_ROOM = { medium: 530, wide: 690, character: 8, padding: 18, text: 112, rigid: 188 };

/**
 * Every key that holds something in any record, looking inside wrappers such as `properties`.
 * @param {any[]} records
 */
function discoverFields(records) {
  /** @type {Map<string, string[]>} */
  const found = new Map();
  /**
   * @param {any} object
   * @param {string[]} parents
   */
  const visit = (object, parents) => {
    for (const [key, value] of Object.entries(isObject(object) ? object : {})) {
      const keys = [...parents, key];
      if (isObject(value) && WRAPPER_KEY.test(key)) visit(value, keys);
      else if (key && !isBlank(value) && !found.has(key)) found.set(key, keys);
    }
  };
  for (const record of records) visit(record, []);
  return Array.from(found, ([key, keys]) => makeField(key, (record) => readKeys(record, keys), records));
}

/**
 * @param {Field[]} fields
 * @returns {Field[]}
 */
function joinNames(fields) {
  const halves = [/^first_?name$/i, /^last_?name$/i].flatMap((key) => fields.filter((f) => key.test(f.key)));
  if (halves.length !== 2 || fields.some((field) => field.key === "name")) return fields;
  /** @param {any} record */
  const read = (record) =>
    halves
      .map((half) => fieldText(half, record))
      .filter((text) => text !== DASH)
      .join(" ");
  return [makeField("name", read, []), ...fields.filter((field) => !halves.includes(field))];
}

/**
 * Lower is better, and 10 or more is not for people.
 * @param {Field} field
 * @param {any[]} samples
 */
function columnRank({ key, format, read }, samples) {
  const words = keyWords(key);
  const values = samples.map((record) => essence(read(record))).filter((value) => !isBlank(value));
  if (ID_WORDS.test(words) || (format === "link" && API_LINK.test(values[0]))) return 10;
  if (NAME_WORDS.test(words)) return 0;
  if (format === "status" || format === "money") return 1;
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
 * @returns {Column[]}
 */
export function inferColumns(records, limit) {
  const samples = records.slice(0, 100);
  const fields = joinNames(discoverFields(records));
  const ranked = fields
    .map((field) => ({
      field,
      rank: columnRank(field, samples),
      texts: samples.map((r) => fieldText(field, r)),
    }))
    .sort((a, b) => a.rank - b.rank);
  /** @type {Map<Field, Column>} */
  const chosen = new Map();
  let used = 0;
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
    const natural = longest * TABLE_ROOM.character + TABLE_ROOM.padding;
    const width = Math.min(natural, TABLE_ROOM[RIGID_FORMAT.test(field.format) ? "rigid" : "text"]);
    if (isEcho || used + width > TABLE_ROOM.wide) continue;
    used += width;
    chosen.set(field, { ...field, wideOnly: used > TABLE_ROOM.medium });
  }
  const lead = [...chosen.keys()].find((field) => field.format === "text" || field.format === "email");
  const ordered = new Set(lead && !chosen.get(lead)?.wideOnly ? [lead, ...fields] : fields);
  const columns = [...ordered].flatMap((field) => chosen.get(field) ?? []);
  return columns.length ? columns : [makeField("value", (record) => record, records)];
}
