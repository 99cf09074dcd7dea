// From rows to a chart's labels and series.

import { uses } from "../core/config.js";
import { t } from "../core/words.js";
import { isBlank, toNumber } from "../data/values.js";
import { currencyCode, essence, toText } from "../format/format.js";
import { combine, inTimeOrder, MOST_SERIES } from "./model.js";

/** @import {Field} from "../data/fields.js" */
/** @import {Style} from "../format/format.js" */
/**
 * One figure of one row. `index` is its label's, and `code` is its currency if it is money.
 * @typedef {{group: string, index: number, value: number | null, code?: string, path: string,
 *   style: Style}} Cell
 */

/**
 * Each series' values by label. Past the largest few, series are gathered as "Other".
 * Amounts in different currencies never share a series.
 * @param {Cell[]} cells
 * @param {number} limit How many series are drawn.
 */
function gather(cells, limit) {
  /** @type {Map<string, number>} */
  const sizes = new Map();
  for (const { group, value } of cells) sizes.set(group, (sizes.get(group) ?? 0) + Math.abs(value ?? 0));
  const groups = [...sizes];
  if (groups.length > limit) groups.sort((a, b) => b[1] - a[1]);
  const kept = groups.slice(0, MOST_SERIES).map(([group]) => group);
  const mixed = new Set(cells.map(({ code }) => code).filter(Boolean)).size > 1;
  /** @type {Map<string, Cell & {name: string, currency?: string, place: number, byLabel: Cell["value"][][]}>} */
  const found = new Map();
  for (const cell of cells) {
    const group = kept.includes(cell.group) ? cell.group : t("Other");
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
 * @param {{name: string, type: string, averaged: boolean, stacked: boolean, limit: number}} settings
 * @param {any[]} records
 * @param {Field} label
 * @param {Field} group Names a row's series, where only one thing is measured.
 * @param {Field[]} fields What is measured.
 * @param {(row: any, order: number) => Style} styleOf
 * @returns {import("./model.js").Chart | undefined}
 */
export function tabulate(settings, records, label, group, fields, styleOf) {
  /** @type {Map<any, number>} */
  const places = new Map();
  /** @type {any[]} */
  const labels = [];
  const cells = records.flatMap((row) => {
    const [raw, name] = [label.read(row), group.read(row)];
    // A point with no label stands alone.
    const key = isBlank(raw) ? labels.length : toText(raw);
    const index = places.get(key) ?? labels.push(isBlank(raw) ? null : key) - 1;
    places.set(key, index);
    return fields.map((field, order) => {
      const style = styleOf(row, order);
      return {
        group: fields.length > 1 || isBlank(name) ? field.label : toText(name),
        index,
        value: toNumber(essence(field.read(row))),
        code: style.format === "money" || style.currency ? currencyCode(style) : undefined,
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
  const series = gather(cells, settings.limit).map(({ byLabel, path, ...one }, rank) => ({
    ...one,
    rank,
    values: labels.map((_, index) => byLabel[index] && combine(byLabel[index], settings.averaged)),
    path: fields.some((field) => field.label === one.name) ? path : undefined,
  }));
  const chart = inTimeOrder({ ...settings, labels, series });
  if (uses("breakdown") || uses("chart.on_open"))
    chart.keys = {
      label: label.key,
      series: records.some((row) => !isBlank(group.read(row))) || !series[0].currency ? group.key : "",
      currency: fields[0].currency?.replace(/^\./, ""),
    };
  return chart;
}
