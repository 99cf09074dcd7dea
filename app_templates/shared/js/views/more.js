// Long lists: how many records there are, and "Show more".

import { options, uses } from "../core/config.js";
import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { readSlot } from "../data/paths.js";
import { toNumber } from "../data/values.js";
import { formatNumber } from "../format/format.js";
import { redraw } from "../page/render.js";

export const shown = { limit: options.page_size };

/** @param {number} count */
export function counted(count, noun = "record") {
  if (uses("languages")) {
    const number = formatNumber(count);
    if (noun === "record") return count === 1 ? t(`${number} record`) : t(`${number} records`);
    if (noun === "event") return count === 1 ? t(`${number} event`) : t(`${number} events`);
  }
  return `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * The data's subtitle, else "12 records", or "26–50 of 1,284 records" for one page of a longer list.
 * @param {any} data
 * @param {number} count
 * @param {number} matching How many of them a filter leaves.
 */
export function listSubtitle(data, count, matching, noun = "record") {
  if (matching < count) return t(`${formatNumber(matching)} of ${counted(count, noun)}`);
  const { meta } = data;
  const total = toNumber(readSlot(data, "total", ["total"]) ?? meta?.total) ?? count;
  const skipped = Math.max((toNumber(meta?.page) ?? 1) - 1, 0) * (toNumber(meta?.pageSize) ?? count);
  const all = counted(Math.max(total, count), noun);
  return (
    readSlot(data, "subtitle", ["subtitle"]) ??
    (total > count ? t(`${formatNumber(skipped + 1)}–${formatNumber(skipped + count)} of ${all}`) : all)
  );
}

/**
 * @param {number} count
 * @param {string} rows Selects the rows, so that the focus can go to the first new one.
 */
export function showMore(count, rows) {
  return moreButton(count, rows, { settings: options, state: shown, root: document.body, redraw });
}

/**
 * The same for one view of several.
 * @param {number} count
 * @param {string} rows
 * @param {Omit<import("./list-view.js").ListView, "onOpen" | "keyOf">} view
 */
export function moreButton(count, rows, { settings, state, root, redraw }) {
  const step = settings.page_size;
  const { limit = step } = state;
  const onclick = () => {
    state.limit = limit + step;
    redraw();
    root.querySelectorAll(rows)[limit]?.querySelector("button")?.focus();
  };
  const next = formatNumber(Math.min(count - limit, step));
  return (
    count > limit &&
    h(
      "div",
      { class: "more" },
      h("span", { class: "muted" }, t(`Showing ${formatNumber(limit)} of ${formatNumber(count)}`)),
      h("button", { class: "button", "data-key": "more", onclick }, t(`Show ${next} more`)),
    )
  );
}
