// Filters. Each is declared, with its keywords, in app_templates/layout/filters.toml.
import { uses } from "../core/config.js";
import { toRows } from "../data/records.js";
import { isObject, toList, toNumber } from "../data/values.js";
import { formatPattern } from "../format/date-pattern.js";
import { formatTime, parseDate } from "../format/dates.js";
import { essence, formatValue } from "../format/format.js";
import { plainText } from "../format/plain.js";
import { formatRelative } from "../format/relative.js";
import { stage } from "../page/render.js";
import { metricsIn } from "../views/metrics.js";
import { compare } from "./compare.js";
import { isTrue, member, operators, show } from "./evaluate.js";

/** @typedef {Record<string, any>} Keywords */
/** @typedef {(value: any, keywords: Keywords) => any} Filter */

/** @type {Record<string, Filter>} */
const filters = {};
operators["|"] = (name, value, keywords = {}) => filters[name](value, keywords);

/**
 * A missing value stays missing, so that `default` can follow.
 * @param {Filter} filter
 * @returns {Filter}
 */
function ifPresent(filter) {
  return (value, keywords) => (value === null ? null : filter(value, keywords));
}

/** @param {string} format */
function formatAs(format) {
  return ifPresent((value, keywords) => formatValue(value, { ...keywords, format }));
}

/** @param {(text: string, keywords: Keywords) => any} change */
function onText(change) {
  return ifPresent((value, keywords) => change(show(value), keywords));
}

/**
 * What Jinja goes through: a list's items, a text's characters or an object's keys.
 * @param {any} value
 */
function itemsOf(value) {
  return typeof value === "string" ? [...value] : isObject(value) ? Object.keys(value) : toList(value);
}

/**
 * @param {any} item
 * @param {Keywords} keywords
 */
function attributeOf(item, { attribute, default: fallback = null }) {
  const keys = attribute == null ? [] : `${attribute}`.trim().split(".");
  return member(item, ...keys) ?? fallback;
}

/**
 * @param {any} item
 * @param {Keywords} keywords
 */
function sortKey(item, keywords) {
  const key = attributeOf(item, keywords);
  return typeof key === "string" && !keywords.case_sensitive ? key.toLowerCase() : key;
}

/**
 * Missing values come last in either direction. Decimal strings are in the order of their amounts.
 * @param {any} value
 * @param {Keywords} keywords
 */
function sorted(value, keywords) {
  const attributes = keywords.attribute?.split?.(",") ?? [keywords.attribute];
  /** @type {(a: any, b: any) => number} */
  const order = (a, b) =>
    +(a === null) - +(b === null) ||
    compare(toNumber(a) ?? a, toNumber(b) ?? b) * (keywords.reverse ? -1 : 1);
  return itemsOf(value)
    .map((item) => [
      item,
      ...attributes.map((/** @type {any} */ attribute) => sortKey(item, { ...keywords, attribute })),
    ])
    .sort((a, b) => a.map((key, at) => at && order(key, b[at])).find(Boolean) ?? 0)
    .map(([item]) => item);
}

/**
 * @param {any[]} items
 * @param {Keywords} keywords
 * @returns {any[][]}
 */
