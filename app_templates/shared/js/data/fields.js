// A field is one labelled, formatted value of a record. What a mapping leaves out is guessed.

import { uses } from "../core/config.js";
import { isSafeUrl } from "../core/dom.js";
import { parseDate } from "../format/dates.js";
import { currencyOf, essence } from "../format/format.js";
import { keyOfPath, pathInItem, readPath } from "./paths.js";
import { humanize, isBlank, keyWords, toList, toNumber } from "./values.js";

/** @import {Style} from "../format/format.js" */
/** @typedef {Style & {key: string, label: string, format: string, path: string,
 *   read: (record: any) => any, group?: string, fields?: any[], sortable?: boolean, copyable?: boolean,
 *   editable?: boolean, expanded?: boolean, styleAt?: (record: any) => Style}} Field */

export const ID_WORDS = /\b(ids?|uu?id|guid|etag|cursor|token|hash|sha|typename)$/;
export const EMAIL_ADDRESS = /^[^\s@<>?&]+@[^\s@<>?&]+$/;
const CODE_WORDS = /\b(year|zip|code|phone|mobile|number|sku|version)$/;
const DATE_WORDS = /\b(at|date|time|timestamp|created|updated|due|start|end)$/;
const CLOCK_WORDS = /\b(start|end|timestamp)/;
const PERCENT_WORDS = /\b(pct|percent|percentage)\b/;
const RATE_WORDS =
  /\b(win|close|conversion|churn|open|click|bounce|success|error|growth|retention|response|tax)\srate$/;
export const MONEY_WORDS =
  /\b(amount|price|revenue|costs?|expenses|balance|salary|spend|budget|fee|profit|mrr|arr|cents|subtotal)\b|(deal|order|pipeline|lifetime)\s(value|total)$/;
export const COUNT_WORDS = /\b(count|quantity|growth|change|rank)\b/;
const HTML = /<(p|div|span|[abi]|em|strong|li|h\d)[\s>].*<\/\1>|<br\s?\/?>|&(amp|lt|quot|nbsp|#\d+);/s;
const SOURCE_CODE = /<\/?script|<!--/i;
const STATUS_WORDS = /\b(status|stage|priority|severity)$|^state$/;

/**
 * @param {string} key
 * @param {any[]} samples
 * @returns {Style & {format: string}}
 */
export function guessStyle(key, samples) {
  const words = keyWords(key);
  const values = samples.map(essence).filter((value) => !isBlank(value));
  /**
   * One "n/a" in a column must not change its format.
   * @param {(value: any) => unknown} test
   */
  const most = (test) => values.filter(test).length > values.length / 2;

  if (ID_WORDS.test(words) || CODE_WORDS.test(words)) return { format: "text" };
  if (most((value) => parseDate(value) && (toNumber(value) === null || DATE_WORDS.test(words)))) {
    return { format: CLOCK_WORDS.test(words) ? "datetime" : "date" };
  }
  if (most((value) => toNumber(value) !== null)) {
    if (PERCENT_WORDS.test(words)) return { format: "percent" };
    if (RATE_WORDS.test(words)) {
      return { format: "percent", fraction: !values.some((value) => Math.abs(value) > 1) };
    }
    if ((MONEY_WORDS.test(words) && !COUNT_WORDS.test(words)) || samples.some(currencyOf)) {
      const currency = /\b(usd|eur|gbp|jpy|chf|cad|aud|cny|inr)\b/.exec(words)?.[0];
      return { format: "money", minor_units: words.endsWith("cents"), currency };
    }
    // Digits in a string are more often a code than a quantity.
    if (most((value) => typeof value === "number")) return { format: "number" };
  }
  // A "state" of two capitals is part of an address.
  if (STATUS_WORDS.test(words) && !most((value) => /^[A-Z]{2}$/.test(value))) return { format: "status" };
  // Metrics and charts show no links or long texts.
  if (!uses("layout") || uses("table") || uses("facts")) {
    if (most(isSafeUrl)) return { format: "link" };
    const texts = values.filter((value) => typeof value === "string").map((text) => text.slice(0, 5000));
    if (texts.some((text) => HTML.test(text)) && !texts.some((text) => SOURCE_CODE.test(text)))
      return { format: "plain" };
    return { format: most((value) => EMAIL_ADDRESS.test(value)) ? "email" : "text" };
  } else return { format: "text" };
}

/**
 * A record with a currency, or a deal, whose value a pipeline shows as money.
 * @param {any} record
 */
function isPriced(record) {
  return currencyOf(record) || record?.closeDate || (record?.name && (record.stage || record.company));
}

/**
 * @param {string} key
 * @param {Field["read"]} read
 * @param {any[]} records
 * @param {Record<string, any>} [declared] What the mapping or the data says of it.
 * @returns {Field}
 */
export function makeField(key, read, records, declared = {}) {
  const samples = records.slice(0, 200);
  const style = declared.format ? undefined : guessStyle(key, samples.map(read));
  if (style?.format === "number" && /^(value|total)$/.test(key) && samples.some(isPriced))
    style.format = "money";
  // "Created at" and "Growth pct" say what the format already shows.
  const label = humanize(key).replace(/\s(at|pct|cents)$/, "");
  return { format: "text", label, path: key, ...style, ...declared, key, read };
}

/**
 * One `[[mapping.fields]]` entry, for the items of the list at `listPath`.
 * @param {Record<string, any>} entry
 * @param {any[]} records
 * @returns {Field}
 */
export function mappedField(entry, records, listPath = "") {
  const path = pathInItem(entry.path, listPath);
  const key = keyOfPath(path) ?? "value";
  const currency = entry.currency && { currency: pathInItem(entry.currency, listPath) };
  const holder = path.replace(/\.dateTime\b.*/, "");
  /** @param {any} record A time is read with the zone that stands beside it. */
  const read = (record) => {
    const zoned = holder !== path && readPath(record, holder);
    return zoned?.dateTime ? essence(zoned) : readPath(record, path);
  };
  return makeField(key, read, records, { ...entry, ...currency });
}

/**
 * The field's style for one record. `currency` is an ISO code, or a path to one.
 * @param {Field} field
 * @param {any} record
 * @returns {Style}
 */
export function styleFor(field, record) {
  if (uses("stated_formats") && !uses("chart.source") && !uses("filter.metrics"))
    return /** @type {Required<Field>} */ (field).styleAt(record);
  else return uses("layout") && field.styleAt ? field.styleAt(record) : mappedStyle(field, record);
}

/**
 * @param {Field} field
 * @param {any} record
 * @returns {Style}
 */
function mappedStyle(field, record) {
  if (field.format !== "money") return field;
  const { currency } = field;
  if (!currency) return { ...field, currency: currencyOf(field.read(record)) ?? currencyOf(record) };
  const code = /^[a-z]{3}$/i.test(currency) ? currency : undefined;
  return { ...field, currency: readPath(record, currency) ?? code };
}

/**
 * Those of the entries that are not hidden.
 * @param {any} entries
 * @param {any[]} records
 */
export function shownFields(entries, records, listPath = "") {
  return toList(entries)
    .filter((entry) => !entry.hidden)
    .map((entry) => mappedField(entry, records, listPath));
}
