// From a tool's data to a chart: lists of points, long and wide tables, and lists of series.

import { config, uses } from "../core/config.js";
import { t } from "../core/words.js";
import { COUNT_WORDS, guessStyle, makeField, mappedField, styleFor } from "../data/fields.js";
import { firstOf, readSlot } from "../data/paths.js";
import { toRows } from "../data/records.js";
import { slotField } from "../data/slots.js";
import { isObject, keyWords, toList, unwrapItems } from "../data/values.js";
import { currencyOf, toText } from "../format/format.js";
import { statedStyle } from "../views/metrics.js";
import { tabulate } from "./tabulate.js";

/** @import {Field} from "../data/fields.js" */
/** @import {List} from "../data/slots.js" */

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
 * Undefined where there is no number.
 * @param {any} data
 * @param {Record<string, any>} settings The dashboard's options for its chart.
 * @returns {import("./model.js").Chart | undefined}
 */
export function readChart(data, settings) {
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
  const name = settings.chart_title || toText(stated ?? (unnamed ? t("Trend") : fields[0].label));
  const { currency: usual = currencyOf(data), ...declared } = statedStyle(source);
  const styled = fields.map((field) => {
    // Only what is measured tells the format: "Revenue by year" is money, not a year.
    const byTitle = unnamed && field.format !== "money" && guessStyle(name.split(/\s(by|per)\s/)[0], [1.5]);
    const style = { ...field, ...byTitle, ...declared };
    if (!uses("chart_format=auto") && settings.chart_format !== "auto") style.format = settings.chart_format;
    if (!/money|percent/.test(style.format)) style.format = "number";
    return style;
  });

  const averaged =
    uses("combine=auto") || settings.combine === "auto"
      ? styled[0].format === "percent"
      : settings.combine === "average";
  const type = uses("chart_type=auto") || settings.chart_type === "auto" ? source.type : settings.chart_type;
  const stacked = settings.stacked || source.stacked === true;
  const chart = { name, type, averaged, stacked, limit: settings.series_limit };
  const isBare = styled.every(({ format, key }) => format === "number" && !COUNT_WORDS.test(keyWords(key)));
  return tabulate(chart, records, label, group, fields, (row, order) => {
    const style = styleFor(styled[order], row);
    if (style.format === "money") style.currency ??= usual;
    // A lone figure beside a currency may be an amount, whatever its name.
    return isBare ? { ...style, currency: currencyOf(row) } : style;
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
