// The controls that change what a table shows.

import { uses } from "../core/config.js";
import { h } from "../core/dom.js";
import { ICON_BACK, ICON_CHEVRON, icon } from "../core/icons.js";
import { t } from "../core/words.js";
import { formatNumber } from "../format/format.js";
import { placeChildren } from "../page/render.js";

/** @import {Field} from "../data/fields.js" */
/** @typedef {{query: string, sort: string, page: number}} Asked `sort` is a column's path or key, after a minus for the top down. */
/** @typedef {(changes: Partial<Asked>) => void} Ask */

const ICON_SEARCH = "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9M10.3 10.3l3.2 3.2";
const ICON_ARROW = "M8 13V3M4.5 6.5L8 3l3.5 3.5";

/**
 * 1 or -1 for the column that is sorted by, else 0.
 * @param {Field} column
 * @param {string} sort
 */
export function directionOf({ key, path }, sort) {
  // Two of a layout's columns may read one key.
  const names = uses("layout") ? [path] : [key, path];
  return +names.includes(sort) || -names.some((name) => sort === `-${name}`);
}

/**
 * Gives what fills the bar above a table. Its elements stay the same, so that typing is never interrupted.
 * The menu stands in for the headings where rows are stacked.
 * @param {Ask} ask
 */
export function toolbar(ask) {
  const box = h("input", { type: "search", class: "input", oninput: () => ask({ query: box.value }) });
  const search = h("div", { class: "search" }, icon(ICON_SEARCH), box);
  const menu = h("select", { class: "input", onchange: () => ask({ sort: menu.value }) });
  const tools = h("div", { class: "tools" });
  /**
   * @param {string | undefined} prompt None for no search.
   * @param {Field[]} sortable
   * @param {string} sort
   * @param {Node | false | undefined} bulk
   */
  return (prompt, sortable, sort, bulk) => {
    const choices = sortable.flatMap((column) =>
      [1, -1].map((way) => {
        const value = (way > 0 ? "" : "-") + column.path;
        const selected = directionOf(column, sort) === way;
        return h("option", { value, selected }, `${column.label} ${way > 0 ? "↑" : "↓"}`);
      }),
    );
    box.placeholder = prompt ?? "";
    box.ariaLabel = prompt || t("Search");
    menu.ariaLabel = t("Sort by");
    menu.replaceChildren(h("option", { value: "" }, t("Sort")), ...choices);
    const parts = [prompt != null && search, sortable[0] && menu, bulk];
    placeChildren(tools, /** @type {Node[]} */ (parts.filter(Boolean)));
    return tools;
  };
}

/**
 * Makes a column's heading a button: up, then down, then as the data came.
 * @param {Element} cell
 * @param {Field} column
 * @param {string} sort
 * @param {Ask} ask
 */
export function makeSortable(cell, column, sort, ask) {
  const way = directionOf(column, sort);
  const onclick = () => ask({ sort: [column.path, `-${column.path}`, ""].at(way) });
  if (way) cell.ariaSort = way > 0 ? "ascending" : "descending";
  const button = { class: "sort", "data-key": `sort ${column.path}`, onclick };
  cell.append(h("button", button, cell.firstChild, icon(ICON_ARROW)));
}

/**
 * @param {number} count
 * @param {number} page
 * @param {number} size
 * @param {Ask} ask
 */
export function pager(count, page, size, ask) {
  const first = page * size;
  const end = Math.min(first + size, count);
  /** @type {(label: string, path: string, step: number, possible: boolean) => Node} */
  const turn = (label, path, step, possible) => {
    const onclick = () => possible && ask({ page: page + step });
    // Never `disabled`, which would drop the focus on the last page.
    const state = { "aria-label": label, "aria-disabled": !possible, "data-key": label };
    return h("button", { class: "button turn", ...state, onclick }, icon(path));
  };
  const range = t(`${formatNumber(first + 1)}–${formatNumber(end)} of ${formatNumber(count)}`);
  return h(
    "div",
    { class: "more" },
    h("span", { id: !uses("layout") && "range", class: "muted" }, range),
    count > size && [
      turn(t("Previous page"), ICON_BACK, -1, first > 0),
      turn(t("Next page"), ICON_CHEVRON, 1, end < count),
    ],
  );
}
