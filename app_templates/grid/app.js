import { navigate } from "../shared/js/actions.js";
import { inferColumns } from "../shared/js/columns.js";
import { config, options } from "../shared/js/config.js";
import { findAll, h } from "../shared/js/dom.js";
import { mappedField } from "../shared/js/fields.js";
import { formatNumber } from "../shared/js/format.js";
import { readSlot } from "../shared/js/paths.js";
import { findRecords, recordParams } from "../shared/js/records.js";
import { redraw } from "../shared/js/render.js";
import { startApp } from "../shared/js/runtime.js";
import { recordTable } from "../shared/js/table.js";
import { toList, toNumber } from "../shared/js/values.js";

const LIST_KEYS = ["data", "items", "contacts", "results"];

let rowLimit = options.page_size;

/**
 * "12 records", or "26–50 of 1,284 records" for one page of a longer list.
 * @param {any} data
 * @param {number} count
 */
function countText(data, count) {
  const { meta } = data;
  const total = toNumber(readSlot(data, "total", ["total"]) ?? meta?.total) ?? count;
  if (total <= count) return count === 1 ? "1 record" : `${formatNumber(count)} records`;
  const skipped = Math.max((toNumber(meta?.page) ?? 1) - 1, 0) * (toNumber(meta?.pageSize) ?? count);
  return `${formatNumber(skipped + 1)}–${formatNumber(skipped + count)} of ${formatNumber(total)} records`;
}

function showMoreRows() {
  const firstNew = rowLimit;
  rowLimit += options.page_size;
  redraw();
  findAll("tbody tr")[firstNew]?.querySelector("button")?.focus();
}

/** @param {number} count */
function moreRows(count) {
  const next = formatNumber(Math.min(count - rowLimit, options.page_size));
  return h(
    "div",
    { class: "more" },
    h("span", { class: "muted" }, `Showing ${formatNumber(rowLimit)} of ${formatNumber(count)}`),
    h("button", { class: "button", "data-key": "more", onclick: showMoreRows }, `Show ${next} more`),
  );
}

/** @param {any} data */
function renderGrid(data) {
  const found = findRecords(data, LIST_KEYS);
  if (!found) {
    const place = config.mapping.records ?? LIST_KEYS.join(", ");
    throw new Error(`There is no list at ${place}. Set mapping.records in app.toml to where the list is.`);
  }
  const { path, records } = found;
  const mapped = toList(config.mapping.fields).map((entry) => mappedField(entry, records, path));
  const table = recordTable({
    name: config.title,
    columns: mapped.length ? mapped : inferColumns(records, options.max_columns),
    records: records.slice(0, rowLimit),
    keyOf: (record) => JSON.stringify(recordParams(record, path)),
    onOpen: !!options.detail_app && ((record) => navigate(options.detail_app, recordParams(record, path))),
  });
  return {
    subtitle: readSlot(data, "subtitle", ["subtitle"]) ?? countText(data, records.length),
    content: [table, records.length > rowLimit && moreRows(records.length)],
  };
}

/** @param {any} data */
function isEmptyGrid(data) {
  const found = findRecords(data, LIST_KEYS);
  return found ? !found.records.length : LIST_KEYS.some((key) => data[key] === null);
}

startApp({ isEmpty: isEmptyGrid, render: renderGrid });