function grouped(items, keywords) {
  const groups = new Map();
  for (const item of items) {
    const key = JSON.stringify(sortKey(item, keywords));
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return [...groups.values()];
}

/** @type {Filter} */
function round(value, { precision = 0, method }) {
  const number = toNumber(value);
  const scale = 10 ** precision;
  if (number === null) return null;
  if (method === "ceil" || method === "floor")
    return Math[method === "ceil" ? "ceil" : "floor"](number * scale) / scale;
  // As in Python, an exact half goes to the even neighbour.
  const isHalf = Math.abs((precision > 0 ? number * 2 ** precision : number * scale) % 1) === 0.5;
  if (isHalf) return (2 * Math.round((number * scale) / 2)) / scale;
  return precision >= 0
    ? +number.toFixed(Math.min(precision, 100))
    : Math.round(number * scale) * 10 ** -precision;
}

if (uses("filter.money")) filters.money = formatAs("money");
if (uses("filter.number")) filters.number = formatAs("number");
if (uses("filter.percent")) filters.percent = formatAs("percent");
if (uses("filter.date")) filters.date = formatAs("date");
if (uses("filter.datetime")) filters.datetime = formatAs("datetime");
if (uses("filter.words")) filters.words = formatAs("words");
if (uses("filter.time"))
  filters.time = (value) => {
    const moment = parseDate(/^\d\d:\d\d(:\d\d)?$/.test(value) ? `2000-01-01T${value}` : essence(value));
    return moment?.hasTime ? formatTime(moment) : value;
  };
if (uses("filter.relative")) filters.relative = ifPresent((value) => formatRelative(essence(value)) ?? value);
if (uses("filter.plain")) filters.plain = onText(plainText);

if (uses("filter.default"))
  filters.default = (value, { default_value = "", boolean }) =>
    (boolean ? isTrue(value) : value !== null) ? value : default_value;
if (uses("filter.round")) filters.round = round;
if (uses("filter.abs")) filters.abs = (value) => (toNumber(value) === null ? null : Math.abs(value));
if (uses("filter.int"))
  filters.int = (value, keywords) => Math.trunc(toNumber(value) ?? keywords.default ?? 0);
if (uses("filter.float")) filters.float = (value, keywords) => toNumber(value) ?? keywords.default ?? 0;
if (uses("filter.upper")) filters.upper = onText((text) => text.toUpperCase());
if (uses("filter.lower")) filters.lower = onText((text) => text.toLowerCase());
if (uses("filter.trim")) filters.trim = onText((text) => text.trim());
if (uses("filter.replace"))
  filters.replace = onText((text, keywords) => text.replaceAll(show(keywords.old), () => show(keywords.new)));

if (uses("filter.split")) filters.split = onText((text, { separator }) => text.split(show(separator)));
if (uses("filter.utc")) filters.utc = (value, { pattern }) => formatPattern(value, pattern) ?? value;

if (uses("filter.list")) filters.list = itemsOf;
if (uses("filter.length")) filters.length = (value) => itemsOf(value).length;
if (uses("filter.first")) filters.first = (value) => itemsOf(value)[0];
if (uses("filter.last")) filters.last = (value) => itemsOf(value).at(-1);
if (uses("filter.reverse"))
  filters.reverse = (value) =>
    typeof value === "string" ? [...value].reverse().join("") : [...itemsOf(value)].reverse();
if (uses("filter.sum"))
  filters.sum = ifPresent((value, keywords) =>
    toList(value).reduce(
      (total, item) => total + (toNumber(attributeOf(item, keywords)) ?? 0),
      keywords.start ?? 0,
    ),
  );
if (uses("filter.min")) filters.min = (value, keywords) => sorted(value, keywords)[0];
if (uses("filter.max")) filters.max = (value, keywords) => sorted(value, { ...keywords, reverse: true })[0];
if (uses("filter.sort")) filters.sort = sorted;
if (uses("filter.join"))
  filters.join = ifPresent((value, keywords) =>
    itemsOf(value)
      .map((item) => show(attributeOf(item, keywords)))
      .join(keywords.d ?? ""),
  );
if (uses("filter.unique"))
  filters.unique = (value, keywords) => grouped(itemsOf(value), keywords).map(([first]) => first);
if (uses("filter.groupby"))
  filters.groupby = (value, keywords) =>
    grouped(sorted(value, keywords), keywords).map((list) => {
      const grouper = attributeOf(list[0], keywords);
      return Object.assign([grouper, list], { grouper, list });
    });
if (uses("filter.map"))
  filters.map = (value, keywords) => itemsOf(value).map((item) => attributeOf(item, keywords));
if (uses("filter.flatten")) filters.flatten = (value) => toList(value).flat();
if (uses("filter.rows")) filters.rows = (value) => toRows(value) ?? [];
if (uses("filter.metrics"))
  filters.metrics = (source) =>
    metricsIn(source, stage.data).map(({ details, style, key, label, value }) => ({
      ...details,
      key,
      label,
      value,
      format: style,
    }));
// selectattr, rejectattr and map with a filter's name are compiled to these two.
if (uses("filter.each"))
  filters.each = (value, { name, body }) => itemsOf(value).map((item) => body({ [name]: item }));
if (uses("filter.where"))
  filters.where = (value, { name, body }) => itemsOf(value).filter((item) => isTrue(body({ [name]: item })));
