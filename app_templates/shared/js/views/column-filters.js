// Controls that narrow a list by its statuses and by a range of days.

import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { isMidnight, parseDate, wallClock, writtenDay } from "../format/dates.js";
import { essence } from "../format/format.js";
import { fieldText } from "./field-view.js";

/** @import {Field} from "../data/fields.js" */
/** @typedef {{node: HTMLElement, test: () => ((record: any) => boolean) | false}} Filter */

/**
 * @param {Field} field
 * @param {any[]} records
 * @param {(name: string, box: HTMLInputElement | HTMLSelectElement) => void} bind
 * @param {string} [chosen] It stays on offer when new data no longer has it.
 * @returns {Filter}
 */
function statusFilter(field, records, bind, chosen) {
  const texts = new Set(
    [chosen, ...records.map((record) => fieldText(field, record))].filter(Boolean).sort(),
  );
  const menu = h(
    "select",
    { class: "input", "aria-label": t(`Filter by ${field.label}`) },
    h("option", { value: "" }, t("All")),
    Array.from(texts, (text) => h("option", { value: text }, text)),
  );
  bind(field.path, menu);
  return {
    node: h("label", {}, h("span", { class: "muted" }, field.label), menu),
    test: () => !!menu.value && ((record) => fieldText(field, record) === menu.value),
  };
}

/**
 * Both days count, on the host's clock, as the table shows them.
 * @param {Field} field
 * @param {Parameters<typeof statusFilter>[2]} bind
 * @returns {Filter[]}
 */
function dayFilters(field, bind) {
  return ["from", "to"].map((end, isLast) => {
    const box = h("input", { class: "input", type: "date" });
    bind(`${end} ${field.path}`, box);
    const test = () => {
      const limit = box.valueAsNumber;
      /** @param {any} record */
      const within = (record) => {
        const value = essence(field.read(record));
        const moment = parseDate(value);
        if (!moment) return false;
        const isDay = field.format === "date" && typeof value === "string" && isMidnight(moment);
        const clock = wallClock(isDay ? writtenDay(moment) : moment);
        return isLast ? clock < limit + 864e5 : clock >= limit;
      };
      return !!box.value && within;
    };
    const label = isLast ? t(`${field.label} to`) : t(`${field.label} from`);
    return { node: h("label", {}, h("span", { class: "muted" }, label), box), test };
  });
}

/**
 * A menu for each status column, and a range for the first date column.
 * @param {Field[]} columns
 * @param {any[]} records
 * @param {Map<string, string>} chosen What the reader chose. Pass the same one with new data to keep it.
 * @param {() => void} onChange
 */
export function columnFilters(columns, records, chosen, onChange) {
  /** @type {Parameters<typeof statusFilter>[2]} */
  const bind = (name, box) => {
    box.value = chosen.get(name) ?? "";
    box.dataset.key = `filter ${name}`;
    box.onchange = () => {
      chosen.set(name, box.value);
      onChange();
    };
  };
  const dated = columns.find(({ format }) => format.startsWith("date"));
  const filters = [
    ...columns
      .filter(({ format }) => format === "status")
      .map((field) => statusFilter(field, records, bind, chosen.get(field.path))),
    ...(dated ? dayFilters(dated, bind) : []),
  ];
  const nodes = filters.map(({ node }) => node);
  return {
    element: nodes.length > 0 && h("div", { class: "column-filters" }, nodes),
    /** @param {any[]} all */
    apply: (all) =>
      filters.map(({ test }) => test()).reduce((kept, test) => (test ? kept.filter(test) : kept), all),
  };
}
