// From a tool's data to a chart: lists of points, long and wide tables, and lists of series.
import { config, options, uses } from "../core/config.js";
import { guessStyle, makeField, mappedField, styleFor } from "../data/fields.js";
import { firstOf, readSlot } from "../data/paths.js";
import { toRows } from "../data/records.js";
import { slotField } from "../data/slots.js";
import { isBlank, isObject, toList, toNumber, unwrapItems } from "../data/values.js";
import { currencyCode, currencyOf, essence, toText } from "../format/format.js";
import { statedStyle } from "../views/metrics.js";
import { combine, inTimeOrder, MOST_SERIES } from "./model.js";

/** @import {Field} from "../data/fields.js" */
/** @import {List} from "../data/slots.js" */

/**
 * One figure of one row. `index` is its label's, and `code` is its currency if it is money.
 * @typedef {{group: string, index: number, value: number | null, code?: string, path: string,
 *   style: import("../format/format.js").Style}} Cell
 */

const POINT_KEYS = ["points", "data", "values"];

/**
 * Rows, also where the points lie inside each of several series, or are bare numbers or pairs.
 * @param {any} source
 * @param {any[]} labels
 * @returns {any[]}
 */
function chartRows(source, labels) {
  const list = source.points ?? source.series ?? source.datasets ?? source;
  /**
   * @param {any} point
   * @param {number} index
   */
  const toRow = (point, index) => {
    const [label, value] = Array.isArray(point) ? point : [labels[index], point];
    return isObject(point) ? point : { label, value };
  };
  return toList(toRows(list)).flatMap((item, index) => {
    const points = isObject(item) && firstOf(item, POINT_KEYS);
    if (!Array.isArray(points)) return toRow(item, index);
    return points.map(toRow).map((row, at) => ({
      ...(uses("mapping.chart_series") && item),
      series: item.name ?? item.label,
      currency: currencyOf(item),
      ...row,
      label: firstOf(row, labelKeys(row)) ?? `${at + 1}`,
    }));
  });
}

/**
 * What is measured: the mapping's paths, else `value` or `count`, else every column of numbers.
 * @param {List} list
 * @param {Field} label
 * @returns {Field[]}
 */
function measures({ path, records }, label) {
  if (uses("mapping.chart_value")) {
    const { chart_value: mapped, fields } = config.mapping;
    return mapped.split(/,\s/).map((/** @type {string} */ one) => {
      const entry = toList(fields).find((field) => field.path === one);
      return mappedField(entry ?? { path: one }, records, path);
    });
  } else return numericFields(records, label);
}

/**
 * @param {any[]} records
 * @param {Field} label
 */
function numericFields(records, label) {
  const keys = [...new Set(records.slice(0, 200).flatMap(Object.keys))];
  const named = ["value", "count"].filter((key) => keys.includes(key));
  if (named.length) return [makeField(named[0], (row) => firstOf(row, named), records)];
  return keys
    .filter((key) => key !== label.key)
    .map((key) => makeField(key, (row) => row[key], records))
    .filter(({ format }) => /number|money|percent/.test(format));
}

/**
 * Each series' values by label. Past the largest few, series are gathered as "Other".
 * Amounts in different currencies never share a series.
 * @param {Cell[]} cells
 */
function gather(cells) {
  /** @type {Map<string, number>} */
  const sizes = new Map();
  for (const { group, value } of cells) sizes.set(group, (sizes.get(group) ?? 0) + Math.abs(value ?? 0));
  const groups = [...sizes];
  if (groups.length > options.series_limit) groups.sort((a, b) => b[1] - a[1]);
  const kept = groups.slice(0, MOST_SERIES).map(([group]) => group);
  const mixed = new Set(cells.map(({ code }) => code).filter(Boolean)).size > 1;
  /** @type {Map<string, Cell & {name: string, currency?: string, place: number, byLabel: Cell["value"][][]}>} */
  const found = new Map();
  for (const cell of cells) {
    const group = kept.includes(cell.group) ? cell.group : "Other";
    const currency = mixed ? cell.code : undefined;
    const name = currency && !group.includes(currency) ? `${group} (${currency})` : group;
    const place = [...kept, group].indexOf(group);
    const series = found.get(name) ?? { ...cell, group, name, currency, place, byLabel: [] };
    series.byLabel[cell.index] ??= [];
    series.byLabel[cell.index].push(cell.value);
    found.set(name, series);
  }
  return [...found.values()].sort((a, b) => a.place - b.place);
}

