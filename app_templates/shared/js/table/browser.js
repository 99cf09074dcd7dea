// A table to sort, search, filter, page through and choose from. A layout carries only the options that it sets.
import { hostContext, uses } from "../core/config.js";
import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { matchingRecords } from "../data/search.js";
import { toolCall } from "../host/source.js";
import { announce } from "../page/feedback.js";
import { columnFilters } from "../views/column-filters.js";
import { copyButton } from "../views/copy.js";
import { factList } from "../views/facts.js";
import { fieldText, fieldView } from "../views/field-view.js";
import { applyFilter, noMatches } from "../views/filter.js";
import { moreButton } from "../views/more.js";
import { recordTable } from "../views/table.js";
import { directionOf, makeSortable, pager, toolbar } from "./controls.js";
import { memory, searchTexts, sorted } from "./query.js";
import { selection } from "./selection.js";

/** @import {Field} from "../data/fields.js" */
/**
 * @typedef {object} Settings
 * @property {string} name
 * @property {any[]} records
 * @property {Field[]} columns
 * @property {Field[]} fields All that an expanded row shows and a search reads. Work is kept while it is the same list.
 * @property {(record: any) => string} keyOf The arguments that name a record, as JSON.
 * @property {number} size The rows on a page.
 * @property {((record: any) => void) | false} onOpen
 * @property {any} [data] With it, the filter in the data or in the tool's input applies.
 * @property {string} [prompt] With it, there is a search box.
 * @property {(keys: Set<string>, warning: string) => Node[]} [buttons] With it, rows can be ticked.
 * @property {(keys: Set<string>) => void} [onSelect]
 * @property {boolean} [sorts] This and the rest are a layout's to choose. The explorer has the first three.
 * @property {boolean} [filters]
 * @property {boolean} [expands]
 * @property {HTMLElement} [root] What holds the table. With it, "Show more" takes the place of pages.
 */

/**
 * @param {Settings} settings
 * @param {any} record
 * @param {string} key
 */
function drawerRow({ fields, onOpen }, record, key) {
  const facts = factList(fields, record, (field) => [
    fieldView(field, record, `fact ${key} ${field.path}`),
    field.copyable !== false && copyButton(field, record, `fact ${key}`),
  ]);
  const open =
    onOpen &&
    h("button", { class: "button", "data-key": `open ${key}`, onclick: () => onOpen(record) }, t("Open"));
  return h(
    "tr",
    { role: "row", class: "drawer-row" },
    h("td", { role: "cell", class: "drawer" }, facts, open),
  );
}

/**
 * Holds what one table's reader asked for. Gives what draws it, with the number of records that match.
 * @param {() => void} redraw
 * @param {string} sort The column to start with.
 */
