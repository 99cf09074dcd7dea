// A table that keeps the rows whose records have not changed, so that new data costs only what is new in it.
import { hostContext } from "../shared/js/core/config.js";
import { placeChildren } from "../shared/js/page/render.js";
import { recordTable } from "../shared/js/views/table.js";

/** @type {{plan: string, table: HTMLElement, rows: Map<string, Element>} | undefined} */
let lastDrawn;

/**
 * @param {import("../shared/js/views/table.js").Table} wanted
 * @param {string} path Where the records are in the data.
 */
export function reusedTable(wanted, path) {
  const plan = JSON.stringify([wanted.columns, path, hostContext.locale, hostContext.timeZone]);
  const last = lastDrawn?.plan === plan ? lastDrawn : undefined;
  const texts = wanted.records.map((record) => JSON.stringify(record));
  // Of records that are alike, only the first has its row again.
  const kept = texts.map((text) => {
    const row = last?.rows.get(text);
    last?.rows.delete(text);
    return row;
  });
  const fresh = recordTable({ ...wanted, records: wanted.records.filter((_, index) => !kept[index]) });
  const made = [...fresh.querySelectorAll("tbody tr")];
  const rows = kept.map((row) => row ?? /** @type {Element} */ (made.shift()));
  const table = last?.table ?? fresh;
  placeChildren(table.querySelectorAll("tbody")[0], rows);
  lastDrawn = { plan, table, rows: new Map(texts.map((text, index) => [text, rows[index]])) };
  return table;
}
