// The rows that are ticked, and what can be done with them.

import { options } from "../shared/js/core/config.js";
import { h } from "../shared/js/core/dom.js";
import { t } from "../shared/js/core/words.js";
import { toList } from "../shared/js/data/values.js";
import { formatNumber } from "../shared/js/format/format.js";
import { announce } from "../shared/js/page/feedback.js";
import { redraw } from "../shared/js/page/render.js";
import { actionButtons } from "../shared/js/views/action-bar.js";

/**
 * Each is a record's parameters as JSON, so a selection outlasts the data that it was made in.
 * @type {Set<string>}
 */
export const selected = new Set();

/**
 * @param {string[]} keys
 * @param {boolean} ticked
 */
function select(keys, ticked) {
  for (const key of keys) selected[ticked ? "add" : "delete"](key);
  redraw();
  announce(t(`${selected.size} selected`));
}

/**
 * A cell whose box ticks all of these rows.
 * @param {"td" | "th"} tag
 * @param {string[]} keys
 * @param {string} name
 */
export function pickCell(tag, keys, name) {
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
  return h(
    tag,
    { role: tag === "td" ? "cell" : "columnheader", class: "pick" },
    h("label", { onclick }, box),
  );
}

function subject() {
  const items = Array.from(selected, (key) => JSON.parse(key));
  return items.every((item) => "id" in item) ? { ids: items.map((item) => item.id) } : { items };
}

/**
 * @param {any[]} records Those that "Select all" takes.
 * @param {(record: any) => string} keyOf
 */
export function bulkBar(records, keyOf) {
  const keys = new Set(records.map(keyOf));
  const hidden = [...selected].filter((key) => !keys.has(key)).length;
  const some = selected.size - hidden < keys.size;
  const onclick = () => select([...(some ? keys : selected)], some);
  const count = t(`${formatNumber(selected.size)} selected`);
  const summary = hidden ? t(`${count}, ${formatNumber(hidden)} hidden by the search or filter`) : count;
  // Nothing is done to a row that the reader cannot see without asking first.
  const actions = toList(options.bulk_actions).map((action) =>
    hidden ? { ...action, confirm: `${action.confirm ?? `${action.label}?`} ${summary}.` } : action,
  );
  return h(
    "div",
    { class: "bulk" },
    h("b", {}, summary),
    h(
      "button",
      { class: "all", "data-key": "all", onclick },
      some ? t(`Select all ${formatNumber(records.length)}`) : t("Clear"),
    ),
    h("div", { class: "actions" }, actionButtons(actions, subject)),
  );
}