export function tableBrowser(redraw, sort) {
  const asked = { query: "", sort, page: 0 };
  /** @type {HTMLElement | false} */
  let foot;
  /** @type {import("./controls.js").Ask} */
  const ask = (changes) => {
    Object.assign(asked, { page: 0 }, changes);
    redraw();
    announce(foot ? foot.innerText : t("No matches"));
  };
  const expanded = /* @__PURE__ */ new Set();
  const filterChoices = /* @__PURE__ */ new Map();
  /** @type {{limit?: number}} */
  const shown = {};
  const remembered = memory();
  const fillTools =
    (!uses("layout") || uses("table.sort") || uses("table.search") || uses("table.bulk_actions")) &&
    toolbar(ask);
  const ticks =
    (uses("bulk_actions") || uses("table.bulk_actions") || uses("table.selection")) && selection(redraw);

  /** @param {Settings} settings */
  const find = ({ records, columns, fields, data, filters }) => {
    let found = records;
    const nodes = [];
    if ((!uses("layout") || uses("table.input_filter")) && data) {
      const { matching, chips } = remembered("filter", [fields, toolCall.args], () =>
        applyFilter(data, records, fields, redraw),
      );
      found = matching;
      nodes.push(chips);
    }
    if (!uses("layout") || uses("table.sort") || uses("table.sort_by")) {
      const by = columns.find((column) => directionOf(column, asked.sort));
      if (by)
        found = remembered("sort", [found, by, asked.sort], () =>
          sorted(found, by, directionOf(by, asked.sort)),
        );
    }
    if (!uses("layout") || uses("table.search")) {
      const textOf = remembered("texts", [fields, hostContext.locale, hostContext.timeZone], () =>
        searchTexts(records, fields, asked),
      );
      found = matchingRecords(found, textOf, asked.query);
    }
    if (!uses("layout") || (uses("table.filters") && filters)) {
      const { element, apply } = remembered("columns", [fields], () =>
        columnFilters(columns, records, filterChoices, () => ask({})),
      );
      found = apply(found);
      nodes.unshift(element);
    }
    return { found, nodes };
  };

  /**
   * @param {Settings} settings
   * @param {any[]} records Those of the page.
   * @param {Field[]} sortable
   */
  const drawTable = (settings, records, sortable) => {
    const { columns, keyOf, buttons } = settings;
    const expands = !uses("layout") || (uses("table.expand") && settings.expands);
    /** @param {any} record */
    const toggle = (record) => {
      if (!expanded.delete(keyOf(record))) expanded.add(keyOf(record));
      redraw();
    };
    const table = recordTable({ ...settings, records, onOpen: expands ? toggle : settings.onOpen });
    const [head, ...rows] = table.querySelectorAll("tr");
    if (!uses("layout") || uses("table.sort"))
      for (const column of sortable)
        makeSortable(head.cells[columns.indexOf(column)], column, asked.sort, ask);
    rows.forEach((row, index) => {
      const record = records[index];
      const key = keyOf(record);
      if ((!uses("layout") || uses("table.expand")) && expands) {
        row.querySelector("button")?.setAttribute("aria-expanded", `${expanded.has(key)}`);
        if (expanded.has(key)) row.after(drawerRow(settings, record, key));
      }
      if (!uses("layout") || uses("table.expand") || uses("columns.copyable"))
        columns.forEach((column, at) => {
          const wanted = column.copyable ?? (expands && column.format === "email");
          const copy = wanted && copyButton(column, record, key);
          if (copy) row.cells[at].append(h("span", { class: "copyable" }, row.cells[at].lastChild, copy));
        });
      if (ticks && buttons)
        row.prepend(ticks.cell("td", [key], columns[0] ? fieldText(columns[0], record) : "row"));
    });
    if (ticks && buttons) head.prepend(ticks.cell("th", records.map(keyOf), t("this page")));
    return table;
  };

  /** @param {Settings} settings */
  return (settings) => {
    const { records, columns, keyOf, size, prompt, buttons } = settings;
    const { found, nodes } = find(settings);
    const count = found.length;
    const page = Math.max(0, Math.min(asked.page, Math.ceil(count / size) - 1));
    asked.page = page;
    const end = (page + 1) * size;
    const more = uses("table.show_more") &&
      settings.root && { settings: { page_size: size }, state: shown, root: settings.root, redraw };
    const sortable = !uses("layout") || settings.sorts ? columns.filter((one) => one.sortable !== false) : [];
    if (ticks) {
      remembered("ticks", [records], () => ticks.keepOnly(records, keyOf));
      if (uses("table.bind")) settings.onSelect?.(ticks.keys);
    }
    const bulk = ticks && buttons && ticks.bar(found, keyOf, buttons);
    const table = count
      ? drawTable(settings, found.slice(end - size, (more && shown.limit) || end), sortable)
      : noMatches();
    const counts = !uses("layout") || count > size || prompt != null || settings.filters;
    foot = count > 0 && pager(count, page, size, ask);
    const under = uses("table.show_more") && more ? moreButton(count, "tr.enter", more) : !!counts && foot;
    const tools = fillTools ? fillTools(prompt, sortable, asked.sort, bulk) : false;
    return { count, content: /** @type {(Node | false)[]} */ ([tools, ...nodes, table, under]) };
  };
}
