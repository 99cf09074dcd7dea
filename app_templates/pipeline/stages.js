// Reads stages that hold their items, or groups a flat list into stages.
import { config, options, uses } from "../shared/js/core/config.js";
import { styleFor } from "../shared/js/data/fields.js";
import { readSlot } from "../shared/js/data/paths.js";
import { findRecords } from "../shared/js/data/records.js";
import { slotField } from "../shared/js/data/slots.js";
import { isBlank, keyWords, toList, toNumber } from "../shared/js/data/values.js";
import { currencyCode, formatNumber, formatValue, toText } from "../shared/js/format/format.js";

/** @import {Field} from "../shared/js/data/fields.js" */
/** @typedef {{name: string, items: any[]}} Stage */

/**
 * The stages, and all their items as one list. Undefined where the data has no list.
 * @param {any} data
 */
export function readStages(data) {
  const { mapping } = config;
  const found = uses("mapping.stages")
    ? { path: mapping.stages, records: toList(readSlot(data, "stages", [])) }
    : findRecords(data, ["stages", "pipeline", "deals", "items"]);
  if (!found) return;
  const { path, records } = found;
  const itemsOf = (/** @type {any} */ stage) => readSlot(stage, "stage_items", ["items", "deals"], path);
  const nested =
    /^stages/.test(path) || uses("mapping.stages") || (!uses("mapping.group") && records.some(holdsItems));
  const nameOf = nested
    ? slotField(found, "stage_name", ["name", "title", "label", "stage"])
    : slotField(found, "group", ["stage", "status", "state"]);

  /** @type {Map<string, Stage>} */
  const stages = new Map();
  /** @param {any} raw */
  const stageNamed = (raw) => {
    const key = keyWords(toText(raw));
    const written = /[A-Z]/.test(toText(raw)[0]) && /[a-z]/.test(toText(raw));
    const name = isBlank(raw) ? "No stage" : formatValue(raw, { format: written ? "text" : "status" });
    const stage = stages.get(key) ?? { name, items: [] };
    stages.set(key, stage);
    return stage;
  };
  options.stage_order.forEach(stageNamed);
  for (const record of records) {
    const { items } = stageNamed(nameOf.read(record));
    for (const item of nested ? toList(itemsOf(record)) : [record]) if (item != null) items.push(item);
  }
  const all = [...stages.values()];
  const itemPath = nested ? (mapping.stage_items ?? "") : path;
  return {
    stages: records.length ? all : [],
    list: { path: itemPath, records: all.flatMap(({ items }) => items) },
    groupKey: nested ? "" : nameOf.key,
  };
}

/** @param {any} stage */
function holdsItems(stage) {
  return Array.isArray(stage.items ?? stage.deals) && (stage.stage ?? stage.status) === undefined;
}

/**
 * The sum in each currency, since different currencies cannot be added up.
 * @param {any[]} items
 * @param {Field} field
 */
export function sumOf(items, field) {
  /** @type {Map<string, {amount: number, style: import("../shared/js/format/format.js").Style}>} */
  const sums = new Map();
  for (const item of items) {
    const raw = field.read(item);
    const amount = toNumber(raw?.amount ?? raw?.value ?? raw);
    if (amount === null) continue;
    const style = styleFor(field, item);
    const unit = currencyCode(style);
    sums.set(unit, { amount: amount + (sums.get(unit)?.amount ?? 0), style });
  }
  const parts = [...sums.values()].filter(({ amount }) => Number.isFinite(amount));
  const texts = parts.map(({ amount, style }) => formatNumber(amount, { ...style, compactFrom: 1e5 }));
  return { text: texts.join(" + "), parts };
}
