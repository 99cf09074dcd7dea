// What the reader asked to see, and the controls that change it.

import { options } from "../shared/js/core/config.js";
import { h, part } from "../shared/js/core/dom.js";
import { ICON_BACK, ICON_CHEVRON, icon } from "../shared/js/core/icons.js";
import { t } from "../shared/js/core/words.js";
import { formatNumber } from "../shared/js/format/format.js";
import { announce } from "../shared/js/page/feedback.js";
import { redraw } from "../shared/js/page/render.js";

/** @import {Field} from "../shared/js/data/fields.js" */

const ICON_SEARCH = "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9M10.3 10.3l3.2 3.2";
const ICON_ARROW = "M8 13V3M4.5 6.5L8 3l3.5 3.5";

/** `sort` is a column's path or key, after a minus where it runs from the top down. */
export const asked = { query: "", sort: options.sort_by, page: 0 };

/** @param {Partial<typeof asked>} changes */
export function ask(changes) {
  Object.assign(asked, { page: 0 }, changes);
  redraw();
  announce(part("range").textContent || t("No matches"));
}

/**
 * 1 or -1 for the column that is sorted by, else 0.
 * @param {Field} column
 */
export function directionOf({ key, path }) {
  return +[key, path].includes(asked.sort) || -[`-${key}`, `-${path}`].includes(asked.sort);
}

const searchBox = h("input", {
  type: "search",
  class: "input",
  placeholder: options.search_placeholder,
  "aria-label": options.search_placeholder || t("Search"),
  oninput: () => ask({ query: searchBox.value }),
});
const sortMenu = h("select", {
  class: "input",
  "aria-label": t("Sort by"),
  onchange: () => ask({ sort: sortMenu.value }),
});
const tools = h(
  "div",
  { class: "tools" },
  h("div", { class: "search" }, icon(ICON_SEARCH), searchBox),
  sortMenu,
);

/**
 * Always the same element, so that typing is never interrupted. The menu stands in for the headings
 * where rows are stacked.
 * @param {Field[]} columns
 * @param {Node | false} bulk
 */
export function toolbar(columns, bulk) {
  const choices = columns
    .filter((column) => column.sortable !== false)
    .flatMap((column) =>
      [1, -1].map((way) => {
        const choice = { value: (way > 0 ? "" : "-") + column.path, selected: directionOf(column) === way };
        return h("option", choice, `${column.label} ${way > 0 ? "↑" : "↓"}`);
      }),
    );
  sortMenu.replaceChildren(h("option", { value: "" }, t("Sort")), ...choices);
  sortMenu.nextSibling?.remove();
  if (bulk) tools.append(bulk);
  return tools;
}

/**
 * Makes a column's heading a button: up, then down, then as the data came.
 * @param {Element} cell
 * @param {Field} column
 */
export function makeSortable(cell, column) {
  const way = directionOf(column);
  const onclick = () => ask({ sort: [column.path, `-${column.path}`, ""].at(way) });
  if (way) cell.ariaSort = way > 0 ? "ascending" : "descending";
  const button = { class: "sort", "data-key": `sort ${column.path}`, onclick };
  cell.append(h("button", button, cell.firstChild, icon(ICON_ARROW)));
}

/**
 * @param {number} count
 * @param {number} first The index of the page's first row.
 */
export function pager(count, first) {
  const end = Math.min(first + options.page_size, count);
  /** @type {(label: string, path: string, step: number, possible: boolean) => Node} */
  const turn = (label, path, step, possible) => {
    const onclick = () => possible && ask({ page: asked.page + step });
    // Never `disabled`, which would drop the focus on the last page.
    const state = { "aria-label": label, "aria-disabled": !possible, "data-key": label };
    return h("button", { class: "button turn", ...state, onclick }, icon(path));
  };
  const range = t(`${formatNumber(first + 1)}–${formatNumber(end)} of ${formatNumber(count)}`);
  return h(
    "div",
    { class: "more" },
    h("span", { id: "range", class: "muted" }, range),
    count > options.page_size && [
      turn(t("Previous page"), ICON_BACK, -1, first > 0),
      turn(t("Next page"), ICON_CHEVRON, 1, end < count),
    ],
  );
}
