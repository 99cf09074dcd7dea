// Records as a table, which CSS stacks where it is narrow. The roles keep it a table through that.

import { uses } from "../core/config.js";
import { h } from "../core/dom.js";
import { ICON_CHEVRON, icon } from "../core/icons.js";
import { RIGID_FORMAT } from "../data/columns.js";
import { NUMERIC_FORMAT } from "../format/format.js";
import { fieldText, fieldView } from "./field-view.js";

/** @import {Column} from "../data/columns.js" */

const LONG_TEXT = 140;

/**
 * @typedef {object} Table
 * @property {string} name
 * @property {Column[]} columns The first one names the row.
 * @property {any[]} records
 * @property {(record: any) => string} keyOf Names a row across renders.
 * @property {((record: any) => void) | false} onOpen
 */

/**
 * @param {Column[]} columns
 * @param {Table["onOpen"]} onOpen
 */
function gridTracks(columns, onOpen) {
  const tracks = columns.map(
    ({ format }) => `minmax(${RIGID_FORMAT.test(format) ? "max" : "min"}-content,auto)`,
  );
  return tracks.join(" ") + (onOpen ? " 20px" : "");
}

/**
 * A short text keeps to one line, a longer one wraps, and only a long word is broken.
 * @param {string} text
 */
function wrapping(text) {
  return /\S{15}/.test(text) ? " wraps breaks" : /.{15}|[\u2e80-\ud7ff]/s.test(text) ? " wraps" : "";
}

/**
 * Shows a few lines of a long text, and all of it while it has the focus.
 * @param {HTMLElement} value
 */
function shorten(value) {
  value.classList.add("shortened");
  if (value.tabIndex >= 0) return;
  value.tabIndex = 0;
  value.onclick = (event) => event.stopPropagation();
}

/**
 * A template may add to the rows of what this returns, as the explorer does.
 * @param {Table} table
 */
export function recordTable({ name, columns, records, keyOf, onOpen }) {
  const badged = !uses("stated_formats") || uses("format.status");
  const mayOpen = !uses("layout") || uses("table.on_click") || uses("table.expand") || uses("own_script");
  const status = badged && columns.findIndex((column, index) => index && column.format === "status");
  const classes = columns.map(({ format, wideOnly }, index) =>
    [
      index ? NUMERIC_FORMAT.test(format) && "numeric" : "lead",
      badged && index === status && "corner",
      RIGID_FORMAT.test(format) && "rigid",
      badged && format === "status" && "badged",
      (!uses("stated_formats") || uses("columns.wide_only")) && wideOnly && "wide",
    ]
      .filter(Boolean)
      .join(" "),
  );

  /** @param {any} record */
  const row = (record) => {
    const key = keyOf(record);
    const cells = columns.map((column, index) => {
      const label =
        index > 0 &&
        h("span", { class: "cell-label", "data-field": !uses("layout") && column.path }, column.label);
      const text = fieldText(column, record);
      const value =
        mayOpen && !index && onOpen
          ? h("button", { class: "value", title: text, "data-key": key }, text)
          : fieldView(column, record, `${key} ${index}`);
      if (text.length > LONG_TEXT) shorten(value);
      return h("td", { role: "cell", class: classes[index] + wrapping(text) }, label, value);
    });
    /** @param {MouseEvent} event */
    const onclick = (event) => {
      // A drag that selects text ends in a click too.
      if (!onOpen || (event.detail && `${getSelection()}`)) return;
      cells[0]?.querySelector("button")?.focus();
      onOpen(record);
    };
    const chevron =
      mayOpen && onOpen && h("td", { class: "chevron", "aria-hidden": true }, icon(ICON_CHEVRON));
    const attributes = mayOpen && onOpen ? { class: "enter opens", onclick } : { class: "enter" };
    return h("tr", { role: "row", ...attributes }, cells, chevron);
  };

  const headers = columns.map(({ label, path }, index) => {
    const text = h("span", { class: "heading", title: label, "data-field": !uses("layout") && path }, label);
    return h("th", { role: "columnheader", class: classes[index] }, text);
  });
  const always = columns.filter((column) => !column.wideOnly);
  const style = { "--tracks": gridTracks(always, onOpen), "--wide-tracks": gridTracks(columns, onOpen) };
  return h(
    "div",
    { class: "card table-card", "data-key": `table ${name}`, tabindex: !onOpen && 0 },
    h(
      "table",
      { role: "table", "aria-label": name, style },
      h("thead", { role: "rowgroup" }, h("tr", { role: "row" }, headers)),
      h("tbody", { role: "rowgroup" }, records.map(row)),
    ),
  );
}
