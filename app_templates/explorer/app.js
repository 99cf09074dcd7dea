import { config, options, uses } from "../shared/js/core/config.js";
import { h } from "../shared/js/core/dom.js";
import { t } from "../shared/js/core/words.js";
import { columnsOf } from "../shared/js/data/columns.js";
import { discoverFields, isForMachines } from "../shared/js/data/discover.js";
import { mappedField } from "../shared/js/data/fields.js";
import { listTemplate, RECORD_KEYS, recordParams } from "../shared/js/data/records.js";
import { toList } from "../shared/js/data/values.js";
import { toText } from "../shared/js/format/format.js";
import { navigate } from "../shared/js/host/actions.js";
import { toolCall } from "../shared/js/host/source.js";
import { redraw } from "../shared/js/page/render.js";
import { startApp } from "../shared/js/page/runtime.js";
import { columnFilters } from "../shared/js/views/column-filters.js";
import { factList } from "../shared/js/views/facts.js";
import { fieldText, fieldView } from "../shared/js/views/field-view.js";
import { applyFilter, noMatches } from "../shared/js/views/filter.js";
import { listSubtitle } from "../shared/js/views/more.js";
import { recordTable } from "../shared/js/views/table.js";
import { ask, asked, directionOf, makeSortable, pager, toolbar } from "./controls.js";
import { copyButton } from "./copy.js";
import { remembered, searched, sorted } from "./query.js";
import { bulkBar, pickCell, selected } from "./selection.js";

/** @import {Field} from "../shared/js/data/fields.js" */
/** @import {List} from "../shared/js/data/slots.js" */

/** The width of the tick box and the arrows, which columns cannot have. */
const CONTROLS_WIDTH = 60;

/** @type {Set<string>} */
const expanded = new Set();
/** @type {Map<string, string>} */
const filterChoices = new Map();

/**
 * The columns, and all the fields that an expanded row shows and a search reads.
 * @param {List} list
 * @param {any} data
 */
function chooseFields(list, data) {
  if (uses("mapping.fields")) {
    const fields = columnsOf(list, 0);
    return { fields, columns: fields.filter((field) => !field.expanded) };
  } else {
    const { records } = list;
    const stated = toList(data.columns).flatMap((column) => {
      const { key = column, label, format, sortable, copyable } = Object(column);
      const texts = { ...(label && { label: toText(label) }), ...(format && { format: toText(format) }) };
      return key && typeof key === "string"
        ? mappedField({ path: key, sortable, copyable, ...texts }, records)
        : [];
    });
    const columns = stated.length ? stated : columnsOf(list, options.max_columns, CONTROLS_WIDTH);
    const others = discoverFields(records).filter(
      (field) =>
        !columns.some(({ path }) => path === field.path) && !isForMachines(field, field.read(records[0])),
    );
    return { fields: [...columns, ...others], columns };
  }
}

/**
 * @param {Field[]} fields
 * @param {any} record
 * @param {string} key
 */
function drawerRow(fields, record, key) {
  const facts = factList(fields, record, (field) => [
    fieldView(field, record, `fact ${key} ${field.path}`),
    field.copyable !== false && copyButton(field, record, `fact ${key}`),
  ]);
  const onclick = () => navigate(options.detail_app, JSON.parse(key));
  const open =
    uses("detail_app") && h("button", { class: "button", "data-key": `open ${key}`, onclick }, t("Open"));
  return h(
    "tr",
    { role: "row", class: "drawer-row" },
    h("td", { role: "cell", class: "drawer" }, facts, open),
  );
}

/**
 * The shared table, with sorting, copying, ticking and expanding added.
 * @param {{columns: Field[], fields: Field[]}} chosen
 * @param {any[]} records
 * @param {(record: any) => string} keyOf
 */
function explorerTable({ columns, fields }, records, keyOf) {
  /** @param {any} record */
  const onOpen = (record) => {
    if (!expanded.delete(keyOf(record))) expanded.add(keyOf(record));
    redraw();
  };
  const table = recordTable({ name: config.title, columns, records, keyOf, onOpen });
  const [head, ...rows] = table.querySelectorAll("tr");
  columns.forEach((column, index) => {
    if (column.sortable !== false) makeSortable(head.cells[index], column);
  });
  rows.forEach((row, index) => {
    const record = records[index];
    const key = keyOf(record);
    row.querySelector("button")?.setAttribute("aria-expanded", `${expanded.has(key)}`);
    columns.forEach((column, at) => {
      const copy = (column.copyable ?? column.format === "email") && copyButton(column, record, key);
      if (copy) row.cells[at].append(h("span", { class: "copyable" }, row.cells[at].lastChild, copy));
    });
    if (uses("bulk_actions"))
      row.prepend(pickCell("td", [key], columns.length ? fieldText(columns[0], record) : "row"));
    if (expanded.has(key)) row.after(drawerRow(fields, record, key));
  });
  if (uses("bulk_actions")) head.prepend(pickCell("th", records.map(keyOf), t("this page")));
  return table;
}

/**
 * @param {List} list
 * @param {any} data
 */
function renderExplorer(list, data) {
  /** @param {any} record */
  const keyOf = (record) => JSON.stringify(recordParams(record, list.path));
  const chosen = remembered("fields", [data], () => {
    const present = new Set(selected.size ? list.records.map(keyOf) : []);
    for (const key of selected) if (!present.has(key)) selected.delete(key);
    return { ...chooseFields(list, data), records: list.records };
  });
  const { columns, fields, records } = chosen;
  const { matching, chips } = remembered("filter", [data, toolCall.args], () =>
    applyFilter(data, records, fields),
  );
  const by = columns.find(directionOf);
  const filters = remembered("column filters", [chosen], () =>
    columnFilters(columns, records, filterChoices, () => ask({})),
  );
  const found = filters.apply(searched(sorted(matching, by, by ? directionOf(by) : 1), fields, asked.query));
  asked.page = Math.max(0, Math.min(asked.page, Math.ceil(found.length / options.page_size) - 1));
  const first = asked.page * options.page_size;
  return {
    subtitle: listSubtitle(data, records.length, found.length),
    content: [
      toolbar(columns, uses("bulk_actions") && selected.size > 0 && bulkBar(found, keyOf)),
      filters.element,
      chips,
      found.length
        ? explorerTable(chosen, found.slice(first, first + options.page_size), keyOf)
        : noMatches(),
      found.length > 0 && pager(found.length, first),
    ],
  };
}

startApp(listTemplate(RECORD_KEYS, renderExplorer));
