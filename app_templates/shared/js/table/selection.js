// The rows that are ticked, and what can be done with them.
import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { formatNumber } from "../format/format.js";
import { announce } from "../page/feedback.js";

/** @param {() => void} redraw */
export function selection(redraw) {
  /**
   * Each is a record's parameters as JSON, so a selection outlasts the data that it was made in.
   * @type {Set<string>}
   */
  const selected = new Set();
  /** @type {(keys: string[], ticked: boolean) => void} */
  const select = (keys, ticked) => {
    for (const key of keys) selected[ticked ? "add" : "delete"](key);
    redraw();
    announce(t(`${selected.size} selected`));
  };
  return {
    keys: selected,

    /**
     * @param {any[]} records
     * @param {(record: any) => string} keyOf
     */
    keepOnly(records, keyOf) {
      const present = new Set(selected.size ? records.map(keyOf) : []);
      for (const key of selected) if (!present.has(key)) selected.delete(key);
    },

    /**
     * A cell whose box ticks all of these rows.
     * @param {"td" | "th"} tag
     * @param {string[]} keys
     * @param {string} name
     */
    cell(tag, keys, name) {
      const count = keys.filter((key) => selected.has(key)).length;
      const box = h("input", {
        type: "checkbox",
        class: "tick",
        checked: count === keys.length,
        "aria-label": t(`Select ${name}`),
        "data-key": `${tag} ${tag === "td" && keys}`,
        onchange: () => select(keys, box.checked),
      });
      box.indeterminate = count > 0 && count < keys.length;
      /** @param {Event} event */
      const onclick = (event) => event.stopPropagation();
      const role = tag === "td" ? "cell" : "columnheader";
      return h(tag, { role, class: "pick" }, h("label", { onclick }, box));
    },

    /**
     * @param {any[]} records Those that "Select all" takes.
     * @param {(record: any) => string} keyOf
     * @param {(keys: Set<string>, warning: string) => Node[]} buttons They must ask first, if there is a warning.
     */
    bar(records, keyOf, buttons) {
      if (!selected.size) return false;
      const keys = new Set(records.map(keyOf));
      const hidden = [...selected].filter((key) => !keys.has(key)).length;
      const some = selected.size - hidden < keys.size;
      const onclick = () => select([...(some ? keys : selected)], some);
      const count = t(`${formatNumber(selected.size)} selected`);
      const warning = hidden ? t(`${count}, ${formatNumber(hidden)} hidden by the search or filter`) : "";
      const all = some ? t(`Select all ${formatNumber(records.length)}`) : t("Clear");
      return h(
        "div",
        { class: "bulk" },
        h("b", {}, warning || count),
        h("button", { class: "all", "data-key": "all", onclick }, all),
        h("div", { class: "actions" }, buttons(selected, warning)),
      );
    },
  };
}