/**
 * Rows with the same label and series are added up, or averaged. Undefined where there is no number.
 * @param {any} data
 * @returns {import("./model.js").Chart | undefined}
 */
export function readChart(data) {
  const source = readSlot(data, "chart", ["chart", "series"]) ?? toList(unwrapItems(data));
  const records = uses("mapping.chart_value")
    ? toList(toRows(source)).filter((row) => row != null)
    : chartRows(source, toList(source.labels ?? data.labels));
  const list = { path: config.mapping.chart ?? "", records };
  const label = slotField(list, "chart_label", uses("mapping.chart_label") ? [] : labelKeys(records[0]));
  const group = slotField(list, "chart_series", ["series"]);
  const fields = measures(list, label);
  if (!fields.length) return;

  const stated = readSlot(data, "chart_title", ["chartTitle"]) ?? source.title;
  // A key such as "value" says nothing of what is measured.
  const unnamed = !uses("mapping.fields") && /^(value|count)$/.test(fields[0].key);
  const name = options.chart_title || toText(stated ?? (unnamed ? "Trend" : fields[0].label));
  const { currency: usual = currencyOf(data), ...declared } = statedStyle(source);
  const styled = fields.map((field) => {
    // Only what is measured tells the format: "Revenue by year" is money, not a year.
    const byTitle = unnamed && field.format !== "money" && guessStyle(name.split(/\s(by|per)\s/)[0], [1.5]);
    const style = { ...field, ...byTitle, ...declared };
    if (!uses("chart_format=auto")) style.format = options.chart_format;
    if (!/money|percent/.test(style.format)) style.format = "number";
    return style;
  });

  /** @type {Map<any, number>} */
  const places = new Map();
  /** @type {any[]} */
  const labels = [];
  const cells = records.flatMap((row) => {
    const [raw, name] = [label.read(row), group.read(row)];
    // A point with no label stands alone.
    const key = isBlank(raw) ? row : toText(raw);
    const index = places.get(key) ?? labels.push(isBlank(raw) ? null : key) - 1;
    places.set(key, index);
    return fields.map((field, order) => {
      const style = styleFor(styled[order], row);
      const money = style.format === "money";
      if (money) style.currency ??= usual;
      return {
        group: fields.length > 1 || isBlank(name) ? field.label : toText(name),
        index,
        value: toNumber(essence(field.read(row))),
        code: money ? currencyCode(style) : undefined,
        path: field.path,
        style,
      };
    });
  });
  const first = cells.find(({ value }) => value !== null);
  if (!first) return;
  // A gap that names no currency is not a series in the app's own.
  for (const cell of cells) {
    if (cell.value === null && cell.code && first.code && !cell.style.currency) {
      Object.assign(cell, { code: first.code, style: first.style });
    }
  }

  const averaged = uses("combine=auto") ? styled[0].format === "percent" : uses("combine=average");
  const series = gather(cells).map(({ name, group, currency, style, path, byLabel }, rank) => {
    const values = labels.map((_, index) => byLabel[index] && combine(byLabel[index], averaged));
    const measured = fields.some((field) => field.label === name);
    return { name, group, currency, values, rank, style, path: measured ? path : undefined };
  });
  const type = uses("chart_type=auto") ? source.type : options.chart_type;
  const stacked = options.stacked || source.stacked === true;
  return inTimeOrder({
    name,
    type,
    labels,
    series,
    averaged,
    stacked,
    keys: {
      label: label.key,
      series: records.some((row) => !isBlank(group.read(row))) || !series[0].currency ? group.key : "",
      currency: fields[0].currency?.replace(/^\./, ""),
    },
  });
}

/**
 * The usual keys, then a year, then any other that holds text.
 * @param {any} row
 */
function labelKeys(row = {}) {
  const texts = Object.keys(row).filter((key) => typeof row[key] === "string");
  return [
    "label",
    "name",
    "date",
    "year",
    ...texts.filter((key) => !/^(value|count|series|currency(_?code)?)$/i.test(key)),
  ];
}
