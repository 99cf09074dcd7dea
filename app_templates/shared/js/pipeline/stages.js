// Items by stage, and their totals.
import { t } from "../core/words.js";
import { styleFor } from "../data/fields.js";
import { isBlank, keyWords, toList, toNumber } from "../data/values.js";
import { currencyCode, formatNumber, formatValue, toText } from "../format/format.js";

/** @import {Field} from "../data/fields.js" */
/** @typedef {{name: string, items: any[]}} Stage */

/**
 * @param {any[]} records
 * @param {Field} nameOf
 * @param {((stage: any) => any) | false} itemsOf Where the records are stages that hold their items.
 * @param {any[]} order These stages come first, also when they are empty.
 */
export function groupStages(records, nameOf, itemsOf, order) {
  /** @type {Map<string, Stage>} */
  const stages = new Map();
  /** @param {any} raw */
  const stageNamed = (raw) => {
    const key = keyWords(toText(raw));
    const written = /[A-Z]/.test(toText(raw)[0]) && /[a-z]/.test(toText(raw));
    const name = isBlank(raw) ? t("No stage") : formatValue(raw, { format: written ? "text" : "status" });
    const stage = stages.get(key) ?? { name, items: [] };
    stages.set(key, stage);
    return stage;
  };
  order.forEach(stageNamed);
  for (const record of records) {
    const { items } = stageNamed(nameOf.read(record));
    for (const item of itemsOf ? toList(itemsOf(record)) : [record]) if (item != null) items.push(item);
  }
  return [...stages.values()];
}

/**
 * The sum in each currency, since different currencies cannot be added up.
 * @param {any[]} items
 * @param {Field} field
 */
export function sumOf(items, field) {
  /** @type {Map<string, {amount: number, style: import("../format/format.js").Style}>} */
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
